/* A pattern is run on a field until it seems to have settled, and that is then proved. Where the
 * proof fails, the pattern is run again on the plane. */
#include "search/settle/settle.h"

#include "base/budget.h"
#include "base/error.h"
#include "base/memory.h"
#include "jit/rule_code.h"
#include "rule/rule.h"
#include "search/settle/fenced.h"
#include "search/settle/plane.h"
#include "search/settle/soup.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* So many soups fill the streams well, and still fit the cache. */
    SLOTS = 10
};

typedef struct slot {
    viv_soup_run run;
    bool is_taken;
    uint64_t index;
    viv_bitmap cells;
    VIV_LIST(uint64_t) words;
    size_t first_band, end_band; /* of this round, in which it has none if the streams were full */
} slot;

typedef struct soup_space {
    viv_stream_pair streams;
    slot slots[SLOTS];
} soup_space;

struct viv_settler {
    viv_cpu cpu;
    viv_rule_code *code; /* NULL for B3/S23 */
    const viv_loop *loop;
    /* These hold a soup_space and a viv_fenced_run, from when each is first needed. */
    viv_block soups, fenced;
    viv_memo memo;
    viv_ash ash;
};

static viv_status check_rule(viv_rule rule, viv_error *error) {
    const char *fault = NULL;
    if (viv_rule_states(rule) > 2 || viv_rule_range(rule) > 1) {
        fault = "has more than two states, or sees past the eight neighbours";
    } else if (viv_rule_next_state(rule, 0)) {
        fault = "has B0, so that empty space comes alive";
    } else if (!viv_rule_has_symmetry(rule, VIV_ROTATE_90) ||
               !viv_rule_has_symmetry(rule, VIV_FLIP_X)) {
        fault = "is not isotropic on the square grid";
    }
    char text[VIV_RULE_TEXT_SIZE];
    return fault == NULL ? VIV_OK
                         : VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                                    "soups cannot be counted under %.100s, which %s",
                                    viv_rule_text(rule, (viv_grid){0}, text), fault);
}

static viv_status compile(viv_settler *settler, viv_rule rule, viv_error *error) {
    const viv_truth truths[2] = {viv_rule_truth(rule), viv_rule_truth(rule)};
    const viv_loop *loops[2];
    VIV_TRY(viv_rule_code_new(&settler->code, settler->cpu, error));
    VIV_TRY(viv_rule_code_loops(settler->code, truths, VIV_SHIFTED_WORDS, false, loops, error));
    settler->loop = loops[0];
    return VIV_OK;
}

viv_status viv_settler_new(viv_settler **settler, const viv_worker_options *options,
                           viv_error *error) {
    return viv_settler_for_rule(settler, viv_rule_life(), options, error);
}

viv_status viv_settler_for_rule(viv_settler **settler, viv_rule rule,
                                const viv_worker_options *options, viv_error *error) {
    VIV_TRY(check_rule(rule, error));
    viv_cpu cpu = options != NULL ? options->cpu : VIV_CPU_AUTO;
    VIV_TRY(viv_cpu_resolve(&cpu, error));
    viv_settler *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    made->cpu = cpu;
    made->memo = viv_memo_of(
        (viv_analysis_setup){rule, viv_limits_resolve(options != NULL ? &options->limits : NULL)});
    made->ash.memo = &made->memo;
    viv_status status = viv_rule_equal(rule, viv_rule_life()) ? VIV_OK : compile(made, rule, error);
    if (status != VIV_OK) {
        viv_settler_free(made);
        return status;
    }
    *settler = made;
    return VIV_OK;
}

void viv_settler_free(viv_settler *settler) {
    if (settler == NULL) {
        return;
    }
    soup_space *space = settler->soups.start;
    for (int i = 0; space != NULL && i < SLOTS; i++) {
        VIV_FREE_LIST(&space->slots[i].words);
    }
    viv_block_free(&settler->soups);
    viv_block_free(&settler->fenced);
    viv_rule_code_free(settler->code);
    viv_memo_free(&settler->memo);
    VIV_FREE_LIST(&settler->ash.objects);
    free(settler);
}

