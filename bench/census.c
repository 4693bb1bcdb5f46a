/* The census of soups, beside apgluxe. */
#include "bench.h"

#include <vivace/census.h>

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct census_case {
    const char *rule, *symmetry; /* as Catagolue spells them */
    int our_soups, peer_soups;
    double target;
} census_case;

static const census_case CASES[] = {
    {"b3s23", "C1", 200000, 50000, 3},    {"b3s23", "D2_+1", 100000, 20000, 4},
    {"b3s23", "D4_+1", 100000, 20000, 4}, {"b3s23", "D8_1", 100000, 20000, 4},
    {"b36s23", "C1", 8000, 4000, 3},      {"b3s2-i34q", "C1", 40000, 2000, 10},
    {"b2-as12", "C1", 100000, 2000, 10}};

static viv_status ignore_row(void *context, const viv_ash_row *row, viv_error *error) {
    (void)context, (void)row, (void)error;
    return VIV_OK;
}

/* From a cold start, as is the peer's. */
static double our_rate(const census_case *work, uint64_t seed) {
    viv_census census = {(uint64_t)work->our_soups, seed};
    viv_rule rule;
    viv_counter *counter = NULL;
    viv_error error;
    bench_require(viv_rule_parse(work->rule, &rule, &(viv_grid){0}, &error), &error);
    viv_census_options options = {&rule, work->symmetry};
    double start = viv_now();
    bench_require(viv_counter_open(&counter, census, &options, NULL, &error), &error);
    for (uint64_t unit = 0, soups = 0; unit < viv_census_units(census); unit++) {
        bench_require(viv_counter_run(counter, unit, ignore_row, NULL, &soups, &error), &error);
    }
    viv_counter_free(counter);
    return work->our_soups / (viv_now() - start);
}

/* apgsearch is compiled for one rule and symmetry. The setting names the build for C1 soups of
 * Life, and the others lie beside it, with "-RULE-SYMMETRY" after that name. */
static bool find_peer(const bench_setup *setup, const census_case *work, char program[PATH_MAX]) {
    char path[PATH_MAX];
    if (setup->apgluxe == NULL) {
        return false;
    }
    snprintf(path, sizeof path, "%s-%s-%s", setup->apgluxe, work->rule, work->symmetry);
    bool is_found = realpath(work == CASES ? setup->apgluxe : path, program) != NULL;
    if (!is_found && work == CASES) {
        perror(setup->apgluxe);
        exit(EXIT_FAILURE);
    }
    return is_found;
}

/* apgsearch uploads by default, so it gets its test mode, no hauls to verify, and no network. It
 * runs in the bench's folder, where it leaves a log. */
static double peer_rate(const bench_setup *setup, const census_case *work, int seed) {
    char program[PATH_MAX];
    if (!find_peer(setup, work, program)) {
        return NAN;
    }
    char soups[16];
    char seed_text[32];
    snprintf(soups, sizeof soups, "%d", work->peer_soups);
    snprintf(seed_text, sizeof seed_text, "vivace%d", seed);
    return work->peer_soups /
           bench_run((const char *[]){"unshare", "-rn", "env", "-C", setup->folder, program, "-n",
                                      soups, "-s", seed_text, "-t", "1", "-v", "0", NULL})
               .seconds;
}

void bench_census(const bench_setup *setup) {
    bench_heading("Census on one core", "soups a second", "apgsearch");
    for (const census_case *work = CASES; work < CASES + sizeof CASES / sizeof *CASES; work++) {
        double ours = NAN;
        double peer = NAN;
        for (int round = 1; round <= setup->rounds; round++) {
            peer = fmax(peer, peer_rate(setup, work, round));
            ours = fmax(ours, our_rate(work, (uint64_t)round));
        }
        char name[32];
        snprintf(name, sizeof name, "%s %s", work->rule, work->symmetry);
        bench_rate_row(name, ours, peer, work->target);
    }
}

enum {
    PATIENCE_SECONDS = 300
};

/* In millions a second, or NAN if the engine is not to be had. */
static double program_rate(const bench_setup *setup, const char *engine, const char *symmetry,
                           int millions) {
    char soups[16];
    snprintf(soups, sizeof soups, "%de6", millions);
    bench_outcome run =
        bench_try((const char *[]){setup->vivace, "search", "soups", "--soups", soups, "--symmetry",
                                   symmetry, "--engine", engine, "--quiet", NULL},
                  PATIENCE_SECONDS);
    return run.succeeded ? millions / run.seconds : NAN;
}

void bench_cuda_census(const bench_setup *setup) {
    viv_counter *counter = NULL;
    viv_error error;
    if (viv_counter_new(&counter, (viv_census){1, 1}, &(viv_worker_options){VIV_SEARCH_CUDA},
                        &error) != VIV_OK) {
        printf("\nNot timing the census on a GPU: %s\n", error.message);
        return;
    }
    viv_counter_free(counter);
    bench_heading("Census on a GPU, the whole program", "million soups/s", "all cores");
    /* The shortest shows from what size `auto` should take a GPU. */
    bench_rate_row("C1, a million soups", program_rate(setup, "cuda", "C1", 1),
                   program_rate(setup, "cpu", "C1", 1), 0);
    bench_rate_row("C1", program_rate(setup, "cuda", "C1", 50), program_rate(setup, "cpu", "C1", 4),
                   0);
    bench_rate_row("D8_1", program_rate(setup, "cuda", "D8_1", 2),
                   program_rate(setup, "cpu", "D8_1", 2), 0);
}
