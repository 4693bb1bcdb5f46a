/* The 64x64 board beside LifeAPI. The peer is a program that takes `step`, `match` or `both`, does
 * the work of loops.h, and prints "nanoseconds N answer A". */
#include "../bench.h"

#include "loops.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENTRY(cpu, suffix) [cpu] = time_board_##suffix,
static board_loop *const LOOPS[VIV_CPU_COUNT] = {VIV_EACH_CPU(ENTRY)};

static const struct {
    const char *argument, *title;
    double target;
} WORKS[] = {[BOARD_STEP] = {"step", "step", 2},
             [BOARD_MATCH] = {"match", "match", 2},
             [BOARD_BOTH] = {"both", "step and match", 0}};

static double figure_after(const char *output, const char *label) {
    const char *found = strstr(output, label);
    return found != NULL ? strtod(found + strlen(label), NULL) : NAN;
}

static double peer_nanoseconds(const char *peer, board_work work, long answer) {
    bench_outcome outcome = bench_run((const char *[]){peer, WORKS[work].argument, NULL});
    if (figure_after(outcome.output, "answer ") != (double)answer) {
        fprintf(stderr, "%svivace-bench: the answer of %s is not ours, %ld\n", outcome.output, peer,
                answer);
        exit(EXIT_FAILURE);
    }
    return figure_after(outcome.output, "nanoseconds ");
}

static void compare(viv_cpu cpu, board_work work, const char *peer, int rounds) {
    double ours = NAN;
    double theirs = NAN;
    for (int round = 0; round < rounds; round++) {
        board_timing timing = LOOPS[cpu](work);
        ours = fmin(ours, timing.nanoseconds);
        theirs = fmin(theirs, peer != NULL ? peer_nanoseconds(peer, work, timing.answer) : NAN);
    }
    char title[64];
    snprintf(title, sizeof title, "%s, %s", WORKS[work].title, viv_cpu_name(cpu));
    bench_cost_row(title, ours, theirs, peer != NULL ? WORKS[work].target : 0);
}

void bench_board(const bench_setup *setup) {
    viv_error error;
    viv_cpu best = VIV_CPU_AUTO;
    bench_require(viv_cpu_resolve(&best, &error), &error);
    bench_heading("The 64x64 board on one core", "ns", "LifeAPI");
    for (viv_cpu cpu = best; cpu > VIV_CPU_AUTO; cpu--) {
        for (board_work work = BOARD_STEP; work <= BOARD_BOTH && viv_cpu_available(cpu); work++) {
            compare(cpu, work, cpu == best ? setup->lifeapi : NULL, setup->rounds);
        }
    }
}
