/* From the outcome of a watch to the verdict. */
#include "analysis/bodies.h"
#include "analysis/census.h"
#include "analysis/describe.h"
#include "analysis/gliders.h"
#include "base/error.h"
#include "engine/universe.h"
#include "pattern/marks.h"

#include <stdlib.h>

enum {
    METHUSELAH_GENERATIONS = 100,
    MOST_GLIDER_CELLS = 1 << 22
};

void viv_analysis_free(viv_analysis *analysis) {
    viv_free_census_rows(analysis->census, analysis->census_rows);
    viv_emitters_free(
        &(viv_emitters){.list = {.at = analysis->emitters, .count = analysis->emitter_count}});
    free(analysis->apgcode);
    free(analysis->objects);
    *analysis = (viv_analysis){0};
}

static void name_settled(const viv_watch *watch, viv_analysis *analysis) {
    viv_motion motion = watch->recurrence.motion;
    if (analysis->generations > 0) {
        analysis->kind = analysis->generations < METHUSELAH_GENERATIONS ? VIV_KIND_UNSTABLE
                                                                        : VIV_KIND_METHUSELAH;
    } else if (viv_population_of(watch->run.start) == 0) {
        analysis->kind = VIV_KIND_EMPTY;
    } else if (watch->outcome == VIV_IS_ASH && !viv_joint_motion(&watch->ash, &motion)) {
        analysis->kind = VIV_KIND_MIXED;
    } else {
        analysis->kind = viv_moves(motion)    ? VIV_KIND_SPACESHIP
                         : motion.period == 1 ? VIV_KIND_STILL_LIFE
                                              : VIV_KIND_OSCILLATOR;
        analysis->motion = motion.period != 0 ? motion : (viv_motion){0};
    }
}

static void name_unsettled(viv_watch *watch, viv_analysis *analysis) {
    viv_emitters *emitters = &watch->emitters;
    if (watch->outcome == VIV_EMITS) {
        analysis->kind = VIV_KIND_GROWING;
        analysis->trend = VIV_TREND_LINEAR;
        analysis->growth = emitters->growth;
        analysis->motion.period = analysis->growth_period = emitters->growth_period;
        analysis->emitters = emitters->list.at;
        analysis->emitter_count = emitters->list.count;
        analysis->limit = emitters->list.count == 0 ? "its emitters could not be told apart" : NULL;
        *emitters = (viv_emitters){0};
        return;
    }
    bool settles_later = watch->outcome == VIV_RECURS || watch->outcome == VIV_IS_ASH;
    analysis->trend = settles_later ? VIV_TREND_NONE : viv_watch_trend(watch);
    if (analysis->trend == VIV_TREND_LINEAR) {
        analysis->growth = (uint64_t)watch->history.growth;
        analysis->growth_period = watch->history.period;
    }
    analysis->limit = watch->outcome == VIV_OUT_OF_WORK   ? "the limit on work was reached"
                      : watch->outcome == VIV_OUT_OF_TIME ? "the deadline was reached"
                                                          : "the limit on generations was reached";
}

/* Takes the universe to where the verdict leaves it. */
static viv_status give_verdict(viv_watch *watch, viv_analysis *analysis, bool *has_settled,
                               viv_error *error) {
    viv_run *run = &watch->run;
    uint64_t start = viv_generation_of(run->start);
    uint64_t limit = watch->options.generations;
    limit = limit != 0 && limit < VIV_MAX_GENERATION - start ? limit : VIV_MAX_GENERATION - start;
    *has_settled = watch->outcome == VIV_RECURS || watch->outcome == VIV_IS_ASH;
    VIV_TRY(*has_settled ? viv_watch_rewind(watch, error) : VIV_OK);
    *has_settled &= viv_run_age(run) <= limit;
    bool outlasts = watch->outcome == VIV_EMITS && watch->options.outlast_growth &&
                    watch->options.generations != 0;
    if (viv_run_age(run) > limit || outlasts || watch->outcome == VIV_OUT_OF_GENERATIONS) {
        VIV_TRY(viv_run_go_to(run, NULL, start + limit, error));
    }
    analysis->generations = viv_run_age(run);
    if (*has_settled) {
        name_settled(watch, analysis);
    } else {
        name_unsettled(watch, analysis);
    }
    return VIV_OK;
}

