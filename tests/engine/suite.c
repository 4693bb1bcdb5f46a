/* The suite that every engine and instruction set must pass.
 *
 *     test_engine ENGINE [--cpu SET] [--effort 0|1|2] [--required]
 *
 * Effort 0 suits emulators and sanitizers, and 2 adds the largest known values. An engine that
 * cannot run here is skipped, unless it is --required. */
#include "support/reference.h"
#include "support/support.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static viv_universe_options under_test;
static int effort = DEFAULT_EFFORT;

static bool on_gpu(void) {
    return under_test.engine == VIV_ENGINE_GL || under_test.engine == VIV_ENGINE_CUDA;
}

static bool runs_on(viv_grid_kind kind) {
    bool plane_only =
        under_test.engine == VIV_ENGINE_SPARSE || under_test.engine == VIV_ENGINE_HASH;
    return kind == VIV_GRID_PLANE ? !on_gpu() : !plane_only;
}

static viv_grid or_the_plane(viv_grid grid) {
    return runs_on(grid.kind) ? grid : (viv_grid){0};
}

/* An engine and the reference, side by side. */
typedef struct trial {
    viv_universe *universe;
    viv_bitmap expected;
    viv_rule rule;
    viv_grid grid;
} trial;

/* An engine for the plane alone gets the same cells there, with room for every case's steps. */
static trial start_trial(viv_rule rule, viv_grid grid, viv_rect area, int threads) {
    const int64_t room = 50;
    if (!runs_on(grid.kind)) {
        area =
            (viv_rect){area.x - room, area.y - room, area.width + 2 * room, area.height + 2 * room};
    }
    grid = or_the_plane(grid);
    trial both = {.expected = dead_bitmap(area), .rule = rule, .grid = grid};
    viv_universe_options options = under_test;
    options.threads = threads;
    assert_ok(viv_universe_new(&both.universe, rule, grid, &options, &test_error));
    return both;
}

static void end_trial(trial *both) {
    viv_universe_free(both->universe);
    viv_bitmap_free(&both->expected);
}

static void edit(trial *both, viv_random *random, viv_rect area, viv_blit_mode mode) {
    viv_bitmap cells = random_bitmap(random, area);
    assert_ok(viv_universe_blit(both->universe, &cells, mode, &test_error));
    reference_blit(&both->expected, &cells, mode);
    viv_bitmap_free(&cells);
}

static void step(trial *both, int64_t generations) {
    assert_ok(
        viv_universe_step(both->universe, (uint64_t)generations, VIV_NO_DEADLINE, &test_error));
    reference_step(&both->expected, both->rule, both->grid.kind == VIV_GRID_TORUS,
                   (uint64_t)generations);
}

static void compare_area(trial *both, viv_random *random, viv_rect area) {
    char rule[VIV_RULE_TEXT_SIZE];
    char context[128];
    snprintf(context, sizeof context, "%s at generation %" PRIu64,
             viv_rule_text(both->rule, both->grid, rule), viv_universe_generation(both->universe));
    viv_bitmap found = random_bitmap(random, area);
    assert_ok(viv_universe_read(both->universe, &found, &test_error));
    assert_cells_equal(&found, &both->expected, context);
    viv_bitmap_free(&found);
}

static void compare(trial *both, viv_random *random) {
    compare_area(both, random, both->expected.area);
    compare_area(both, random, random_rect(random, both->expected.area));
    viv_measure found;
    viv_measure expected = reference_measure(&both->expected);
    assert_ok(viv_universe_measure(both->universe, &found, &test_error));
    assert_int_equal(found.population.low, expected.population.low);
    assert_rect_equal(found.bounds, expected.bounds);
}

/* Fills the grid, then steps, edits and steps again. */
static void check_grid(viv_random *random, viv_rule rule, viv_grid grid, int threads) {
    viv_rect area = viv_grid_area(grid);
    trial both = start_trial(rule, grid, area, threads);
    edit(&both, random, area, VIV_BLIT_SET);
    step(&both, viv_random_between(random, 1, 2));
    compare(&both, random);
    edit(&both, random, random_rect(random, area), (viv_blit_mode)viv_random_between(random, 0, 2));
    step(&both, viv_random_between(random, 3, 40));
    compare(&both, random);
    end_trial(&both);
}

/* Half are Life. The rest come from a few rules, as a GPU may compile each one. */
static viv_rule some_rule(viv_random *random) {
    viv_random few = {.seed = (uint64_t)viv_random_between(random, 0, 7)};
    return few.seed % 2 ? viv_rule_life() : random_rule(&few);
}

static viv_grid_kind torus_or_box(viv_random *random) {
    return viv_random_next(random) % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX;
}

/* How many cases to run, by effort. Opening a GPU engine takes far longer than a case. */
static int cases(int most) {
    int fewer = (on_gpu() && effort < 2 ? 5 : 1) * (effort ? 1 : 4);
    return (most + fewer - 1) / fewer;
}

