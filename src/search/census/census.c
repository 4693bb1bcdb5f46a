/* Running a census's soups, a unit at a time. */
#include <vivace/census.h>

#include "analysis/analyser.h"
#include "base/error.h"
#include "gpu/cuda.h"
#include "search/census/gpu/self_check.h"
#include "search/census/growth.h"
#include "search/census/soups.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_GENERATIONS = 200000, /* results depend on it */
    /* Opening a GPU takes most of a second. */
    LEAST_SOUPS_FOR_A_GPU = 1000000,
    /* A rule is refused if so many of the first soups explode. */
    TRIED_SOUPS = 32,
    REFUSED_EXPLOSIONS = 4,
    ROWS_FOR_A_FORM = 8 /* which take about as much memory */
};

struct viv_counter {
    viv_soups soups;
    viv_worker_options worker;
    bool counts_only_ash; /* as viv_counter_new promises */
    viv_settler *settler;
    viv_tally tally;
    uint64_t first;               /* the number of the batch's first soup */
    viv_gpu_counter *gpu;         /* NULL on the CPU */
    viv_soup_numbers handed_back; /* with a GPU, these are the batch */
    viv_error notice;             /* why `auto` is not on the GPU */
};

uint64_t viv_census_units(viv_census census) {
    return census.soups / VIV_CENSUS_UNIT_SOUPS + (census.soups % VIV_CENSUS_UNIT_SOUPS != 0);
}

static viv_status move_to_gpu(viv_counter *counter, viv_error *error) {
    VIV_TRY(viv_gpu_counter_open(&counter->gpu, &counter->soups, &counter->worker, error));
    viv_status status = viv_gpu_counter_check(counter->gpu, &counter->soups, counter->settler,
                                              MOST_GENERATIONS, error);
    if (status != VIV_OK) {
        viv_gpu_counter_free(counter->gpu);
        counter->gpu = NULL;
    }
    return status;
}

static viv_status choose_device(viv_counter *counter, viv_error *error) {
    if (counter->worker.engine == VIV_SEARCH_CUDA) {
        return move_to_gpu(counter, error);
    }
    /* The CPU steps only a part of a symmetric soup, and so may well be faster than a GPU. */
    if (counter->worker.engine == VIV_SEARCH_AUTO && counter->soups.symmetries == 0 &&
        counter->soups.census.soups >= LEAST_SOUPS_FOR_A_GPU &&
        viv_gpu_counter_takes(&counter->soups, NULL) == VIV_OK && viv_cuda_may_exist()) {
        (void)move_to_gpu(counter, &counter->notice);
    }
    return VIV_OK;
}

viv_status viv_counter_open(viv_counter **counter, viv_census census,
                            const viv_census_options *options, const viv_worker_options *worker,
                            viv_error *error) {
    if (census.soups > VIV_CENSUS_MAX_SOUPS) {
        return VIV_FAIL(error, VIV_ERR_LIMIT,
                        "a census has at most %" PRIu64 " soups; take more seeds for more",
                        VIV_CENSUS_MAX_SOUPS);
    }
    viv_soups soups;
    VIV_TRY(viv_soups_start(&soups, census, options, error));
    viv_counter *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    made->soups = soups;
    made->worker = worker != NULL ? *worker : (viv_worker_options){0};
    made->tally = viv_tally_new(soups.rule);
    viv_status status = viv_settler_for_rule(&made->settler, soups.rule, worker, error);
    status = status == VIV_OK ? choose_device(made, error) : status;
    if (status != VIV_OK) {
        viv_counter_free(made);
        return status;
    }
    *counter = made;
    return VIV_OK;
}

viv_status viv_counter_new(viv_counter **counter, viv_census census,
                           const viv_worker_options *options, viv_error *error) {
    VIV_TRY(viv_counter_open(counter, census, NULL, options, error));
    (*counter)->counts_only_ash = true;
    return VIV_OK;
}

void viv_counter_free(viv_counter *counter) {
    if (counter != NULL) {
        viv_gpu_counter_free(counter->gpu);
        VIV_FREE_LIST(&counter->handed_back);
        viv_tally_free(&counter->tally);
        viv_settler_free(counter->settler);
        viv_soups_free(&counter->soups);
        free(counter);
    }
}

const char *viv_counter_gpu(const viv_counter *counter) {
    return counter->gpu != NULL ? viv_gpu_counter_device(counter->gpu) : NULL;
}

const char *viv_counter_notice(const viv_counter *counter) {
    return counter->notice.code != VIV_OK ? counter->notice.message : NULL;
}

static uint64_t number_at(const viv_counter *counter, uint64_t offset) {
    return counter->gpu != NULL ? counter->handed_back.at[offset] : counter->first + offset;
}

static viv_status make_soup(void *context, uint64_t offset, viv_bitmap *cells, viv_error *error) {
    viv_counter *counter = context;
    VIV_TRY(viv_check_cancel(counter->worker.limits.cancel, error));
    return viv_soups_make(&counter->soups, number_at(counter, offset), cells, error);
}

