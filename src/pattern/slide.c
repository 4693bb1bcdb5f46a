/* Matching and convolving. Both slide a small pattern, the kernel, over a large one, the source.
 *
 * The kernel is cut into 64x64 tiles, and each takes one pass over the result. The result's tiles
 * line up with the source's. So a tile of the result depends on just 2x2 tiles of the source, which
 * are laid out as two columns of 128 rows, and nodes that the source shares are worked on once. */
#include <vivace/algebra.h>

#include "base/error.h"
#include "pattern/bits.h"
#include "pattern/rewrite.h"
#include "pattern/window.h"

enum {
    MOST_KERNEL_TILES = 1 << 20,
    ROWS_AT_ONCE = 4 /* A match gives up on this many rows together. */
};

typedef struct slide {
    bool matches; /* and else convolves */
    viv_tree source;
    /* The result has a cell where the kernel's top-left corner then lies in the source. */
    viv_placed_node result;
    bool has_begun;
    const viv_limits *limits;
    viv_error *error;
    /* These belong to one pass. The cells of the kernel's tile have the live ones first. */
    viv_rewrite rewrite;
    struct {
        uint8_t x, y;
    } cells[2 * VIV_TILE_SIDE * VIV_TILE_SIDE];
    int live_count, count;
} slide;

typedef struct block {
    uint64_t west[2 * VIV_TILE_SIDE], east[2 * VIV_TILE_SIDE];
} block;

static void read_block(block *cells, const viv_window *window) {
    static const viv_leaf empty;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        const viv_leaf *leaf = (const viv_leaf *)window->nodes[quadrant];
        memcpy((quadrant & 1 ? cells->east : cells->west) + (quadrant & 2 ? VIV_TILE_SIDE : 0),
               (leaf != NULL ? leaf : &empty)->rows, sizeof empty.rows);
    }
}

/* The shift is in two steps, since one of 64 bits is not defined. */
static inline uint64_t row_from(const block *cells, int x, int y) {
    return cells->west[y] >> x | cells->east[y] << 1 << (63 - x);
}

static void match_tile(const slide *work, const block *cells, uint64_t rows[VIV_TILE_SIDE]) {
    for (int top = 0; top < VIV_TILE_SIDE; top += ROWS_AT_ONCE) {
        uint64_t places[ROWS_AT_ONCE];
        memcpy(places, rows + top, sizeof places);
        uint64_t any = 1;
        for (int i = 0; i < work->count && any != 0; i++) {
            const uint64_t invert = i < work->live_count ? 0 : UINT64_MAX;
            any = 0;
            for (int y = 0; y < ROWS_AT_ONCE; y++) {
                places[y] &= invert ^ row_from(cells, work->cells[i].x, top + y + work->cells[i].y);
                any |= places[y];
            }
        }
        memcpy(rows + top, places, sizeof places);
    }
}

static void convolve_tile(const slide *work, const block *cells, uint64_t rows[VIV_TILE_SIDE]) {
    for (int y = 0; y < VIV_TILE_SIDE + work->cells[work->count - 1].y; y++) {
        for (int i = 0; i < work->count && (cells->west[y] | cells->east[y]) != 0; i++) {
            const int row = y - work->cells[i].y;
            if (row >= 0 && row < VIV_TILE_SIDE) {
                rows[row] |= row_from(cells, work->cells[i].x, y);
            }
        }
    }
}

/* Makes a leaf only if the tile has cells, since most tiles of a match have none. */
static viv_status slide_over_tile(slide *work, const viv_node *before, const viv_window *window,
                                  viv_node **node) {
    block cells;
    uint64_t rows[VIV_TILE_SIDE];
    read_block(&cells, window);
    if (before != NULL) {
        memcpy(rows, ((const viv_leaf *)before)->rows, sizeof rows);
    } else {
        memset(rows, work->matches ? 0xff : 0, sizeof rows);
    }
    (work->matches ? match_tile : convolve_tile)(work, &cells, rows);
    uint64_t any = 0;
    for (int y = 0; y < VIV_TILE_SIDE; y++) {
        any |= rows[y];
    }
    if (any != 0) {
        VIV_TRY(viv_builder_new_node(&work->rewrite.builder, VIV_TILE_LEVEL, node, work->error));
        memcpy(((viv_leaf *)*node)->rows, rows, sizeof rows);
    }
    return VIV_OK;
}

