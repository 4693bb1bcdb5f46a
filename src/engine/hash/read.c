/* Reading, copying, measuring and shading the hash engine's cells. */
#include "engine/hash/hash.h"
#include "engine/pixels.h"
#include "pattern/rewrite.h"

static void read_square(const viv_hash_arena *arena, viv_hash_square square, viv_bitmap *bitmap) {
    if (square.id == 0 || !viv_square_meets(square, bitmap->area)) {
        return;
    }
    if (square.level == VIV_TILE_LEVEL) {
        uint64_t rows[VIV_TILE_SIDE];
        viv_bitmap tile = viv_square_bitmap(arena, square, rows);
        viv_bitmap_blit(bitmap, &tile, VIV_BLIT_OR);
        return;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        read_square(arena, viv_square_child(arena, square, quadrant), bitmap);
    }
}

viv_status viv_hash_read(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    (void)part; /* On the plane, this is all of the bitmap. */
    (void)error;
    viv_hash *hash = engine;
    viv_hash_finish_collection(hash);
    viv_bitmap_clear(bitmap);
    read_square(&hash->arena, hash->root, bitmap);
    return VIV_OK;
}

typedef struct saver {
    const viv_hash_arena *arena;
    viv_rect area;
    viv_rewrite rewrite;
} saver;

static uint64_t clamp_to_side(viv_i128 offset, int level) {
    viv_i128 last = viv_level_side(level) - 1;
    return (uint64_t)(offset < 0 ? 0 : offset > last ? last : offset);
}

/* Copies the square's cells that lie in the area. Leaves a reference in `*node`, which starts as
 * NULL, even on failure. */
static viv_status save_square(saver *state, viv_hash_square square, viv_node **node) {
    viv_rect area = state->area;
    if (square.id == 0 || !viv_square_meets(square, area)) {
        return VIV_OK;
    }
    /* The same branch, cut by the area in the same way, gives the same node. */
    uint64_t left = clamp_to_side(area.x - square.x, square.level);
    uint64_t right = clamp_to_side(area.x + area.width - 1 - square.x, square.level);
    uint64_t top = clamp_to_side(area.y - square.y, square.level);
    uint64_t bottom = clamp_to_side(area.y + area.height - 1 - square.y, square.level);
    uint64_t key[] = {square.id, left, right, top, bottom};
    if (viv_rewrite_find(&state->rewrite, key, node)) {
        return VIV_OK;
    }
    VIV_TRY(
        viv_builder_new_node(&state->rewrite.builder, square.level, node, state->rewrite.error));
    if (square.level == VIV_TILE_LEVEL) {
        uint64_t rows[VIV_TILE_SIDE];
        viv_arena_read_tile(state->arena, square.id, rows);
        for (uint64_t y = top; y <= bottom; y++) {
            ((viv_leaf *)*node)->rows[y] =
                rows[y] & viv_low_bits((int64_t)right + 1) >> left << left;
        }
    }
    for (int quadrant = 0; quadrant < 4 && square.level > VIV_TILE_LEVEL; quadrant++) {
        VIV_TRY(save_square(state, viv_square_child(state->arena, square, quadrant),
                            &((viv_branch *)*node)->children[quadrant]));
    }
    return viv_rewrite_finish_node(&state->rewrite, key, node);
}

viv_status viv_hash_save(void *engine, const viv_rect *area, const viv_header *header,
                         viv_pattern **pattern, viv_error *error) {
    viv_hash *hash = engine;
    viv_hash_finish_collection(hash);
    saver state = {&hash->arena, .area = area != NULL ? *area : viv_grid_area((viv_grid){0})};
    /* Where nothing is cut off, the branch alone is the key. */
    viv_rewrite_start(&state.rewrite, area != NULL ? 5 : 1, &hash->options.limits, error);
    viv_tree tree = {NULL, (uint64_t)hash->root.x, (uint64_t)hash->root.y};
    viv_status status = save_square(&state, hash->root, &tree.root);
    return viv_rewrite_end(&state.rewrite, status, tree, header, pattern);
}

viv_status viv_hash_measure(void *engine, viv_measure *measure, viv_error *error) {
    viv_hash *hash = engine;
    viv_hash_finish_collection(hash);
    viv_hash_square root = hash->root;
    *measure = (viv_measure){0};
    viv_node live = {0};
    if (root.id != 0) {
        VIV_TRY(viv_hash_summarise(hash, root.id, root.level, &live, error));
    }
    if (live.population != 0) {
        measure->population = viv_count_from(live.population);
        measure->bounds = viv_tree_bounds((viv_tree){&live, (uint64_t)root.x, (uint64_t)root.y});
    }
    return VIV_OK;
}

static viv_status shade_square(viv_hash *hash, viv_hash_square square, viv_shading *shading,
                               viv_error *error) {
    viv_i128 column = (square.x - shading->x) >> shading->level;
    viv_i128 row = (square.y - shading->y) >> shading->level;
    viv_i128 pixels = viv_level_side((int)viv_max(square.level - shading->level, 0));
    if (square.id == 0 || column >= shading->width || column + pixels <= 0 ||
        row >= shading->height || row + pixels <= 0) {
        return VIV_OK;
    }
    if (pixels == 1) {
        viv_node summary;
        VIV_TRY(viv_hash_summarise(hash, square.id, square.level, &summary, error));
        viv_shade_pixel(shading, (int64_t)(square.x + summary.left),
                        (int64_t)(square.y + summary.top), summary.population);
    } else if (square.level == VIV_TILE_LEVEL) {
        uint64_t rows[VIV_TILE_SIDE];
        viv_arena_read_tile(&hash->arena, square.id, rows);
        viv_shade_tile(shading, (int64_t)square.x, (int64_t)square.y, rows, 1, VIV_TILE_SIDE);
    } else {
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            VIV_TRY(shade_square(hash, viv_square_child(&hash->arena, square, quadrant), shading,
                                 error));
        }
    }
    return VIV_OK;
}

/* The pixels are moved to line up with the nodes, so that each shows just one node. */
viv_status viv_hash_shade(void *engine, viv_shading *shading, viv_error *error) {
    viv_hash *hash = engine;
    viv_hash_finish_collection(hash);
    viv_i128 within_pixel = viv_level_side(shading->level) - 1;
    shading->x -= (int64_t)((shading->x - hash->root.x) & within_pixel);
    shading->y -= (int64_t)((shading->y - hash->root.y) & within_pixel);
    return shade_square(hash, hash->root, shading, error);
}
