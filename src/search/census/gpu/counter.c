#include "search/census/gpu/counter.h"

#include "base/error.h"
#include "base/number.h"
#include "search/census/gpu/shapes.h"
#include "search/reaction/sheets.h"

#include <stdlib.h>
#include <string.h>

enum {
    LAUNCH_SOUPS = 4096,
    /* Soups with new shapes are launched again if they are over one in so many of a batch. For
     * fewer, the GPU would mostly wait for the longest of them. */
    RELAUNCH_SHARE = 256,
    /* This is many times what soups of any symmetry have. */
    CONSTELLATION_ROOM = 64 * LAUNCH_SOUPS
};

_Static_assert((int)VIV_GPU_MOST_MEMBERS == (int)VIV_MOST_MEMBERS, "the kernel has the same rule");

#ifdef VIV_HAVE_CUDA
extern const unsigned char viv_soups_image[] __attribute__((visibility("hidden")));
#else
static const unsigned char *const viv_soups_image = NULL;
#endif

struct viv_gpu_counter {
    viv_soups *soups;
    viv_limits limits;
    viv_sheet_gpu *gpu;
    viv_gpu_shapes known;
    viv_tally tally; /* a tally knows forms by their numbers, and these are not the settler's */

    /* Of one launch. */
    size_t count;
    uint64_t numbers[LAUNCH_SOUPS]; /* in rising order */
    VIV_LIST(uint64_t) words;
    viv_gpu_counters counters;
    viv_gpu_result results[LAUNCH_SOUPS];
    viv_gpu_count counts[VIV_GPU_MOST_FORMS];
    viv_gpu_rows unknown[VIV_GPU_MOST_UNKNOWN];
    VIV_LIST(viv_gpu_constellation) constellations;
};

viv_status viv_gpu_counter_takes(const viv_soups *soups, viv_error *error) {
    const char *what = !viv_rule_equal(soups->rule, viv_rule_life()) ? "under B3/S23"
                       : soups->options.given != NULL                ? "that it makes itself"
                                                                     : NULL;
    return what == NULL
               ? VIV_OK
               : VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                          "the cuda engine counts only soups %s; use the cpu engine", what);
}

viv_status viv_gpu_counter_open(viv_gpu_counter **counter, viv_soups *soups,
                                const viv_worker_options *options, viv_error *error) {
    VIV_TRY(viv_gpu_counter_takes(soups, error));
    viv_gpu_counter *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    made->soups = soups;
    made->limits = viv_limits_resolve(&options->limits);
    made->tally = viv_tally_new(soups->rule);
    viv_status status = viv_gpu_shapes_start(&made->known, made->limits, error);
    if (status == VIV_OK) {
        status = viv_sheet_gpu_open(&made->gpu, options->gpu, viv_soups_image, "viv_soups_run_job",
                                    sizeof(viv_gpu_sheet), error);
    }
    if (status != VIV_OK) {
        viv_gpu_counter_free(made);
        return status;
    }
    *counter = made;
    return VIV_OK;
}

void viv_gpu_counter_free(viv_gpu_counter *counter) {
    if (counter != NULL) {
        viv_sheet_gpu_close(counter->gpu);
        viv_gpu_shapes_free(&counter->known);
        viv_tally_free(&counter->tally);
        VIV_FREE_LIST(&counter->words);
        VIV_FREE_LIST(&counter->constellations);
        free(counter);
    }
}

const char *viv_gpu_counter_device(const viv_gpu_counter *counter) {
    return viv_sheet_gpu_name(counter->gpu);
}

viv_status viv_gpu_counter_fail_check(const viv_gpu_counter *counter, viv_error *error) {
    return viv_sheet_gpu_fail_check(counter->gpu, error);
}