/* Turns to the plane if the field gave no answer, and then fills in the objects. */
static viv_status complete(viv_settler *settler, const viv_bitmap *cells, uint64_t generations,
                           viv_remains *remains, viv_error *error) {
    if (!remains->settled && !remains->has_spread && !remains->explodes) {
        VIV_TRY(
            viv_settle_on_plane(&settler->ash, settler->cpu, cells, generations, remains, error));
    }
    remains->objects = settler->ash.objects.at;
    remains->count = settler->ash.objects.count;
    for (size_t i = 0; i < remains->count; i++) {
        remains->population += remains->objects[i].form->cells.count;
    }
    return VIV_OK;
}

viv_status viv_settle_within(viv_settler *settler, const viv_bitmap *cells, uint64_t generations,
                             const viv_rect *fence, viv_remains *remains, viv_error *error) {
#define ROUND_OF(cpu, suffix) [cpu] = viv_windows_round_##suffix,
    static viv_windows_round *const rounds[VIV_CPU_COUNT] = {VIV_EACH_CPU(ROUND_OF)};
    if (settler->code != NULL) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "only B3/S23 can be settled within a fence");
    }
    if (settler->fenced.start == NULL) {
        VIV_TRY(viv_block_new(&settler->fenced, sizeof(viv_fenced_run), error));
    }
    viv_fenced_run *run = settler->fenced.start;
    run->round = rounds[settler->cpu];
    *remains = (viv_remains){0};
    settler->ash.objects.count = 0;
    viv_memo_trim(&settler->memo);
    VIV_TRY(viv_settle_fenced(run, &settler->ash, cells, generations, fence, remains, error));
    remains->lifespan = remains->generation;
    return complete(settler, cells, generations, remains, error);
}

typedef struct progress {
    viv_settler *settler;
    const viv_soup_batch *batch;
    uint64_t started, ended;
} progress;

/* The slot keeps the cells, in case the soup has to be run again. */
static viv_status start_soup(progress *work, slot *place, viv_error *error) {
    const viv_soup_batch *batch = work->batch;
    viv_bitmap cells;
    VIV_TRY(batch->make(batch->context, work->started, &cells, error));
    size_t words = cells.stride * (size_t)cells.area.height;
    VIV_TRY(VIV_RESERVE(&place->words, words, error));
    if (words > 0) {
        memcpy(place->words.at, cells.words, words * sizeof *cells.words);
    }
    place->cells = (viv_bitmap){cells.area, cells.stride, place->words.at};
    place->index = work->started++;
    place->is_taken = true;
    viv_soup_start(&place->run, &work->settler->memo, &place->cells, batch->symmetries,
                   batch->generations);
    return VIV_OK;
}

static viv_status end_soup(progress *work, slot *place, viv_error *error) {
    viv_settler *settler = work->settler;
    viv_remains remains = {0};
    settler->ash.objects.count = 0;
    if (place->run.state == VIV_SOUP_SEEMS_SETTLED) {
        VIV_TRY(viv_soup_prove(&place->run, &settler->ash, &remains, error));
    } else if (place->run.state == VIV_SOUP_IS_TOO_BUSY) {
        remains.explodes = viv_may_explode(settler->memo.setup.rule);
    }
    VIV_TRY(complete(settler, &place->cells, work->batch->generations, &remains, error));
    /* Slow chaos may leave the field first, and give the analysis too little time to see a trend.
     */
    remains.explodes |= place->run.is_busy && !remains.settled && !remains.grows &&
                        viv_may_explode(settler->memo.setup.rule);
    place->is_taken = false;
    work->ended++;
    return work->batch->take(work->batch->context, place->index, &place->cells, &remains, error);
}

/* Leaves the slot with a soup whose next round is planned, or else free. Running soups point into
 * the memo, so when that is full, none is started until they have all ended. */
