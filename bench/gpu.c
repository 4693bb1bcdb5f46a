/* The GPU engines, beside a plain shader and beside binary-banter's kernel. */
#include "bench.h"

#include "cuda_peer.h"
#include "gl_plain.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Prints the heading, or why the engine is left out. Keeps its driver loaded until freed. */
static viv_universe *introduce(const viv_universe_options *options, const char *yardstick) {
    viv_error error;
    viv_universe *probe = NULL;
    const char *name = viv_engine_name(options->engine);
    viv_grid grid = {VIV_GRID_TORUS, 64, 64};
    if (viv_universe_new(&probe, viv_rule_life(), grid, options, &error) != VIV_OK) {
        printf("\nNot timing %s: %s\n", name, error.message);
        return NULL;
    }
    char title[256];
    snprintf(title, sizeof title, "%s on %s", name, viv_universe_device(probe));
    bench_heading(title, "billion cells/s", yardstick);
    return probe;
}

static double billions(viv_grid grid, uint64_t generations, double seconds) {
    return (double)grid.width * (double)grid.height * (double)generations / seconds / 1e9;
}

static void print_row(viv_grid grid, double rate, double peer, double target) {
    char text[64];
    snprintf(text, sizeof text, "%" PRId64 "x%" PRId64 " %s", grid.width, grid.height,
             grid.kind == VIV_GRID_TORUS ? "torus" : "box");
    bench_rate_row(text, rate, peer, target);
}

#ifdef VIV_HAVE_GL
static double plain_rate(viv_grid grid, uint64_t generations) {
    viv_error error;
    double seconds = 0;
    bench_require(bench_gl_plain(grid.width, grid.height, generations, &seconds, &error), &error);
    return billions(grid, generations, seconds);
}
#else
static double plain_rate(viv_grid grid, uint64_t generations) {
    return billions(grid, generations, NAN);
}
#endif

/* The first two rules have a target, as a share of the rate of B3/S23. */
static void compare_rules(const bench_setup *setup, viv_universe_options options, int64_t side,
                          double target) {
    static const char *const rules[] = {"B36/S23", "B3678/S34678", "B3/S2-i34q",
                                        "B2ce3aiy4-qw5c/S1c2-k3-ae4iqt5y", "B0123478/S34678"};
    const viv_grid grid = {VIV_GRID_TORUS, side, side};
    const uint64_t generations = 1024;
    options.expected_generations = generations;
    bench_heading("Other rules on a torus", "billion cells/s", "B3/S23");
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        viv_error error;
        viv_rule rule;
        bench_require(viv_rule_parse(rules[i], &rule, NULL, &error), &error);
        double life = NAN;
        double other = NAN;
        for (int round = 0; round < (setup->rounds + 1) / 2; round++) {
            life = fmax(life, bench_soup_rate(viv_rule_life(), grid, &options, generations));
            other = fmax(other, bench_soup_rate(rule, grid, &options, generations));
        }
        bench_rate_row(rules[i], other, life, i < 2 ? target : 0);
    }
}

void bench_gl(const bench_setup *setup) {
    static const viv_grid grids[] = {
        {VIV_GRID_TORUS, 1680, 1050}, {VIV_GRID_TORUS, 4096, 4096}, {VIV_GRID_TORUS, 16384, 16384}};
    viv_universe_options options = {.engine = VIV_ENGINE_GL};
    viv_universe *probe = introduce(&options, "plain shader");
    if (probe == NULL) {
        return;
    }
    bool software = strstr(viv_universe_device(probe), "llvmpipe") != NULL;
    for (size_t i = 0; i < (software ? 2 : 3); i++) {
        double rate = NAN;
        double peer = NAN;
        for (int round = 0; round < setup->rounds; round++) {
            peer = fmax(peer, plain_rate(grids[i], software || i == 2 ? 10 : 200));
            rate = fmax(rate, bench_soup_rate(viv_rule_life(), grids[i], &options, 1000));
        }
        print_row(grids[i], rate, peer, software || i == 2 ? 50 : 0);
    }
    compare_rules(setup, options, software ? 2048 : 16384, 0);
    viv_universe_free(probe);
}

void bench_cuda(const bench_setup *setup) {
    /* Boxes, as the peer's edges are dead; it takes only squares. */
    static const viv_grid grids[] = {{VIV_GRID_BOX, 1024, 1024},   {VIV_GRID_BOX, 4096, 4096},
                                     {VIV_GRID_BOX, 8192, 8192},   {VIV_GRID_BOX, 16384, 16384},
                                     {VIV_GRID_BOX, 65536, 65536}, {VIV_GRID_TORUS, 65536, 65536}};
    const uint64_t generations = 1024;
    viv_universe_options options = {.engine = VIV_ENGINE_CUDA};
    viv_universe *probe = introduce(&options, "binary-banter");
    for (size_t i = 0; i < sizeof grids / sizeof *grids && probe != NULL; i++) {
        double rate = NAN;
        double peer = NAN;
        for (int round = 0; round < setup->rounds; round++) {
            viv_error error;
            double seconds = NAN;
            if (setup->binary_banter != NULL) {
                bench_require(bench_cuda_peer(setup->binary_banter, grids[i].width, generations,
                                              &seconds, &error),
                              &error);
            }
            peer = fmax(peer, billions(grids[i], generations, seconds));
            rate = fmax(rate, bench_soup_rate(viv_rule_life(), grids[i], &options, generations));
        }
        print_row(grids[i], rate, peer, grids[i].width == 65536 ? 2 : 0);
    }
    if (probe != NULL) {
        compare_rules(setup, options, 65536, 0.6);
    }
    viv_universe_free(probe);
}
