#include "analysis/groups.h"

#include "base/error.h"

#include <stdlib.h>

viv_status viv_groups_new(viv_groups *groups, size_t count, viv_error *error) {
    *groups = (viv_groups){calloc(count + 1, sizeof *groups->parent), count};
    if (groups->parent == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        groups->parent[i] = i;
    }
    return VIV_OK;
}

void viv_groups_free(viv_groups *groups) {
    free(groups->parent);
    *groups = (viv_groups){0};
}

size_t viv_group_of(viv_groups *groups, size_t member) {
    size_t *parent = groups->parent;
    while (parent[member] != member) {
        member = parent[member] = parent[parent[member]];
    }
    return member;
}

void viv_groups_join(viv_groups *groups, size_t a, size_t b) {
    a = viv_group_of(groups, a);
    b = viv_group_of(groups, b);
    groups->parent[a > b ? a : b] = a > b ? b : a;
}

void viv_groups_join_near(viv_groups *groups, const viv_cells *a, size_t first_a,
                          const viv_cells *b, size_t first_b, int reach) {
    for (int dy = a == b ? 0 : -reach; dy <= reach; dy++) {
        size_t near = 0;
        for (size_t i = 0; i < a->count; i++) {
            viv_point west = {a->at[i].x - reach, a->at[i].y + dy};
            viv_point east = {a->at[i].x + reach, west.y};
            while (near < b->count && viv_point_before(b->at[near], west)) {
                near++;
            }
            for (size_t k = near; k < b->count && !viv_point_before(east, b->at[k]); k++) {
                viv_groups_join(groups, first_a + i, first_b + k);
            }
        }
    }
}

viv_status viv_each_group(viv_groups *groups, const viv_cells *cells, viv_part_visitor *visit,
                          void *context, viv_error *error) {
    /* Each group's cells are threaded in order, from its lowest; 0 ends a thread. */
    size_t *next = calloc(cells->count + 1, sizeof *next);
    if (next == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = cells->count; i-- > 0;) {
        size_t lowest = viv_group_of(groups, i);
        if (lowest != i) {
            next[i] = next[lowest];
            next[lowest] = i;
        }
    }
    viv_cells part = {0};
    viv_status status = VIV_OK;
    for (size_t lowest = 0; lowest < cells->count && status == VIV_OK; lowest++) {
        if (viv_group_of(groups, lowest) == lowest) {
            size_t i = lowest;
            part.count = 0;
            do {
                status = viv_cells_add(&part, cells->at[i], error);
                i = next[i];
            } while (i != 0 && status == VIV_OK);
            status = status == VIV_OK ? visit(context, &part, error) : status;
        }
    }
    viv_cells_free(&part);
    free(next);
    return status;
}

static viv_point square_of(viv_point cell, int scale) {
    return (viv_point){cell.x >> scale, cell.y >> scale};
}

viv_status viv_each_cluster(const viv_cells *cells, const viv_cells *links, int scale,
                            viv_part_visitor *visit, void *context, viv_error *error) {
    VIV_LOCAL_CELLS(coarse);
    for (size_t i = 0; i < links->count && scale > 0; i++) {
        VIV_TRY(viv_cells_add(&coarse, square_of(links->at[i], scale), error));
    }
    viv_cells_sort(&coarse);
    const viv_cells *squares = scale > 0 ? &coarse : links;

    viv_groups groups;
    VIV_TRY(viv_groups_new(&groups, cells->count + squares->count, error));
    viv_groups_join_near(&groups, squares, cells->count, squares, cells->count, 2);
    for (size_t i = 0; i < cells->count; i++) {
        size_t square = viv_cells_seek(squares, square_of(cells->at[i], scale));
        viv_groups_join(&groups, i, cells->count + square);
    }
    viv_status status = viv_each_group(&groups, cells, visit, context, error);
    viv_groups_free(&groups);
    return status;
}
