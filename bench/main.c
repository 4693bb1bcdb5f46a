/* vivace-bench [SECTION...]: compares Vivace with its peers. docs/performance.md has the method.
 * Variables in the environment name the peers. */
#include "bench.h"

#include "cli/timing.h"

#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(const bench_setup *setup);
} SECTIONS[] = {
    /* These come first, as a child's peak memory starts from this program's own. */
    {"process", bench_process},
    {"shows", bench_shows},
    {"grids", bench_grids},
    {"plane", bench_plane},
    {"auto", bench_auto},
    {"rules", bench_rules},
    {"generations", bench_generations},
    {"ltl", bench_ltl},
    {"states", bench_states},
    {"dense", bench_dense},
    {"gl", bench_gl},
    {"cuda", bench_cuda},
    {"board", bench_board},
    {"crawlers", bench_crawlers},
    {"cuda-crawlers", bench_cuda_crawlers},
    {"catalysts", bench_catalysts},
    {"cuda-catalysts", bench_cuda_catalysts},
    {"census", bench_census},
    {"cuda-census", bench_cuda_census},
    {"growth", bench_growth}};

enum {
    SECTION_COUNT = sizeof SECTIONS / sizeof *SECTIONS,
    ROUNDS = 5
};

void bench_heading(const char *title, const char *unit, const char *yardstick) {
    printf("\n%s, in %s\n  %-40s %10s %14s %8s %8s\n", title, unit, "", "vivace", yardstick,
           "ratio", "target");
}

static void print_figure(double figure, int width) {
    if (isnan(figure)) {
        printf(" %*s", width, "-");
    } else {
        printf(" %*.*f", width, figure >= 100 ? 0 : figure >= 10 ? 1 : 2, figure);
    }
}

static void print_row(const char *work, double ours, double theirs, double ratio, double target) {
    printf("  %-40s", work);
    print_figure(ours, 10);
    print_figure(theirs, 14);
    print_figure(ratio, 8);
    print_figure(target > 0 ? target : NAN, 8);
    puts(ratio < target ? "  missed" : "");
    fflush(stdout);
}

void bench_rate_row(const char *work, double rate, double yardstick, double target) {
    print_row(work, rate, yardstick, rate / yardstick, target);
}

void bench_cost_row(const char *work, double cost, double yardstick, double target) {
    print_row(work, cost, yardstick, yardstick / cost, target);
}

void bench_require(viv_status status, const viv_error *error) {
    if (status != VIV_OK) {
        fprintf(stderr, "vivace-bench: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

double bench_soup_rate(viv_rule rule, viv_grid grid, const viv_universe_options *options,
                       uint64_t generations) {
    viv_error error;
    viv_universe *universe = NULL;
    bench_require(timing_open_soup(&universe, rule, grid, options, &error), &error);
    double start = viv_now();
    bench_require(viv_universe_step(universe, generations, VIV_NO_DEADLINE, &error), &error);
    double seconds = viv_now() - start;
    viv_universe_free(universe);
    return (double)grid.width * (double)grid.height * (double)generations / seconds / 1e9;
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value != NULL && value[0] != '\0' ? value : NULL;
}

static char folder[PATH_MAX / 2];

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *walk) {
    (void)file, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

int main(int argc, char **argv) {
    bench_setup setup = {.vivace = setting("VIVACE") != NULL ? setting("VIVACE") : "vivace",
                         .lifelib_tiles = setting("LIFELIB_TILES"),
                         .lifelib_hash = setting("LIFELIB_HASH"),
                         .lifeapi = setting("LIFEAPI"),
                         .apgluxe = setting("APGLUXE"),
                         .bgolly = setting("BGOLLY"),
                         .lifealg = setting("LIFEALG"),
                         .binary_banter = setting("BINARY_BANTER"),
                         .folder = folder,
                         .rounds = ROUNDS};
    bool chosen[SECTION_COUNT] = {false};
    for (int i = 1; i < argc; i++) {
        size_t section = 0;
        while (section < SECTION_COUNT && strcmp(argv[i], SECTIONS[section].name) != 0) {
            section++;
        }
        if (section == SECTION_COUNT) {
            fprintf(stderr, "vivace-bench: '%s' is not a section; see docs/performance.md\n",
                    argv[i]);
            return 2;
        }
        chosen[section] = true;
    }
    snprintf(folder, sizeof folder, "%s/vivace-bench-XXXXXX",
             setting("TMPDIR") ? setting("TMPDIR") : "/tmp");
    if (mkdtemp(folder) == NULL) {
        perror(folder);
        return EXIT_FAILURE;
    }
    atexit(remove_folder);
    for (size_t section = 0; section < SECTION_COUNT; section++) {
        if (argc == 1 || chosen[section]) {
            SECTIONS[section].run(&setup);
        }
    }
    return EXIT_SUCCESS;
}
