#include "engine/bytes/hash_cells.h"

#include "engine/bytes/convert.h"
#include "pattern/rewrite.h"
#include "pattern/stack.h"
#include "pattern/states.h"

#include <stdlib.h>

static int64_t clamp_to_span(viv_i128 at, int64_t first, int64_t length) {
    return at < first ? first : at > first + length ? first + length : (int64_t)at;
}

/* Gives the part of a rectangle that a square covers, which may be empty. */
static viv_rect part_in(viv_hash_square square, viv_rect rect) {
    const viv_i128 side = viv_level_side(square.level);
    const int64_t x = clamp_to_span(square.x, rect.x, rect.width);
    const int64_t y = clamp_to_span(square.y, rect.y, rect.height);
    return (viv_rect){x, y, clamp_to_span(square.x + side, rect.x, rect.width) - x,
                      clamp_to_span(square.y + side, rect.y, rect.height) - y};
}

static void read_square(const viv_hash *hash, viv_hash_square square, viv_states *states,
                        viv_rect part) {
    if (square.id == 0 || !viv_square_meets(square, part)) {
        return;
    }
    if (square.level == VIV_TILE_LEVEL) {
        viv_tile_cells cells;
        const viv_states tile = viv_read_state_tile(hash, square, cells);
        viv_states_blit(states, &tile, part_in(square, part), VIV_BLIT_SET);
        return;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        read_square(hash, viv_square_child(&hash->arena, square, quadrant), states, part);
    }
}

viv_status viv_state_hash_read(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    (void)error;
    viv_hash *hash = engine;
    viv_hash_finish_collection(hash);
    viv_states_clear(&(viv_states){part, states->stride, viv_state_at(states, part.x, part.y)});
    read_square(hash, hash->root, states, part);
    return VIV_OK;
}

static viv_status blit_tile(viv_hash *hash, const viv_hash_edit *edit, viv_hash_square *square,
                            viv_error *error) {
    viv_tile_cells cells;
    viv_states tile = viv_read_state_tile(hash, *square, cells);
    viv_states_blit(&tile, edit->cells, part_in(*square, edit->area), edit->mode);
    return viv_add_state_tile(hash, cells, &square->id, error);
}

viv_status viv_state_hash_blit(void *engine, const viv_states *states, viv_rect part,
                               viv_blit_mode mode, viv_error *error) {
    return viv_hash_apply_edit(engine, &(viv_hash_edit){part, mode, states, blit_tile}, error);
}

typedef struct loader {
    viv_hash *hash;
    viv_window_parents parents[VIV_MOST_PLANES];
    viv_table loaded; /* from the nodes of a stack to an id */
    viv_error *error;
} loader;

static viv_status load_tile(loader *state, const viv_stack *stack, viv_id *id) {
    if (viv_form_is_history(viv_leaf_form_in(state->hash))) {
        viv_tile_planes planes = {{{0}}};
        for (int plane = 0; plane < stack->count; plane++) {
            viv_window_read(&stack->planes[plane], planes.rows[plane]);
        }
        return viv_add_plane_tile(state->hash, &planes, id, state->error);
    }
    viv_tile_cells cells = {0};
    viv_states tile = {{0, 0, VIV_TILE_SIDE, VIV_TILE_SIDE}, VIV_TILE_SIDE, cells};
    for (int plane = 0; plane < stack->count; plane++) {
        uint64_t rows[VIV_TILE_SIDE];
        viv_window_read(&stack->planes[plane], rows);
        viv_states_add_plane(&tile, &(viv_bitmap){tile.area, 1, rows}, tile.area, plane,
                             viv_leaf_form_in(state->hash)->transition.has_marks);
    }
    return viv_add_state_tile(state->hash, cells, id, state->error);
}

