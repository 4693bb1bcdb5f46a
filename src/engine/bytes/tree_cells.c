/* Moving cells into and out of HashLife. Shared subtrees of a pattern stay shared. */
#include "engine/bytes/tree.h"
#include "pattern/rewrite.h"
#include "pattern/states.h"
#include "pattern/window.h"

#include <stdlib.h>

static void read_square(const viv_state_tree *tree, viv_state_square square, viv_states *states,
                        viv_rect part) {
    part = viv_square_part(square, part);
    if (square.id == 0 || viv_rect_is_empty(part)) {
        return;
    }
    if (square.level == VIV_TILE_LEVEL) {
        viv_tile_cells cells;
        const viv_states tile = viv_tree_read_tile(tree, square, cells);
        viv_states_blit(states, &tile, part, VIV_BLIT_SET);
        return;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        read_square(tree, viv_tree_quadrant(tree, square, quadrant), states, part);
    }
}

viv_status viv_tree_read(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    (void)error;
    viv_states_clear(&(viv_states){part, states->stride, viv_state_at(states, part.x, part.y)});
    read_square(engine, viv_root_square(engine), states, part);
    return VIV_OK;
}

static bool covers(viv_state_square square, viv_rect rect) {
    const viv_rect part = viv_square_part(square, rect);
    return part.width == rect.width && part.height == rect.height;
}

static viv_status replace_root(viv_state_tree *tree, viv_state_square root, viv_error *error) {
    VIV_TRY(viv_tree_grow(tree, error));
    viv_tree_set_root(tree, viv_tree_trim(tree, root));
    tree->increment = 0;
    tree->is_placed = true;
    return VIV_OK;
}

/* Drops the nodes of an edit that ran out of memory, and all results, before it is tried again. */
static bool frees_memory(viv_state_tree *tree, viv_status status) {
    if (status == VIV_ERR_MEMORY) {
        viv_tree_set_root(tree, viv_root_square(tree));
        viv_tree_collect(tree, false);
    }
    return status == VIV_ERR_MEMORY;
}

static viv_status blit_square(viv_state_tree *tree, viv_state_square *square,
                              const viv_states *states, viv_rect part, viv_blit_mode mode,
                              viv_error *error) {
    part = viv_square_part(*square, part);
    if (viv_rect_is_empty(part) || (square->id == 0 && mode == VIV_BLIT_CLEAR)) {
        return VIV_OK;
    }
    if (square->level == VIV_TILE_LEVEL) {
        viv_tile_cells cells;
        viv_states tile = viv_tree_read_tile(tree, *square, cells);
        viv_states_blit(&tile, states, part, mode);
        return viv_tree_add_tile(tree, cells, &square->id, error);
    }
    viv_node_key key;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_state_square child = viv_tree_quadrant(tree, *square, quadrant);
        VIV_TRY(blit_square(tree, &child, states, part, mode, error));
        key.children[quadrant] = child.id;
    }
    return viv_tree_add_branch(tree, key, &square->id, error);
}

static viv_status try_blit(viv_state_tree *tree, const viv_states *states, viv_rect part,
                           viv_blit_mode mode, viv_error *error) {
    VIV_TRY(viv_tree_make_room(tree, error));
    viv_state_square root = viv_root_square(tree);
    while (!covers(root, part)) {
        root = viv_tree_widen(tree, root);
    }
    VIV_TRY(blit_square(tree, &root, states, part, mode, error));
    return replace_root(tree, root, error);
}

viv_status viv_tree_blit(void *engine, const viv_states *states, viv_rect part, viv_blit_mode mode,
                         viv_error *error) {
    const viv_status status = try_blit(engine, states, part, mode, error);
    return frees_memory(engine, status) ? try_blit(engine, states, part, mode, error) : status;
}

/* Each plane of a pattern has its own root, so each is seen through a window of its own. */
typedef struct loader {
    viv_state_tree *tree;
    int count;
    viv_window_parents parents[VIV_MOST_PLANES];
    viv_account account;
    viv_table loaded; /* from the nodes of the windows to an id */
    viv_error *error;
} loader;

