/* Golly's patterns with more states beside bgolly, and under LifeHistory beside Life. */
#include "runs.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    ROUNDS = 2
};

/* Each runs for 2^power generations. A list ends with a NULL file. */
typedef struct work {
    const char *file;
    int power;
} work;

static const work TABLES[] = {{"WireWorld/primes.mc", 22},
                              {"Loops/Langtons-Loops.rle", 20},
                              {"Self-Rep/Devore/Devore-rep.rle", 20},
                              {"Turmites/ComputerArt.rle", 20},
                              {"Loops/Evoloop.rle", 13},
                              {"Self-Rep/Banks/Banks-IV-constructor.rle.gz", 20},
                              {"Self-Rep/Codd/golly-constructor.rle.gz", 18},
                              {"Other-Rules/HPP-demo.rle", 9},
                              {NULL}};

static const work GENERATIONS[] = {{"Generations/9-43-at-knight-rake-gun.rle", 14},
                                   {"Generations/g3b3s23-breeder.rle", 16},
                                   {"Generations/p8009-gun.rle", 14},
                                   {"Generations/unusual-ruler.rle", 16},
                                   {"Generations/flying-sierpinski.rle", 20},
                                   {NULL}};

static const work HISTORIES[] = {{"Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20},
                                 {"HashLife/metapixel-galaxy.mc.gz", 17},
                                 {"HashLife/catacryst.mc", 18},
                                 {"HashLife/demonoid-c512-hashlife-friendly.mc.gz", 18},
                                 {"HashLife/linear-propagator-p237228340.mc.gz", 22},
                                 {NULL}};

/* With no algorithm of bgolly's, this compares LifeHistory with Life on hash. */
static void time_both(const bench_setup *setup, bench_job job, const char *algorithm,
                      double seconds[2]) {
    seconds[0] = seconds[1] = NAN;
    for (int round = 0; round < ROUNDS; round++) {
        job.cpu = NULL;
        bench_outcome yardstick =
            algorithm != NULL ? bench_run_bgolly(setup, &job, algorithm)
                              : bench_run_ours(setup, &job, "hash", "--threads=1", INFINITY);
        job.cpu = algorithm != NULL ? NULL : "--rule=LifeHistory";
        bench_outcome own = bench_run_ours(setup, &job, algorithm != NULL ? "auto" : "hash",
                                           "--threads=1", INFINITY);
        seconds[0] = fmin(seconds[0], own.seconds);
        seconds[1] = fmin(seconds[1], yardstick.seconds);
    }
}

static void time_list(const bench_setup *setup, const work *list, const char *algorithm,
                      double each_target, double mean_target) {
    double logarithms[2] = {0, 0};
    int count = 0;
    for (; list->file != NULL; list++) {
        bench_job job = {0};
        snprintf(job.path, sizeof job.path, BENCH_GOLLY "Patterns/%s", list->file);
        if (access(job.path, R_OK) != 0) {
            printf("  Not timed: %s is missing\n", job.path);
            continue;
        }
        snprintf(job.generations, sizeof job.generations, "%llu", 1ULL << list->power);
        snprintf(job.label, sizeof job.label, "%.32s, 2^%d", strrchr(list->file, '/') + 1,
                 list->power);
        double seconds[2];
        time_both(setup, job, algorithm, seconds);
        bench_cost_row(job.label, seconds[0] * 1e3, seconds[1] * 1e3, each_target);
        logarithms[0] += log(seconds[0] * 1e3);
        logarithms[1] += log(seconds[1] * 1e3);
        count++;
    }
    if (count > 0) {
        bench_cost_row("geometric mean", exp(logarithms[0] / count), exp(logarithms[1] / count),
                       mean_target);
    }
}

void bench_states(const bench_setup *setup) {
    bench_heading("Rule tables, one thread", "milliseconds", "bgolly");
    time_list(setup, TABLES, "RuleLoader", 0, 2);
    bench_heading("Regular Generations patterns, one thread", "milliseconds", "bgolly");
    time_list(setup, GENERATIONS, "Generations", 1, 0);
    bench_heading("Large patterns under LifeHistory, hash, one thread", "milliseconds", "Life");
    time_list(setup, HISTORIES, NULL, 0.5, 0.5);
}
