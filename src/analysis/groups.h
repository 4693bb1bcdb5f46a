/* Sorting things into groups by joining pairs of them. */
#ifndef VIV_ANALYSIS_GROUPS_H
#define VIV_ANALYSIS_GROUPS_H

#include "pattern/cells.h"

/* A union-find forest over 0 .. count - 1. A group is known by its lowest member. */
typedef struct viv_groups {
    size_t *parent;
    size_t count;
} viv_groups;

viv_status viv_groups_new(viv_groups *groups, size_t count, viv_error *error);
void viv_groups_free(viv_groups *groups);

size_t viv_group_of(viv_groups *groups, size_t member);
void viv_groups_join(viv_groups *groups, size_t a, size_t b);

/* Joins each cell of `a` to those of `b` within `reach` on both axes. Cell i of `a` is member
 * `first_a` + i, and likewise for `b`. With `hexagonal`, the reach is in steps between hexagons. */
void viv_groups_join_near(viv_groups *groups, const viv_cells *a, size_t first_a,
                          const viv_cells *b, size_t first_b, int reach, bool hexagonal);

typedef viv_status viv_group_visitor(void *context, const size_t *members, size_t count,
                                     viv_error *error);

/* Visits the first `count` members group by group, each in rising order. */
viv_status viv_each_group_of_members(viv_groups *groups, size_t count, viv_group_visitor *visit,
                                     void *context, viv_error *error);

typedef viv_status viv_part_visitor(void *context, const viv_cells *part, viv_error *error);

/* Visits the cells group by group; cell i is member i. */
viv_status viv_each_group(viv_groups *groups, const viv_cells *cells, viv_part_visitor *visit,
                          void *context, viv_error *error);

/* Visits the sets of cells that are joined by hops of at most that length on both axes. */
viv_status viv_each_island(const viv_cells *cells, int hop, viv_part_visitor *visit, void *context,
                           viv_error *error);

/* Visits the cells in clusters. Two are together if a chain of cells of `links`, which must include
 * them, leads from one to the other in hops of at most 2 squares of 2^scale cells. */
viv_status viv_each_cluster(const viv_cells *cells, const viv_cells *links, int scale,
                            viv_part_visitor *visit, void *context, viv_error *error);

#endif
