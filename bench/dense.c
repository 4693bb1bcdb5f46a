/* The dense engine, beside lifealg and beside itself. */
#include "bench.h"

#include "cli/timing.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GENERATIONS = 1000
};

static const int64_t SIDES[] = {1024, 4096, 16384};
static const viv_universe_options ONE_THREAD = {.engine = VIV_ENGINE_DENSE, .threads = 1};

static viv_grid torus(int64_t side) {
    return (viv_grid){VIV_GRID_TORUS, side, side};
}

static const char *describe(viv_grid grid, const char *more, char text[64]) {
    snprintf(text, 64, "%" PRId64 "x%" PRId64 " %s%s", grid.width, grid.height,
             grid.kind == VIV_GRID_TORUS ? "torus" : "box", more);
    return text;
}

static double life_rate(viv_grid grid, const viv_universe_options *options) {
    return bench_soup_rate(viv_rule_life(), grid, options, GENERATIONS);
}

/* The best of its fast algorithms, by its own clock, which leaves out filling the grid. */
static double lifealg_rate(const bench_setup *setup, int64_t side) {
    static const char *const algorithms[] = {"avx2", "avx22", "avx23"};
    char size[24];
    snprintf(size, sizeof size, "%" PRId64, side);
    double best = NAN;
    for (size_t i = 0; i < 3 && setup->lifealg != NULL; i++) {
        bench_outcome outcome =
            bench_run((const char *[]){setup->lifealg, "-w", size, "-h", size, "-m", "1000", "-i",
                                       "1000", "-r", algorithms[i], NULL});
        const char *rate = strstr(outcome.output, "cgps ");
        best = fmax(best, rate != NULL ? strtod(rate + 5, NULL) / 1e9 : NAN);
    }
    return best;
}

static void beside_lifealg(const bench_setup *setup) {
    viv_universe_options avx2 = {.engine = VIV_ENGINE_DENSE, .threads = 1, .cpu = VIV_CPU_AVX2};
    char text[64];
    bench_heading("Dense, one thread, 1000 generations", "billion cells/s", "lifealg");
    for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++) {
        viv_grid box = {VIV_GRID_BOX, SIDES[i], SIDES[i]}; /* as lifealg's edges are dead */
        double best = NAN;
        double narrow = NAN;
        double peer = NAN;
        for (int round = 0; round < (SIDES[i] > 4096 ? 2 : setup->rounds); round++) {
            peer = fmax(peer, lifealg_rate(setup, SIDES[i]));
            best = fmax(best, life_rate(box, &ONE_THREAD));
            narrow = fmax(narrow, viv_cpu_available(VIV_CPU_AVX2) ? life_rate(box, &avx2) : NAN);
        }
        bench_rate_row(describe(box, "", text), best, peer, 4);
        bench_rate_row(describe(box, ", AVX2 only", text), narrow, peer, 1.3);
    }
}

/* A variation, and the plain Life torus on one thread that it is held against. */
typedef struct variation {
    const char *rule;
    viv_grid grid;
    int threads;
    viv_cpu cpu;
    int64_t plain_side;
    double target;
} variation;

static void time_variation(const bench_setup *setup, variation varied) {
    viv_error error;
    viv_rule rule;
    viv_grid unused;
    bench_require(viv_rule_parse(varied.rule, &rule, &unused, &error), &error);
    viv_universe_options plain = {.engine = VIV_ENGINE_DENSE, .threads = 1, .cpu = varied.cpu};
    viv_universe_options options = plain;
    options.threads = varied.threads;
    double rate = NAN;
    double plain_rate = NAN;
    for (int round = 0; round < setup->rounds && viv_cpu_available(varied.cpu); round++) {
        plain_rate = fmax(plain_rate, life_rate(torus(varied.plain_side), &plain));
        rate = fmax(rate, bench_soup_rate(rule, varied.grid, &options, GENERATIONS));
    }
    char more[40];
    char text[64];
    snprintf(more, sizeof more, ", %s%s", varied.threads > 1 ? "two threads" : varied.rule,
             varied.cpu == VIV_CPU_AVX2 ? ", AVX2" : "");
    bench_rate_row(describe(varied.grid, more, text), rate, plain_rate, varied.target);
}

