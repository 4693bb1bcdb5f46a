/* Putting cells into the hash engine, from a bitmap or from a pattern's tree. */
#include "engine/hash/hash.h"

viv_status viv_hash_need_room(viv_hash *hash, viv_error *error) {
    VIV_TRY(viv_check_cancel(hash->options.limits.cancel, error));
    return viv_hash_is_ready(hash) ? VIV_OK : viv_hash_grow(hash, error);
}

viv_status viv_hash_join(viv_hash *hash, viv_hash_key key, viv_id *branch, viv_error *error) {
    VIV_TRY(viv_hash_need_room(hash, error));
    *branch = viv_arena_branch(&hash->arena, key);
    return VIV_OK;
}

static viv_status add_tile(viv_hash *hash, const uint64_t *rows, viv_id *tile, viv_error *error) {
    VIV_TRY(viv_hash_need_room(hash, error));
    *tile = viv_arena_tile(&hash->arena, rows);
    return VIV_OK;
}

viv_status viv_hash_replace_root(viv_hash *hash, viv_hash_square cells, viv_error *error) {
    VIV_TRY(viv_hash_need_room(hash, error));
    hash->root = viv_square_trim(&hash->arena, cells);
    return VIV_OK;
}

static viv_status edit_square(viv_hash *hash, viv_hash_square *square, const viv_hash_edit *edit,
                              viv_error *error) {
    if (!viv_square_meets(*square, edit->area) ||
        (square->id == 0 && edit->mode == VIV_BLIT_CLEAR)) {
        return VIV_OK;
    }
    if (square->level == VIV_TILE_LEVEL) {
        return edit->edit_tile(hash, edit, square, error);
    }
    viv_hash_key key;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_hash_square child = viv_square_child(&hash->arena, *square, quadrant);
        VIV_TRY(edit_square(hash, &child, edit, error));
        key.children[quadrant] = child.id;
    }
    return viv_hash_join(hash, key, &square->id, error);
}

static viv_status try_edit(viv_hash *hash, const viv_hash_edit *edit, viv_error *error) {
    while (!viv_hash_is_ready(hash)) {
        VIV_TRY(viv_check_cancel(hash->options.limits.cancel, error));
        VIV_TRY(viv_hash_make_room(hash, error));
    }
    viv_hash_square cells = hash->root;
    if (cells.id == 0) {
        cells = (viv_hash_square){edit->area.x, edit->area.y, 0, VIV_TILE_LEVEL};
    }
    while (!viv_square_contains(cells, edit->area)) {
        cells = viv_square_widen(&hash->arena, cells);
    }
    VIV_TRY(edit_square(hash, &cells, edit, error));
    return viv_hash_replace_root(hash, cells, error);
}

viv_status viv_hash_apply_edit(viv_hash *hash, const viv_hash_edit *edit, viv_error *error) {
    viv_hash_finish_collection(hash);
    viv_descent_end(&hash->descent, &hash->arena);
    hash->increment = VIV_TILE_GENERATIONS;
    viv_status status = try_edit(hash, edit, error);
    if (status == VIV_ERR_MEMORY && hash->arena.sets[VIV_BRANCHES].bits != 0) {
        viv_hash_forget_results(hash);
        status = try_edit(hash, edit, error);
    }
    return status;
}

static viv_status blit_tile(viv_hash *hash, const viv_hash_edit *edit, viv_hash_square *square,
                            viv_error *error) {
    uint64_t rows[VIV_TILE_SIDE];
    viv_bitmap tile = viv_square_bitmap(&hash->arena, *square, rows);
    viv_bitmap_blit(&tile, edit->cells, edit->mode);
    return add_tile(hash, rows, &square->id, error);
}

viv_status viv_hash_blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                         viv_error *error) {
    (void)part; /* On the plane, this is all of the bitmap. */
    return viv_hash_apply_edit(engine, &(viv_hash_edit){bitmap->area, mode, bitmap, blit_tile},
                               error);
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
        VIV_TRY(viv_hash_join(state->hash, key, id, state->error));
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
    return status == VIV_OK ? viv_hash_replace_root(hash, cells, error) : status;
}
