#include "search/catalysts/trials.h"

#include "base/error.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH_ON_THE_CPU = 256,
    /* Of trials in a launch. It is then too short for a desktop's watchdog to end it. */
    GENERATIONS_OF_A_WARP = 16384,
    BYTES_OF_A_TRIAL = 4096, /* at most, roughly, with a start of its own and room to grow */
    WIDEST_PIECE = 56        /* which lies in one strip of the sheet */
};

#ifdef VIV_HAVE_CUDA
extern const unsigned char viv_trials_image[] __attribute__((visibility("hidden")));
#else
static const unsigned char *const viv_trials_image = NULL;
#endif

viv_status viv_trials_open(viv_trials *trials, const viv_catalyst_plan *plan,
                           const viv_catalyst_kernel *kernel, viv_account *account,
                           viv_error *error) {
    *trials = (viv_trials){.plan = plan, .kernel = kernel, .batch = BATCH_ON_THE_CPU};
    trials->account = trials->rows.account = trials->pieces.account = trials->watches.account =
        trials->starts.account = trials->spots.account = trials->patches.account =
            trials->answers.account = account;
    return viv_sheet_new(&trials->sheet, error);
}

void viv_trials_free(viv_trials *trials) {
    viv_sheet_gpu_close(trials->gpu);
    free(trials->sheet);
    VIV_FREE_LIST(trials);
    VIV_FREE_LIST(&trials->rows);
    VIV_FREE_LIST(&trials->pieces);
    VIV_FREE_LIST(&trials->watches);
    VIV_FREE_LIST(&trials->starts);
    VIV_FREE_LIST(&trials->spots);
    VIV_FREE_LIST(&trials->patches);
    VIV_FREE_LIST(&trials->answers);
}

void viv_trials_clear(viv_trials *trials) {
    trials->count = trials->rows.count = trials->pieces.count = trials->watches.count =
        trials->starts.count = trials->spots.count = trials->patches.count = 0;
}

/* Adds the live cells of the columns from x on, if there are any. */
static viv_status add_piece(viv_trials *trials, const viv_state *state, int x, viv_error *error) {
    VIV_TRY(VIV_RESERVE(
        &trials->rows, (size_t)(state->box.bottom - state->box.top) + VIV_SHEET_SPARE_ROWS, error));
    const viv_frame *frame = &state->plan->frame;
    const uint64_t *cells = viv_state_cells(state);
    uint64_t *rows = trials->rows.at + trials->rows.count;
    uint64_t columns = 0;
    int height = state->box.bottom - state->box.top;
    for (int y = 0; y < height; y++) {
        rows[y] = viv_layer_row(frame, cells, x, state->box.top + y) & viv_low_bits(WIDEST_PIECE);
        columns |= rows[y];
    }
    if (columns == 0) {
        return VIV_OK;
    }
    int top = 0;
    while (rows[top] == 0) {
        top++;
    }
    while (rows[height - 1] == 0) {
        height--;
    }
    viv_piece piece = {(uint32_t)trials->rows.count + (uint32_t)top, (int16_t)x,
                       (int16_t)(state->box.top + top), (uint16_t)(64 - __builtin_clzll(columns)),
                       (uint16_t)(height - top)};
    trials->rows.count += (size_t)height;
    return VIV_APPEND(&trials->pieces, piece, error);
}

/* Gives the first column that has a live cell, or one past the box. */
static int leftmost_column(const viv_state *state) {
    for (int x = state->box.left & ~63; x < state->box.right; x += 64) {
        const uint64_t *rows = viv_state_cells(state) + viv_frame_word(&state->plan->frame, x, 0);
        uint64_t columns = 0;
        for (int y = state->box.top; y < state->box.bottom; y++) {
            columns |= rows[y];
        }
        if (columns != 0) {
            return x + __builtin_ctzll(columns);
        }
    }
    return state->box.right;
}

/* Adds a start whose pieces are those from `first_piece` on. */
static viv_status add_start(viv_trials *trials, const viv_state *state, size_t first_piece,
                            viv_error *error) {
    viv_trial_start start = {
        {(uint32_t)first_piece, (uint32_t)(trials->pieces.count - first_piece)},
        {(uint32_t)trials->watches.count, (uint32_t)state->count},
        (int16_t)state->generation,
        (int16_t)viv_state_last(state, state->generation + 1)};
    VIV_TRY(VIV_RESERVE(&trials->watches, (size_t)state->count, error));
    memcpy(trials->watches.at + trials->watches.count, state->watches,
           (size_t)state->count * sizeof *state->watches);
    trials->watches.count += (size_t)state->count;
    return VIV_APPEND(&trials->starts, start, error);
}

