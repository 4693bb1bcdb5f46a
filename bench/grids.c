/* Tori and boxes with default options, beside the dense engine, which steps every cell; and grids
 * whose edges join in other ways, beside a torus. */
#include "bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct grid_work {
    const char *input, *grid, *rule;
    uint64_t generations;
    double target;
} grid_work;

/* The last three never settle, and so show what looking for ash and cycles costs. */
static const grid_work BESIDE_DENSE[] = {{"--soup=4096x4096", "torus:4096", "B3/S23", 100000, 3},
                                         {"--soup=1024x1024", "box:1024", "B3/S23", 100000, 3},
                                         {"gosper-gun", "box:2000", "B3/S23", 20000, 3},
                                         {"--soup=4096x4096", "torus:4096", "B34/S34", 2000, 0.95},
                                         {"--soup=256x256", "torus:256", "B34/S34", 400000, 0.95},
                                         {"--soup=64x64", "torus:64", "B34/S34", 2000000, 0.95}};

static const char *const TO_THE_FAR_FUTURE[][2] = {
    {"glider", "torus:100000"}, {"glider", "box:1000000"},    {"glider", "klein:100000"},
    {"glider", "torus:61x59"},  {"--soup=64x64", "torus:64"}, {"--soup=4096x4096", "torus:4096"}};

static double seconds_on(const bench_setup *setup, grid_work job, const char *engine) {
    char generations[24];
    snprintf(generations, sizeof generations, "%" PRIu64, job.generations);
    return bench_run((const char *[]){setup->vivace, "run", job.input, "--grid", job.grid, "--rule",
                                      job.rule, "-g", generations, "--engine", engine,
                                      "--threads=1", NULL})
        .seconds;
}

static void beside_dense(const bench_setup *setup) {
    bench_heading("Auto on a torus or box, one thread", "milliseconds", "dense");
    for (size_t i = 0; i < sizeof BESIDE_DENSE / sizeof *BESIDE_DENSE; i++) {
        grid_work job = BESIDE_DENSE[i];
        double ours = NAN;
        double dense = NAN;
        for (int round = 0; round < setup->rounds; round++) {
            ours = fmin(ours, seconds_on(setup, job, "auto"));
            dense = dense > 2 ? dense : fmin(dense, seconds_on(setup, job, "dense"));
        }
        char text[64];
        snprintf(text, sizeof text, "%s, %s, %" PRIu64, job.grid, job.rule, job.generations);
        bench_cost_row(text, ours * 1e3, dense * 1e3, job.target);
    }
}

/* B34/S34 never settles, so every grid has the same cells to step. */
static void beside_torus(const bench_setup *setup) {
    static const struct {
        const char *soup, *grids[5];
        uint64_t generations;
    } sizes[] = {{"--soup=256x256",
                  {"torus:256", "torus:256+5", "klein:256", "cross:256", "sphere:256"},
                  400000},
                 {"--soup=1024x1024",
                  {"torus:1024", "torus:1024+5", "klein:1024", "cross:1024", "sphere:1024"},
                  40000},
                 {"--soup=4096x4096",
                  {"torus:4096", "torus:4096+5", "klein:4096", "cross:4096", "sphere:4096"},
                  4000}};
    bench_heading("Auto on other grids, one thread", "milliseconds", "torus");
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        double torus = NAN;
        for (size_t k = 0; k < sizeof sizes[i].grids / sizeof *sizes[i].grids; k++) {
            grid_work job = {sizes[i].soup, sizes[i].grids[k], "B34/S34", sizes[i].generations};
            double seconds = NAN;
            for (int round = 0; round < setup->rounds; round++) {
                seconds = fmin(seconds, seconds_on(setup, job, "auto"));
            }
            if (k == 0) {
                torus = seconds;
            } else {
                bench_cost_row(job.grid, seconds * 1e3, torus * 1e3, 0.7);
            }
        }
    }
}

static void far_future(const bench_setup *setup) {
    bench_heading("Auto to generation 2^50, one thread", "milliseconds", "limit");
    for (size_t i = 0; i < sizeof TO_THE_FAR_FUTURE / sizeof *TO_THE_FAR_FUTURE; i++) {
        const char *const *words = TO_THE_FAR_FUTURE[i];
        grid_work job = {words[0], words[1], "B3/S23", UINT64_C(1) << 50};
        char text[64];
        snprintf(text, sizeof text, "%s, %s", job.input, job.grid);
        bench_cost_row(text, seconds_on(setup, job, "auto") * 1e3, 1000, 1);
    }
}

static void thin_grids(const bench_setup *setup) {
    static const char *const soups[] = {"--soup=1x100000000", "--soup=100000000x2"};
    bench_heading("Peak memory of a thin torus", "MB", "limit");
    for (size_t i = 0; i < sizeof soups / sizeof *soups; i++) {
        bench_outcome outcome =
            bench_run((const char *[]){setup->vivace, "run", soups[i], "-g100", NULL});
        bench_cost_row(soups[i], outcome.peak_bytes / 1e6, 100, 1);
    }
}

void bench_grids(const bench_setup *setup) {
    thin_grids(setup);
    beside_dense(setup);
    beside_torus(setup);
    far_future(setup);
}