static viv_status load_square(loader *state, const viv_stack *stack, int level, viv_id *id) {
    uint64_t key[VIV_STACK_KEY_WORDS];
    const size_t words = state->loaded.key_words;
    *id = 0;
    if (!viv_stack_key(stack, key) || viv_table_find(&state->loaded, key, words, id, sizeof *id)) {
        return VIV_OK;
    }
    if (level == VIV_TILE_LEVEL) {
        VIV_TRY(load_tile(state, stack, id));
    } else {
        viv_hash_key children;
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            viv_stack inner;
            viv_stack_quadrant(&inner, stack, quadrant);
            VIV_TRY(load_square(state, &inner, level - 1, &children.children[quadrant]));
        }
        VIV_TRY(viv_hash_join(state->hash, children, id, state->error));
    }
    return viv_table_add(&state->loaded, key, words, id, state->error);
}

/* Gives an empty square around the pattern. It is lined up with the nodes that the engine has, or
 * else with those of the pattern's largest plane. */
static viv_hash_square square_around(const viv_pattern *pattern, viv_hash_square model) {
    for (int plane = 0; plane < VIV_MOST_PLANES && model.id == 0; plane++) {
        const viv_tree own = viv_pattern_tree(pattern)[plane];
        if (own.root != NULL && own.root->level >= model.level) {
            model = (viv_hash_square){own.x, own.y, 0, own.root->level};
        }
    }
    /* With its middle near the origin, a square of VIV_TOP_LEVEL holds the whole plane. */
    const viv_i128 within = viv_level_side((int)viv_clamp(model.level - 1, VIV_TILE_LEVEL, 61)) - 1;
    for (int level = VIV_TILE_LEVEL + 1;; level++) {
        const viv_i128 half = viv_level_side(level - 1);
        const viv_hash_square square = {(model.x & within) - half, (model.y & within) - half, 0,
                                        level};
        if (viv_square_contains(square, viv_pattern_extent(pattern))) {
            return square;
        }
    }
}

viv_status viv_state_hash_load(void *engine, const viv_pattern *pattern, viv_error *error) {
    viv_hash *hash = engine;
    loader *state = malloc(sizeof *state);
    if (state == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_hash_finish_collection(hash);
    viv_descent_end(&hash->descent, &hash->arena);
    viv_hash_square root = square_around(pattern, hash->root);
    const viv_tree *planes = viv_pattern_tree(pattern);
    const int count = viv_planes_in_use(planes);
    viv_account account = viv_account_of(&hash->options.limits);
    *state = (loader){engine, .loaded = viv_table_of(4 * (size_t)count, sizeof(viv_id), &account),
                      error};
    viv_stack stack;
    viv_stack_of(&stack, planes, count, root.x, root.y, root.level, state->parents);
    const viv_status status = load_square(state, &stack, root.level, &root.id);
    viv_table_free(&state->loaded);
    free(state);
    return status == VIV_OK ? viv_hash_replace_root(hash, root, error) : status;
}

typedef struct saver {
    const viv_hash *hash;
    viv_rect area;
    int count;
    unsigned top_state;
    viv_rewrite planes[VIV_MOST_PLANES];
} saver;

/* This needs no bytes. The highest state is found a bit at a time, among fewer and fewer cells. */
static void save_whole_history_tile(saver *state, viv_id tile, viv_node **nodes) {
    const viv_leaf_form *form = viv_leaf_form_in(state->hash);
    viv_tile_planes planes;
    viv_read_plane_tile(form, &state->hash->arena, tile, &planes);
    uint64_t highest[VIV_TILE_SIDE];
    memset(highest, 0xff, sizeof highest);
    unsigned top = 0;
    for (int plane = form->planes - 1; plane >= 0; plane--) {
        const uint64_t *rows = planes.rows[plane];
        memcpy(((viv_leaf *)nodes[plane])->rows, rows, sizeof planes.rows[plane]);
        uint64_t any = 0;
        for (int y = 0; y < VIV_TILE_SIDE; y++) {
            any |= highest[y] & rows[y];
        }
        for (int y = 0; y < VIV_TILE_SIDE && any != 0; y++) {
            highest[y] &= rows[y];
        }
        top |= (unsigned)(any != 0) << plane;
    }
    state->top_state = (unsigned)viv_max(state->top_state, top);
}

static void save_tile(saver *state, viv_hash_square square, viv_rect part, viv_node **nodes) {
    if (viv_form_is_history(viv_leaf_form_in(state->hash)) && part.width == VIV_TILE_SIDE &&
        part.height == VIV_TILE_SIDE) {
        save_whole_history_tile(state, square.id, nodes);
        return;
    }
    viv_tile_cells cells;
    const viv_states tile = viv_read_state_tile(state->hash, square, cells);
    uint8_t top = 0;
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        const uint8_t *row = viv_state_at(&tile, part.x, y);
        for (int64_t x = 0; x < part.width; x++) {
            top = row[x] > top ? row[x] : top;
        }
    }
    state->top_state = (unsigned)viv_max(state->top_state, top);
    const bool has_marks = viv_leaf_form_in(state->hash)->transition.has_marks;
    for (int plane = 0; plane < state->count && viv_code_of_state(top, has_marks) >> plane != 0;
         plane++) {
        viv_plane_from_states(&(viv_bitmap){tile.area, 1, ((viv_leaf *)nodes[plane])->rows}, &tile,
                              part, plane, has_marks);
    }
}

