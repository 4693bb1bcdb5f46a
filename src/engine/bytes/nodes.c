#include "engine/bytes/nodes.h"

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
    viv_tile_parts ids[VIV_LEAVES_AT_ONCE] = {{{0}}};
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
