/* The soup is run to a fixed generation, and cut into the clusters that have not touched each other
 * for a while. Each is then run alone, and is either ash or gets a name for its growth. */
#include "search/census/growth.h"

#include "analysis/analyser.h"
#include "analysis/groups.h"
#include "base/error.h"
#include "pattern/states.h"
#include "search/census/growth_names.h"
#include "search/settle/memo.h"

#include <math.h>

/* Counts depend on these, and docs/census.md gives them. */
enum {
    FIRST_GENERATION = 22000,
    LAST_GENERATION = 8 * FIRST_GENERATION,
    WATCHED_GENERATIONS = 1280,
    CLUSTER_GENERATIONS = 4096,
    /* Most clusters are this small, and have at most this period. */
    USUAL_CELLS = 100,
    USUAL_PERIOD = 4,
    /* A soup that passes this population is not cut up. It is looked at with this stride. */
    MOST_CELLS = 1 << 19,
    STRIDE = 1024
};

typedef struct growth_census {
    viv_header header;
    viv_universe_options engine;
    uint64_t index;
    bool is_linear;
    bool may_wait, must_wait; /* for a later generation, at which all growth may be linear */
    viv_memo memo;
    viv_objects objects; /* of the usual clusters */
    viv_ash_rows rows;   /* of the others */
    viv_cells uneven;    /* of all the clusters that are neither ash nor linear */
} growth_census;

static viv_status count_one(growth_census *self, const char *name, viv_error *error) {
    return viv_ash_rows_add(&self->rows, (viv_ash_row){VIV_ASH_OBJECT, name, 1, self->index},
                            error);
}

static viv_status count_if_linear(growth_census *self, const viv_pattern *cluster,
                                  const viv_cells *cells, viv_error *error) {
    char name[VIV_GROWTH_NAME_SIZE];
    VIV_TRY(viv_name_linear_growth(cluster, self->is_linear, &self->engine, name, error));
    if (name[0] != '\0') {
        return count_one(self, name, error);
    }
    self->must_wait = self->may_wait;
    return viv_cells_add_all(&self->uneven, cells, (viv_point){0}, error);
}

static viv_status count_uneven(growth_census *self, const viv_pattern *pattern, uint64_t age,
                               viv_error *error) {
    viv_universe_options leaping = self->engine;
    leaping.engine = VIV_ENGINE_AUTO;
    const char *name = NULL;
    VIV_TRY(viv_name_other_growth(pattern, age, &leaping, &name, error));
    return count_one(self, name, error);
}

static viv_status analyse_cluster(growth_census *self, const viv_cells *cells, viv_error *error) {
    VIV_LOCAL_PATTERN(cluster);
    VIV_LOCAL_UNIVERSE(universe);
    __attribute__((cleanup(viv_analysis_free))) viv_analysis found = {0};
    VIV_TRY(viv_pattern_from_cells(&cluster, cells->at, cells->count, &self->header,
                                   &self->engine.limits, error));
    VIV_TRY(viv_universe_from_pattern(&universe, cluster, &self->engine, error));
    VIV_TRY(viv_analyse(&found, universe,
                        &(viv_analysis_options){.generations = CLUSTER_GENERATIONS}, error));
    if (found.kind == VIV_KIND_UNKNOWN || found.kind == VIV_KIND_GROWING) {
        return count_if_linear(self, cluster, cells, error);
    }
    if (!found.has_census) {
        return VIV_FAIL(error, VIV_ERR_MEMORY, "the ash of a growing soup is too large to list");
    }
    for (size_t i = 0; i < found.census_rows; i++) {
        viv_ash_row row = {VIV_ASH_OBJECT, found.census[i].apgcode, found.census[i].count,
                           self->index};
        VIV_TRY(viv_ash_rows_add(&self->rows, row, error));
    }
    return VIV_OK;
}

/* An analysis takes far longer than stepping a list of cells does. */
static viv_status count_cluster(void *context, const viv_cells *cells, viv_error *error) {
    growth_census *self = context;
    viv_motion motion = {0};
    if (self->must_wait) {
        return VIV_OK;
    }
    if (cells->count <= USUAL_CELLS) {
        VIV_TRY(viv_find_motion(&self->memo.setup, cells, USUAL_PERIOD, &motion, NULL, error));
    }
    return motion.period != 0 ? viv_memo_split(&self->memo, cells, motion, &self->objects, error)
                              : analyse_cluster(self, cells, error);
}