static viv_status add_details(viv_watch *watch, viv_analysis *analysis, bool has_settled,
                              viv_error *error) {
    const viv_pattern *start = watch->run.start;
    if (!watch->analyser.has_objects) {
        analysis->limit = !has_settled ? analysis->limit
                          : viv_rule_marks(watch->analyser.header.rule) != VIV_NO_MARKS
                              ? "it has cells in state 6, so it has no details"
                              : "only two-state rules with a range of 1 have details";
        return VIV_OK;
    }
    VIV_TRY(has_settled ? viv_describe(watch, analysis, error) : VIV_OK);
    bool may_be_gliders = watch->run.grid.kind == VIV_GRID_PLANE &&
                          viv_population_of(start) <= MOST_GLIDER_CELLS * watch->options.effort &&
                          analysis->kind != VIV_KIND_STILL_LIFE &&
                          analysis->kind != VIV_KIND_OSCILLATOR &&
                          (analysis->kind != VIV_KIND_SPACESHIP || analysis->motion.period == 4);
    return may_be_gliders ? viv_find_gliders(&watch->analyser, start, watch->options.effort,
                                             &analysis->gliders, error)
                          : VIV_OK;
}

static viv_status analyse(viv_analysis *analysis, viv_universe *universe,
                          const viv_analysis_options *options, viv_error *error) {
    viv_watch watch;
    bool has_settled = false;
    viv_status status = viv_watch_universe(&watch, universe, options, true, error);
    status = status == VIV_OK ? give_verdict(&watch, analysis, &has_settled, error) : status;
    if (status == VIV_OK && !watch.options.only_verdict) {
        status = add_details(&watch, analysis, has_settled, error);
        /* The verdict stands, even if there is no room to say more. */
        if (status == VIV_ERR_MEMORY) {
            analysis->limit = "its details do not fit the memory budget";
            analysis->has_census &= analysis->census_rows > 0;
            status = VIV_OK;
        }
    }
    viv_watch_free(&watch);
    return status;
}

/* The live cells are analysed alone, and then the marks catch up with them. */
static viv_status analyse_marked(viv_analysis *analysis, viv_universe *universe,
                                 const viv_analysis_options *options, viv_error *error) {
    VIV_LOCAL_PATTERN(now);
    VIV_LOCAL_PATTERN(plain_now);
    VIV_LOCAL_PATTERN(plain_origin);
    VIV_LOCAL_UNIVERSE(plain);
    VIV_TRY(viv_universe_snapshot(universe, &now, error));
    VIV_TRY(viv_pattern_without_passive_marks(&plain_now, now, &universe->options.limits, error));
    if (plain_now == NULL) {
        return analyse(analysis, universe, options, error);
    }
    viv_analysis_options plain_options = *options;
    if (options->origin != NULL) {
        VIV_TRY(viv_pattern_without_marks(&plain_origin, options->origin, error));
        plain_options.origin = plain_origin;
    }
    VIV_TRY(viv_universe_from_pattern(&plain, plain_now, &universe->options, error));
    VIV_TRY(analyse(analysis, plain, &plain_options, error));
    const uint64_t end = viv_universe_generation(plain);
    viv_universe_free(plain);
    plain = NULL;
    viv_analyser counter = {0};
    __attribute__((cleanup(viv_run_free))) viv_run run;
    VIV_TRY(viv_run_start(&run, &counter, universe, options, error));
    return viv_run_go_to(&run, NULL, end, error);
}

viv_status viv_analyse(viv_analysis *analysis, viv_universe *universe,
                       const viv_analysis_options *options, viv_error *error) {
    const viv_analysis_options usual = {0};
    const bool has_marks = viv_rule_marks(viv_universe_header(universe).rule) != VIV_NO_MARKS;
    *analysis = (viv_analysis){0};
    viv_status status = (has_marks ? analyse_marked : analyse)(
        analysis, universe, options != NULL ? options : &usual, error);
    if (status != VIV_OK) {
        viv_analysis_free(analysis);
    }
    return status;
}
