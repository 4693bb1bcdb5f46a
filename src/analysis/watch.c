/* The population is sampled every few generations, and reviewed each time that the age has grown by
 * a quarter. A level population prompts an attempt to prove that the cells are ash, and a steady
 * rise an attempt to prove emitters. Attempts that fail are spaced by what they cost.
 *
 * When each of these happens depends on the cells alone: not on the clock, the engine or the limit.
 * So a longer watch finds all that a shorter one does. */
#include "analysis/watch.h"

#include "analysis/bodies.h"
#include "analysis/meeting.h"
#include "base/error.h"
#include "engine/universe.h"

#include <math.h>

/* The default limit is this much work, and that of so many generations of the first cells. */
static const double DEFAULT_WORK = 4e9;
static const double DEFAULT_GENERATIONS = 300;
/* Before this much work, it is not worth finding out how the cells are spread. */
static const double FIRST_WEIGHING = 4e7;
/* A collection of oscillators never has a level population, so past this much work, attempts are
 * also made on speculation. */
static const double FIRST_SPECULATION = 4e7;
/* Past this much work, steady growth that is still not proved is tried at a far later generation.
 */
static const double FIRST_LEAP = 4e8;

enum {
    FIRST_REVIEW = 64,
    REVIEWS_FOR_AN_ANCHOR = 3,
    LARGE_POPULATION = 1 << 15,
    /* Any attempt may take this much work, and so much more for each cell. */
    LEAST_ALLOWANCE = 1500000,
    ALLOWANCE_A_CELL = 1000,
    LEAST_WORK_FOR_MEETINGS = 200000000,
    /* A meeting that is this far ahead is skipped to. */
    SHORTEST_SKIP = 1 << 16,
    /* A leap goes so many periods of growth ahead, unless it would gain more cells than this. */
    PERIODS_OF_A_LEAP = 512,
    CELLS_OF_A_LEAP = 1 << 18,
    /* A proof comes somewhat after the pattern has settled, so the watch goes past the limit. */
    LEAST_OVERRUN = 256,
    /* Growth counts as steady only once a slow ship could have crossed the first cells. */
    YOUNGEST_GROWTH = 2000,
    CROSSING_GENERATIONS = 12
};

void viv_watch_free(viv_watch *watch) {
    viv_run_free(&watch->run);
    viv_recurrence_free(&watch->recurrence);
    viv_emitters_free(&watch->emitters);
    viv_pattern_free(watch->after_a_skip);
    VIV_FREE_LIST(&watch->history.samples);
    VIV_FREE_LIST(&watch->ash);
    viv_analyser_free(&watch->analyser);
}

static void note_recurrence(viv_watch *watch) {
    watch->outcome = watch->recurrence.motion.period != 0 ? VIV_RECURS : watch->outcome;
}

static void start_schedule(viv_watch *watch) {
    watch->skipped_to = viv_run_generation(&watch->run);
    watch->next_review = watch->skipped_to + FIRST_REVIEW;
    watch->reviews = 0;
    watch->history.review_count = 0;
    watch->next_attempt = 0;
}

/* A loop with a long flight in it is skipped to the same meeting again and again. Brent's method
 * notices that: each skip is compared with the last one whose number was a power of two. */
static viv_status skip_to(viv_watch *watch, uint64_t generation, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    viv_run *run = &watch->run;
    generation -= (generation - watch->ash_generation) % viv_period_unit(&watch->analyser.setup);
    VIV_TRY(viv_bodies_cells(&watch->ash, (int64_t)(generation - watch->ash_generation), &cells,
                             error));
    VIV_TRY(viv_run_jump_to(run, &cells, generation, error));
    VIV_TRY(viv_run_add_checkpoint(run, error));
    start_schedule(watch);
    if (watch->after_a_skip != NULL) {
        VIV_TRY(viv_recurrence_compare(&watch->recurrence, run, watch->after_a_skip, error));
        note_recurrence(watch);
    }
    watch->skips++;
    bool is_power_of_two = (watch->skips & (watch->skips - 1)) == 0;
    return is_power_of_two ? viv_keep_pattern(&watch->after_a_skip, run->checkpoints[0], error)
                           : VIV_OK;
}

/* Lists take far more memory than an engine does, and HashLife may hold most of the budget. */
static viv_status make_room_for_lists(viv_watch *watch, viv_error *error) {
    double cells = 2 * watch->run.population;
    if (viv_analyser_check_room(&watch->analyser, cells, NULL) != VIV_OK) {
        viv_universe_drop_caches(watch->run.universe);
    }
    return viv_analyser_check_room(&watch->analyser, watch->run.population, error);
}

