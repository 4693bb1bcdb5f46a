#include "search/census/constellation.h"

#include "analysis/groups.h"
#include "analysis/motion.h"
#include "base/error.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>

/* An object that stays put, with the first and last row and column that it reaches. */
typedef struct member {
    const viv_object *object;
    int64_t left, top, right, bottom;
    viv_constellation group; /* is filled in a group's first member; its count may pass the room */
} member;

static bool alike(const viv_object *a, const viv_object *b) {
    return strcmp(a->form->apgcode, b->form->apgcode) == 0;
}

/* Lists the objects that stay put, from the top down. They come nearly in that order, so an
 * insertion sort is quickest. */
static size_t list_members(const viv_remains *remains, member *members) {
    size_t count = 0;
    for (size_t i = 0; i < remains->count; i++) {
        const viv_object *object = &remains->objects[i];
        if (!viv_moves(object->form->motion)) {
            viv_rect reach = object->form->reach;
            int64_t left = object->box.x + reach.x;
            int64_t top = object->box.y + reach.y;
            size_t at = count++;
            for (; at > 0 && members[at - 1].top > top; at--) {
                members[at] = members[at - 1];
            }
            members[at] = (member){
                object, left, top, left + reach.width - 1, top + reach.height - 1, {.count = 0}};
        }
    }
    return count;
}

static void join_neighbours(const member *members, size_t count, viv_groups *groups) {
    for (size_t i = 0; i < count; i++) {
        const member *a = &members[i];
        for (size_t k = i + 1; k < count && members[k].top <= a->bottom + VIV_ALIKE_DISTANCE; k++) {
            const member *b = &members[k];
            int64_t distance =
                viv_max(b->top - a->bottom, viv_max(b->left - a->right, a->left - b->right));
            if (distance <= VIV_NEIGHBOUR_DISTANCE ||
                (distance <= VIV_ALIKE_DISTANCE && alike(a->object, b->object))) {
                viv_groups_join(groups, i, k);
            }
        }
    }
}

static bool is_constellation(const viv_constellation *group) {
    if (group->count < 2 || group->count > VIV_MOST_MEMBERS) {
        return false;
    }
    bool all_alike = true;
    for (size_t i = 1; i < group->count; i++) {
        all_alike &= alike(group->members[0], group->members[i]);
    }
    return all_alike || (group->count == 2 &&
                         group->members[0]->form->footprint + group->members[1]->form->footprint <=
                             VIV_MOST_CELLS_OF_UNLIKE_PAIR);
}

viv_status viv_each_constellation(const viv_remains *remains, viv_constellation_visitor *visit,
                                  void *context, viv_error *error) {
    member *members = malloc((remains->count + 1) * sizeof *members);
    if (members == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    size_t count = list_members(remains, members);
    viv_groups groups;
    viv_status status = viv_groups_new(&groups, count, error);
    if (status == VIV_OK) {
        join_neighbours(members, count, &groups);
    }
    for (size_t i = 0; i < count && status == VIV_OK; i++) {
        viv_constellation *group = &members[viv_group_of(&groups, i)].group;
        group->members[group->count++ % VIV_MOST_MEMBERS] = members[i].object;
    }
    for (size_t i = 0; i < count && status == VIV_OK; i++) {
        status =
            is_constellation(&members[i].group) ? visit(context, &members[i].group, error) : VIV_OK;
    }
    viv_groups_free(&groups);
    free(members);
    return status;
}

viv_status viv_constellation_code(const viv_constellation *found, viv_rule rule, char **code,
                                  viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    int64_t period = 1;
    for (size_t i = 0; i < found->count; i++) {
        const viv_object *object = found->members[i];
        int64_t own = (int64_t)object->form->motion.period;
        period *= own / viv_max(viv_gcd(period, own), 1);
        VIV_TRY(viv_cells_add_all(&cells, &object->form->cells,
                                  (viv_point){object->box.x, object->box.y}, error));
    }
    viv_cells_sort(&cells);
    return viv_apgcode(&(viv_analysis_setup){.rule = rule}, &cells,
                       (viv_motion){.period = (uint64_t)period}, code, error);
}