/* `before` is the result of the passes so far. Before a match's first, NULL stands for all places.
 * This leaves a reference in `*node` even if it fails. */
static viv_status slide_over(slide *work, viv_node *before, const viv_window *window,
                             viv_node **node) {
    uint64_t key[5] = {[4] = (uintptr_t)before};
    *node = NULL;
    if (work->matches && work->has_begun && before == NULL) {
        return VIV_OK;
    }
    if (!viv_window_key(window, key)) {
        *node = work->matches && work->live_count > 0 ? NULL : viv_node_retain(before);
        return VIV_OK;
    }
    if (viv_rewrite_find(&work->rewrite, key, node)) {
        return VIV_OK;
    }
    if (window->level == VIV_TILE_LEVEL) {
        VIV_TRY(slide_over_tile(work, before, window, node));
        return *node != NULL ? viv_rewrite_finish_node(&work->rewrite, key, node) : VIV_OK;
    }
    VIV_TRY(viv_builder_new_node(&work->rewrite.builder, window->level, node, work->error));
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_window part = viv_window_quadrant(window, quadrant);
        VIV_TRY(slide_over(work, before != NULL ? ((viv_branch *)before)->children[quadrant] : NULL,
                           &part, &((viv_branch *)*node)->children[quadrant]));
    }
    return viv_rewrite_finish_node(&work->rewrite, key, node);
}

static void list_cells(slide *work, const viv_window *tile) {
    uint64_t rows[VIV_TILE_SIDE];
    viv_window_read(tile, rows);
    for (int y = 0; y < VIV_TILE_SIDE; y++) {
        for (uint64_t row = rows[y]; row != 0; row &= row - 1) {
            work->cells[work->count].x = (uint8_t)__builtin_ctzll(row);
            work->cells[work->count++].y = (uint8_t)y;
        }
    }
}

/* (x, y) is where the tile of `cells` lies in the kernel. */
static viv_status make_pass(slide *work, uint64_t x, uint64_t y) {
    viv_placed_node *result = &work->result;
    viv_window_parents parents;
    viv_window window =
        viv_overhanging_window(work->source, result->x + x, result->y + y, result->level, &parents);
    viv_node *before = result->node;
    viv_rewrite_start(&work->rewrite, 5, work->limits, work->error);
    viv_status status = viv_check_cancel(work->rewrite.builder.limits.cancel, work->error);
    if (status == VIV_OK) {
        status = slide_over(work, before, &window, &result->node);
        viv_node_release(before);
    }
    viv_table_free(&work->rewrite.made);
    work->has_begun = true;
    return status;
}

/* Makes a pass for each tile of the kernel that has live cells, or for each that has only dead. */
static viv_status each_tile(slide *work, const viv_window *live, const viv_window *dead, uint64_t x,
                            uint64_t y, bool with_live) {
    uint64_t key[4];
    if (!viv_window_key(with_live ? live : dead, key) ||
        (work->matches && work->has_begun && work->result.node == NULL)) {
        return VIV_OK;
    }
    if (live->level == VIV_TILE_LEVEL) {
        work->count = 0;
        list_cells(work, live);
        work->live_count = work->count;
        list_cells(work, dead);
        return work->count > 0 && with_live == (work->live_count > 0) ? make_pass(work, x, y)
                                                                      : VIV_OK;
    }
    const uint64_t half = UINT64_C(1) << (live->level - 1);
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_window live_part = viv_window_quadrant(live, quadrant);
        viv_window dead_part = viv_window_quadrant(dead, quadrant);
        VIV_TRY(each_tile(work, &live_part, &dead_part, x + (quadrant & 1 ? half : 0),
                          y + (quadrant & 2 ? half : 0), with_live));
    }
    return VIV_OK;
}

static int level_for(viv_i128 width, viv_i128 height) {
    int level = VIV_TILE_LEVEL;
    while ((viv_i128)1 << level < (width > height ? width : height)) {
        level++;
    }
    return level;
}

static uint32_t count_tiles(viv_tree tree) {
    return tree.root != NULL ? tree.root->tiles : 0;
}

