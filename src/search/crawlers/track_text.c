/* The public calls on a viv_reaction. Its texts may come from a file, so they are checked. */
#include "search/crawlers/track_text.h"

#include "base/budget.h"
#include "base/error.h"
#include "pattern/builder.h"
#include "search/crawlers/score.h"
#include "search/reaction/variants.h"

enum {
    MOST_COPIES = 1 << 16,
    FURTHEST_CELL = 4 * VIV_HUNT_MAX_GENERATIONS, /* no hunt reaches this far */
    LONGEST_JOINT_PERIOD = VIV_LONGEST_VARIANT_PERIOD * VIV_LONGEST_VARIANT_PERIOD
};

viv_isometry viv_reaction_map(const viv_reaction *reaction, viv_rect active_bounds) {
    return viv_isometry_onto(active_bounds, reaction->transform,
                             (viv_point){reaction->dx, reaction->dy});
}

static viv_status read_reagents(viv_track *track, const viv_reaction *reaction,
                                const viv_analysis_setup *setup, viv_error *error) {
    VIV_LOCAL_CELLS(all);
    viv_cells *part = &track->parts[1].cells;
    VIV_TRY(viv_cells_of_rle(&all, reaction->reagent, (viv_point){reaction->x, reaction->y},
                             &setup->limits, error));
    if (reaction->part != NULL) {
        VIV_TRY(viv_cells_of_rle(part, reaction->part,
                                 (viv_point){reaction->part_x, reaction->part_y}, &setup->limits,
                                 error));
    }
    for (size_t i = 0; i < all.count; i++) {
        size_t at = viv_cells_seek(part, all.at[i]);
        if (at == part->count || viv_point_before(all.at[i], part->at[at])) {
            VIV_TRY(viv_cells_add(&track->parts[0].cells, all.at[i], error));
        }
    }
    for (int i = 0; i < 1 + (reaction->part != NULL); i++) {
        VIV_TRY(viv_find_motion(setup, &track->parts[i].cells, LONGEST_JOINT_PERIOD,
                                &track->parts[i].motion, NULL, error));
        if (track->parts[i].motion.period == 0 || track->parts[i].cells.count == 0) {
            return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the reaction's reagent is not periodic");
        }
    }
    return VIV_OK;
}

static viv_status read_track(viv_track *track, const viv_reaction *reaction, int copies,
                             const viv_limits *limits, viv_error *error) {
    if (copies < 1 || copies > MOST_COPIES) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "a track has 1 to %d copies", MOST_COPIES);
    }
    if (reaction->period < 1 || reaction->period > VIV_HUNT_MAX_GENERATIONS ||
        viv_symmetry_name(reaction->transform) == NULL) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "no hunt finds such a period or transform");
    }
    VIV_TRY(viv_cells_of_rle(&track->active, reaction->active, (viv_point){0}, limits, error));
    if (track->active.count == 0) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the active pattern is empty");
    }
    VIV_TRY(viv_check_small(viv_cells_bounds(&track->active), "the active pattern", error));
    track->period = reaction->period;
    track->map = viv_reaction_map(reaction, viv_cells_bounds(&track->active));
    return read_reagents(track, reaction, &(viv_analysis_setup){viv_rule_life(), *limits}, error);
}

static viv_status add_to(void *builder, const viv_bitmap *cells, viv_error *error) {
    return viv_builder_add_bitmap(builder, cells, error);
}

viv_status viv_track_pattern(viv_pattern **pattern, const viv_reaction *reaction, int copies,
                             viv_error *error) {
    VIV_LOCAL_TRACK(track);
    viv_limits limits = viv_limits_resolve(NULL);
    viv_builder builder;
    VIV_TRY(read_track(&track, reaction, copies, &limits, error));
    viv_builder_start(&builder, 0, 0, &limits);
    viv_status status = viv_track_lay(&track, copies, &limits, add_to, &builder, error);
    if (status == VIV_OK) {
        viv_header header = {.rule = viv_rule_life(), .placed = true};
        status = viv_builder_finish(&builder, &header, pattern, error);
    }
    viv_builder_discard(&builder);
    return status;
}

viv_status viv_track_cycles(const viv_reaction *reaction, int copies, const viv_limits *limits,
                            int *cycles, viv_error *error) {
    VIV_LOCAL_TRACK(track);
    viv_universe_options options = {
        .engine = VIV_ENGINE_SPARSE, .threads = 1, .limits = viv_limits_resolve(limits)};
    VIV_TRY(read_track(&track, reaction, copies, &options.limits, error));
    return viv_track_run(&track, copies, &options, cycles, error);
}

viv_status viv_scorer_run(viv_scorer *scorer, viv_find *find, viv_error *error) {
    VIV_LOCAL_TRACK(track);
    const viv_limits limits = {.memory = 1 << 26};
    if (find->cycles < 0 || find->cycles > VIV_TRACK_CYCLES) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "a find has 0 to %d cycles", VIV_TRACK_CYCLES);
    }
    VIV_TRY(read_track(&track, &find->reaction, 1, &limits, error));
    const viv_rect room = viv_rect_widened((viv_rect){0, 0, 1, 1}, FURTHEST_CELL);
    if (!viv_rect_contains(room, (viv_rect){find->reaction.dx, find->reaction.dy, 1, 1}) ||
        !viv_rect_contains(room, viv_rect_join(viv_cells_bounds(&track.parts[0].cells),
                                               viv_cells_bounds(&track.parts[1].cells)))) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "no hunt finds a reaction that reaches so far");
    }
    return viv_score_track(scorer, &track, find, error);
}

viv_motion viv_track_motion_of(const viv_reaction *reaction, viv_rect active_bounds) {
    viv_isometry once = viv_reaction_map(reaction, active_bounds);
    viv_isometry map = once;
    uint64_t cycles = 1;
    for (; map.symmetry != VIV_IDENTITY; cycles++) {
        map = viv_isometry_then(map, once);
    }
    return (viv_motion){cycles * (uint64_t)reaction->period, map.shift.x, map.shift.y};
}

viv_motion viv_track_motion(const viv_reaction *reaction) {
    if (reaction->transform == VIV_IDENTITY) {
        return (viv_motion){(uint64_t)reaction->period, reaction->dx, reaction->dy};
    }
    VIV_LOCAL_CELLS(active);
    const viv_limits limits = {.memory = 1 << 20};
    if (viv_symmetry_name(reaction->transform) == NULL ||
        viv_cells_of_rle(&active, reaction->active, (viv_point){0}, &limits, NULL) != VIV_OK) {
        return (viv_motion){0};
    }
    return viv_track_motion_of(reaction, viv_cells_bounds(&active));
}
