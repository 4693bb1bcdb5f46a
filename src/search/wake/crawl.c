#include "search/wake/crawl.h"

#include "analysis/meeting.h"
#include "base/cpu.h"
#include "base/error.h"

#include <math.h>

enum {
    MOST_CYCLES_KEPT = 1 << 15, /* about 30 MB */
    /* A reagent is laid this far from where its cycle starts, and further for long periods, whose
     * reactions spread further. */
    LEAST_LEAD_CELLS = 40,
    GENERATIONS_A_LEAD_CELL = 4,
    /* One that overtakes the crawler is laid that far to the side too, within this many rounds. */
    LONGEST_SIDE_LEAD = 32
};

viv_status viv_crawl_open(viv_crawl *crawl, const viv_worker_options *options, viv_error *error) {
    viv_worker_options given = options != NULL ? *options : (viv_worker_options){0};
    *crawl = (viv_crawl){0};
    VIV_TRY(viv_cpu_resolve(&given.cpu, error));
    viv_analyser_start(
        &crawl->analyser, viv_rule_life(), 0,
        &(viv_universe_options){.cpu = given.cpu, .threads = 1, .limits = given.limits});
    return viv_stepper_new(&crawl->stepper, &crawl->analyser.engine, error);
}

void viv_crawl_free(viv_crawl *crawl) {
    viv_stepper_free(crawl->stepper);
    viv_analyser_free(&crawl->analyser);
    viv_cells_free(&crawl->active);
    viv_cells_free(&crawl->border);
    VIV_FREE_LIST(&crawl->reagents);
}

static viv_status add_reagent(viv_crawl *crawl, const viv_track_part *part, viv_isometry map,
                              viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    viv_body body;
    viv_motion rewinding = {.period = (uint64_t)crawl->period};
    VIV_TRY(viv_cells_map(&cells, &part->cells, map, error));
    VIV_TRY(viv_find_body(&crawl->analyser, &cells, part->motion.period, INFINITY, &body, error));
    VIV_TRY(viv_stream_copy(&crawl->analyser, body, rewinding, crawl->round_cycles, &body, error));
    return VIV_APPEND(&crawl->reagents, body, error);
}

static double lead_cells(const viv_crawl *crawl) {
    int cells = LEAST_LEAD_CELLS + crawl->period / GENERATIONS_A_LEAD_CELL;
    return cells;
}

static double least_spacing(const viv_crawl *crawl) {
    double least = INFINITY;
    for (size_t i = 0; i < crawl->reagents.count; i++) {
        viv_vector spacing = viv_stream_spacing(crawl->reagents.at[i], crawl->round);
        least = fmin(least, sqrt(viv_dot(spacing, spacing)));
    }
    return least;
}

static viv_vector step_of(const viv_crawl *crawl) {
    return viv_vector_of(viv_motion_shift(crawl->round, 1));
}

bool viv_crawl_is_overtaken_by(const viv_crawl *crawl, viv_body reagent) {
    return viv_dot(viv_stream_spacing(reagent, crawl->round), step_of(crawl)) < 0;
}

/* Gives the rounds that the reagents take to come in from the side of the wake. */
static double side_lead(const viv_crawl *crawl) {
    viv_vector step = step_of(crawl);
    double rounds = 0;
    for (size_t i = 0; i < crawl->reagents.count; i++) {
        viv_body reagent = crawl->reagents.at[i];
        if (viv_crawl_is_overtaken_by(crawl, reagent)) {
            double aside = fabs(viv_cross(step, viv_stream_spacing(reagent, crawl->round)));
            rounds = fmax(rounds, lead_cells(crawl) * sqrt(viv_dot(step, step)) / fmax(aside, 1));
        }
    }
    return ceil(rounds);
}

/* As the crawler sees it, the start is straight behind, and each stream of reagents is a ray. A
 * glider from the start crosses one if it heads between that ray and straight ahead. The start is
 * not a point, so a heading within 1 in 4 of straight ahead counts too. */
static bool can_be_caught(const viv_crawl *crawl) {
    viv_vector step = step_of(crawl);
    double flight = (double)crawl->round.period / 4;
    bool caught = false;
    for (int heading = 0; heading < 4; heading++) {
        viv_vector glider = {(heading & 1 ? flight : -flight) - step.x,
                             (heading & 2 ? flight : -flight) - step.y};
        caught |= 4 * fabs(viv_cross(step, glider)) < viv_dot(step, glider);
        for (size_t i = 0; i < crawl->reagents.count; i++) {
            viv_vector ray = viv_stream_spacing(crawl->reagents.at[i], crawl->round);
            double turn = viv_cross(step, ray);
            caught |= turn * viv_cross(step, glider) > 0 && turn * viv_cross(glider, ray) > 0;
        }
    }
    return caught;
}

