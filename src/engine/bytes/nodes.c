#include "engine/bytes/nodes.h"

#include "pattern/states.h"

static void find_parts(const viv_hash_arena *arena, viv_id leaf, int count, viv_id *parts) {
    for (int i = 0; i < count; i++) {
        const viv_id parent = count > 4 ? viv_child(arena, leaf, i / 4) : leaf;
        parts[i] = count > 1 ? viv_child(arena, parent, i % 4) : leaf;
        viv_prefetch_rows(viv_leaf_at(arena, parts[i]));
    }
}

/* Gives the leaf's contents, which are put in `copy` unless they are in one piece. */
static const void *gather(const viv_hash_arena *arena, const viv_id *parts, int count,
                          viv_state_leaf *copy) {
    if (count == 1) {
        return viv_leaf_at(arena, parts[0]);
    }
    for (int i = 0; i < count; i++) {
        memcpy(copy->planes[i], viv_leaf_at(arena, parts[i]), sizeof(viv_hash_leaf));
    }
    return copy;
}

static void cut_into_parts(const viv_leaf_form *form, const viv_state_leaf *leaf,
                           viv_hash_leaf *parts) {
    if (form->planes == 0) {
        *parts = (viv_hash_leaf){0};
        memcpy(parts, leaf->cells, sizeof leaf->cells);
    }
    for (int i = 0; i < form->planes; i++) {
        memcpy(&parts[i], leaf->planes[i], sizeof *parts);
    }
}

void viv_add_leaves(const viv_leaf_form *form, viv_hash_arena *arena, const viv_hash_leaf *parts,
                    int count, viv_id *leaves) {
    viv_id ids[VIV_LEAVES_AT_ONCE * VIV_MOST_LEAF_PLANES];
    int each = viv_count_parts(form);
    viv_arena_leaves(arena, parts, count * each, ids);
    for (; each > 1; each = (each + 3) / 4) {
        viv_hash_key keys[VIV_LEAVES_AT_ONCE * VIV_MOST_LEAF_PLANES / 4] = {{{0}}};
        const int parents = (each + 3) / 4;
        for (int leaf = 0; leaf < count; leaf++) {
            for (int i = 0; i < each; i++) {
                keys[leaf * parents + i / 4].children[i % 4] = ids[leaf * each + i];
            }
        }
        viv_arena_branches(arena, keys, count * parents, ids);
    }
    memcpy(leaves, ids, (size_t)count * sizeof *ids);
}

void viv_find_tile_parts(const viv_leaf_form *form, const viv_hash_arena *arena,
                         const viv_hash_key *tiles, int count, viv_tile_parts *parts) {
    const int each = viv_count_parts(form);
    for (int i = 0; i < 4 * count && each > 1; i++) {
        viv_prefetch_branch(arena, tiles[i / 4].children[i % 4]);
    }
    for (int i = 0; i < 4 * count; i++) {
        find_parts(arena, tiles[i / 4].children[i % 4], each, parts[i / 4][i % 4]);
    }
}

void viv_advance_tiles(const viv_leaf_form *form, viv_hash_arena *arena, const viv_hash_key *tiles,
                       int count, int generations, viv_id *middles) {
    const int each = viv_count_parts(form);
    viv_tile_parts ids[VIV_LEAVES_AT_ONCE];
    viv_find_tile_parts(form, arena, tiles, count, ids);
    viv_hash_leaf parts[VIV_LEAVES_AT_ONCE * VIV_MOST_LEAF_PLANES];
    for (int i = 0; i < count; i++) {
        viv_state_leaf copies[4];
        const void *quadrants[4];
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            quadrants[quadrant] = gather(arena, ids[i][quadrant], each, &copies[quadrant]);
        }
        viv_state_leaf middle;
        form->advance(form, quadrants, generations, &middle);
        cut_into_parts(form, &middle, &parts[(ptrdiff_t)i * each]);
    }
    viv_add_leaves(form, arena, parts, count, middles);
}

