/* The population and bounds of HashLife's squares, and views from afar. A summary is a pattern's
 * node without its children. */
#include "engine/bytes/tree.h"
#include "engine/pixels.h"
#include "pattern/bits.h"
#include "pattern/states.h"

/* With `odd_only` this takes the cells in odd states, and else all that are not in state 0. */
static viv_bitmap read_bits(const viv_state_tree *tree, viv_state_square tile, bool odd_only,
                            uint64_t rows[VIV_TILE_SIDE]) {
    viv_tile_cells cells;
    const viv_states states =
        viv_tree_read_tile(tree, (viv_state_square){0, 0, tile.id, tile.level}, cells);
    viv_bitmap bits = {states.area, 1, memset(rows, 0, VIV_TILE_SIDE * sizeof *rows)};
    viv_plane_from_states(&bits, &states, states.area, 0, odd_only);
    return bits;
}

static void add_quadrant(viv_node *sum, const viv_node *part, int quadrant, int level) {
    const uint64_t x = (uint64_t)(quadrant & 1) << level;
    const uint64_t y = (uint64_t)(quadrant >> 1) << level;
    sum->population += part->population;
    sum->left = x + part->left < sum->left ? x + part->left : sum->left;
    sum->top = y + part->top < sum->top ? y + part->top : sum->top;
    sum->right = x + part->right > sum->right ? x + part->right : sum->right;
    sum->bottom = y + part->bottom > sum->bottom ? y + part->bottom : sum->bottom;
}

static viv_status summarise(viv_state_tree *tree, viv_state_square square, bool odd_only,
                            viv_node *sum, viv_error *error) {
    const uint64_t key = (uint64_t)square.id << 1 | odd_only;
    *sum = (viv_node){.left = UINT64_MAX, .top = UINT64_MAX};
    if (square.id == 0 || viv_table_find(&tree->summaries, &key, 1, sum, sizeof *sum)) {
        return VIV_OK;
    }
    VIV_TRY(viv_check_cancel(tree->limits.cancel, error));
    if (square.level == VIV_TILE_LEVEL) {
        uint64_t rows[VIV_TILE_SIDE];
        const viv_bitmap bits = read_bits(tree, square, odd_only, rows);
        const viv_rect bounds = viv_bitmap_bounds(&bits);
        *sum = (viv_node){viv_bitmap_population(&bits), (uint64_t)bounds.x, (uint64_t)bounds.y,
                          (uint64_t)(bounds.x + bounds.width - 1),
                          (uint64_t)(bounds.y + bounds.height - 1)};
    }
    for (int quadrant = 0; quadrant < 4 && square.level > VIV_TILE_LEVEL; quadrant++) {
        viv_node part;
        VIV_TRY(summarise(tree, viv_tree_quadrant(tree, square, quadrant), odd_only, &part, error));
        if (part.population != 0) {
            add_quadrant(sum, &part, quadrant, square.level - 1);
        }
    }
    /* A full table starts again, which costs only time. */
    if (viv_table_add(&tree->summaries, &key, 1, sum, NULL) != VIV_OK) {
        viv_table_free(&tree->summaries);
    }
    return VIV_OK;
}

static bool span_is_on_plane(viv_i128 corner, viv_i128 first, viv_i128 last) {
    return corner + first >= -VIV_MAX_COORDINATE && corner + last <= VIV_MAX_COORDINATE;
}

viv_status viv_tree_check_on_plane(viv_state_tree *tree, viv_state_square square,
                                   viv_error *error) {
    const viv_i128 last = ((viv_i128)1 << square.level) - 1;
    if (square.id == 0 ||
        (span_is_on_plane(square.x, 0, last) && span_is_on_plane(square.y, 0, last))) {
        return VIV_OK;
    }
    if (square.level <= VIV_TOP_LEVEL) {
        viv_node sum;
        VIV_TRY(summarise(tree, square, false, &sum, error));
        if (span_is_on_plane(square.x, sum.left, sum.right) &&
            span_is_on_plane(square.y, sum.top, sum.bottom)) {
            return VIV_OK;
        }
    }
    return VIV_FAIL_AT_THE_EDGE(error);
}

viv_status viv_tree_measure(void *engine, viv_measure *measure, viv_error *error) {
    viv_state_tree *tree = engine;
    const viv_state_square root = viv_root_square(tree);
    viv_node live;
    VIV_TRY(summarise(tree, root, tree->form.transition.has_marks, &live, error));
    *measure = (viv_measure){viv_count_from(live.population)};
    if (live.population != 0) {
        measure->bounds = viv_tree_bounds((viv_tree){&live, (uint64_t)root.x, (uint64_t)root.y});
    }
    return VIV_OK;
}

static viv_status shade_square(viv_state_tree *tree, viv_state_square square, viv_shading *shading,
                               viv_error *error) {
    const bool has_marks = tree->form.transition.has_marks;
    const viv_i128 last = ((viv_i128)1 << square.level) - 1;
    const viv_i128 x = square.x - shading->x;
    const viv_i128 y = square.y - shading->y;
    if (square.id == 0 || x + last < 0 || x >> shading->level >= shading->width || y + last < 0 ||
        y >> shading->level >= shading->height) {
        return VIV_OK;
    }
    if (square.level <= shading->level && square.level < tree->level) {
        viv_node live;
        VIV_TRY(summarise(tree, square, has_marks, &live, error));
        viv_shade_pixel(shading, (int64_t)(square.x + live.left), (int64_t)(square.y + live.top),
                        live.population);
    } else if (square.level == VIV_TILE_LEVEL) {
        uint64_t rows[VIV_TILE_SIDE];
        read_bits(tree, square, has_marks, rows);
        viv_shade_tile(shading, (int64_t)square.x, (int64_t)square.y, rows, 1, VIV_TILE_SIDE);
    } else {
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            VIV_TRY(shade_square(tree, viv_tree_quadrant(tree, square, quadrant), shading, error));
        }
    }
    return VIV_OK;
}

/* The pixels are moved to line up with the root's middle, so that each shows just one node. */
viv_status viv_tree_shade(void *engine, viv_shading *shading, viv_error *error) {
    viv_state_tree *tree = engine;
    const uint64_t within_pixel = viv_low_bits(shading->level);
    shading->x -= (int64_t)(((uint64_t)shading->x - (uint64_t)tree->middle_x) & within_pixel);
    shading->y -= (int64_t)(((uint64_t)shading->y - (uint64_t)tree->middle_y) & within_pixel);
    return shade_square(tree, viv_root_square(tree), shading, error);
}
