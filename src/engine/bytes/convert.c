#include "engine/bytes/convert.h"

#include "pattern/states.h"

static const viv_rect TILE_AREA = {0, 0, VIV_TILE_SIDE, VIV_TILE_SIDE};

static viv_status add_four_leaves(viv_hash *hash, const viv_hash_leaf *parts, viv_id *id,
                                  viv_error *error) {
    viv_hash_key key;
    VIV_TRY(viv_hash_need_room(hash, error));
    viv_add_leaves(viv_leaf_form_in(hash), &hash->arena, parts, 4, key.children);
    return viv_hash_join(hash, key, id, error);
}

void viv_read_plane_tile(const viv_leaf_form *form, const viv_hash_arena *arena, viv_id branch,
                         viv_tile_planes *planes) {
    viv_tile_parts parts;
    viv_find_tile_parts(form, arena, &viv_branch_at(arena, branch)->key, 1, &parts);
    for (int plane = 0; plane < form->planes; plane++) {
        const viv_hash_tile tile = viv_plane_of_tile(arena, parts, plane);
        viv_tile_rows(&tile, planes->rows[plane]);
    }
}

viv_status viv_add_plane_tile(viv_hash *hash, const viv_tile_planes *planes, viv_id *id,
                              viv_error *error) {
    const int count = viv_leaf_form_in(hash)->planes;
    viv_hash_leaf parts[4 * VIV_MOST_LEAF_PLANES];
    for (int i = 0; i < 4 * count; i++) {
        const int quadrant = i / count;
        const uint64_t *rows = planes->rows[i % count] + (quadrant & 2 ? VIV_LEAF_SIDE : 0);
        for (int y = 0; y < VIV_LEAF_SIDE; y++) {
            parts[i].rows[y] = (uint32_t)(rows[y] >> (quadrant & 1 ? VIV_LEAF_SIDE : 0));
        }
    }
    return add_four_leaves(hash, parts, id, error);
}

static size_t quadrant_offset(int quadrant, int level) {
    return (size_t)(quadrant / 2 * VIV_TILE_SIDE + quadrant % 2) << (level - 1);
}

static void read_bytes(const viv_hash_arena *arena, viv_id id, int level, uint8_t *cells) {
    for (size_t y = 0; y < VIV_BYTE_LEAF_SIDE && level == VIV_BYTE_LEAF_LEVEL; y++) {
        memcpy(cells + y * VIV_TILE_SIDE, &viv_leaf_at(arena, id)->rows[y], VIV_BYTE_LEAF_SIDE);
    }
    for (int quadrant = 0; quadrant < 4 && id != 0 && level > VIV_BYTE_LEAF_LEVEL; quadrant++) {
        read_bytes(arena, viv_child(arena, id, quadrant), level - 1,
                   cells + quadrant_offset(quadrant, level));
    }
}

/* The side is a multiple of 8. */
static bool is_blank(const uint8_t *cells, size_t side) {
    uint64_t any = 0;
    for (size_t y = 0; y < side && any == 0; y++) {
        for (size_t x = 0; x < side; x += sizeof any) {
            uint64_t word = 0;
            memcpy(&word, cells + y * VIV_TILE_SIDE + x, sizeof word);
            any |= word;
        }
    }
    return any == 0;
}

static viv_status add_bytes(viv_hash *hash, const uint8_t *cells, int level, viv_id *id,
                            viv_error *error) {
    if (is_blank(cells, (size_t)1 << level)) {
        *id = 0;
        return VIV_OK;
    }
    if (level == VIV_BYTE_LEAF_LEVEL + 1) {
        viv_hash_leaf parts[4] = {{{0}}};
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            for (size_t y = 0; y < VIV_BYTE_LEAF_SIDE; y++) {
                memcpy(&parts[quadrant].rows[y],
                       cells + quadrant_offset(quadrant, level) + y * VIV_TILE_SIDE,
                       VIV_BYTE_LEAF_SIDE);
            }
        }
        return add_four_leaves(hash, parts, id, error);
    }
    viv_hash_key key;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        VIV_TRY(add_bytes(hash, cells + quadrant_offset(quadrant, level), level - 1,
                          &key.children[quadrant], error));
    }
    return viv_hash_join(hash, key, id, error);
}

/* The conversions of planes are told that there are marks, so that they take the states' bits. */
viv_states viv_read_state_tile(const viv_hash *hash, viv_hash_square tile, viv_tile_cells cells) {
    const viv_leaf_form *form = viv_leaf_form_in(hash);
    viv_states states = {TILE_AREA, VIV_TILE_SIDE, memset(cells, 0, sizeof(viv_tile_cells))};
    viv_tile_planes planes;
    if (form->planes == 0) {
        read_bytes(&hash->arena, tile.id, VIV_TILE_LEVEL, cells);
    } else {
        viv_read_plane_tile(form, &hash->arena, tile.id, &planes);
    }
    for (int plane = 0; plane < form->planes; plane++) {
        viv_states_add_plane(&states, &(viv_bitmap){TILE_AREA, 1, planes.rows[plane]}, TILE_AREA,
                             plane, true);
    }
    states.area.x = (int64_t)tile.x;
    states.area.y = (int64_t)tile.y;
    return states;
}

viv_status viv_add_state_tile(viv_hash *hash, const viv_tile_cells cells, viv_id *id,
                              viv_error *error) {
    const int count = viv_leaf_form_in(hash)->planes;
    if (count == 0) {
        return add_bytes(hash, cells, VIV_TILE_LEVEL, id, error);
    }
    viv_tile_planes planes = {{{0}}};
    for (int plane = 0; plane < count; plane++) {
        viv_plane_from_states(&(viv_bitmap){TILE_AREA, 1, planes.rows[plane]},
                              &(viv_states){TILE_AREA, VIV_TILE_SIDE, (uint8_t *)cells}, TILE_AREA,
                              plane, true);
    }
    return viv_add_plane_tile(hash, &planes, id, error);
}

void viv_read_state_rows(const void *context, const viv_hash_arena *arena, viv_id branch,
                         bool with_marks, uint64_t rows[VIV_TILE_SIDE]) {
    const viv_leaf_form *form = context;
    const bool odd_only = form->transition.has_marks && !with_marks;
    memset(rows, 0, VIV_TILE_SIDE * sizeof *rows);
    if (form->planes == 0) {
        viv_tile_cells cells = {0};
        read_bytes(arena, branch, VIV_TILE_LEVEL, cells);
        viv_plane_from_states(&(viv_bitmap){TILE_AREA, 1, rows},
                              &(viv_states){TILE_AREA, VIV_TILE_SIDE, cells}, TILE_AREA, 0,
                              odd_only);
        return;
    }
    viv_tile_planes planes = {{{0}}};
    viv_read_plane_tile(form, arena, branch, &planes);
    for (int plane = 0; plane < (odd_only ? 1 : form->planes); plane++) {
        for (int y = 0; y < VIV_TILE_SIDE; y++) {
            rows[y] |= planes.rows[plane][y];
        }
    }
}