static viv_status load_tile(loader *state, const viv_window *windows, viv_node_id *id) {
    viv_tile_cells cells = {0};
    viv_states tile = {{0, 0, VIV_TILE_SIDE, VIV_TILE_SIDE}, VIV_TILE_SIDE, cells};
    for (int plane = 0; plane < state->count; plane++) {
        uint64_t rows[VIV_TILE_SIDE];
        viv_window_read(&windows[plane], rows);
        viv_states_add_plane(&tile, &(viv_bitmap){tile.area, 1, rows}, tile.area, plane,
                             state->tree->form.transition.has_marks);
    }
    return viv_tree_add_tile(state->tree, cells, id, state->error);
}

static viv_status load_square(loader *state, const viv_window *windows, int level,
                              viv_node_id *id) {
    uint64_t key[4 * VIV_MOST_PLANES];
    const size_t words = 4 * (size_t)state->count;
    bool has_cells = false;
    for (size_t at = 0; at < words; at += 4) {
        has_cells |= viv_window_key(&windows[at / 4], key + at);
    }
    *id = 0;
    if (!has_cells || viv_table_find(&state->loaded, key, words, id, sizeof *id)) {
        return VIV_OK;
    }
    if (level == VIV_TILE_LEVEL) {
        VIV_TRY(load_tile(state, windows, id));
    } else {
        viv_node_key children;
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            viv_window inner[VIV_MOST_PLANES];
            for (int plane = 0; plane < state->count; plane++) {
                inner[plane] = viv_window_quadrant(&windows[plane], quadrant);
            }
            VIV_TRY(load_square(state, inner, level - 1, &children.children[quadrant]));
        }
        VIV_TRY(viv_tree_add_branch(state->tree, children, id, state->error));
    }
    return viv_table_add(&state->loaded, key, words, id, state->error);
}

/* Lines the tree up with the nodes of the pattern's largest plane. */
static void place_middle(viv_state_tree *tree, const viv_pattern *pattern) {
    int level = 0;
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        const viv_tree own = viv_pattern_tree(pattern)[plane];
        if (own.root != NULL && own.root->level > level) {
            level = own.root->level;
            const uint64_t within = viv_low_bits(viv_clamp(level - 1, VIV_TILE_LEVEL, 61));
            tree->middle_x = (int64_t)(own.x & within);
            tree->middle_y = (int64_t)(own.y & within);
        }
    }
}

static viv_status load_planes(loader *state, const viv_pattern *pattern) {
    viv_state_tree *tree = state->tree;
    viv_state_square root = viv_tree_square(tree, 0, VIV_LOWEST_ROOT_LEVEL);
    while (!covers(root, viv_pattern_extent(pattern))) {
        root = viv_tree_square(tree, 0, root.level + 1);
    }
    viv_window windows[VIV_MOST_PLANES];
    for (int plane = 0; plane < state->count; plane++) {
        windows[plane] = viv_window_of_tree(viv_pattern_tree(pattern)[plane], root.x, root.y,
                                            root.level, &state->parents[plane]);
    }
    VIV_TRY(load_square(state, windows, root.level, &root.id));
    return replace_root(tree, root, state->error);
}

