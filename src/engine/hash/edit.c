/* Putting cells into the hash engine, from a bitmap or from a pattern's tree. */
#include "engine/hash/hash.h"

/* Grows the arena but never collects, since a collection would change the ids that a walk holds. */
static viv_status need_room(viv_hash *hash, viv_error *error) {
    VIV_TRY(viv_check_cancel(hash->options.limits.cancel, error));
    return viv_hash_is_ready(hash) ? VIV_OK : viv_hash_grow(hash, error);
}

static viv_status join(viv_hash *hash, viv_hash_key key, viv_id *branch, viv_error *error) {
    VIV_TRY(need_room(hash, error));
    *branch = viv_arena_branch(&hash->arena, key);
    return VIV_OK;
}

static viv_status add_tile(viv_hash *hash, const uint64_t *rows, viv_id *tile, viv_error *error) {
    VIV_TRY(need_room(hash, error));
    *tile = viv_arena_tile(&hash->arena, rows);
    return VIV_OK;
}

static viv_status replace_root(viv_hash *hash, viv_hash_square cells, viv_error *error) {
    VIV_TRY(need_room(hash, error));
    hash->root = viv_square_trim(&hash->arena, cells);
    return VIV_OK;
}

static viv_status blit_square(viv_hash *hash, viv_hash_square *square, const viv_bitmap *bitmap,
                              viv_blit_mode mode, viv_error *error) {
    if (!viv_square_meets(*square, bitmap->area) || (square->id == 0 && mode == VIV_BLIT_CLEAR)) {
        return VIV_OK;
    }
    if (square->level == VIV_TILE_LEVEL) {
        uint64_t rows[VIV_TILE_SIDE];
        viv_bitmap tile = viv_square_bitmap(&hash->arena, *square, rows);
        viv_bitmap_blit(&tile, bitmap, mode);
        return add_tile(hash, rows, &square->id, error);
    }
    viv_hash_key key;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_hash_square child = viv_square_child(&hash->arena, *square, quadrant);
        VIV_TRY(blit_square(hash, &child, bitmap, mode, error));
        key.children[quadrant] = child.id;
    }
    return join(hash, key, &square->id, error);
}

static viv_status try_blit(viv_hash *hash, const viv_bitmap *bitmap, viv_blit_mode mode,
                           viv_error *error) {
    while (!viv_hash_is_ready(hash)) {
        VIV_TRY(viv_check_cancel(hash->options.limits.cancel, error));
        VIV_TRY(viv_hash_make_room(hash, error));
    }
    viv_hash_square cells = hash->root;
    if (cells.id == 0) {
        cells = (viv_hash_square){bitmap->area.x, bitmap->area.y, 0, VIV_TILE_LEVEL};
    }
    while (!viv_square_contains(cells, bitmap->area)) {
        cells = viv_square_widen(&hash->arena, cells);
    }
    VIV_TRY(blit_square(hash, &cells, bitmap, mode, error));
    return replace_root(hash, cells, error);
}

viv_status viv_hash_blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                         viv_error *error) {
    (void)part; /* On the plane, this is all of the bitmap. */
    viv_hash *hash = engine;
    viv_hash_finish_collection(hash);
    viv_descent_end(&hash->descent, &hash->arena);
    hash->increment = VIV_TILE_GENERATIONS;
    viv_status status = try_blit(hash, bitmap, mode, error);
    if (status == VIV_ERR_MEMORY && hash->arena.sets[VIV_BRANCHES].bits != 0) {
        viv_hash_forget_results(hash);
        status = try_blit(hash, bitmap, mode, error);
    }
    return status;
}

typedef struct loader {
    viv_hash *hash;
    viv_table shared; /* from a node with several parents to its id */
    viv_error *error;
} loader;

static viv_status load_node(loader *state, const viv_node *node, viv_id *id) {
    uint64_t address = (uintptr_t)node;
    bool shared = node != NULL && atomic_load_explicit(&node->references, memory_order_relaxed) > 1;
    *id = 0;
    if (node == NULL || (shared && viv_table_find(&state->shared, &address, 1, id, sizeof *id))) {
        return VIV_OK;
    }
    if (node->level == VIV_TILE_LEVEL) {
        VIV_TRY(add_tile(state->hash, ((const viv_leaf *)node)->rows, id, state->error));
    } else {
        viv_hash_key key;
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            VIV_TRY(load_node(state, ((const viv_branch *)node)->children[quadrant],
                              &key.children[quadrant]));
        }
        VIV_TRY(join(state->hash, key, id, state->error));
    }
    return shared ? viv_table_add(&state->shared, &address, 1, id, state->error) : VIV_OK;
}

viv_status viv_hash_load(void *engine, const viv_pattern *pattern, viv_error *error) {
    viv_hash *hash = engine;
    viv_placed_node root = viv_pattern_root(pattern);
    if (root.node == NULL) {
        return VIV_OK;
    }
    viv_hash_square cells = {root.x, root.y, 0, root.level};
    viv_account account = viv_account_of(&hash->options.limits);
    loader state = {hash, viv_table_of(1, sizeof(viv_id), &account), error};
    viv_status status = load_node(&state, root.node, &cells.id);
    viv_table_free(&state.shared);
    return status == VIV_OK ? replace_root(hash, cells, error) : status;
}