viv_status viv_trials_add_start(viv_trials *trials, const viv_state *state, viv_error *error) {
    size_t first_piece = trials->pieces.count;
    for (int x = leftmost_column(state); x < state->box.right - 1; x += WIDEST_PIECE) {
        VIV_TRY(add_piece(trials, state, x, error));
    }
    return add_start(trials, state, first_piece, error);
}

viv_status viv_trials_add_passed(viv_trials *trials, const viv_state *state, viv_spot spot,
                                 viv_error *error) {
    viv_catalyst_trial trial = {
        .start = (uint32_t)trials->starts.count, .spot = spot, .has_passed = true};
    VIV_TRY(add_start(trials, state, trials->pieces.count, error));
    return VIV_APPEND(trials, trial, error);
}

viv_status viv_trials_add(viv_trials *trials, const viv_orbit *orbit, uint64_t modes,
                          viv_error *error) {
    viv_catalyst_trial trial = {modes,
                                (uint32_t)trials->starts.count - 1,
                                {(uint32_t)trials->spots.count, (uint32_t)orbit->count - 1},
                                orbit->members[0],
                                false};
    for (int i = 1; i < orbit->count; i++) {
        VIV_TRY(VIV_APPEND(&trials->spots, orbit->members[i], error));
    }
    return VIV_APPEND(trials, trial, error);
}

viv_status viv_trials_add_patch(viv_trials *trials, const viv_state *state, const viv_orbit *orbit,
                                viv_error *error) {
    const viv_catalyst_plan *plan = trials->plan;
    viv_spot spot = orbit->members[0];
    const viv_shape_details *details = &plan->shapes.details.at[spot.shape];
    int x = spot.x + details->patch.x;
    int y = spot.y + details->patch.y;
    bool can_tell = (trials->at[trials->count - 1].modes & ~details->modes_that_may_fail_soon) == 0;
    for (int i = 1; i < orbit->count; i++) {
        can_tell &= !viv_boxes_meet((viv_box){x, y, x + VIV_PATCH_SIDE, y + VIV_PATCH_SIDE},
                                    viv_zone_box(plan->shapes.at, orbit->members[i]));
    }
    if (!can_tell) {
        return VIV_OK;
    }
    viv_trial_patch patch = {viv_state_patch(state, spot), (uint32_t)trials->count - 1};
    return VIV_APPEND(&trials->patches, patch, error);
}

static void remove_early_failures(viv_trials *trials) {
    trials->kernel->run_patches(&trials->plan->shapes, trials->plan->rules.stable,
                                trials->patches.at, trials->patches.count, trials->at);
    size_t kept = 0;
    for (size_t i = 0; i < trials->count; i++) {
        trials->at[kept] = trials->at[i];
        kept += trials->at[i].modes != 0 || trials->at[i].has_passed;
    }
    trials->count = kept;
    trials->patches.count = 0;
}

static viv_trial_job job_of(const viv_trials *trials, size_t first, uint32_t *taken) {
    return (viv_trial_job){.rules = trials->plan->rules,
                           .rows = trials->rows.at,
                           .pieces = trials->pieces.at,
                           .watches = trials->watches.at,
                           .starts = trials->starts.at,
                           .spots = trials->spots.at,
                           .trials = trials->at + first,
                           .count = (uint32_t)(trials->count - first),
                           .taken = taken,
                           .sheets = trials->sheet};
}

viv_status viv_trials_explain(viv_trials *trials, size_t first, viv_verdicts *verdicts,
                              viv_error *error) {
    uint32_t taken = 0;
    viv_trial_job job = job_of(trials, first, &taken);
    verdicts->count = 0;
    VIV_TRY(VIV_RESERVE(verdicts, job.count, error));
    verdicts->count = job.count;
    job.verdicts = verdicts->at;
    trials->kernel->run_trials(&job);
    viv_trial_start start = trials->starts.at[trials->starts.count - 1];
    trials->spots.count = trials->at[first].images.first;
    trials->rows.count =
        start.pieces.count > 0 ? trials->pieces.at[start.pieces.first].rows : trials->rows.count;
    trials->pieces.count = start.pieces.first;
    trials->count = first;
    trials->watches.count = start.watches.first;
    trials->starts.count--;
    return VIV_OK;
}