/* Slides a kernel that has a live cell. `area` holds all the moves of it that can give a cell. */
static viv_status slide_kernel(viv_pattern **made, slide *work, viv_tree live, viv_tree dead,
                               viv_rect area, const viv_header *header) {
    if (viv_max(count_tiles(live), count_tiles(dead)) > MOST_KERNEL_TILES) {
        return VIV_FAIL(work->error, VIV_ERR_LIMIT,
                        "the pattern to %s is too large: it fills over a million 64x64 tiles",
                        work->matches ? "look for" : "copy");
    }
    const viv_rect kernel = viv_rect_join(viv_tree_bounds(live), viv_tree_bounds(dead));
    const viv_placed_node anchor = viv_tree_root(work->source);
    int level = level_for(area.width, area.height);
    work->result =
        (viv_placed_node){NULL, viv_align((viv_i128)area.x + kernel.x, anchor.x, level),
                          viv_align((viv_i128)area.y + kernel.y, anchor.y, level), level + 1};
    level = level_for(kernel.width, kernel.height);
    viv_window_parents parents[2];
    viv_window ones = viv_window_of_tree(live, kernel.x, kernel.y, level, &parents[0]);
    viv_window zeros = viv_window_of_tree(dead, kernel.x, kernel.y, level, &parents[1]);
    viv_status status = each_tile(work, &ones, &zeros, 0, 0, true);
    status = status == VIV_OK ? each_tile(work, &ones, &zeros, 0, 0, false) : status;
    viv_tree tree = {work->result.node, (uint64_t)(work->result.x - kernel.x),
                     (uint64_t)(work->result.y - kernel.y)};
    status = status == VIV_OK ? viv_check_rect(viv_tree_bounds(tree), work->error) : status;
    if (status != VIV_OK) {
        viv_node_release(tree.root);
        return status;
    }
    return viv_pattern_from_tree(made, tree, header, work->error);
}

viv_status viv_pattern_match(viv_pattern **places, const viv_pattern *pattern,
                             const viv_pattern *live, const viv_pattern *dead,
                             const viv_limits *limits, viv_error *error) {
    const viv_rect all = viv_pattern_bounds(pattern);
    const viv_rect part = viv_pattern_bounds(live);
    if (viv_rect_is_empty(part)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "a pattern with no live cell matches everywhere");
    }
    if (part.width > all.width || part.height > all.height) {
        return viv_pattern_from_tree(places, (viv_tree){0}, NULL, error);
    }
    const viv_rect area = {all.x - part.x, all.y - part.y, all.width - part.width + 1,
                           all.height - part.height + 1};
    slide work = {true, *viv_pattern_tree(pattern), .limits = limits, .error = error};
    return slide_kernel(places, &work, *viv_pattern_tree(live),
                        dead != NULL ? *viv_pattern_tree(dead) : (viv_tree){0}, area, NULL);
}

static bool is_smaller(viv_tree first, viv_tree second) {
    return first.root->tiles != second.root->tiles
               ? first.root->tiles < second.root->tiles
               : first.root->population < second.root->population;
}

viv_status viv_pattern_convolve(viv_pattern **convolved, const viv_pattern *first,
                                const viv_pattern *second, const viv_limits *limits,
                                viv_error *error) {
    const viv_header *header = viv_pattern_header(first);
    const viv_rect a = viv_pattern_bounds(first);
    const viv_rect b = viv_pattern_bounds(second);
    if (viv_rect_is_empty(a) || viv_rect_is_empty(b)) {
        return viv_pattern_from_tree(convolved, (viv_tree){0}, header, error);
    }
    viv_rect area = {a.x + b.x, a.y + b.y};
    if (__builtin_add_overflow(a.width - 1, b.width, &area.width) ||
        __builtin_add_overflow(a.height - 1, b.height, &area.height)) {
        return VIV_FAIL_OFF_THE_PLANE(error);
    }
    VIV_TRY(viv_check_rect(area, error));
    const bool swaps = is_smaller(*viv_pattern_tree(first), *viv_pattern_tree(second));
    /* A cell is in the result if the kernel, turned about and moved there, meets the source. */
    viv_pattern *plain = NULL;
    viv_pattern *kernel = NULL;
    VIV_TRY(viv_pattern_derive(&plain, swaps ? first : second, 0, 0, NULL, error));
    viv_status status = viv_pattern_transform(&kernel, plain, VIV_ROTATE_180, limits, error);
    if (status == VIV_OK) {
        slide work = {false, *viv_pattern_tree(swaps ? second : first), .limits = limits,
                      .error = error};
        status =
            slide_kernel(convolved, &work, *viv_pattern_tree(kernel), (viv_tree){0}, area, header);
    }
    viv_pattern_free(kernel);
    viv_pattern_free(plain);
    return status;
}