static void tiny_grids(void **state) {
    viv_random random = {.seed = 1};
    for (int i = 0; i < 2 * 3 * 3; i++) {
        viv_grid grid = {i % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX, 1 + i / 2 % 3, 1 + i / 6};
        check_grid(&random, some_rule(&random), grid, 1);
    }
}

/* Mostly on or beside a multiple of a word or a tile. */
static int64_t some_side(viv_random *random, int64_t longest) {
    static const int64_t units[] = {1, 4, 8, 24, 32, 64, 224, 480, 512};
    int64_t unit = units[viv_random_next(random) % COUNT_OF(units)];
    int64_t side = viv_random_between(random, 1, longest) / unit * unit;
    side += viv_random_between(random, -1, 1);
    return side > 1 ? side : viv_random_between(random, 1, 20);
}

static void random_grids(void **state) {
    static const int64_t shapes[][2] = {{70, 70}, {300, 200}, {4000, 24}, {40, 1500}, {700, 600}};
    viv_random random = {.seed = 2};
    for (int i = 0; i < cases(200); i++) {
        const int64_t *shape = shapes[(size_t)i % COUNT_OF(shapes)];
        viv_grid grid = {.kind = torus_or_box(&random)};
        grid.width = some_side(&random, shape[0]);
        grid.height = some_side(&random, shape[1]);
        check_grid(&random, some_rule(&random), grid, 1);
    }
}

/* Mostly dead at one side and mostly alive at the other, so that every count occurs. */
static void random_rules(void **state) {
    viv_random random = {.seed = 3};
    viv_grid grid = {VIV_GRID_TORUS, 150, 21};
    viv_rect area = viv_grid_area(grid);
    for (int i = 0; i < cases(on_gpu() ? 60 : 1500); i++) {
        trial both = start_trial(random_rule(&random), grid, area, 1);
        edit(&both, &random, area, VIV_BLIT_SET);
        for (int64_t width = 30; width <= 60; width += 30) {
            edit(&both, &random, (viv_rect){area.x, area.y, width, area.height}, VIV_BLIT_CLEAR);
            edit(&both, &random, (viv_rect){75 - width, area.y, width, area.height}, VIV_BLIT_OR);
        }
        step(&both, 1);
        compare_area(&both, &random, area);
        end_trial(&both);
    }
}

static void any_thread_count(void **state) {
    static const int64_t sizes[][2] = {{2051, 1031}, {21001, 99}, {61, 33003}, {1400, 1500}};
    viv_random random = {.seed = 4};
    for (int i = 0; i < cases(4); i++) {
        viv_grid grid = {i % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX, sizes[i][0], sizes[i][1]};
        check_grid(&random, some_rule(&random), grid, 2 + i);
    }
}

static void the_plane(void **state) {
    if (!runs_on(VIV_GRID_PLANE)) {
        viv_universe *universe = NULL;
        assert_fails(
            viv_universe_new(&universe, viv_rule_life(), (viv_grid){0}, &under_test, &test_error),
            VIV_ERR_UNSUPPORTED, "not the plane");
        return;
    }
    const int64_t most_generations = 60;
    viv_random random = {.seed = 5};
    for (int i = 0; i < cases(12); i++) {
        int64_t far = i % 3 == 0 ? 0 : (i % 3 == 1 ? 1 : -1) * (VIV_MAX_COORDINATE - 1000);
        viv_rect edits = {far, far, 200, 100};
        viv_rect area = {far - 2 * most_generations - 5, far - 2 * most_generations - 5,
                         edits.width + 4 * most_generations + 10,
                         edits.height + 4 * most_generations + 10};
        trial both =
            start_trial(i % 4 ? random_rule(&random) : viv_rule_life(), (viv_grid){0}, area, 1);
        for (int round = 0; round < 2; round++) {
            viv_blit_mode mode = round ? (viv_blit_mode)(i / 3 % 3) : VIV_BLIT_OR;
            edit(&both, &random, random_rect(&random, edits), mode);
            step(&both, viv_random_between(&random, most_generations / 2, most_generations));
            compare(&both, &random);
        }
        end_trial(&both);
    }
}

static void an_empty_grid_stays_empty(void **state) {
    viv_random random = {.seed = 6};
    viv_grid grid = {VIV_GRID_BOX, 100, 50};
    trial both = start_trial((viv_rule){0x1fe, 0x1ff}, grid, viv_grid_area(grid), 1);
    step(&both, 17);
    compare(&both, &random);
    end_trial(&both);
}

static void snapshots_go_on_where_they_stopped(void **state) {
    viv_random random = {.seed = 7};
    viv_grid grid = {VIV_GRID_TORUS, 333, 131};
    trial both = start_trial(viv_rule_life(), grid, viv_grid_area(grid), 1);
    edit(&both, &random, (viv_rect){-100, -70, 190, 99}, VIV_BLIT_SET);
    step(&both, 9);
    viv_pattern *pattern = NULL;
    assert_ok(viv_universe_snapshot(both.universe, &pattern, &test_error));
    viv_universe_free(both.universe);
    assert_ok(viv_universe_from_pattern(&both.universe, pattern, &under_test, &test_error));
    viv_pattern_free(pattern);
    step(&both, 8);
    assert_int_equal(viv_universe_generation(both.universe), 17);
    compare(&both, &random);
    end_trial(&both);
}

