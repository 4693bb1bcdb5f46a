#include "runs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double number_after(const bench_outcome *outcome, const char *key) {
    const char *found = strstr(outcome->output, key);
    return found != NULL ? strtod(found + strlen(key), NULL) : NAN;
}

bench_job bench_soup_job(const bench_setup *setup, const char *rule, int side, bool on_plane,
                         int generations) {
    bench_job job = {0};
    char soup[32];
    snprintf(soup, sizeof soup, "--soup=%dx%d", side, side);
    snprintf(job.path, sizeof job.path, "%s/soup.rle", setup->folder);
    snprintf(job.generations, sizeof job.generations, "%d", generations);
    bench_run((const char *[]){setup->vivace, "convert", soup, "--rule", rule, "-o", job.path,
                               on_plane ? "--grid=plane" : NULL, NULL});
    return job;
}

bench_outcome bench_run_ours(const bench_setup *setup, const bench_job *ready, const char *engine,
                             const char *option, double patience) {
    bench_outcome outcome =
        bench_try((const char *[]){setup->vivace, "run", ready->path, "-g", ready->generations,
                                   "--engine", engine, "--json", option, ready->cpu, NULL},
                  patience);
    outcome.seconds = number_after(&outcome, "\"step_seconds\": ");
    return outcome;
}

double bench_best_seconds(const bench_setup *setup, const bench_job *job, const char *engine) {
    double seconds = NAN;
    for (int round = 0; round < setup->rounds; round++) {
        seconds =
            fmin(seconds, bench_run_ours(setup, job, engine, "--threads=1", INFINITY).seconds);
    }
    return seconds;
}

double bench_lifelib_seconds(const char *program, const bench_job *ready) {
    if (program == NULL) {
        return NAN;
    }
    bench_outcome outcome =
        bench_run((const char *[]){program, ready->path, ready->generations, NULL});
    return number_after(&outcome, "seconds ");
}

bench_outcome bench_run_bgolly(const bench_setup *setup, const bench_job *ready,
                               const char *algorithm) {
    if (setup->bgolly == NULL) {
        return (bench_outcome){.seconds = NAN, .peak_bytes = NAN};
    }
    static const char rules[] = BENCH_GOLLY "Rules/";
    const char *words[] = {
        setup->bgolly, "-a", algorithm, "-q",  "-q",        "-i", ready->generations,
        "-m",          "0",  "-s",      rules, ready->path, NULL};
    double reading = bench_run(words).seconds;
    words[8] = ready->generations;
    bench_outcome outcome = bench_run(words);
    outcome.seconds -= reading;
    return outcome;
}
