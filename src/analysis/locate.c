/* Where each object is, and each ship's lane and timing.
 *
 * Those two are measured with the plane turned about (0, 0) so that the ship heads east, or between
 * east and south. Its reference phase is then the one whose cells come first in reading order, and
 * its place is the top-left corner of that phase. Where the background alternates, only even
 * generations count. */
#include "analysis/census.h"
#include "base/error.h"

#include <stdlib.h>

static viv_isometry turn_to_the_east(viv_motion motion) {
    viv_symmetry turn = motion.dx > 0 && motion.dy >= 0   ? VIV_IDENTITY
                        : motion.dy > 0 && motion.dx <= 0 ? VIV_ROTATE_270
                        : motion.dx < 0 && motion.dy <= 0 ? VIV_ROTATE_180
                                                          : VIV_ROTATE_90;
    return (viv_isometry){.symmetry = turn};
}

static bool comes_first(const viv_cells *a, const viv_cells *b) {
    size_t i = 0;
    while (i < a->count && i < b->count && a->at[i].x == b->at[i].x && a->at[i].y == b->at[i].y) {
        i++;
    }
    return i < a->count && i < b->count ? viv_point_before(a->at[i], b->at[i])
                                        : a->count < b->count;
}

static viv_status find_reference_phase(viv_cycle *ship, viv_error *error) {
    VIV_LOCAL_CELLS(best);
    VIV_LOCAL_CELLS(turned);
    const uint64_t first = ship->setup->starts_odd;
    for (uint64_t i = first; i < ship->motion.period; i += viv_period_unit(ship->setup)) {
        viv_cells phase = viv_cycle_phase(ship, i);
        VIV_TRY(viv_cells_turn(&turned, &phase, turn_to_the_east(ship->motion).symmetry, error));
        if (i == first || comes_first(&turned, &best)) {
            viv_cells_swap(&turned, &best);
            ship->reference_phase = i;
        }
    }
    ship->has_reference = true;
    return VIV_OK;
}

viv_status viv_find_lane(viv_body ship, viv_i128 generation, viv_located_object *object,
                         viv_error *error) {
    viv_cycle *cycle = ship.cycle;
    VIV_TRY(cycle->has_reference ? VIV_OK : find_reference_phase(cycle, error));
    viv_isometry turn = turn_to_the_east(cycle->motion);
    viv_point step = viv_isometry_apply(turn, (viv_point){cycle->motion.dx, cycle->motion.dy});
    viv_cells phase = viv_cycle_phase(cycle, cycle->reference_phase);
    viv_rect place = viv_isometry_area(turn, viv_rect_moved(viv_cells_bounds(&phase), ship.at));
    viv_i128 lane =
        ((viv_i128)place.y * step.x - (viv_i128)place.x * step.y) / viv_gcd(step.x, step.y);
    viv_i128 timing = generation + cycle->reference_phase -
                      viv_divide_down((viv_i128)place.x * cycle->motion.period, step.x);
    object->lane = (int64_t)lane;
    object->timing = (int64_t)timing;
    object->has_lane = object->lane == lane && object->timing == timing;
    return VIV_OK;
}

static int in_reading_order(const void *first, const void *second) {
    viv_point a = viv_corner_of(((const viv_located_object *)first)->bounds);
    viv_point b = viv_corner_of(((const viv_located_object *)second)->bounds);
    return viv_point_before(b, a) - viv_point_before(a, b);
}

static const char *apgcode_in_census(const viv_analysis *analysis, const char *apgcode) {
    const viv_census_row *row = analysis->census;
    while (strcmp(row->apgcode, apgcode) != 0) {
        row++;
    }
    return row->apgcode;
}

viv_status viv_locate_objects(const viv_bodies *bodies, int64_t time, uint64_t generation,
                              viv_analysis *analysis, viv_error *error) {
    size_t count = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        count += bodies->at[i].cycle->objects.count;
    }
    analysis->objects = calloc(count + 1, sizeof *analysis->objects);
    if (analysis->objects == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < bodies->count; i++) {
        const viv_bodies *parts = &bodies->at[i].cycle->objects;
        for (size_t k = 0; k < parts->count; k++) {
            viv_body part = {parts->at[k].cycle, viv_point_add(parts->at[k].at, bodies->at[i].at)};
            viv_point shift;
            viv_cells cells = viv_body_at(part, time, &shift);
            viv_located_object *object = &analysis->objects[analysis->object_count++];
            *object = (viv_located_object){apgcode_in_census(analysis, part.cycle->apgcode),
                                           viv_rect_moved(viv_cells_bounds(&cells), shift),
                                           .motion = part.cycle->motion};
            if (viv_moves(object->motion)) {
                VIV_TRY(viv_find_lane(part, (viv_i128)generation - time, object, error));
            }
        }
    }
    qsort(analysis->objects, count, sizeof *analysis->objects, in_reading_order);
    return VIV_OK;
}