static viv_status make_soups(viv_gpu_counter *counter, viv_gpu_soups_job *job, viv_error *error) {
    viv_bitmap cells = {0};
    counter->words.count = 0;
    for (size_t i = 0; i < counter->count; i++) {
        VIV_TRY(viv_soups_make(counter->soups, counter->numbers[i], &cells, error));
        size_t words = cells.stride * (size_t)cells.area.height;
        VIV_TRY(VIV_RESERVE(&counter->words, words, error));
        memcpy(counter->words.at + counter->words.count, cells.words, words * sizeof *cells.words);
        counter->words.count += words;
    }
    job->soups = counter->words.at;
    job->width = (int32_t)cells.area.width;
    job->height = (int32_t)cells.area.height;
    job->stride = (int32_t)cells.stride;
    return VIV_OK;
}

/* Leaves the job pointing at the GPU's memory. */
static viv_status launch(viv_gpu_counter *counter, viv_gpu_soups_job *job, viv_error *error) {
    const viv_gpu_shapes *known = &counter->known;
    *job = (viv_gpu_soups_job){.counters = &counter->counters,
                               .count = (uint32_t)counter->count,
                               .slots = known->slots,
                               .shapes = known->shapes.at,
                               .objects = known->objects.at,
                               .neighbour_distance = VIV_NEIGHBOUR_DISTANCE,
                               .alike_distance = VIV_ALIKE_DISTANCE,
                               .most_cells_of_unlike_pair = VIV_MOST_CELLS_OF_UNLIKE_PAIR,
                               .results = counter->results,
                               .counts = counter->counts,
                               .unknown = counter->unknown,
                               .constellation_room = CONSTELLATION_ROOM};
    VIV_TRY(make_soups(counter, job, error));
    counter->counters = (viv_gpu_counters){0};
    for (size_t i = 0; i < known->forms.count; i++) {
        counter->counts[i] = (viv_gpu_count){0, INT32_MAX};
    }
    const viv_gpu_array arrays[] = {VIV_GPU_ARRAY(job->counters, 1),
                                    VIV_GPU_ARRAY(job->soups, counter->words.count),
                                    VIV_GPU_ARRAY(job->slots, 1 << VIV_GPU_SLOT_BITS),
                                    VIV_GPU_ARRAY(job->shapes, known->shapes.count),
                                    VIV_GPU_ARRAY(job->objects, known->objects.count),
                                    VIV_GPU_ARRAY(job->results, counter->count),
                                    VIV_GPU_ARRAY(job->counts, known->forms.count),
                                    VIV_GPU_ARRAY(job->unknown, VIV_GPU_MOST_UNKNOWN)};
    VIV_TRY(viv_sheet_gpu_send(counter->gpu, arrays, sizeof arrays / sizeof *arrays,
                               VIV_GPU_ARRAY(job->constellations, CONSTELLATION_ROOM), error));
    return viv_sheet_gpu_launch(counter->gpu, job, &job->sheets, job->count, error);
}

#define RECEIVE(target, array, count)                                                              \
    viv_sheet_gpu_receive(counter->gpu, target, array, (count) * sizeof *(array), error)

/* If the constellations did not fit, it is as if every soup was handed back. */
static viv_status receive(viv_gpu_counter *counter, const viv_gpu_soups_job *job,
                          viv_error *error) {
    viv_gpu_counters *counters = &counter->counters;
    size_t forms = counter->known.forms.count;
    VIV_TRY(RECEIVE(counters, job->counters, 1));
    counter->constellations.count = 0;
    if (counters->constellations > CONSTELLATION_ROOM) {
        *counters = (viv_gpu_counters){0};
        memset(counter->results, 0, sizeof counter->results);
        return VIV_OK;
    }
    counters->unknown = (uint32_t)viv_min(counters->unknown, VIV_GPU_MOST_UNKNOWN);
    VIV_TRY(VIV_RESERVE(&counter->constellations, counters->constellations, error));
    counter->constellations.count = counters->constellations;
    VIV_TRY(RECEIVE(counter->results, job->results, counter->count));
    VIV_TRY(RECEIVE(counter->counts, job->counts, forms));
    VIV_TRY(RECEIVE(counter->unknown, job->unknown, counters->unknown));
    return RECEIVE(counter->constellations.at, job->constellations, counters->constellations);
}