/* Stops early once the population passes `most_cells`. */
static viv_status run_pattern(const growth_census *self, const viv_pattern *start, viv_rule rule,
                              uint64_t generations, double most_cells, viv_pattern **end,
                              viv_error *error) {
    VIV_LOCAL_PATTERN(under_rule);
    VIV_LOCAL_UNIVERSE(universe);
    viv_universe_options engine = self->engine;
    engine.engine = VIV_ENGINE_AUTO;
    engine.expected_generations = generations;
    VIV_TRY(viv_pattern_derive(&under_rule, start, 0, 0, &(viv_header){.rule = rule}, error));
    VIV_TRY(viv_universe_from_pattern(&universe, under_rule, &engine, error));
    viv_measure measure = {0};
    for (uint64_t left = generations;
         left > 0 && viv_count_as_double(measure.population) <= most_cells;) {
        uint64_t stride = left < STRIDE ? left : STRIDE;
        VIV_TRY(viv_universe_step(universe, stride, VIV_NO_DEADLINE, error));
        VIV_TRY(viv_universe_measure(universe, &measure, error));
        left -= stride;
    }
    return viv_universe_snapshot(universe, end, error);
}

static viv_status count_at(growth_census *self, const viv_pattern *soup, uint64_t generation,
                           viv_error *error) {
    const viv_rule rule = self->header.rule;
    const viv_limits *limits = &self->engine.limits;
    VIV_LOCAL_PATTERN(earlier);
    VIV_LOCAL_PATTERN(history);
    VIV_LOCAL_PATTERN(envelope);
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(links);
    VIV_TRY(run_pattern(self, soup, rule, generation - WATCHED_GENERATIONS, MOST_CELLS, &earlier,
                        error));
    if (viv_population_of(earlier) > MOST_CELLS) {
        return count_uneven(self, earlier, viv_generation_of(earlier), error);
    }
    VIV_TRY(run_pattern(self, earlier, viv_rule_with_marks(rule, VIV_HISTORY), WATCHED_GENERATIONS,
                        INFINITY, &history, error));
    VIV_TRY(viv_pattern_occupied(&envelope, history, limits, error));
    VIV_TRY(viv_cells_of_pattern(&cells, history, limits, error));
    VIV_TRY(viv_cells_of_pattern(&links, envelope, limits, error));
    self->uneven.count = 0;
    VIV_TRY(viv_each_cluster(&cells, &links, 0, count_cluster, self, error));
    if (self->uneven.count == 0 || self->must_wait) {
        return VIV_OK;
    }
    /* The copies that a replicator makes lie apart for a time, so they are taken together. */
    VIV_LOCAL_PATTERN(uneven);
    VIV_TRY(viv_pattern_from_cells(&uneven, self->uneven.at, self->uneven.count, &self->header,
                                   limits, error));
    return count_uneven(self, uneven, generation, error);
}

viv_status viv_count_growth(viv_tally *tally, const viv_pattern *soup, uint64_t index,
                            bool is_linear, const viv_worker_options *options, viv_error *error) {
    growth_census self = {
        .header.rule = tally->rule,
        .engine = {VIV_ENGINE_SPARSE, options->cpu, .threads = 1, .limits = options->limits},
        .index = index,
        .is_linear = is_linear,
        .must_wait = true,
        .memo =
            viv_memo_of((viv_analysis_setup){tally->rule, viv_limits_resolve(&options->limits)})};
    viv_status status = VIV_OK;
    for (uint64_t generation = FIRST_GENERATION; self.must_wait && status == VIV_OK;
         generation *= 2) {
        viv_ash_rows_free(&self.rows);
        self.objects.count = 0;
        self.may_wait = is_linear && generation < LAST_GENERATION;
        self.must_wait = false;
        status = count_at(&self, soup, generation, error);
    }
    for (size_t i = 0; i < self.objects.count && status == VIV_OK; i++) {
        status = count_one(&self, self.objects.at[i].form->apgcode, error);
    }
    for (size_t i = 0; i < self.rows.count && status == VIV_OK; i++) {
        status = viv_tally_add_row(tally, self.rows.at[i], error);
    }
    viv_ash_rows_free(&self.rows);
    VIV_FREE_LIST(&self.objects);
    viv_memo_free(&self.memo);
    viv_cells_free(&self.uneven);
    return status;
}