/* Leaves a reference for each plane in `nodes`, which start as NULL, even on failure. */
static viv_status save_square(saver *state, viv_hash_square square, viv_node **nodes) {
    const viv_rect part = part_in(square, state->area);
    if (square.id == 0 || viv_rect_is_empty(part)) {
        return VIV_OK;
    }
    /* The same branch, cut by the area in the same way, gives the same nodes. */
    const uint64_t key[] = {square.id, (uint64_t)(part.x - square.x), (uint64_t)(part.y - square.y),
                            (uint64_t)part.width, (uint64_t)part.height};
    const int count = state->count;
    bool is_known = false;
    for (int plane = 0; plane < count; plane++) {
        is_known = viv_rewrite_find(&state->planes[plane], key, &nodes[plane]);
    }
    if (is_known) {
        return VIV_OK;
    }
    for (int plane = 0; plane < count; plane++) {
        viv_rewrite *own = &state->planes[plane];
        VIV_TRY(viv_builder_new_node(&own->builder, square.level, &nodes[plane], own->error));
    }
    if (square.level == VIV_TILE_LEVEL) {
        save_tile(state, square, part, nodes);
    }
    for (int quadrant = 0; quadrant < 4 && square.level > VIV_TILE_LEVEL; quadrant++) {
        viv_node *children[VIV_MOST_PLANES] = {0};
        const viv_status status =
            save_square(state, viv_square_child(&state->hash->arena, square, quadrant), children);
        for (int plane = 0; plane < count; plane++) {
            ((viv_branch *)nodes[plane])->children[quadrant] = children[plane];
        }
        VIV_TRY(status);
    }
    for (int plane = 0; plane < count; plane++) {
        VIV_TRY(viv_rewrite_finish_node(&state->planes[plane], key, &nodes[plane]));
    }
    return VIV_OK;
}

viv_status viv_state_hash_save(void *engine, const viv_rect *area, const viv_header *header,
                               viv_pattern **pattern, viv_error *error) {
    viv_hash *hash = engine;
    viv_hash_finish_collection(hash);
    saver state = {hash, area != NULL ? *area : viv_grid_area((viv_grid){0}),
                   viv_count_planes(header->rule)};
    for (int plane = 0; plane < state.count; plane++) {
        /* Where nothing is cut off, the branch alone is the key. */
        viv_rewrite_start(&state.planes[plane], area != NULL ? 5 : 1, &hash->options.limits, error);
    }
    const viv_hash_square root = hash->root;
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
