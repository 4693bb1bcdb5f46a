/* Drivers and GPUs have faults that no test of ours has seen, so each proves itself first. */
#include "base/error.h"
#include "engine/engine.h"

#include <string.h>

/* Odd sizes and counts reach partial words, several tiles, and both whole and short passes. */
enum {
    WIDTH = 251,
    HEIGHT = 67,
    ROW_WORDS = (WIDTH + 63) / 64,
    FIRST_GENERATIONS = 1,
    LATER_GENERATIONS = 19
};

/* Two looks, since a rule may kill or fill the board before the second. */
typedef struct outcome {
    uint64_t words[2][HEIGHT * ROW_WORDS];
} outcome;

static viv_status run_board(const viv_backend *backend, viv_rule rule, viv_grid_kind kind,
                            outcome *result, viv_error *error) {
    const viv_engine_table *table = backend->table;
    viv_soup soup = {.width = WIDTH, .height = HEIGHT, .seed = 1, .density = 0.5};
    viv_bitmap cells = {viv_soup_area(&soup), ROW_WORDS, result->words[0]};
    viv_soup_read(&soup, &cells);
    cells.area.x = cells.area.y = 0;

    VIV_TRY(table->reset(backend->engine, rule, (viv_grid){kind, WIDTH, HEIGHT}, error));
    VIV_TRY(table->blit(backend->engine, &cells, cells.area, VIV_BLIT_SET, error));
    for (int look = 0; look < 2; look++) {
        cells.words = result->words[look];
        VIV_TRY(viv_backend_step(backend, look ? LATER_GENERATIONS : FIRST_GENERATIONS, error));
        VIV_TRY(table->read(backend->engine, &cells, cells.area, error));
    }
    return VIV_OK;
}

viv_status viv_backend_self_check(const viv_backend *backend, viv_rule rule, viv_grid_kind kind,
                                  const viv_universe_options *options, viv_error *error) {
    outcome expected = {0};
    outcome found = {0};
    viv_universe_options small = {.cpu = options->cpu, .threads = 1, .limits.memory = UINT64_MAX};
    viv_backend dense = {.kind = VIV_ENGINE_DENSE, .table = &viv_dense_engine};
    VIV_TRY(dense.table->open(&dense.engine, &small, error));
    viv_status status = run_board(&dense, rule, kind, &expected, error);
    viv_backend_close(&dense);
    VIV_TRY(status);
    VIV_TRY(run_board(backend, rule, kind, &found, error));
    if (memcmp(&expected, &found, sizeof found) != 0) {
        return VIV_FAIL(error, VIV_ERR_DEVICE,
                        "%s computed wrong cells in the %s engine's self-check",
                        backend->table->device(backend->engine), viv_engine_name(backend->kind));
    }
    return VIV_OK;
}
