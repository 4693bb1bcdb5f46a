#include "analysis/symmetries.h"

#include "base/error.h"
#include "base/number.h"
#include "rule/counts.h"
#include "rule/rule.h"

enum {
    ALL_SQUARE_SYMMETRIES = (1 << VIV_SYMMETRY_COUNT) - 1,
    TURNS = 6,
    HEXAGONAL_SYMMETRIES = 2 * TURNS,

    BY_60 = 1 << 1,
    BY_120 = 1 << 2,
    BY_180 = 1 << 3,
    /* Mirrors that run from neighbour to neighbour, and those that run between them. */
    ORTHOGONAL_MIRRORS = 025 << TURNS,
    DIAGONAL_MIRRORS = 052 << TURNS
};

/* A cell's six neighbours lie at (1, 0), (1, 1), (0, 1), and opposite those. */
static viv_point image_of_point(viv_point point, int symmetry) {
    point = symmetry >= TURNS ? (viv_point){point.y, point.x} : point;
    for (int turn = 0; turn < symmetry % TURNS; turn++) {
        point = (viv_point){point.x - point.y, point.x};
    }
    return point;
}

/* The north-east and south-west cells have no image in the block, and are left out. */
static unsigned image_of_block(unsigned block, int symmetry) {
    unsigned image = 0;
    for (int cell = 0; cell < VIV_BLOCK_CELLS; cell++) {
        viv_point from = {cell % 3 - 1, cell / 3 - 1};
        viv_point to = image_of_point(from, symmetry);
        if (from.x * from.y >= 0) {
            image |= (block >> cell & 1) << (3 * (to.y + 1) + to.x + 1);
        }
    }
    return image;
}

static bool has_hexagonal_symmetry(const viv_truth *truth, int symmetry) {
    const unsigned seen = viv_neighbourhood_cells(VIV_HEXAGONAL);
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        if ((block & ~seen) == 0 &&
            viv_truth_at(truth, block) != viv_truth_at(truth, image_of_block(block, symmetry))) {
            return false;
        }
    }
    return true;
}

viv_symmetries viv_symmetries_of(viv_rule rule) {
    if (rule.birth != VIV_EXTENDED) {
        return (viv_symmetries){.members = ALL_SQUARE_SYMMETRIES};
    }
    viv_truth truth = viv_rule_truth(rule);
    if (viv_rule_neighbourhood(rule) != VIV_HEXAGONAL) {
        return (viv_symmetries){.members = viv_truth_symmetries(&truth)};
    }
    viv_symmetries found = {.hexagonal = true};
    for (int symmetry = 0; symmetry < HEXAGONAL_SYMMETRIES; symmetry++) {
        found.members |= (unsigned)has_hexagonal_symmetry(&truth, symmetry) << symmetry;
    }
    return found;
}

viv_status viv_hexagonal_image(viv_cells *image, const viv_cells *cells, int symmetry,
                               viv_error *error) {
    image->count = 0;
    VIV_TRY(VIV_RESERVE(image, cells->count, error));
    for (size_t i = 0; i < cells->count; i++) {
        image->at[image->count++] =
            image_of_point(viv_point_subtract(cells->at[i], cells->at[0]), symmetry);
    }
    viv_cells_sort(image);
    return VIV_OK;
}

/* The number in a name is how many cells meet at the centre, or across the mirror. */
static const char *square_name(unsigned members, viv_rect bounds) {
    static const struct {
        unsigned needs;
        const char *names[4]; /* for an odd width and height, an even width, an even height, both */
    } groups[] = {
        {ALL_SQUARE_SYMMETRIES, {"D8_1", "", "", "D8_4"}},
        {1U << VIV_ROTATE_90, {"C4_1", "", "", "C4_4"}},
        {1U << VIV_FLIP_X | 1U << VIV_FLIP_Y, {"D4_+1", "D4_+2", "D4_+2", "D4_+4"}},
        {1U << VIV_SWAP_XY | 1U << VIV_SWAP_XY_FLIP, {"D4_x1", "", "", "D4_x4"}},
        {1U << VIV_ROTATE_180, {"C2_1", "C2_2", "C2_2", "C2_4"}},
        {1U << VIV_FLIP_X, {"D2_+1", "D2_+2", "D2_+1", "D2_+2"}},
        {1U << VIV_FLIP_Y, {"D2_+1", "D2_+1", "D2_+2", "D2_+2"}},
        {1U << VIV_SWAP_XY, {"D2_x", "", "", "D2_x"}},
        {1U << VIV_SWAP_XY_FLIP, {"D2_x", "", "", "D2_x"}},
        {0, {"C1", "C1", "C1", "C1"}},
    };
    size_t group = 0;
    while ((members & groups[group].needs) != groups[group].needs) {
        group++;
    }
    return groups[group].names[(bounds.width % 2 == 0) + 2 * (bounds.height % 2 == 0)];
}

/* Cells that are the same after a turn have its centre as their mean. */
static bool is_centred_on_a_cell(const viv_cells *cells) {
    viv_i128 x = 0;
    viv_i128 y = 0;
    for (size_t i = 0; i < cells->count; i++) {
        x += cells->at[i].x;
        y += cells->at[i].y;
    }
    return cells->count > 0 && x % (viv_i128)cells->count == 0 && y % (viv_i128)cells->count == 0;
}

static const char *hexagonal_name(unsigned members, bool on_a_cell) {
    static const struct {
        unsigned turn, mirrors;
        const char *names[2]; /* with the centre between cells, and on one */
    } groups[] = {
        {BY_60, DIAGONAL_MIRRORS, {"", "D12"}},
        {BY_60, ~0U, {"", "C6"}},
        {BY_120, DIAGONAL_MIRRORS, {"D6_3", "D6_1"}},
        {BY_120, ORTHOGONAL_MIRRORS, {"", "D6_1o"}},
        {BY_120, ~0U, {"C3_3", "C3_1"}},
        {BY_180, DIAGONAL_MIRRORS, {"D4_x4", "D4_x1"}},
        {BY_180, ~0U, {"C2_4", "C2_1"}},
        {~0U, DIAGONAL_MIRRORS, {"D2_x", "D2_x"}},
        {~0U, ORTHOGONAL_MIRRORS, {"D2_xo", "D2_xo"}},
        {~0U, ~0U, {"C1", "C1"}},
    };
    size_t group = 0;
    while ((members & groups[group].turn) == 0 || (members & groups[group].mirrors) == 0) {
        group++;
    }
    return groups[group].names[on_a_cell];
}

const char *viv_symmetries_name(viv_symmetries own, const viv_cells *cells) {
    return own.hexagonal ? hexagonal_name(own.members, is_centred_on_a_cell(cells))
                         : square_name(own.members, viv_cells_bounds(cells));
}
