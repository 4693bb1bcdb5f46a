/* Keeping leaves of states among the two-state engine's nodes.
 *
 * A leaf is cut into parts the size of a two-state leaf: one for bytes, or one for each bit plane.
 * A leaf of one part is that part. Up to four are the children of a branch, and up to eight its
 * grandchildren. So leaves share the planes that they have in common, and an empty plane is free.
 */
#include "engine/bytes/hash.h"
#include "pattern/states.h"

enum {
    /* So many leaves go through each stage together, so that their waits for memory overlap. */
    AT_ONCE = 16
};

static int count_parts(const viv_leaf_form *form) {
    return form->planes > 0 ? form->planes : 1;
}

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

/* Finds or adds up to AT_ONCE leaves, whose parts follow each other. */
static void add_leaves(const viv_leaf_form *form, viv_hash_arena *arena, const viv_hash_leaf *parts,
                       int count, viv_id *leaves) {
    viv_id ids[AT_ONCE * VIV_MOST_LEAF_PLANES];
    int each = count_parts(form);
    viv_arena_leaves(arena, parts, count * each, ids);
    for (; each > 1; each = (each + 3) / 4) {
        viv_hash_key keys[AT_ONCE * VIV_MOST_LEAF_PLANES / 4] = {{{0}}};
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

static void advance_group(const viv_leaf_form *form, viv_hash_arena *arena,
                          const viv_hash_key *tiles, int count, int generations, viv_id *middles) {
    const int each = count_parts(form);
    viv_id ids[AT_ONCE][4][VIV_MOST_LEAF_PLANES];
    for (int i = 0; i < 4 * count && each > 1; i++) {
        viv_prefetch_branch(arena, tiles[i / 4].children[i % 4]);
    }
    for (int i = 0; i < 4 * count; i++) {
        find_parts(arena, tiles[i / 4].children[i % 4], each, ids[i / 4][i % 4]);
    }
    viv_hash_leaf parts[AT_ONCE * VIV_MOST_LEAF_PLANES];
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
    add_leaves(form, arena, parts, count, middles);
}

static void advance(const void *form, viv_hash_arena *arena, const viv_hash_key *tiles, int count,
                    int generations, viv_id *middles) {
    for (int first = 0; first < count; first += AT_ONCE) {
        advance_group(form, arena, tiles + first, (int)viv_min(count - first, AT_ONCE), generations,
                      middles + first);
    }
}

static size_t quadrant_offset(int quadrant, int level) {
    return (size_t)(quadrant / 2 * VIV_TILE_SIDE + quadrant % 2) << (level - 1);
}

static void read_node(const viv_leaf_form *form, const viv_hash_arena *arena, viv_id id, int level,
                      uint8_t *cells) {
    if (id != 0 && level == form->level) {
        viv_id parts[VIV_MOST_LEAF_PLANES];
        viv_state_leaf copy;
        find_parts(arena, id, count_parts(form), parts);
        viv_leaf_to_cells(form, gather(arena, parts, count_parts(form), &copy), cells);
    }
    for (int quadrant = 0; quadrant < 4 && id != 0 && level > form->level; quadrant++) {
        read_node(form, arena, viv_child(arena, id, quadrant), level - 1,
                  cells + quadrant_offset(quadrant, level));
    }
}

static void read_rows(const void *context, const viv_hash_arena *arena, viv_id branch,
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

viv_other_leaves viv_other_leaves_of(const viv_leaf_form *form) {
    return (viv_other_leaves){form->level + 1, form->lag, count_parts(form), form,
                              advance,         read_rows};
}

viv_states viv_state_hash_read_tile(const viv_state_hash *self, viv_hash_square tile,
                                    viv_tile_cells cells) {
    memset(cells, 0, sizeof(viv_tile_cells));
    read_node(&self->form, &self->hash.arena, tile.id, VIV_TILE_LEVEL, cells);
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

static viv_status add_branch(viv_state_hash *self, const uint8_t *cells, int level, viv_id *id,
                             viv_error *error) {
    const viv_leaf_form *form = &self->form;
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
            cut_into_parts(form, &leaf, &parts[(ptrdiff_t)quadrant * count_parts(form)]);
        }
        VIV_TRY(viv_hash_need_room(&self->hash, error));
        add_leaves(form, &self->hash.arena, parts, 4, key.children);
    } else {
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            VIV_TRY(add_branch(self, cells + quadrant_offset(quadrant, level), level - 1,
                               &key.children[quadrant], error));
        }
    }
    return viv_hash_join(&self->hash, key, id, error);
}

viv_status viv_state_hash_add_tile(viv_state_hash *self, const viv_tile_cells cells, viv_id *id,
                                   viv_error *error) {
    return add_branch(self, cells, VIV_TILE_LEVEL, id, error);
}
