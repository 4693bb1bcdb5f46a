/* Generations soups beside bgolly, and LifeHistory beside the same cells under Life. */
#include "runs.h"

#include <math.h>
#include <stdio.h>

enum {
    SIDE = 1024,
    /* bgolly takes up to ten seconds for this many. */
    GENERATIONS = 200,
    HISTORY_GENERATIONS = 2000
};

static const struct {
    const char *rule;
    double target;
} RULES[] = {{"/2/3", 30}, {"345/2/4", 30}, {"345/2/16", 10}, {"345/2/256", 10}};

static void time_generations(const bench_setup *setup, bool on_plane) {
    bench_heading(on_plane ? "Generations, one thread, a 1024x1024 soup on the plane"
                           : "Generations, one thread, a 1024x1024 torus",
                  "milliseconds", "bgolly");
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
        bench_job job = bench_soup_job(setup, RULES[i].rule, SIDE, on_plane, GENERATIONS);
        bench_cost_row(RULES[i].rule, bench_best_seconds(setup, &job, "auto") * 1e3,
                       bench_run_bgolly(setup, &job, "Generations").seconds * 1e3, RULES[i].target);
    }
}

static void time_history(const bench_setup *setup, const char *engine, bool on_plane) {
    double seconds[2];
    for (int i = 0; i < 2; i++) {
        bench_job job = bench_soup_job(setup, i == 0 ? "LifeHistory" : "Life", SIDE, on_plane,
                                       HISTORY_GENERATIONS);
        seconds[i] = bench_best_seconds(setup, &job, engine);
    }
    char label[64];
    snprintf(label, sizeof label, "%s, on %s", engine, on_plane ? "the plane" : "a torus");
    bench_cost_row(label, seconds[0] * 1e3, seconds[1] * 1e3, 0.5);
}

void bench_generations(const bench_setup *setup) {
    static const char *const engines[] = {"auto", "dense", "sparse", "hash"};
    time_generations(setup, false);
    time_generations(setup, true);
    bench_heading("LifeHistory, one thread, a 1024x1024 soup", "milliseconds", "Life");
    for (size_t i = 0; i < 2 * sizeof engines / sizeof *engines; i++) {
        time_history(setup, engines[i / 2], i % 2 == 1);
    }
}