/* The members are sorted, so that the tally meets each arrangement in only one order. */
static viv_status count_constellation(viv_gpu_counter *counter, viv_gpu_constellation reported,
                                      viv_error *error) {
    const uint32_t place = (1U << VIV_GPU_PLACE_BITS) - 1;
    viv_object objects[VIV_MOST_MEMBERS];
    viv_constellation found = {.count = reported.count};
    for (size_t i = 0; i < found.count; i++) {
        uint32_t member = reported.members[i];
        size_t rank = 0;
        for (size_t k = 0; k < found.count; k++) {
            rank += reported.members[k] < member;
        }
        objects[i] = (viv_object){counter->known.forms.at[member >> 2 * VIV_GPU_PLACE_BITS].form,
                                  {member & place, member >> VIV_GPU_PLACE_BITS & place}};
        found.members[rank] = &objects[i];
    }
    return viv_tally_add_constellation(&counter->tally, &found, counter->numbers[reported.soup],
                                       error);
}

static viv_status count_ash(viv_gpu_counter *counter, viv_error *error) {
    for (size_t i = 0; i < counter->known.forms.count; i++) {
        viv_gpu_count seen = counter->counts[i];
        if (seen.count > 0) {
            VIV_TRY(viv_tally_add_form(&counter->tally, counter->known.forms.at[i].form, seen.count,
                                       counter->numbers[seen.sample], error));
        }
    }
    for (size_t i = 0; i < counter->constellations.count; i++) {
        VIV_TRY(count_constellation(counter, counter->constellations.at[i], error));
    }
    return VIV_OK;
}

/* Leaves the launch with only those soups that had an unknown shape. */
static viv_status sort_soups(viv_gpu_counter *counter, viv_tally *tally, viv_soup_numbers *left,
                             viv_error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < counter->count; i++) {
        viv_gpu_result result = counter->results[i];
        uint64_t number = counter->numbers[i];
        if (result.outcome == VIV_GPU_COUNTED) {
            viv_tally_offer_soup(tally, result.lifespan, result.population, number);
        } else if (result.outcome == VIV_GPU_HAS_UNKNOWN_SHAPE) {
            counter->numbers[kept++] = number;
        } else {
            VIV_TRY(VIV_APPEND(left, number, error));
        }
    }
    counter->count = kept;
    return VIV_OK;
}

static viv_status run_batch(viv_gpu_counter *counter, viv_tally *tally, viv_soup_numbers *left,
                            viv_error *error) {
    size_t few = counter->count / RELAUNCH_SHARE;
    for (size_t shapes = 0; counter->count > few && counter->known.shapes.count > shapes;) {
        viv_gpu_soups_job job;
        shapes = counter->known.shapes.count;
        VIV_TRY(viv_check_cancel(counter->limits.cancel, error));
        VIV_TRY(launch(counter, &job, error));
        VIV_TRY(receive(counter, &job, error));
        VIV_TRY(count_ash(counter, error));
        VIV_TRY(sort_soups(counter, tally, left, error));
        for (size_t i = 0; i < counter->counters.unknown; i++) {
            VIV_TRY(viv_gpu_shapes_learn(&counter->known, &counter->unknown[i], error));
        }
    }
    for (size_t i = 0; i < counter->count; i++) {
        VIV_TRY(VIV_APPEND(left, counter->numbers[i], error));
    }
    return VIV_OK;
}

static viv_status add_row(void *tally, const viv_ash_row *row, viv_error *error) {
    return viv_tally_add_row(tally, *row, error);
}

viv_status viv_gpu_counter_run(viv_gpu_counter *counter, uint64_t first, uint64_t count,
                               viv_tally *tally, viv_soup_numbers *left, viv_error *error) {
    left->count = 0;
    if (counter->tally.rows.count > viv_tally_most_rows(&counter->limits)) {
        viv_tally_free(&counter->tally);
    }
    viv_tally_restart(&counter->tally);
    for (uint64_t done = 0; done < count;) {
        for (counter->count = 0; counter->count < LAUNCH_SOUPS && done < count; done++) {
            counter->numbers[counter->count++] = first + done;
        }
        VIV_TRY(run_batch(counter, tally, left, error));
    }
    return viv_tally_visit(&counter->tally, false, add_row, tally, error);
}