/* On a tube or strip, bodies behave as on the plane if they keep off its edges for ever. */
static bool ash_keeps_off_edges(const viv_watch *watch) {
    viv_grid grid = watch->run.grid;
    bool keeps_off = true;
    for (size_t i = 0; i < watch->ash.count && grid.kind != VIV_GRID_PLANE; i++) {
        viv_body body = watch->ash.at[i];
        keeps_off &= !viv_touches_edges(grid, viv_body_reach(body)) &&
                     !viv_moves(viv_motion_across(grid, body.cycle->motion));
    }
    return keeps_off;
}

static viv_status try_ash(viv_watch *watch, double allowance, viv_error *error) {
    VIV_LOCAL_PATTERN(now);
    viv_analyser *analyser = &watch->analyser;
    bool found = false;
    int64_t wait = -1;
    VIV_TRY(make_room_for_lists(watch, error));
    VIV_TRY(viv_universe_snapshot(watch->run.universe, &now, error));
    VIV_TRY(viv_find_bodies(analyser, now, analyser->work + allowance, &watch->ash, &found, error));
    if (!found || !ash_keeps_off_edges(watch)) {
        return VIV_OK;
    }
    watch->ash_generation = viv_generation_of(now);
    double most_work = analyser->work + fmax(4 * allowance, LEAST_WORK_FOR_MEETINGS);
    VIV_TRY(viv_next_meeting(analyser, &watch->ash, most_work, &wait, error));
    if (wait == VIV_MEETING_UNKNOWN) {
        return VIV_OK;
    }
    if (wait < 0) {
        watch->outcome = VIV_IS_ASH;
        return VIV_OK;
    }
    uint64_t meeting = watch->ash_generation + (uint64_t)wait;
    watch->next_meeting = meeting + 1;
    return wait >= SHORTEST_SKIP
               ? skip_to(watch, meeting < watch->stop_at ? meeting : watch->stop_at, error)
               : VIV_OK;
}

static double least_allowance(const viv_watch *watch) {
    return LEAST_ALLOWANCE + ALLOWANCE_A_CELL * watch->run.population;
}

/* An attempt may take a share of the work so far, and a failure is followed by twice its work in
 * plain stepping. */
static viv_status attempt_ash(viv_watch *watch, viv_error *error) {
    double before = watch->analyser.work;
    if (before < watch->next_attempt || viv_run_generation(&watch->run) < watch->next_meeting) {
        return VIV_OK;
    }
    VIV_TRY(try_ash(watch, fmax(before / 4, least_allowance(watch)), error));
    watch->next_attempt = watch->analyser.work + 2 * (watch->analyser.work - before);
    return VIV_OK;
}

/* A guess that there is no memory for is not worth failing over. */
static viv_status unless_short_of_memory(viv_status status) {
    return status == VIV_ERR_MEMORY ? VIV_OK : status;
}

/* Slow ships take hundreds of periods to get far enough from their gun for the proof, and so can
 * an emitter from what lay near it at first. HashLife leaps steady growth in next to no time, so
 * that is not counted as work. */
static viv_status try_after_a_leap(viv_watch *watch, viv_emitters *emitters, viv_error *error) {
    VIV_LOCAL_UNIVERSE(universe);
    VIV_LOCAL_PATTERN(later);
    viv_analyser *analyser = &watch->analyser;
    const viv_history *history = &watch->history;
    uint64_t age = viv_run_age(&watch->run);
    uint64_t generations =
        history->period * (uint64_t)viv_min(PERIODS_OF_A_LEAP, CELLS_OF_A_LEAP / history->growth);
    if (generations < age || watch->options.deadline != VIV_NO_DEADLINE) {
        return VIV_OK;
    }
    watch->next_leap = 16 * analyser->work;
    VIV_TRY(
        viv_analyser_open(analyser, watch->run.checkpoints[0], VIV_ENGINE_HASH, &universe, error));
    VIV_TRY(viv_universe_step(universe, generations, VIV_NO_DEADLINE, error));
    VIV_TRY(viv_universe_snapshot(universe, &later, error));
    return viv_find_emitters(analyser, later, history->period, age + generations, emitters, error);
}

