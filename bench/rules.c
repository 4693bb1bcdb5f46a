/* Soups under other rules, beside bgolly's QuickLife, which is the faster of its two there. */
#include "runs.h"

#include <math.h>
#include <stdio.h>

enum {
    SIDE = 1024,
    GENERATIONS = 2000,
    ROUNDS = 2
};

/* The targets are for a torus and for the plane. */
static const struct {
    const char *name, *rule;
    double targets[2];
} RULES[] = {{"B2n3/S23-q", "B2n3/S23-q", {20, 4}},
             {"tlife", "B3/S2-i34q", {20, 4}},
             {"Just Friends", "B2-a/S12", {20, 4}},
             {"a typical isotropic rule", "B2ek3-ajny4ajqr5a/S02ack3ackny4aq5y", {8, 2}},
             {"B2/S34H", "B2/S34H", {8, 2}},
             {"B026/S1", "B026/S1", {8, 1.5}}};

static void time_rule(const bench_setup *setup, size_t index, bool on_plane) {
    bench_job job = bench_soup_job(setup, RULES[index].rule, SIDE, on_plane, GENERATIONS);
    double seconds[3] = {NAN, NAN, NAN}; /* with the best instruction set, AVX2 and the peer */
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < 1 + viv_cpu_available(VIV_CPU_AVX2); i++) {
            job.cpu = i == 1 ? "--cpu=avx2" : NULL;
            seconds[i] = fmin(seconds[i],
                              bench_run_ours(setup, &job, "auto", "--threads=1", INFINITY).seconds);
        }
        seconds[2] = fmin(seconds[2], bench_run_bgolly(setup, &job, "QuickLife").seconds);
    }
    for (int i = 0; i < 2; i++) {
        snprintf(job.label, sizeof job.label, "%s%s", RULES[index].name, i == 1 ? ", AVX2" : "");
        bench_cost_row(job.label, seconds[i] * 1e3, seconds[2] * 1e3,
                       RULES[index].targets[on_plane]);
    }
}

void bench_rules(const bench_setup *setup) {
    for (int on_plane = 0; on_plane < 2; on_plane++) {
        bench_heading(on_plane ? "Other rules, one thread, a 1024x1024 soup on the plane"
                               : "Other rules, one thread, a 1024x1024 torus",
                      "milliseconds", "bgolly");
        for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++) {
            time_rule(setup, i, on_plane);
        }
    }
}
