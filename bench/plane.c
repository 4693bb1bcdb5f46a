/* The engines for the plane, beside lifelib and bgolly, and `auto` beside the best of them. */
#include "runs.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define POWER(n) (UINT64_C(1) << (n))

typedef struct work {
    const char *input; /* a built-in name, a soup, or a file of Golly's */
    uint64_t generations;
    double target;
} work;

static const work TILED[] = {{"r-pentomino", 30000, 2},     {"acorn", 30000, 2},
                             {"lidka", 30000, 2},           {"gosper-gun", 100000, 2},
                             {"--soup=4096x4096", 1000, 5}, {"--soup=4096x4096", 20000, 2}};

static const work HASHED[] = {
    {"Life/Signal-Circuitry/Turing-Machine-3-state.rle", POWER(30), 1},
    {"HashLife/metapixel-galaxy.mc.gz", POWER(20), 1},
    {"HashLife/metacatacryst.mc", POWER(30), 1},
    {"HashLife/hexadecimal.mc.gz", POWER(20), 1},
    {"HashLife/metapixel-p216-gun.mc.gz", POWER(20), 1},
    {"HashLife/demonoid-c512-hashlife-friendly.mc.gz", POWER(20), 1},
    {"HashLife/linear-propagator-p237228340.mc.gz", POWER(24), 1},
    {"HashLife/metapixel-parity64.mc.gz", POWER(20), 1},
};

/* None of these was used to tune `auto`. */
static const work UNSEEN[] = {
    {"Life/Breeders/breeder.lif", 20000, 0},
    {"Life/Methuselahs/iwona.rle", 40000, 0},
    {"Life/Puffers/line-puffer-unstable.rle", 5000, 0},
    {"Life/Guns/Cordership-gun-p784.rle", 100000, 0},
    {"Life/Miscellaneous/infinity-hotel1.rle", 50000, 0},
    {"Life/Rakes/spider-rake.rle", 50000, 0},
    {"Life-Like/coral.rle", 5000, 0},
    {"Life-Like/persian-rugs.lif", 3000, 0},
    {"HashLife/nick-gotts-1.mc", 1000000, 0},
    {"--soup=1500x700", 50000, 0},
};

/* The peers need a file. False if Golly's is not installed. */
static bool prepare(const bench_setup *setup, work job, bench_job *ready) {
    const char *slash = strrchr(job.input, '/');
    ready->cpu = NULL;
    snprintf(ready->generations, sizeof ready->generations, "%" PRIu64, job.generations);
    snprintf(ready->label, sizeof ready->label, "%.27s, %s", slash ? slash + 1 : job.input,
             ready->generations);
    if (slash != NULL) {
        snprintf(ready->path, sizeof ready->path, BENCH_GOLLY "Patterns/%s", job.input);
        return access(ready->path, R_OK) == 0;
    }
    snprintf(ready->path, sizeof ready->path, "%s/start.rle", setup->folder);
    bench_run((const char *[]){setup->vivace, "convert", job.input, "--grid=plane", "-o",
                               ready->path, NULL});
    return true;
}

static const char ONE_THREAD[] = "--threads=1";

static void time_tiles(const bench_setup *setup) {
    bench_heading("Sparse, and for soups auto", "milliseconds", "lifelib tiles");
    for (size_t i = 0; i < sizeof TILED / sizeof *TILED; i++) {
        bench_job ready;
        bool soup = TILED[i].input[0] == '-';
        double ours = NAN;
        double peer = NAN;
        prepare(setup, TILED[i], &ready);
        for (int round = 0; round < (soup ? 2 : setup->rounds); round++) {
            peer = fmin(peer, bench_lifelib_seconds(setup->lifelib_tiles, &ready));
            ours = fmin(
                ours,
                bench_run_ours(setup, &ready, soup ? "auto" : "sparse", NULL, INFINITY).seconds);
        }
        bench_cost_row(ready.label, ours * 1e3, peer * 1e3, TILED[i].target);
    }
}

static void time_hashlife(const bench_setup *setup) {
    enum {
        COUNT = sizeof HASHED / sizeof *HASHED
    };
    static bench_job ready[COUNT];
    double memory[COUNT][2] = {{0}};
    double product[2] = {1, 1};
    bench_heading("Hash", "milliseconds", "best peer");
    for (size_t i = 0; i < COUNT; i++) {
        if (!prepare(setup, HASHED[i], &ready[i])) {
            printf("  Not timed: %s is missing\n", ready[i].path);
            return;
        }
        double ours = NAN;
        double peer = NAN;
        for (int round = 0; round < 2; round++) {
            bench_outcome golly = bench_run_bgolly(setup, &ready[i], "HashLife");
            bench_outcome own = bench_run_ours(setup, &ready[i], "hash", ONE_THREAD, INFINITY);
            peer = fmin(peer,
                        fmin(golly.seconds, bench_lifelib_seconds(setup->lifelib_hash, &ready[i])));
            ours = fmin(ours, own.seconds);
            memory[i][0] = own.peak_bytes;
            memory[i][1] = golly.peak_bytes;
        }
        bench_cost_row(ready[i].label, ours * 1e3, peer * 1e3, HASHED[i].target);
        product[0] *= pow(ours * 1e3, 1.0 / COUNT);
        product[1] *= pow(peer * 1e3, 1.0 / COUNT);
    }
    bench_cost_row("geometric mean", product[0], product[1], 2);
    bench_heading("Hash on all cores", "milliseconds", "one thread");
    for (size_t i = 0; i < COUNT; i++) {
        double all = bench_run_ours(setup, &ready[i], "hash", NULL, INFINITY).seconds;
        double one = bench_run_ours(setup, &ready[i], "hash", ONE_THREAD, INFINITY).seconds;
        bench_cost_row(ready[i].label, all * 1e3, one * 1e3, one > 1 ? 1.7 : 0);
    }
    bench_heading("Hash, peak memory", "MB", "bgolly");
    for (size_t i = 0; i < COUNT; i++) {
        bench_cost_row(ready[i].label, memory[i][0] / 1e6, memory[i][1] / 1e6, 1);
    }
}

static void time_choice(const bench_setup *setup, const work *jobs, size_t count) {
    static const char *const engines[] = {"hash", "sparse", "dense"};
    for (size_t i = 0; i < count; i++) {
        bench_job ready;
        double chosen = NAN;
        double best = NAN;
        if (!prepare(setup, jobs[i], &ready)) {
            printf("  Not timed: %s is missing\n", ready.path);
            continue;
        }
        for (int round = 0; round < 2; round++) {
            chosen = fmin(chosen, bench_run_ours(setup, &ready, "auto", NULL, INFINITY).seconds);
            for (size_t k = 0; k < 3; k++) {
                double patience = 0.2 + 1.2 * fmin(best, 2 * chosen);
                best =
                    fmin(best, bench_run_ours(setup, &ready, engines[k], NULL, patience).seconds);
            }
        }
        bench_cost_row(ready.label, chosen * 1e3, best * 1e3, best / (1.25 * best + 0.02));
    }
}

void bench_plane(const bench_setup *setup) {
    time_tiles(setup);
    time_hashlife(setup);
}

void bench_auto(const bench_setup *setup) {
    bench_heading("Auto on the plane", "milliseconds", "best engine");
    time_choice(setup, TILED, sizeof TILED / sizeof *TILED);
    time_choice(setup, HASHED, sizeof HASHED / sizeof *HASHED);
    time_choice(setup, UNSEEN, sizeof UNSEEN / sizeof *UNSEEN);
}
