/* A rule table as engines run it: one flat decision tree, in which no two nodes are alike.
 *
 * A node is `states` entries in a row, one for each state of the cell that it asks about. The root
 * asks about cells[0], and its entries are the offsets in `entries` of nodes that ask about
 * cells[1], and so on. No level is skipped. The entries of the last level are next states.
 *
 * The order of the cells can differ from rule to rule. Empty space stays empty. */
#ifndef VIV_RULE_TABLE_TREE_H
#define VIV_RULE_TABLE_TREE_H

#include "rule/definition.h"

/* A cell of the 3x3 block is numbered 3 y + x. */
enum {
    VIV_CELL_NW,
    VIV_CELL_N,
    VIV_CELL_NE,
    VIV_CELL_W,
    VIV_CELL_CENTRE,
    VIV_CELL_E,
    VIV_CELL_SW,
    VIV_CELL_S,
    VIV_CELL_SE
};

typedef struct viv_rule_tree {
    viv_definition definition;
    uint32_t states;
    /* 9 for Moore, 7 for hexagonal, 5 for von Neumann, and 3 for one dimension (W, centre, E). */
    uint32_t depth;
    uint32_t cells[VIV_BLOCK_CELLS];
    uint32_t root;
    uint32_t entry_count;
    /* The file's text after its @RULE line follows, with a NUL. A built-in rule's is empty. */
    uint32_t entries[];
} viv_rule_tree;

/* Gives NULL for a rule of another family. */
static inline const viv_rule_tree *viv_rule_tree_of(const viv_rule *rule) {
    return viv_rule_family(*rule) == VIV_FAMILY_TABLE ? rule->extension.definition : NULL;
}

/* Every cell must be below tree->states. */
static inline uint8_t viv_rule_tree_next(const viv_rule_tree *tree,
                                         const uint8_t block[VIV_BLOCK_CELLS]) {
    uint32_t at = tree->root;
    for (uint32_t level = 0; level < tree->depth; level++) {
        at = tree->entries[at + block[tree->cells[level]]];
    }
    return (uint8_t)at;
}

static inline const char *viv_rule_tree_source(const viv_rule_tree *tree) {
    return (const char *)(tree->entries + tree->entry_count);
}

#endif
