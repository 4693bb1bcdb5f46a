/* Making a pattern from cells that arrive in any order, within a memory budget. */
#ifndef VIV_PATTERN_BUILDER_H
#define VIV_PATTERN_BUILDER_H

#include "base/budget.h"
#include "pattern/tree.h"

typedef struct viv_builder {
    viv_limits limits;
    viv_account account;               /* the nodes that were made, and any tables of the caller */
    viv_account *payer;                /* if not NULL, this is charged for the nodes instead */
    uint64_t x, y;                     /* the corner of a root of the top level */
    viv_node *path[VIV_TOP_LEVEL + 1]; /* by level, from the root to the tile last used */
    uint64_t path_x, path_y;           /* that tile's offset in the root */
} viv_builder;

/* Tiles will be aligned to (x, y). The best choice is the corner of the cells to come. */
void viv_builder_start(viv_builder *builder, int64_t x, int64_t y, const viv_limits *limits);
/* Frees what an unfinished builder holds. It does nothing to a finished one. */
void viv_builder_discard(viv_builder *builder);

/* Makes a blank node and charges it to the budget, for a caller that joins nodes itself. */
viv_status viv_builder_new_node(viv_builder *builder, int level, viv_node **node, viv_error *error);

/* These bring cells to life, and fail for one that is off the plane. */
viv_status viv_builder_add_run(viv_builder *builder, int64_t x, int64_t y, int64_t length,
                               viv_error *error);
/* Bit i of `cells` is the cell (x + i, y). */
viv_status viv_builder_add_word(viv_builder *builder, int64_t x, int64_t y, uint64_t cells,
                                viv_error *error);
viv_status viv_builder_add_bitmap(viv_builder *builder, const viv_bitmap *cells, viv_error *error);

static inline bool viv_builder_is_empty(const viv_builder *builder) {
    return builder->path[VIV_TOP_LEVEL] == NULL;
}

/* Hands over the cells, and leaves the builder empty. */
viv_tree viv_builder_take_tree(viv_builder *builder);
/* Leaves the builder empty, even on failure. */
viv_status viv_builder_finish(viv_builder *builder, const viv_header *header, viv_pattern **pattern,
                              viv_error *error);

#endif