static size_t quadrant_offset(int quadrant, int level) {
    return (size_t)(quadrant / 2 * VIV_TILE_SIDE + quadrant % 2) << (level - 1);
}

static void read_node(const viv_leaf_form *form, const viv_hash_arena *arena, viv_id id, int level,
                      uint8_t *cells) {
    if (id != 0 && level == form->level) {
        viv_id parts[VIV_MOST_LEAF_PLANES];
        viv_state_leaf copy;
        find_parts(arena, id, viv_count_parts(form), parts);
        viv_leaf_to_cells(form, gather(arena, parts, viv_count_parts(form), &copy), cells);
    }
    for (int quadrant = 0; quadrant < 4 && id != 0 && level > form->level; quadrant++) {
        read_node(form, arena, viv_child(arena, id, quadrant), level - 1,
                  cells + quadrant_offset(quadrant, level));
    }
}

void viv_read_state_rows(const void *context, const viv_hash_arena *arena, viv_id branch,
                         bool with_marks, uint64_t rows[VIV_TILE_SIDE]) {
    const viv_leaf_form *form = context;
    const bool odd_only = form->transition.has_marks && !with_marks;
    memset(rows, 0, VIV_TILE_SIDE * sizeof *rows);
    if (form->planes == 0) {
        viv_tile_cells cells = {0};
        const viv_states states = {{0, 0, VIV_TILE_SIDE, VIV_TILE_SIDE}, VIV_TILE_SIDE, cells};
        read_node(form, arena, branch, VIV_TILE_LEVEL, cells);
        viv_plane_from_states(&(viv_bitmap){states.area, 1, rows}, &states, states.area, 0,
                              odd_only);
        return;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_id parts[VIV_MOST_LEAF_PLANES];
        find_parts(arena, viv_child(arena, branch, quadrant), form->planes, parts);
        for (int plane = 0; plane < (odd_only ? 1 : form->planes); plane++) {
            const uint32_t *own = viv_leaf_at(arena, parts[plane])->rows;
            for (int y = 0; y < VIV_LEAF_SIDE; y++) {
                rows[quadrant / 2 * VIV_LEAF_SIDE + y] |= (uint64_t)own[y]
                                                          << quadrant % 2 * VIV_LEAF_SIDE;
            }
        }
    }
}

viv_states viv_read_state_tile(const viv_hash *hash, viv_hash_square tile, viv_tile_cells cells) {
    memset(cells, 0, sizeof(viv_tile_cells));
    read_node(viv_leaf_form_in(hash), &hash->arena, tile.id, VIV_TILE_LEVEL, cells);
    return (viv_states){
        {(int64_t)tile.x, (int64_t)tile.y, VIV_TILE_SIDE, VIV_TILE_SIDE}, VIV_TILE_SIDE, cells};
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

static viv_status add_branch(viv_hash *hash, const uint8_t *cells, int level, viv_id *id,
                             viv_error *error) {
    const viv_leaf_form *form = viv_leaf_form_in(hash);
    viv_hash_key key;
    if (is_blank(cells, (size_t)1 << level)) {
        *id = 0;
        return VIV_OK;
    }
    if (level == form->level + 1) {
        viv_hash_leaf parts[4 * VIV_MOST_LEAF_PLANES];
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            viv_state_leaf leaf;
            viv_leaf_from_cells(form, &leaf, cells + quadrant_offset(quadrant, level));
            cut_into_parts(form, &leaf, &parts[(ptrdiff_t)quadrant * viv_count_parts(form)]);
        }
        VIV_TRY(viv_hash_need_room(hash, error));
        viv_add_leaves(form, &hash->arena, parts, 4, key.children);
    } else {
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            VIV_TRY(add_branch(hash, cells + quadrant_offset(quadrant, level), level - 1,
                               &key.children[quadrant], error));
        }
    }
    return viv_hash_join(hash, key, id, error);
}

viv_status viv_add_state_tile(viv_hash *hash, const viv_tile_cells cells, viv_id *id,
                              viv_error *error) {
    return add_branch(hash, cells, VIV_TILE_LEVEL, id, error);
}
