/* The cuda engine: a torus or box on an NVIDIA GPU. layout.h says how its cells lie. */
#include "base/error.h"
#include "base/number.h"
#include "engine/cuda/board.h"
#include "engine/engine.h"

#include <stdlib.h>

static void close_engine(void *engine) {
    viv_cuda_board *board = engine;
    viv_cuda_board_drop(board);
    viv_cuda_close(board->gpu);
    free(board);
}

static viv_status load_kernels(viv_cuda_board *board, viv_error *error) {
#define NAME(enumerator, function) [enumerator] = #function,
    static const char *const names[] = {VIV_EACH_CUDA_KERNEL(NAME)};
    VIV_TRY(viv_cuda_open(&board->gpu, VIV_CUDA_NEEDS(0), error));
    VIV_TRY(viv_cuda_load(board->gpu, viv_cuda_image, error));
    for (int i = 0; i < VIV_CUDA_KERNEL_COUNT; i++) {
        VIV_TRY(viv_cuda_find(board->gpu, names[i], &board->kernels[i], error));
    }
    return VIV_OK;
}

static viv_status open_engine(void **engine, const viv_universe_options *options,
                              viv_error *error) {
    viv_cuda_board *board = calloc(1, sizeof *board);
    if (board == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    board->budget = options->limits.memory;
    viv_status status = load_kernels(board, error);
    if (status != VIV_OK) {
        close_engine(board);
        return status;
    }
    *engine = board;
    return VIV_OK;
}

static const char *device(const void *engine) {
    return viv_cuda_name(((const viv_cuda_board *)engine)->gpu);
}

static viv_status reset(void *engine, viv_rule rule, viv_grid grid, viv_error *error) {
    return viv_cuda_board_reset(engine, rule, grid, error);
}

static viv_status run_passes(viv_cuda_board *board, uint64_t generations, viv_error *error) {
    viv_cuda_layout layout = board->job.layout;
    int64_t border_words =
        ((int64_t)layout.strips * VIV_CUDA_HALO + layout.height) * 2 * VIV_CUDA_LINE_WORDS;
    while (generations > 0) {
        board->job.generations = generations < VIV_CUDA_HALO ? (int32_t)generations : VIV_CUDA_HALO;
        generations -= (uint64_t)board->job.generations;
        viv_cu_address source = board->cells;
        if (layout.wraps) {
            VIV_TRY(viv_cuda_board_launch(board, VIV_CUDA_WRAP, border_words, 0, source, error));
        }
        VIV_TRY(viv_cuda_board_launch(board, board->pass, board->tiles, source, board->next_cells,
                                      error));
        board->cells = board->next_cells;
        board->next_cells = source;
    }
    return viv_cuda_wait(board->gpu, error);
}

static viv_status run_measure(viv_cuda_board *board, viv_measure *measure, viv_error *error) {
    viv_cuda_layout layout = board->job.layout;
    viv_cuda_tally tally = {0, INT32_MAX, INT32_MAX, -1, -1};
    VIV_TRY(viv_cuda_upload(board->gpu, board->staging, &tally, sizeof tally, error));
    VIV_TRY(viv_cuda_board_launch(board, VIV_CUDA_MEASURE, (int64_t)layout.strips * layout.chunks,
                                  board->cells, board->staging, error));
    VIV_TRY(viv_cuda_download(board->gpu, &tally, board->staging, sizeof tally, error));
    *measure = (viv_measure){.population = viv_count_from(tally.population)};
    if (tally.population > 0) {
        measure->bounds = (viv_rect){tally.left, tally.top, tally.right - tally.left + 1,
                                     tally.bottom - tally.top + 1};
    }
    return VIV_OK;
}

static bool is_sound(const viv_cuda_board *board) {
    return board->fault.code == VIV_OK;
}

static viv_status step(void *engine, uint64_t *generations, viv_error *error) {
    viv_cuda_board *board = engine;
    if (is_sound(board)) {
        run_passes(board, *generations, &board->fault);
    }
    return viv_check_fault(&board->fault, error);
}

static viv_status read_cells(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    viv_cuda_board *board = engine;
    if (is_sound(board)) {
        viv_cuda_board_read(board, bitmap, part, &board->fault);
    }
    return viv_check_fault(&board->fault, error);
}

static viv_status blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                       viv_error *error) {
    viv_cuda_board *board = engine;
    if (is_sound(board)) {
        viv_cuda_board_blit(board, bitmap, part, mode, &board->fault);
    }
    return viv_check_fault(&board->fault, error);
}

static viv_status measure_cells(void *engine, viv_measure *measure, viv_error *error) {
    viv_cuda_board *board = engine;
    if (is_sound(board)) {
        run_measure(board, measure, &board->fault);
    }
    return viv_check_fault(&board->fault, error);
}

const viv_engine_table viv_cuda_engine = {.may_have_gpu = viv_cuda_may_exist,
                                          .open = open_engine,
                                          .close = close_engine,
                                          .device = device,
                                          .reset = reset,
                                          .step = step,
                                          .read = read_cells,
                                          .blit = blit,
                                          .measure = measure_cells};
