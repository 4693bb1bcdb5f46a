/* Larger than Life soups beside bgolly. These rules keep a soup of half live cells alive. */
#include "runs.h"

enum {
    SIDE = 1024,
    GENERATIONS = 200,
    TARGET = 6
};

static const struct {
    const char *name, *rule;
} RULES[] = {{"range 2", "R2,C0,S5-9,B7-9"},
             {"Bosco", "Bosco"},
             {"Bosco with 3 states", "R5,C3,S33-57,B34-45"},
             {"Bugsmovie", "Bugsmovie"},
             {"range 20", "R20,C0,S470-840,B470-640"},
             {"range 50", "R50,C0,S2850-5100,B2850-3800"},
             {"range 5, von Neumann", "R5,C0,S16-28,B17-22,NN"},
             {"range 10, circular", "R10,C0,S98-168,B98-134,NC"}};

void bench_ltl(const bench_setup *setup) {
    for (int on_plane = 0; on_plane < 2; on_plane++) {
        bench_heading(on_plane ? "Larger than Life, one thread, a 1024x1024 soup on the plane"
                               : "Larger than Life, one thread, a 1024x1024 torus",
                      "milliseconds", "bgolly");
        for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
            bench_job job = bench_soup_job(setup, RULES[i].rule, SIDE, on_plane, GENERATIONS);
            bench_cost_row(RULES[i].name, bench_best_seconds(setup, &job, "auto") * 1e3,
                           bench_run_bgolly(setup, &job, "Larger than Life").seconds * 1e3, TARGET);
        }
    }
}
