/* The memory that a pattern takes, and whether it repeats itself. */
#include "base/random.h"
#include "base/table.h"
#include "pattern/tree.h"

#include <stdlib.h>

enum {
    SAMPLED_NODES = 4000
};

/* Only a node with several references can be met twice, so `seen` holds only those. */
static bool was_met(const viv_node *node, viv_table *seen) {
    uint64_t key = (uintptr_t)node;
    return node->references > 1 && (viv_table_lookup(seen, &key, 1) != NULL ||
                                    viv_table_add(seen, &key, 1, &key, NULL) != VIV_OK);
}

static uint64_t bytes_of(const viv_node *node, viv_table *seen) {
    if (node == NULL || was_met(node, seen)) {
        return 0;
    }
    if (node->level == VIV_TILE_LEVEL) {
        return sizeof(viv_leaf);
    }
    uint64_t bytes = sizeof(viv_branch);
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        bytes += bytes_of(((const viv_branch *)node)->children[quadrant], seen);
    }
    return bytes;
}

uint64_t viv_pattern_bytes(const viv_pattern *pattern) {
    viv_table seen = viv_table_of(1, 0, NULL);
    uint64_t bytes = 0;
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        bytes += bytes_of(viv_pattern_tree(pattern)[plane].root, &seen);
    }
    viv_table_free(&seen);
    return bytes;
}

typedef struct sample {
    viv_table seen;
    int nodes_left, tiles;
    uint64_t hashes[SAMPLED_NODES];
} sample;

static bool has_shared_node(const viv_node *node, sample *taken) {
    if (node == NULL || --taken->nodes_left < 0) {
        return false;
    }
    bool shares = was_met(node, &taken->seen);
    for (int quadrant = 0; quadrant < 4 && !shares && node->level > VIV_TILE_LEVEL; quadrant++) {
        shares = has_shared_node(((const viv_branch *)node)->children[quadrant], taken);
    }
    if (node->level == VIV_TILE_LEVEL) {
        uint64_t hash = 0;
        for (int y = 0; y < VIV_TILE_SIDE; y++) {
            hash += viv_random_at(((const viv_leaf *)node)->rows[y], (uint64_t)y);
        }
        taken->hashes[taken->tiles++] = hash;
    }
    return shares;
}

static int by_value(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static bool is_mostly_copies(sample *taken) {
    int copies = 0;
    qsort(taken->hashes, (size_t)taken->tiles, sizeof *taken->hashes, by_value);
    for (int i = 1; i < taken->tiles; i++) {
        copies += taken->hashes[i] == taken->hashes[i - 1];
    }
    return 2 * copies > taken->tiles;
}

bool viv_pattern_repeats(const viv_pattern *pattern) {
    const viv_node *root = viv_pattern_tree(pattern)->root;
    sample taken = {.seen = viv_table_of(1, 0, NULL), .nodes_left = SAMPLED_NODES};
    bool repeats = has_shared_node(root, &taken) || is_mostly_copies(&taken);
    viv_table_free(&taken.seen);
    return repeats;
}