static viv_status try_emitters(viv_watch *watch, viv_error *error) {
    viv_emitters *found = &watch->emitters;
    VIV_TRY(make_room_for_lists(watch, error));
    VIV_TRY(viv_find_emitters(&watch->analyser, watch->run.checkpoints[0], watch->history.period,
                              viv_run_age(&watch->run), found, error));
    bool lacks_list = found->growth > 0 && found->list.count == 0 && watch->analyser.lists_emitters;
    if (lacks_list || (found->growth == 0 && watch->analyser.work >= watch->next_leap)) {
        viv_emitters later = {0};
        VIV_TRY(unless_short_of_memory(try_after_a_leap(watch, &later, error)));
        *found = later.growth > 0 ? later : *found;
    }
    watch->outcome = found->growth > 0 ? VIV_EMITS : watch->outcome;
    return VIV_OK;
}

static viv_status review(viv_watch *watch, viv_error *error) {
    const viv_history *history = &watch->history;
    uint64_t age = viv_run_generation(&watch->run) - watch->skipped_to;
    watch->next_review = viv_run_generation(&watch->run) + age / 4;
    watch->reviews++;
    if (viv_grid_is_finite(watch->run.grid)) {
        return VIV_OK;
    }
    viv_history_review(&watch->history);
    VIV_TRY(viv_run_add_checkpoint(&watch->run, error));
    if (watch->analyser.work >= FIRST_WEIGHING) {
        VIV_TRY(viv_analyser_weigh(&watch->analyser, watch->run.checkpoints[0], error));
    }
    if (!watch->analyser.has_objects) {
        return VIV_OK;
    }
    if (history->period != 0) {
        bool may_emit = history->growth > 0 && watch->run.grid.kind == VIV_GRID_PLANE;
        return may_emit               ? unless_short_of_memory(try_emitters(watch, error))
               : history->growth == 0 ? attempt_ash(watch, error)
                                      : VIV_OK;
    }
    double work = watch->analyser.work;
    if (work < watch->next_speculation || viv_history_is_rising(history)) {
        return VIV_OK;
    }
    watch->next_speculation = 3 * work;
    return unless_short_of_memory(try_ash(watch, work / 4, error));
}

static viv_status take_sample(viv_watch *watch, viv_error *error) {
    viv_run *run = &watch->run;
    viv_measure measure;
    uint64_t now = viv_run_generation(run);
    bool ends_at_review = now + VIV_SAMPLE_STRIDE >= watch->next_review;
    bool adds_anchor =
        now == watch->skipped_to || (ends_at_review && watch->reviews % REVIEWS_FOR_AN_ANCHOR == 0);
    VIV_TRY(viv_recurrence_advance(&watch->recurrence, run, adds_anchor, &measure, error));
    note_recurrence(watch);
    if (watch->outcome == VIV_STILL_WATCHING && !viv_grid_is_finite(run->grid)) {
        VIV_TRY(viv_history_add(&watch->history, viv_run_generation(run), viv_run_age(run),
                                measure.population, error));
        bool may_be_ash = watch->analyser.has_objects && viv_history_is_level(&watch->history);
        VIV_TRY(may_be_ash ? attempt_ash(watch, error) : VIV_OK);
    }
    bool is_due =
        watch->outcome == VIV_STILL_WATCHING && viv_run_generation(run) >= watch->next_review;
    return is_due ? review(watch, error) : VIV_OK;
}

/* On the plane, only the end of a very long stretch is sampled, so that HashLife can leap the rest.
 */
static viv_status advance(viv_watch *watch, viv_error *error) {
    const uint64_t sampled = (uint64_t)VIV_MOST_SAMPLES * VIV_SAMPLE_STRIDE;
    viv_run *run = &watch->run;
    uint64_t left = watch->next_review - viv_run_generation(run);
    if (left <= sampled + VIV_SAMPLE_STRIDE || run->grid.kind != VIV_GRID_PLANE) {
        return take_sample(watch, error);
    }
    uint64_t end =
        viv_run_generation(run) + (left - sampled) / VIV_SAMPLE_STRIDE * VIV_SAMPLE_STRIDE;
    return viv_run_step_to(run, end < watch->stop_at ? end : watch->stop_at,
                           watch->options.deadline, error);
}

viv_trend viv_watch_trend(const viv_watch *watch) {
    viv_rect first = viv_pattern_bounds(watch->run.start);
    double crossing = CROSSING_GENERATIONS * (double)viv_max(first.width, first.height);
    uint64_t age = watch->history.last_generation - viv_generation_of(watch->run.start);
    viv_trend trend = viv_history_trend(&watch->history);
    return trend != VIV_TREND_LINEAR || (double)age >= YOUNGEST_GROWTH + crossing ? trend
                                                                                  : VIV_TREND_NONE;
}