static viv_status run_on_the_gpu(viv_trials *trials, viv_trial_job job, viv_error *error) {
    const viv_catalyst_plan *plan = trials->plan;
    const viv_gpu_array arrays[] = {
        VIV_GPU_ARRAY(job.taken, 1),
        VIV_GPU_ARRAY(job.rules.rows, plan->shapes.rows.count + VIV_SHEET_SPARE_ROWS),
        VIV_GPU_ARRAY(job.rules.shapes, plan->shapes.count),
        VIV_GPU_ARRAY(job.rules.modes, plan->shapes.modes.count),
        VIV_GPU_ARRAY(job.rules.wanted, plan->wanted.count),
        VIV_GPU_ARRAY(job.rows, trials->rows.count + VIV_SHEET_SPARE_ROWS),
        VIV_GPU_ARRAY(job.pieces, trials->pieces.count),
        VIV_GPU_ARRAY(job.watches, trials->watches.count),
        VIV_GPU_ARRAY(job.starts, trials->starts.count),
        VIV_GPU_ARRAY(job.spots, trials->spots.count),
        VIV_GPU_ARRAY(job.trials, trials->count)};
    VIV_TRY(viv_sheet_gpu_send(trials->gpu, arrays, sizeof arrays / sizeof *arrays,
                               VIV_GPU_ARRAY(job.answers, job.count), error));
    VIV_TRY(viv_sheet_gpu_launch(trials->gpu, &job, &job.sheets, job.count, error));
    return viv_sheet_gpu_receive(trials->gpu, trials->answers.at, job.answers, job.count, error);
}

viv_status viv_trials_run(viv_trials *trials, viv_error *error) {
    remove_early_failures(trials);
    trials->answers.count = 0;
    VIV_TRY(VIV_RESERVE(&trials->answers, trials->count, error));
    VIV_TRY(VIV_RESERVE(&trials->rows, VIV_SHEET_SPARE_ROWS, error));
    if (trials->count == 0) {
        return VIV_OK;
    }
    uint32_t taken = 0;
    viv_trial_job job = job_of(trials, 0, &taken);
    job.answers = trials->answers.at;
    trials->answers.count = trials->count;
    if (trials->gpu != NULL) {
        return run_on_the_gpu(trials, job, error);
    }
    trials->kernel->run_trials(&job);
    return VIV_OK;
}

/* Leaves the CPU's answers in `expected`. */
static viv_status open_and_compare(viv_trials *trials, unsigned which, viv_buffer *expected,
                                   viv_error *error) {
    VIV_TRY(viv_trials_run(trials, error));
    VIV_TRY(viv_buffer_add(expected, trials->answers.at, trials->count, error));
    VIV_TRY(viv_sheet_gpu_open(&trials->gpu, which, viv_trials_image, "viv_trials_run_job",
                               sizeof(viv_sheet_cells), error));
    VIV_TRY(viv_trials_run(trials, error));
    if (memcmp(expected->at, trials->answers.at, trials->count) != 0) {
        return viv_sheet_gpu_fail_check(trials->gpu, error);
    }
    return VIV_OK;
}

viv_status viv_trials_move_to_gpu(viv_trials *trials, unsigned which, viv_error *error) {
    viv_buffer expected = {0};
    viv_status status = open_and_compare(trials, which, &expected, error);
    VIV_FREE_LIST(&expected);
    if (status != VIV_OK) {
        viv_sheet_gpu_close(trials->gpu);
        trials->gpu = NULL;
        return status;
    }
    int64_t of_a_warp = GENERATIONS_OF_A_WARP / viv_max(trials->plan->options.generations, 128);
    int64_t room = (int64_t)(viv_account_room(trials->account) / BYTES_OF_A_TRIAL);
    trials->batch = (size_t)viv_clamp(viv_sheet_gpu_warps(trials->gpu) * of_a_warp, 1,
                                      viv_max(room, BATCH_ON_THE_CPU));
    return VIV_OK;
}
