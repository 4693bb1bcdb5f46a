/* The memory that a pattern takes. */
#include "pattern/tree.h"

#include <search.h>

static int by_address(const void *a, const void *b) {
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void keep_node(void *node) {
    (void)node;
}

/* `seen` holds the shared nodes that are already counted. */
static uint64_t bytes_of(const viv_node *node, void **seen) {
    if (node == NULL || (node->references > 1 && (tfind(node, seen, by_address) != NULL ||
                                                  tsearch(node, seen, by_address) == NULL))) {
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
    void *seen = NULL;
    uint64_t bytes = bytes_of(viv_pattern_tree(pattern)->root, &seen);
    tdestroy(seen, keep_node);
    return bytes;
}