static viv_status try_load(viv_state_tree *tree, const viv_pattern *pattern, viv_error *error) {
    loader *state = calloc(1, sizeof *state);
    if (state == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    state->tree = tree;
    state->count = viv_planes_in_use(viv_pattern_tree(pattern));
    state->account = viv_account_of(&tree->limits);
    state->loaded = viv_table_of(4 * (size_t)state->count, sizeof(viv_node_id), &state->account);
    state->error = error;
    const viv_status status = load_planes(state, pattern);
    viv_table_free(&state->loaded);
    free(state);
    return status;
}

viv_status viv_tree_load(void *engine, const viv_pattern *pattern, viv_error *error) {
    viv_state_tree *tree = engine;
    viv_tree_set_root(tree, viv_tree_square(tree, 0, VIV_LOWEST_ROOT_LEVEL));
    if (!tree->is_placed) {
        place_middle(tree, pattern);
    }
    const viv_status status = try_load(tree, pattern, error);
    return frees_memory(tree, status) ? try_load(tree, pattern, error) : status;
}

typedef struct saver {
    const viv_state_tree *tree;
    viv_rect area;
    int count;
    unsigned top_state;
    viv_rewrite planes[VIV_MOST_PLANES];
} saver;

static void save_tile(saver *state, viv_state_square square, viv_rect part, viv_node **nodes) {
    viv_tile_cells cells;
    const viv_states tile = viv_tree_read_tile(state->tree, square, cells);
    uint8_t top = 0;
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        const uint8_t *row = viv_state_at(&tile, part.x, y);
        for (int64_t x = 0; x < part.width; x++) {
            top = row[x] > top ? row[x] : top;
        }
    }
    state->top_state = (unsigned)viv_max(state->top_state, top);
    const bool has_marks = state->tree->form.transition.has_marks;
    for (int plane = 0; plane < state->count && viv_code_of_state(top, has_marks) >> plane != 0;
         plane++) {
        viv_plane_from_states(&(viv_bitmap){tile.area, 1, ((viv_leaf *)nodes[plane])->rows}, &tile,
                              part, plane, has_marks);
    }
}

/* Leaves a reference for each plane in `nodes`, which start as NULL, even on failure. */
static viv_status save_square(saver *state, viv_state_square square, viv_node **nodes) {
    const viv_rect part = viv_square_part(square, state->area);
    if (square.id == 0 || viv_rect_is_empty(part)) {
        return VIV_OK;
    }
    /* The same branch, cut by the area in the same way, gives the same nodes. */
    const uint64_t key[] = {square.id, (uint64_t)(part.x - square.x), (uint64_t)(part.y - square.y),
                            (uint64_t)part.width, (uint64_t)part.height};
    bool is_known = false;
    for (int plane = 0; plane < state->count; plane++) {
        viv_rewrite *own = &state->planes[plane];
        is_known = viv_rewrite_find(own, key, &nodes[plane]);
        if (!is_known) {
            VIV_TRY(viv_builder_new_node(&own->builder, square.level, &nodes[plane], own->error));
        }
    }
    if (is_known) {
        return VIV_OK;
    }
    if (square.level == VIV_TILE_LEVEL) {
        save_tile(state, square, part, nodes);
    }
    for (int quadrant = 0; quadrant < 4 && square.level > VIV_TILE_LEVEL; quadrant++) {
        viv_node *children[VIV_MOST_PLANES] = {0};
        const viv_status status =
            save_square(state, viv_tree_quadrant(state->tree, square, quadrant), children);
        for (int plane = 0; plane < state->count; plane++) {
            ((viv_branch *)nodes[plane])->children[quadrant] = children[plane];
        }
        VIV_TRY(status);
    }
    for (int plane = 0; plane < state->count; plane++) {
        VIV_TRY(viv_rewrite_finish_node(&state->planes[plane], key, &nodes[plane]));
    }
    return VIV_OK;
}

viv_status viv_tree_save(void *engine, const viv_rect *area, const viv_header *header,
                         viv_pattern **pattern, viv_error *error) {
    const viv_state_tree *tree = engine;
    saver state = {tree, area != NULL ? *area : viv_grid_area((viv_grid){0}),
                   viv_count_planes(header->rule)};
    for (int plane = 0; plane < state.count; plane++) {
        /* Where nothing is cut off, the branch alone is the key. */
        viv_rewrite_start(&state.planes[plane], area != NULL ? 5 : 1, &tree->limits, error);
    }
    const viv_state_square root = viv_root_square(tree);
    viv_node *roots[VIV_MOST_PLANES] = {0};
    const viv_status status = save_square(&state, root, roots);
    viv_tree planes[VIV_MOST_PLANES] = {{0}};
    for (int plane = 0; plane < state.count; plane++) {
        viv_table_free(&state.planes[plane].made);
        planes[plane] = (viv_tree){roots[plane], (uint64_t)root.x, (uint64_t)root.y};
    }
    if (status != VIV_OK) {
        viv_planes_release(planes);
        return status;
    }
    return viv_pattern_from_planes(pattern, planes, state.top_state, header, error);
}