viv_status viv_crawl_load(viv_crawl *crawl, const viv_track *track, viv_error *error) {
    viv_analyser *analyser = &crawl->analyser;
    const uint64_t bytes_a_cycle = 4096;
    if (analyser->cycles.count > MOST_CYCLES_KEPT ||
        analyser->cycles.count > analyser->setup.limits.memory / bytes_a_cycle) {
        viv_analyser_free(analyser);
    }
    viv_rect bounds = viv_cells_bounds(&track->active);
    viv_isometry to_origin = {.shift = {-bounds.x, -bounds.y}};
    VIV_TRY(viv_cells_map(&crawl->active, &track->active, to_origin, error));
    VIV_TRY(viv_cells_border(&crawl->border, &crawl->active, error));
    crawl->period = track->period;
    crawl->round_cycles = 0;
    crawl->reagents.count = 0;
    viv_isometry map = {0};
    do {
        for (int i = 0; i < 2 && track->parts[i].cells.count > 0; i++) {
            VIV_TRY(add_reagent(crawl, &track->parts[i], viv_isometry_then(map, to_origin), error));
        }
        map = viv_isometry_then(map, track->map);
        crawl->round_cycles++;
    } while (map.symmetry != VIV_IDENTITY);
    crawl->round = (viv_motion){(uint64_t)crawl->round_cycles * (uint64_t)track->period,
                                map.shift.x, map.shift.y};
    double spacing = least_spacing(crawl);
    crawl->lead = spacing < 1 ? 1 : (int64_t)ceil(lead_cells(crawl) / spacing);
    crawl->lead = viv_max(crawl->lead, (int64_t)fmin(side_lead(crawl), LONGEST_SIDE_LEAD));
    crawl->can_be_caught = can_be_caught(crawl);
    return VIV_OK;
}

static bool any_are_close(const viv_bodies *bodies) {
    for (size_t i = 0; i < bodies->count; i++) {
        viv_rect around = viv_rect_widened(viv_body_reach(bodies->at[i]), 3);
        for (size_t k = 0; k < i; k++) {
            if (!viv_rect_is_empty(viv_rect_intersect(around, viv_body_reach(bodies->at[k])))) {
                return true;
            }
        }
    }
    return false;
}

/* Whether the bodies run together as they do alone, for the longest of their periods. */
static viv_status run_as_alone(const viv_bodies *bodies, bool *apart, viv_error *error) {
    VIV_LOCAL_CELLS(alone);
    VIV_LOCAL_CELLS(together);
    int64_t period = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        period = viv_max(period, (int64_t)bodies->at[i].cycle->motion.period);
    }
    for (int64_t time = 0; time <= period && *apart; time++) {
        viv_point shift = {0};
        alone.count = 0;
        VIV_TRY(viv_bodies_cells(bodies, time, &alone, error));
        viv_cells_sort(&alone);
        *apart = time == 0 ||
                 (viv_cells_match(&alone, &together, &shift) && shift.x == 0 && shift.y == 0);
        VIV_TRY(viv_cells_step(&together, &alone, viv_rule_life(), error));
    }
    return VIV_OK;
}

static viv_status check_copies(viv_crawl *crawl, viv_bodies *copies, bool *apart,
                               viv_error *error) {
    bool one_velocity = true;
    for (size_t i = 0; i < crawl->reagents.count; i++) {
        viv_body first = crawl->reagents.at[i];
        one_velocity &= viv_same_velocity(first.cycle->motion, crawl->reagents.at[0].cycle->motion);
        for (int64_t round = 0; round <= crawl->lead + 1; round++) {
            viv_body copy;
            VIV_TRY(viv_stream_copy(&crawl->analyser, first, crawl->round, round, &copy, error));
            VIV_TRY(VIV_APPEND(copies, copy, error));
        }
    }
    VIV_TRY(any_are_close(copies) ? run_as_alone(copies, apart, error) : VIV_OK);
    /* Reagents that would have met before generation 0 will do so further along the track. */
    int64_t met = 0;
    if (*apart && !one_velocity) {
        VIV_TRY(viv_last_meeting(&crawl->analyser, copies, INT32_MIN, INFINITY, &met, error));
    }
    *apart &= met == 0;
    return VIV_OK;
}

viv_status viv_crawl_reagents_keep_apart(viv_crawl *crawl, bool *apart, viv_error *error) {
    viv_bodies copies = {0};
    *apart = least_spacing(crawl) >= 1 && side_lead(crawl) <= LONGEST_SIDE_LEAD;
    viv_status status = *apart ? check_copies(crawl, &copies, apart, error) : VIV_OK;
    VIV_FREE_LIST(&copies);
    return status;
}

viv_status viv_crawl_start(viv_crawl *crawl, const viv_cells *cells, int64_t laid, viv_point centre,
                           viv_error *error) {
    crawl->generation = 0;
    crawl->laid = laid;
    viv_stepper_clear(crawl->stepper, centre);
    return viv_stepper_add(crawl->stepper, cells, (viv_point){0}, error);
}

viv_status viv_crawl_lay(viv_crawl *crawl, int64_t round, viv_error *error) {
    for (; crawl->laid < round; crawl->laid++) {
        for (size_t i = 0; i < crawl->reagents.count; i++) {
            viv_point shift;
            viv_cells cells = viv_stream_cells(crawl->reagents.at[i], crawl->round, crawl->laid,
                                               crawl->generation, &shift);
            VIV_TRY(viv_stepper_add(crawl->stepper, &cells, shift, error));
        }
    }
    return VIV_OK;
}

viv_status viv_crawl_step(viv_crawl *crawl, int64_t generations, viv_error *error) {
    int64_t end = crawl->generation + generations;
    VIV_TRY(viv_crawl_lay(crawl, viv_divide_up(end, (int64_t)crawl->round.period) + crawl->lead,
                          error));
    crawl->generation = end;
    return viv_stepper_step(crawl->stepper, generations, error);
}

static bool all_are(const viv_cells *cells, const viv_cells *places, viv_isometry map, bool alive) {
    for (size_t i = 0; i < places->count; i++) {
        if (viv_cells_has_near(cells, viv_isometry_apply(map, places->at[i]), 0) != alive) {
            return false;
        }
    }
    return true;
}

bool viv_crawl_is_at(const viv_crawl *crawl, const viv_cells *cells, viv_isometry map) {
    return all_are(cells, &crawl->active, map, true) && all_are(cells, &crawl->border, map, false);
}