static viv_outcome check_limits(const viv_watch *watch) {
    const viv_analysis_options *options = &watch->options;
    if (viv_run_generation(&watch->run) >= watch->stop_at) {
        return VIV_OUT_OF_GENERATIONS;
    }
    if (options->deadline != VIV_NO_DEADLINE && viv_now() >= options->deadline) {
        return VIV_OUT_OF_TIME;
    }
    /* With no limit at all, the watch still ends for steady growth, as a gun's. So it
     * does where ships can leave ash that no proof covers: on a tube or strip, or under a rule
     * without objects. */
    viv_grid grid = watch->run.grid;
    bool may_lack_proof =
        !viv_grid_is_finite(grid) && (grid.kind != VIV_GRID_PLANE || !watch->analyser.has_objects);
    bool has_no_limit = options->generations == 0 && !options->outlast_growth;
    if (watch->analyser.work >= watch->most_work &&
        (options->limit_work ||
         (has_no_limit && (may_lack_proof || viv_watch_trend(watch) == VIV_TREND_LINEAR)))) {
        return VIV_OUT_OF_WORK;
    }
    return VIV_STILL_WATCHING;
}

static void set_limits(viv_watch *watch) {
    const uint64_t last = VIV_MAX_GENERATION - VIV_SAMPLE_STRIDE;
    uint64_t limit = watch->options.generations;
    uint64_t overrun = limit / 8 + (limit < LEAST_OVERRUN ? limit : LEAST_OVERRUN);
    uint64_t stop_at = viv_generation_of(watch->run.start) + limit + overrun;
    watch->stop_at = limit != 0 && limit < last && stop_at < last ? stop_at : last;
    watch->next_speculation = FIRST_SPECULATION;
    watch->next_leap = FIRST_LEAP;
}

/* Most patterns that users ask about are periodic from the start. */
static viv_status try_the_start(viv_watch *watch, viv_error *error) {
    viv_run *run = &watch->run;
    if (run->grid.kind != VIV_GRID_PLANE || viv_run_age(run) > 0 || !watch->analyser.has_objects) {
        return VIV_OK;
    }
    if (run->population < LARGE_POPULATION) {
        return unless_short_of_memory(try_ash(watch, least_allowance(watch), error));
    }
    VIV_TRY(viv_recurrence_try_part(&watch->recurrence, run, error));
    note_recurrence(watch);
    /* Samples are cheapest at the ends of the sparse engine's rounds. */
    uint64_t age = (uint64_t)viv_round_up((int64_t)viv_run_age(run), VIV_SAMPLE_STRIDE);
    return watch->outcome == VIV_STILL_WATCHING
               ? viv_run_step_to(run, viv_generation_of(run->start) + age, VIV_NO_DEADLINE, error)
               : VIV_OK;
}

viv_status viv_watch_universe(viv_watch *watch, viv_universe *universe,
                              const viv_analysis_options *options, bool lists_emitters,
                              viv_error *error) {
    *watch = (viv_watch){.options = options != NULL ? *options : (viv_analysis_options){0}};
    watch->options.effort = watch->options.effort > 0 ? watch->options.effort : 1;
    const viv_pattern *origin = watch->options.origin;
    viv_analyser_start(&watch->analyser, viv_universe_header(universe).rule,
                       origin != NULL ? viv_generation_of(origin)
                                      : viv_universe_generation(universe),
                       &universe->options);
    watch->analyser.lists_emitters = lists_emitters;
    VIV_TRY(viv_run_start(&watch->run, &watch->analyser, universe, &watch->options, error));
    set_limits(watch);
    /* Every sample must have the parity of the start. */
    uint64_t odd = viv_run_age(&watch->run) % viv_period_unit(&watch->analyser.setup);
    VIV_TRY(viv_run_step_to(&watch->run, viv_run_generation(&watch->run) + odd, VIV_NO_DEADLINE,
                            error));
    VIV_TRY(try_the_start(watch, error));
    if (watch->outcome == VIV_STILL_WATCHING && watch->run.grid.kind == VIV_GRID_PLANE &&
        watch->run.population >= LARGE_POPULATION) {
        VIV_TRY(viv_analyser_weigh(&watch->analyser, watch->run.start, error));
    }
    watch->most_work =
        watch->options.effort *
        (DEFAULT_WORK + DEFAULT_GENERATIONS * viv_run_work_a_generation(&watch->run));
    start_schedule(watch);
    while (watch->outcome == VIV_STILL_WATCHING &&
           (watch->outcome = check_limits(watch)) == VIV_STILL_WATCHING) {
        VIV_TRY(advance(watch, error));
    }
    return VIV_OK;
}