static void beside_itself(const bench_setup *setup) {
    static const int64_t awkward[][3] = {
        {1680, 1050, 1024}, {3360, 1080, 2048}, {5003, 4999, 4096}};
    static const char *const rules[] = {"B36/S23", "B3678/S34678", "B258/S0147"};
    bench_heading("Dense, beside Life on one thread and the nearest power of two",
                  "billion cells/s", "plain");
    for (size_t i = 1; i < sizeof SIDES / sizeof *SIDES; i++) {
        time_variation(setup, (variation){"Life", torus(SIDES[i]), 2, VIV_CPU_AUTO, SIDES[i], 1.8});
    }
    for (size_t i = 0; i < 2 * sizeof awkward / sizeof *awkward; i++) {
        const int64_t *size = awkward[i / 2];
        viv_grid grid = {i % 2 ? VIV_GRID_BOX : VIV_GRID_TORUS, size[0], size[1]};
        time_variation(setup, (variation){"Life", grid, 1, VIV_CPU_AUTO, size[2], 0.8});
    }
    for (size_t i = 0; i < 2 * sizeof rules / sizeof *rules; i++) {
        viv_cpu cpu = i % 2 ? VIV_CPU_AVX2 : VIV_CPU_AUTO;
        time_variation(setup, (variation){rules[i / 2], torus(4096), 1, cpu, 4096, 0.7});
    }
}

/* Seconds for each call of one generation, with a blit and a read of `frame` if there is one. */
static double time_calls(viv_grid grid, viv_bitmap *frame) {
    viv_error error;
    viv_universe *universe = NULL;
    bench_require(timing_open_soup(&universe, viv_rule_life(), grid, &ONE_THREAD, &error), &error);
    double start = viv_now();
    for (int call = 0; call < GENERATIONS; call++) {
        bench_require(viv_universe_step(universe, 1, VIV_NO_DEADLINE, &error), &error);
        if (frame != NULL) {
            bench_require(viv_universe_blit(universe, frame, VIV_BLIT_OR, &error), &error);
            bench_require(viv_universe_read(universe, frame, &error), &error);
        }
    }
    double seconds = viv_now() - start;
    viv_universe_free(universe);
    return seconds / GENERATIONS;
}

static void one_generation_a_call(const bench_setup *setup) {
    const viv_grid grids[] = {torus(1024), {VIV_GRID_TORUS, 1680, 1050}};
    double frame_seconds[] = {NAN, NAN};
    char text[64];
    bench_heading("Dense, one generation a call", "billion cells/s", "1000 a call");
    for (size_t i = 0; i < 2; i++) {
        viv_error error;
        viv_bitmap frame;
        bench_require(viv_bitmap_new(&frame, viv_grid_area(grids[i]), &error), &error);
        double seconds = NAN;
        double many = NAN;
        for (int round = 0; round < setup->rounds; round++) {
            many = fmax(many, life_rate(grids[i], &ONE_THREAD));
            seconds = fmin(seconds, time_calls(grids[i], NULL));
            frame_seconds[i] = fmin(frame_seconds[i], time_calls(grids[i], &frame));
        }
        viv_bitmap_free(&frame);
        double cells = (double)(grids[i].width * grids[i].height);
        bench_rate_row(describe(grids[i], "", text), cells / seconds / 1e9, many, 0.5);
    }
    bench_heading("Dense, a step with a full blit and a full read", "microseconds", "limit");
    for (size_t i = 0; i < 2; i++) {
        bench_cost_row(describe(grids[i], "", text), frame_seconds[i] * 1e6, 500, 1);
    }
}

void bench_dense(const bench_setup *setup) {
    beside_lifealg(setup);
    beside_itself(setup);
    one_generation_a_call(setup);
}
