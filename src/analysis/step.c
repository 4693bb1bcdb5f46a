/* Each new row is made from the three around it, in windows of 64 columns that skip the gaps. A
 * window has a word for each of those rows, in which bit i is the column `left + i`. Its two outer
 * bits lack a neighbour, so the next window overlaps it by two. */
#include "analysis/step.h"

#include "base/error.h"
#include "base/number.h"
#include "rule/rule.h"

enum {
    NEW_COLUMNS = 62
};

typedef struct row {
    const viv_point *next, *end;
} row;

/* A Life-like rule is stepped by its counts, and any other by its truth table. */
typedef struct stepper {
    unsigned birth, survival;
    const viv_truth *truth; /* or NULL */
} stepper;

static uint64_t look_up(const uint64_t words[3], const viv_truth *truth) {
    uint64_t any = words[0] | words[1] | words[2];
    uint64_t next = 0;
    /* Bit i is set if the block from column i on has a live cell. */
    for (uint64_t blocks = (any | any >> 1 | any >> 2) & viv_low_bits(NEW_COLUMNS); blocks != 0;
         blocks &= blocks - 1) {
        int i = __builtin_ctzll(blocks);
        uint64_t block = (words[0] >> i & 7) | (words[1] >> i & 7) << 3 | (words[2] >> i & 7) << 6;
        next |= (uint64_t)viv_truth_at(truth, (unsigned)block) << (i + 1);
    }
    return next;
}

static uint64_t next_word(const uint64_t words[3], stepper rule) {
    if (rule.truth != NULL) {
        return look_up(words, rule.truth);
    }
    const uint64_t alive = words[1];
    const uint64_t neighbours[] = {words[0] << 1, words[0],      words[0] >> 1, alive << 1,
                                   alive >> 1,    words[2] << 1, words[2],      words[2] >> 1};
    uint64_t count[4] = {0}; /* in binary, for each column */
    for (int i = 0; i < 8; i++) {
        uint64_t carry = neighbours[i];
        for (int bit = 0; bit < 4; bit++) {
            count[bit] ^= carry;
            carry &= ~count[bit];
        }
    }
    uint64_t next = 0;
    for (unsigned counts = rule.birth | rule.survival; counts != 0; counts &= counts - 1) {
        int wanted = __builtin_ctz(counts);
        uint64_t lives =
            (rule.birth >> wanted & 1 ? ~alive : 0) | (rule.survival >> wanted & 1 ? alive : 0);
        for (int bit = 0; bit < 4; bit++) {
            lives &= wanted >> bit & 1 ? count[bit] : ~count[bit];
        }
        next |= lives;
    }
    return next & viv_low_bits(NEW_COLUMNS) << 1;
}

static viv_status step_row(viv_cells *cells, row rows[3], int64_t y, stepper rule,
                           viv_error *error) {
    for (int64_t left = INT64_MIN;; left += NEW_COLUMNS) {
        int64_t first = INT64_MAX;
        for (int i = 0; i < 3; i++) {
            first = rows[i].next < rows[i].end ? viv_min(first, rows[i].next->x) : first;
        }
        if (first == INT64_MAX) {
            return VIV_OK;
        }
        left = viv_max(left, first - 2);
        uint64_t words[3] = {0};
        for (int i = 0; i < 3; i++) {
            for (const viv_point *cell = rows[i].next; cell < rows[i].end && cell->x < left + 64;
                 cell++) {
                words[i] |= UINT64_C(1) << (cell->x - left);
                rows[i].next += cell->x < left + NEW_COLUMNS;
            }
        }
        VIV_TRY(VIV_RESERVE(cells, NEW_COLUMNS, error));
        for (uint64_t next = next_word(words, rule); next != 0; next &= next - 1) {
            cells->at[cells->count++] = (viv_point){left + __builtin_ctzll(next), y};
        }
    }
}

viv_status viv_cells_step(viv_cells *cells, const viv_cells *before, viv_rule rule,
                          viv_error *error) {
    cells->count = 0;
    if (before->count == 0) {
        return VIV_OK;
    }
    viv_truth truth;
    stepper method = {rule.birth, rule.survival};
    if (rule.birth == VIV_EXTENDED) {
        truth = viv_rule_truth(rule);
        method.truth = &truth;
    }
    const viv_point *end = before->at + before->count;
    /* The rows above, at and below `y` start at the first three, and end at the last three. */
    const viv_point *starts[4] = {before->at, before->at, before->at, before->at};
    for (int64_t y = INT64_MIN; starts[0] < end; y++) {
        y = viv_max(y, starts[0]->y - 1);
        while (starts[3] < end && starts[3]->y == y + 1) {
            starts[3]++;
        }
        row rows[3] = {{starts[0], starts[1]}, {starts[1], starts[2]}, {starts[2], starts[3]}};
        VIV_TRY(step_row(cells, rows, y, method, error));
        for (int i = 0; i < 3; i++) {
            starts[i] = starts[i + 1];
        }
    }
    return VIV_OK;
}
