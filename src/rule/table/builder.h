/* Building a decision tree from its last level up, so that equal nodes are stored once. */
#ifndef VIV_RULE_TABLE_BUILDER_H
#define VIV_RULE_TABLE_BUILDER_H

#include "base/table.h"
#include "rule/table/tree.h"

enum {
    VIV_MOST_TREE_ENTRIES = 1 << 24
};

/* The fields are as in viv_rule_tree. */
typedef struct viv_rule_tree_builder {
    uint32_t states, depth, root;
    uint32_t cells[VIV_BLOCK_CELLS];
    unsigned symmetries; /* those that are known without looking at the tree */
    VIV_LIST(uint32_t) entries;
    viv_table offsets; /* of each node */
} viv_rule_tree_builder;

/* Gives the offset of the node with these `states` entries, which is added if it is new. */
viv_status viv_rule_tree_add(viv_rule_tree_builder *builder, uint32_t level,
                             const uint32_t *entries, uint32_t *offset, viv_error *error);
void viv_rule_tree_builder_free(viv_rule_tree_builder *builder);

/* Gives the cell of the 3x3 block that the symmetry moves this one to. */
uint32_t viv_move_block_cell(uint32_t cell, viv_symmetry symmetry);

#endif