static viv_status prepare(progress *work, slot *place, viv_error *error) {
    viv_memo *memo = &work->settler->memo;
    for (;;) {
        if (!place->is_taken) {
            if (work->started == work->ended) {
                viv_memo_trim(memo);
            }
            if (work->started == work->batch->count || viv_memo_is_full(memo)) {
                return VIV_OK;
            }
            VIV_TRY(start_soup(work, place, error));
        }
        VIV_TRY(viv_soup_plan(&place->run, error));
        if (place->run.state == VIV_SOUP_RUNS) {
            return VIV_OK;
        }
        VIV_TRY(end_soup(work, place, error));
    }
}

/* Gives about the nanoseconds that a round of the streams takes on a compiled loop. */
static uint64_t work_of(const viv_stream_pair *streams) {
    uint64_t lanes =
        (uint64_t)streams->by_width[0].lanes + (uint64_t)streams->by_width[1].lanes / 2;
    return lanes * streams->loop->program.instructions.count / 2;
}

static viv_status run_round(progress *work, viv_error *error) {
#define KERNEL_OF(cpu, suffix) [cpu] = &viv_stream_kernel_##suffix,
    static const viv_stream_kernel *const kernels[VIV_CPU_COUNT] = {VIV_EACH_CPU(KERNEL_OF)};
    viv_settler *settler = work->settler;
    const viv_stream_kernel *kernel = kernels[settler->cpu];
    soup_space *space = settler->soups.start;
    viv_stream_pair *streams = &space->streams;
    viv_streams_clear(streams);
    for (int i = 0; i < SLOTS; i++) {
        slot *place = &space->slots[i];
        place->first_band = streams->band_count;
        if (place->is_taken && viv_streams_have_room(streams)) {
            streams->doubts |= (uint64_t)(place->run.margin != VIV_SAFE_MARGIN) << i;
            kernel->add(streams, i, &place->run.field, &place->run.activity);
        }
        place->end_band = streams->band_count;
    }
    kernel->step(streams);
    for (slot *place = space->slots; place < space->slots + SLOTS; place++) {
        bool was_stepped = place->end_band > place->first_band;
        if (was_stepped) {
            viv_soup_finish_round(&place->run, kernel, streams, place->first_band, place->end_band);
        }
        VIV_TRY(was_stepped || !place->is_taken ? prepare(work, place, error) : VIV_OK);
    }
    if (settler->code != NULL) {
        viv_rule_code_note_work(settler->code, work_of(streams));
    }
    return VIV_OK;
}

viv_status viv_settle_soups(viv_settler *settler, const viv_soup_batch *batch, viv_error *error) {
    if (settler->soups.start == NULL) {
        VIV_TRY(viv_block_new(&settler->soups, sizeof(soup_space), error));
    }
    soup_space *space = settler->soups.start;
    space->streams.loop = settler->loop;
    for (int i = 0; i < SLOTS; i++) {
        space->slots[i].is_taken = false;
    }
    for (progress work = {settler, batch}; work.ended < batch->count;) {
        VIV_TRY(viv_check_cancel(settler->memo.setup.limits.cancel, error));
        VIV_TRY(run_round(&work, error));
    }
    return VIV_OK;
}

typedef struct lone_pattern {
    const viv_bitmap *cells;
    viv_remains *remains;
} lone_pattern;

static viv_status give_cells(void *context, uint64_t index, viv_bitmap *cells, viv_error *error) {
    (void)index, (void)error;
    *cells = *((lone_pattern *)context)->cells;
    return VIV_OK;
}

static viv_status keep_remains(void *context, uint64_t index, const viv_bitmap *cells,
                               const viv_remains *remains, viv_error *error) {
    (void)index, (void)cells, (void)error;
    *((lone_pattern *)context)->remains = *remains;
    return VIV_OK;
}

viv_status viv_settle(viv_settler *settler, const viv_bitmap *cells, uint64_t generations,
                      viv_remains *remains, viv_error *error) {
    lone_pattern pattern = {cells, remains};
    return viv_settle_soups(
        settler, &(viv_soup_batch){1, generations, 0, give_cells, keep_remains, &pattern}, error);
}