static viv_status count_unsettled(viv_counter *counter, uint64_t index, const viv_bitmap *cells,
                                  const viv_remains *remains, viv_error *error) {
    const viv_soups *soups = &counter->soups;
    bool has_seed = soups->options.root == NULL && soups->options.given == NULL;
    char code[32];
    snprintf(code, sizeof code, "%s_%" PRIu64, remains->grows ? "growing" : "unknown",
             has_seed ? viv_census_soup(soups->census, index).seed : index);
    viv_tally *tally = &counter->tally;
    VIV_TRY(viv_tally_add_row(tally, (viv_ash_row){VIV_ASH_UNSETTLED, code, 1, index}, error));
    if (counter->counts_only_ash) {
        return VIV_OK;
    }
    /* Chaos never spreads for good under B3/S23, so what does is orderly, and quick to run. */
    if (remains->explodes && !viv_rule_equal(soups->rule, viv_rule_life())) {
        return viv_tally_add_row(tally, (viv_ash_row){VIV_ASH_OBJECT, "zz_EXPLOSIVE", 1, index},
                                 error);
    }
    VIV_LOCAL_PATTERN(soup);
    VIV_TRY(viv_pattern_from_bitmap(&soup, cells, &(viv_header){.rule = soups->rule}, error));
    return viv_count_growth(tally, soup, index, remains->grows, &counter->worker, error);
}

static viv_status count_soup(void *context, uint64_t offset, const viv_bitmap *cells,
                             const viv_remains *remains, viv_error *error) {
    viv_counter *counter = context;
    uint64_t index = number_at(counter, offset);
    return remains->settled ? viv_tally_add(&counter->tally, remains, index, error)
                            : count_unsettled(counter, index, cells, remains, error);
}

/* A tally keeps every row that it has made, and a settler every form, until they are replaced. */
static viv_status limit_memory(viv_counter *counter, viv_error *error) {
    uint64_t most = viv_tally_most_rows(&counter->worker.limits);
    bool has_many_forms = counter->tally.forms.count > most / ROWS_FOR_A_FORM;
    if (has_many_forms || counter->tally.rows.count > most) {
        viv_tally_free(&counter->tally);
    }
    if (!has_many_forms) {
        return VIV_OK;
    }
    viv_settler *fresh = NULL;
    VIV_TRY(viv_settler_for_rule(&fresh, counter->soups.rule, &counter->worker, error));
    viv_settler_free(counter->settler);
    counter->settler = fresh;
    return VIV_OK;
}

viv_status viv_counter_run_soups(viv_counter *counter, uint64_t first, uint64_t count,
                                 viv_ash_visitor *visit, void *context, viv_error *error) {
    uint64_t soups = counter->soups.census.soups;
    if (first > soups || count > soups - first) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "this census has only %" PRIu64 " soups", soups);
    }
    VIV_TRY(limit_memory(counter, error));
    viv_soup_batch batch = {.count = count,
                            .generations = MOST_GENERATIONS,
                            .symmetries = counter->soups.symmetries,
                            .make = make_soup,
                            .take = count_soup,
                            .context = counter};
    counter->first = first;
    viv_tally_restart(&counter->tally);
    if (counter->gpu != NULL) {
        VIV_TRY(viv_gpu_counter_run(counter->gpu, first, count, &counter->tally,
                                    &counter->handed_back, error));
        batch.count = counter->handed_back.count;
    }
    VIV_TRY(viv_settle_soups(counter->settler, &batch, error));
    return viv_tally_visit(&counter->tally, !counter->counts_only_ash, visit, context, error);
}

viv_status viv_counter_run(viv_counter *counter, uint64_t unit, viv_ash_visitor *visit,
                           void *context, uint64_t *soups, viv_error *error) {
    if (unit >= viv_census_units(counter->soups.census)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "this census has no unit %" PRIu64, unit);
    }
    uint64_t first = unit * VIV_CENSUS_UNIT_SOUPS;
    uint64_t left = counter->soups.census.soups - first;
    *soups = left < VIV_CENSUS_UNIT_SOUPS ? left : VIV_CENSUS_UNIT_SOUPS;
    return viv_counter_run_soups(counter, first, *soups, visit, context, error);
}

/* Random soups are tried even past the census's end, so that a short one is refused too. */
static viv_status try_first_soups(viv_counter *counter, viv_error *error) {
    const viv_soups *soups = &counter->soups;
    bool has_few = soups->options.given != NULL && soups->census.soups < TRIED_SOUPS;
    uint64_t count = has_few ? soups->census.soups : TRIED_SOUPS;
    int explosions = 0;
    for (uint64_t index = 0; index < count; index++) {
        viv_bitmap cells;
        viv_remains remains;
        VIV_TRY(make_soup(counter, index, &cells, error));
        VIV_TRY(viv_settle(counter->settler, &cells, MOST_GENERATIONS, &remains, error));
        explosions += remains.explodes;
        if (explosions == REFUSED_EXPLOSIONS) {
            char text[VIV_RULE_TEXT_SIZE];
            return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                            "soups explode under %.100s: %d of the first %" PRIu64
                            " kept spreading as chaos, and so leave no ash to count",
                            viv_rule_text(soups->rule, (viv_grid){0}, text), explosions, index + 1);
        }
    }
    return VIV_OK;
}

viv_status viv_census_check(viv_census census, const viv_census_options *options,
                            const viv_worker_options *worker, viv_error *error) {
    viv_counter *counter = NULL;
    viv_worker_options on_cpu = worker != NULL ? *worker : (viv_worker_options){0};
    bool needs_gpu = on_cpu.engine == VIV_SEARCH_CUDA;
    on_cpu.engine = VIV_SEARCH_CPU;
    VIV_TRY(viv_counter_open(&counter, census, options, &on_cpu, error));
    viv_status status = needs_gpu ? viv_gpu_counter_takes(&counter->soups, error) : VIV_OK;
    if (status == VIV_OK && !viv_rule_equal(counter->soups.rule, viv_rule_life())) {
        status = try_first_soups(counter, error);
    }
    viv_counter_free(counter);
    return status;
}
