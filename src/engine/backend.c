/* Opening and closing an engine. A GPU engine must first pass a self-check, since drivers and GPUs
 * have faults that no test of ours has seen. */
#include "engine/states.h"

#include <stdlib.h>
#include <string.h>

#ifndef VIV_HAVE_GL
const viv_engine_table viv_gl_engine = {VIV_ENGINE_GL, "gl",
                                        .missing = "the EGL and GL ES headers were missing"};
#endif
#ifndef VIV_HAVE_CUDA
const viv_engine_table viv_cuda_engine = {VIV_ENGINE_CUDA, "cuda", .missing = "nvcc was missing"};
#endif

/* These odd sizes and counts reach partial words, several tiles, and whole and short passes. */
enum {
    WIDTH = 251,
    HEIGHT = 67,
    ROW_WORDS = (WIDTH + 63) / 64,
    FIRST_GENERATIONS = 1,
    LATER_GENERATIONS = 19,
    /* One cell in so many gets the next state in turn. */
    STATE_SPACING = 11
};

void viv_backend_close(viv_backend *backend) {
    if (backend->engine != NULL) {
        backend->table->close(backend->engine);
        free(backend->engine);
        backend->engine = NULL;
    }
    viv_rule_code_free(backend->own_code);
    backend->own_code = NULL;
}

viv_status viv_backend_step(const viv_backend *backend, uint64_t generations, viv_error *error) {
    while (generations > 0) {
        uint64_t done = generations;
        VIV_TRY(backend->table->step(backend->engine, &done, error));
        generations -= done;
    }
    return VIV_OK;
}

typedef struct soup_results {
    uint64_t words[2][HEIGHT * ROW_WORDS];
    uint8_t states[HEIGHT * WIDTH];
} soup_results;

/* Reads a soup at two generations, since a rule may kill or fill the grid before the second. */
static viv_status run_soup(const viv_backend *backend, int states, soup_results *results,
                           viv_error *error) {
    viv_soup soup = {.width = WIDTH, .height = HEIGHT, .seed = 1, .density = 0.5};
    viv_bitmap cells = {viv_soup_area(&soup), ROW_WORDS, results->words[0]};
    viv_soup_read(&soup, &cells);
    cells.area.x = cells.area.y = 0;
    VIV_TRY(backend->table->blit(backend->engine, &cells, cells.area, VIV_BLIT_SET, error));
    for (int i = 0; i < 2; i++) {
        cells.words = results->words[i];
        VIV_TRY(viv_backend_step(backend, i ? LATER_GENERATIONS : FIRST_GENERATIONS, error));
        VIV_TRY(backend->table->read(backend->engine, &cells, cells.area, error));
    }
    if (states == 2) {
        return VIV_OK;
    }
    /* The soup has not reached every state by itself. */
    viv_states all = {cells.area, WIDTH, results->states};
    for (int i = 0; i < HEIGHT * WIDTH / STATE_SPACING; i++) {
        all.cells[(size_t)i * STATE_SPACING] = (uint8_t)(i % states);
    }
    VIV_TRY(viv_backend_blit_states(backend, &all, all.area, VIV_BLIT_OR, error));
    VIV_TRY(viv_backend_step(backend, LATER_GENERATIONS, error));
    return viv_backend_read_states(backend, &all, all.area, error);
}

/* Runs a small grid of this rule and kind, and compares its cells with the dense engine's. */
static viv_status self_check(const viv_backend *backend, viv_engine_setup setup, viv_error *error) {
    soup_results expected = {0};
    soup_results found = {0};
    setup.grid = (viv_grid){setup.grid.kind, WIDTH, HEIGHT};
    setup.options.threads = 1;
    setup.options.limits = (viv_limits){.memory = UINT64_MAX};
    viv_backend dense;
    VIV_TRY(viv_backend_open(&dense, &viv_dense_engine, &setup, error));
    viv_status status = run_soup(&dense, setup.rule.states, &expected, error);
    viv_backend_close(&dense);
    VIV_TRY(status);
    VIV_TRY(backend->table->start(backend->engine, &setup, error));
    VIV_TRY(run_soup(backend, setup.rule.states, &found, error));
    if (memcmp(expected.words, found.words, sizeof found.words) != 0 ||
        memcmp(expected.states, found.states, sizeof found.states) != 0) {
        return VIV_FAIL(error, VIV_ERR_DEVICE,
                        "%s computed wrong cells in the %s engine's self-check",
                        backend->table->gpu_name(backend->engine), backend->table->name);
    }
    return VIV_OK;
}

viv_status viv_backend_open(viv_backend *backend, const viv_engine_table *table,
                            const viv_engine_setup *setup, viv_error *error) {
    viv_engine_setup filled = *setup;
    *backend = (viv_backend){table, calloc(1, table->state_bytes)};
    viv_status status = backend->engine != NULL ? VIV_OK : VIV_FAIL_MEMORY(error);
    if (status == VIV_OK && filled.code == NULL) {
        status = viv_rule_code_new(&backend->own_code, filled.options.cpu, error);
        filled.code = backend->own_code;
    }
    if (status == VIV_OK && table->open_gpu != NULL) {
        status = table->open_gpu(backend->engine, &filled, error);
        status = status == VIV_OK ? self_check(backend, filled, error) : status;
    }
    if (status == VIV_OK) {
        status = table->start(backend->engine, &filled, error);
    }
    if (status != VIV_OK) {
        viv_backend_close(backend);
    }
    return status;
}
