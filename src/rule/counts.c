#include "rule/counts.h"

#include "base/number.h"
#include "rule/rule.h"

/* An example lists the places of the live neighbours, clockwise from 0 in the north. */
typedef struct divided_count {
    const char *letters;
    char examples[VIV_MOST_ARRANGEMENTS][5];
} divided_count;

/* A count above half of the neighbours is divided by where the dead ones are. */
static const struct ring {
    int size, turn; /* a turn moves each neighbour on by this many places */
    uint8_t cells[VIV_MOST_NEIGHBOURS];
    divided_count counts[VIV_MOST_NEIGHBOURS / 2 + 1];
} RINGS[] = {
    /* clang-format off */
    /* These letters are Alan Hensel's. */
    [VIV_MOORE] = {8, 2, {1, 2, 5, 8, 7, 6, 3, 0}, {
        {"", {""}},
        {"ce", {"1", "0"}},
        {"aceikn", {"01", "13", "02", "04", "03", "15"}},
        {"aceijknqry", {"012", "135", "024", "123", "016", "025", "167", "015", "267", "257"}},
        {"aceijknqrtwyz", {"0167", "1357", "0246", "1267", "0256", "0257", "0157", "0125", "0267",
                           "2567", "0156", "1257", "1256"}}}},
    /* These are Paul Callahan's, for ortho, meta and para. */
    [VIV_HEXAGONAL] = {6, 1, {1, 5, 8, 7, 3, 0}, {
        {"", {""}},
        {"", {"0"}},
        {"omp", {"01", "02", "03"}},
        {"omp", {"012", "013", "024"}}}},
    [VIV_VON_NEUMANN] = {4, 1, {1, 5, 7, 3}, {{"", {""}}, {"", {"0"}}, {"", {"01"}}}},
    /* clang-format on */
};

int viv_count_neighbours(viv_neighbourhood neighbourhood) {
    return RINGS[neighbourhood].size;
}

unsigned viv_neighbourhood_cells(viv_neighbourhood neighbourhood) {
    unsigned cells = VIV_BLOCK_CENTRE;
    for (int place = 0; place < RINGS[neighbourhood].size; place++) {
        cells |= 1U << RINGS[neighbourhood].cells[place];
    }
    return cells;
}

static const divided_count *division_of(viv_neighbourhood neighbourhood, int count) {
    return &RINGS[neighbourhood].counts[viv_min(count, RINGS[neighbourhood].size - count)];
}

const char *viv_arrangement_letters(viv_neighbourhood neighbourhood, int count) {
    return division_of(neighbourhood, count)->letters;
}

uint16_t viv_all_arrangements(viv_neighbourhood neighbourhood, int count) {
    return (uint16_t)(viv_low_bits((int64_t)strlen(division_of(neighbourhood, count)->letters)) |
                      1);
}

/* Gives the neighbours in an arrangement's example, flipped if `direction` is -1, and moved on. */
static unsigned example_block(viv_neighbourhood neighbourhood, int count, int arrangement,
                              int direction, int moved) {
    const struct ring *ring = &RINGS[neighbourhood];
    unsigned block = 0;
    for (const char *place = division_of(neighbourhood, count)->examples[arrangement];
         *place != '\0'; place++) {
        block |= 1U << ring->cells[viv_modulo(direction * (*place - '0') + moved, ring->size)];
    }
    unsigned neighbours = viv_neighbourhood_cells(neighbourhood) ^ VIV_BLOCK_CENTRE;
    return 2 * count > ring->size ? block ^ neighbours : block;
}

/* Gives the bit of the arrangement that these neighbours are in. */
static unsigned arrangement_of(viv_neighbourhood neighbourhood, int count, unsigned neighbours) {
    const struct ring *ring = &RINGS[neighbourhood];
    for (int i = 1; viv_all_arrangements(neighbourhood, count) >> i != 0; i++) {
        for (int moved = 0; moved < ring->size; moved += ring->turn) {
            if (example_block(neighbourhood, count, i, 1, moved) == neighbours ||
                example_block(neighbourhood, count, i, -1, moved) == neighbours) {
                return 1U << i;
            }
        }
    }
    return 1;
}

static viv_truth truth_of(const viv_counts *counts) {
    unsigned cells = viv_neighbourhood_cells(counts->neighbourhood);
    viv_truth truth = {{0}};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        unsigned neighbours = block & cells & ~(unsigned)VIV_BLOCK_CENTRE;
        int count = (int)viv_count_bits(neighbours);
        unsigned live = counts->arrangements[(block & VIV_BLOCK_CENTRE) != 0][count];
        viv_truth_set(&truth, block,
                      live != 0 && live & arrangement_of(counts->neighbourhood, count, neighbours));
    }
    return truth;
}

viv_rule viv_rule_of_counts(const viv_counts *counts) {
    static const viv_family families[] = {[VIV_MOORE] = VIV_FAMILY_ISOTROPIC,
                                          [VIV_HEXAGONAL] = VIV_FAMILY_HEXAGONAL,
                                          [VIV_VON_NEUMANN] = VIV_FAMILY_VON_NEUMANN};
    bool is_life_like = counts->neighbourhood == VIV_MOORE;
    unsigned whole[2] = {0};
    for (int state = 0; state < 2; state++) {
        for (int count = 0; count <= VIV_MOST_NEIGHBOURS; count++) {
            unsigned live = counts->arrangements[state][count];
            is_life_like &= live == 0 || live == viv_all_arrangements(VIV_MOORE, count);
            whole[state] |= (unsigned)(live != 0) << count;
        }
    }
    if (is_life_like) {
        return (viv_rule){.birth = (uint16_t)whole[0], .survival = (uint16_t)whole[1]};
    }
    viv_truth truth = truth_of(counts);
    return viv_rule_of_truth(families[counts->neighbourhood], counts->neighbourhood, &truth);
}

viv_counts viv_counts_of_rule(viv_rule rule, viv_neighbourhood neighbourhood) {
    viv_counts counts = {.neighbourhood = neighbourhood};
    for (int count = 0; count <= RINGS[neighbourhood].size; count++) {
        for (int i = 0; viv_all_arrangements(neighbourhood, count) >> i != 0; i++) {
            unsigned block = example_block(neighbourhood, count, i, 1, 0);
            for (unsigned state = 0; state < 2; state++) {
                bool lives = viv_rule_next_state(rule, block | state * VIV_BLOCK_CENTRE);
                counts.arrangements[state][count] |= (uint16_t)(lives << i);
            }
        }
    }
    return counts;
}