static void a_grid_too_large_is_refused(void **state) {
    viv_universe *universe = NULL;
    viv_grid huge = {VIV_GRID_TORUS, VIV_MAX_GRID_SIDE, VIV_MAX_GRID_SIDE};
    if (!runs_on(huge.kind)) {
        assert_fails(viv_universe_new(&universe, viv_rule_life(), huge, &under_test, &test_error),
                     VIV_ERR_UNSUPPORTED, "only on the plane");
        return;
    }
    viv_status status =
        viv_universe_new(&universe, viv_rule_life(), huge, &under_test, &test_error);
    assert_true(status == VIV_ERR_MEMORY || status == VIV_ERR_LIMIT);
    assert_non_null(strstr(test_error.message, "2000000000x2000000000"));

    viv_universe_options frugal = under_test;
    frugal.limits.memory = 4 << 20;
    viv_grid large = {VIV_GRID_BOX, 8000, 8000};
    assert_fails(viv_universe_new(&universe, viv_rule_life(), large, &frugal, &test_error),
                 VIV_ERR_MEMORY, "budget is 4 MiB");
    assert_null(universe);
}

/* Populations of seed 1 after 1000 generations, as Golly counts them. */
static void known_values(void **state) {
    static const struct {
        int64_t side;
        uint64_t population;
        viv_grid_kind kind;
        int effort;
    } known[] = {{1024, 44845, VIV_GRID_TORUS, 0},   {1024, 43952, VIV_GRID_BOX, 1},
                 {1024, 49856, VIV_GRID_PLANE, 0},   {4096, 726887, VIV_GRID_TORUS, 1},
                 {4096, 718631, VIV_GRID_BOX, 1},    {4096, 741909, VIV_GRID_PLANE, 1},
                 {16384, 11615058, VIV_GRID_BOX, 2}, {16384, 11696574, VIV_GRID_PLANE, 2}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].effort > effort || !runs_on(known[i].kind)) {
            continue;
        }
        viv_soup soup = {known[i].side, known[i].side, .seed = 1, .density = 0.5};
        viv_grid grid = {known[i].kind, soup.width, soup.height};
        viv_universe *universe = NULL;
        viv_measure measure;
        assert_ok(viv_universe_from_soup(&universe, &soup, viv_rule_life(), grid, &under_test,
                                         &test_error));
        assert_ok(viv_universe_step(universe, 1000, VIV_NO_DEADLINE, &test_error));
        assert_ok(viv_universe_measure(universe, &measure, &test_error));
        assert_int_equal(measure.population.low, known[i].population);
        viv_universe_free(universe);
    }
}

static bool read_arguments(int argc, char **argv, bool *required) {
    static const struct option options[] = {{"cpu", required_argument, NULL, 'c'},
                                            {"effort", required_argument, NULL, 'e'},
                                            {"required", no_argument, NULL, 'r'},
                                            {0}};
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        while (option == 'c' && under_test.cpu < VIV_CPU_COUNT &&
               strcmp(optarg, viv_cpu_name(under_test.cpu)) != 0) {
            under_test.cpu++;
        }
        effort = option == 'e' ? atoi(optarg) : effort;
        *required |= option == 'r';
        if (option == '?') {
            return false;
        }
    }
    while (optind < argc && under_test.engine < VIV_ENGINE_COUNT &&
           strcmp(argv[optind], viv_engine_name(under_test.engine)) != 0) {
        under_test.engine++;
    }
    return optind < argc && under_test.engine < VIV_ENGINE_COUNT && under_test.cpu < VIV_CPU_COUNT;
}

int main(int argc, char **argv) {
    bool required = false;
    if (!read_arguments(argc, argv, &required)) {
        fputs("usage: test_engine ENGINE [--cpu SET] [--effort 0|1|2] [--required]\n", stderr);
        return 2;
    }
    /* Kept open, so that the driver is not loaded again for every case. */
    viv_universe *probe = NULL;
    viv_grid grid = or_the_plane((viv_grid){VIV_GRID_TORUS, 8, 8});
    if (viv_universe_new(&probe, viv_rule_life(), grid, &under_test, &test_error) != VIV_OK) {
        bool fails = required || strstr(test_error.message, "self-check") != NULL;
        printf("%s: %s\n", fails ? "Failed" : "Skipped", test_error.message);
        return fails ? EXIT_FAILURE : EXIT_SKIPPED;
    }
    printf("Testing %s on %s\n", viv_engine_name(under_test.engine), viv_universe_device(probe));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_grids),
        cmocka_unit_test(random_grids),
        cmocka_unit_test(random_rules),
        cmocka_unit_test(any_thread_count),
        cmocka_unit_test(the_plane),
        cmocka_unit_test(an_empty_grid_stays_empty),
        cmocka_unit_test(snapshots_go_on_where_they_stopped),
        cmocka_unit_test(a_grid_too_large_is_refused),
        cmocka_unit_test(known_values),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    viv_universe_free(probe);
    return failures != 0;
}
