/* Populations and bounds. Few nodes are ever measured, so their summaries lie in a table apart. */
#include "engine/hash/hash.h"

void viv_hash_forget_summaries(viv_hash *hash) {
    viv_table_free(&hash->summaries.by_id);
    hash->summaries.lowest_level = VIV_TILE_LEVEL;
}

static void remember(viv_hash *hash, uint64_t id, const viv_node *summary) {
    viv_hash_summaries *known = &hash->summaries;
    if (viv_table_add(&known->by_id, &id, 1, summary, NULL) != VIV_OK) {
        /* The table is full. Keep only higher levels, whose few nodes each save more work. */
        int lowest_level = known->lowest_level;
        viv_hash_forget_summaries(hash);
        known->lowest_level = lowest_level + 1;
    }
}

/* A node with only marks has no live cells. Its second reference keeps it from being freed. */
static viv_node finished(viv_node *node) {
    node->references = 2;
    viv_node_finish(node);
    return *node;
}

static viv_node summarise_tile(const viv_hash_arena *arena, viv_id tile, bool with_marks) {
    viv_leaf leaf = {.node.level = VIV_TILE_LEVEL};
    if (with_marks) {
        arena->other.read_rows(arena->other.context, arena, tile, true, leaf.rows);
    } else {
        viv_arena_read_tile(arena, tile, leaf.rows);
    }
    return finished(&leaf.node);
}

static viv_status summarise(viv_hash *hash, viv_id branch, int level, bool with_marks,
                            viv_node *summary, viv_error *error) {
    const viv_hash_summaries *known = &hash->summaries;
    const uint64_t key = (uint64_t)with_marks << 32 | branch;
    if (viv_table_find(&known->by_id, &key, 1, summary, sizeof *summary)) {
        return VIV_OK;
    }
    VIV_TRY(viv_check_cancel(hash->options.limits.cancel, error));
    viv_node parts[4];
    viv_branch whole = {.node.level = level};
    for (int quadrant = 0; quadrant < 4 && level > VIV_TILE_LEVEL; quadrant++) {
        viv_id child = viv_child(&hash->arena, branch, quadrant);
        if (child != 0) {
            VIV_TRY(summarise(hash, child, level - 1, with_marks, &parts[quadrant], error));
            whole.children[quadrant] = parts[quadrant].population != 0 ? &parts[quadrant] : NULL;
        }
    }
    *summary = level == VIV_TILE_LEVEL ? summarise_tile(&hash->arena, branch, with_marks)
                                       : finished(&whole.node);
    if (level >= known->lowest_level) {
        remember(hash, key, summary);
    }
    return VIV_OK;
}

viv_status viv_hash_summarise(viv_hash *hash, viv_id branch, int level, viv_node *summary,
                              viv_error *error) {
    return summarise(hash, branch, level, false, summary, error);
}

viv_status viv_hash_summarise_with_marks(viv_hash *hash, viv_id branch, int level,
                                         viv_node *summary, viv_error *error) {
    return summarise(hash, branch, level, hash->arena.other.read_rows != NULL, summary, error);
}
