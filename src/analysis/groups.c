#include "analysis/groups.h"

#include "base/error.h"
#include "base/table.h"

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
                          const viv_cells *b, size_t first_b, int reach, bool hexagonal) {
    for (int dy = a == b ? 0 : -reach; dy <= reach; dy++) {
        size_t near = 0;
        int to_west = hexagonal && dy > 0 ? reach - dy : reach;
        int to_east = hexagonal && dy < 0 ? reach + dy : reach;
        for (size_t i = 0; i < a->count; i++) {
            viv_point west = {a->at[i].x - to_west, a->at[i].y + dy};
            viv_point east = {a->at[i].x + to_east, west.y};
            while (near < b->count && viv_point_before(b->at[near], west)) {
                near++;
            }
            for (size_t k = near; k < b->count && !viv_point_before(east, b->at[k]); k++) {
                viv_groups_join(groups, first_a + i, first_b + k);
            }
        }
    }
}

viv_status viv_each_group_of_members(viv_groups *groups, size_t count, viv_group_visitor *visit,
                                     void *context, viv_error *error) {
    /* Each group's members form a linked list, from its lowest. 0 ends a list. */
    size_t *next = calloc(count + 1, sizeof *next);
    if (next == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = count; i-- > 0;) {
        size_t lowest = viv_group_of(groups, i);
        if (lowest != i) {
            next[i] = next[lowest];
            next[lowest] = i;
        }
    }
    VIV_LIST(size_t) members = {0};
    viv_status status = VIV_OK;
    for (size_t lowest = 0; lowest < count && status == VIV_OK; lowest++) {
        if (groups->parent[lowest] == lowest) {
            size_t i = lowest;
            members.count = 0;
            do {
                status = VIV_APPEND(&members, i, error);
                i = next[i];
            } while (i != 0 && status == VIV_OK);
            status = status == VIV_OK ? visit(context, members.at, members.count, error) : status;
        }
    }
    VIV_FREE_LIST(&members);
    free(next);
    return status;
}

typedef struct part_walk {
    const viv_cells *cells;
    viv_part_visitor *visit;
    void *context;
    viv_cells part;
} part_walk;

static viv_status visit_part(void *context, const size_t *members, size_t count, viv_error *error) {
    part_walk *walk = context;
    walk->part.count = 0;
    VIV_TRY(VIV_RESERVE(&walk->part, count, error));
    for (size_t i = 0; i < count; i++) {
        walk->part.at[walk->part.count++] = walk->cells->at[members[i]];
    }
    return walk->visit(walk->context, &walk->part, error);
}

viv_status viv_each_group(viv_groups *groups, const viv_cells *cells, viv_part_visitor *visit,
                          void *context, viv_error *error) {
    part_walk walk = {cells, visit, .context = context};
    viv_status status = viv_each_group_of_members(groups, cells->count, visit_part, &walk, error);
    viv_cells_free(&walk.part);
    return status;
}

viv_status viv_each_island(const viv_cells *cells, int hop, viv_part_visitor *visit, void *context,
                           viv_error *error) {
    viv_groups groups;
    VIV_TRY(viv_groups_new(&groups, cells->count, error));
    viv_groups_join_near(&groups, cells, 0, cells, 0, hop, false);
    viv_status status = viv_each_group(&groups, cells, visit, context, error);
    viv_groups_free(&groups);
    return status;
}

static viv_point square_of(viv_point cell, int scale) {
    return (viv_point){cell.x >> scale, cell.y >> scale};
}

/* Neighbouring cells mostly lie in the same square, so few squares are left to sort. */
static viv_status list_squares(const viv_cells *cells, int scale, viv_cells *squares,
                               viv_error *error) {
    viv_table seen = viv_table_of(2, 0, NULL);
    viv_status status = VIV_OK;
    for (size_t i = 0; i < cells->count && status == VIV_OK; i++) {
        viv_point square = square_of(cells->at[i], scale);
        uint64_t key[] = {(uint64_t)square.x, (uint64_t)square.y};
        if (viv_table_lookup(&seen, key, 2) == NULL) {
            status = viv_table_add(&seen, key, 2, key, error);
            status = status == VIV_OK ? viv_cells_add(squares, square, error) : status;
        }
    }
    viv_table_free(&seen);
    viv_cells_sort(squares);
    return status;
}

viv_status viv_each_cluster(const viv_cells *cells, const viv_cells *links, int scale,
                            viv_part_visitor *visit, void *context, viv_error *error) {
    if (scale == 0 && links == cells) {
        return viv_each_island(cells, 2, visit, context, error);
    }
    VIV_LOCAL_CELLS(coarse);
    VIV_TRY(scale > 0 ? list_squares(links, scale, &coarse, error) : VIV_OK);
    const viv_cells *squares = scale > 0 ? &coarse : links;

    viv_groups groups;
    VIV_TRY(viv_groups_new(&groups, cells->count + squares->count, error));
    viv_groups_join_near(&groups, squares, cells->count, squares, cells->count, 2, false);
    for (size_t i = 0; i < cells->count; i++) {
        size_t square = viv_cells_seek(squares, square_of(cells->at[i], scale));
        viv_groups_join(&groups, i, cells->count + square);
    }
    viv_status status = viv_each_group(&groups, cells, visit, context, error);
    viv_groups_free(&groups);
    return status;
}
