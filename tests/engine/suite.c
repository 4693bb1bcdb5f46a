/* The suite that every engine and instruction set must pass.
 *
 *     test_engine ENGINE [--cpu SET] [--effort 0|1|2] [--required]
 *
 * Effort 0 suits emulators and sanitizers, and 2 adds the largest known values. An engine that
 * lacks its device here is skipped, unless it is --required. */
#include "pattern/bits.h"
#include "rule/grid.h"
#include "support/checked.h"
#include "support/device.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static viv_universe_options under_test;
static int effort = DEFAULT_EFFORT;

static bool on_gpu(void) {
    return under_test.engine == VIV_ENGINE_GL || under_test.engine == VIV_ENGINE_CUDA;
}

/* HashLife is slow on a large torus or box, so it gets most of those cases on the plane. */
static bool runs_on(viv_grid_kind kind) {
    return viv_engine_supports(under_test.engine, viv_rule_life(), kind) &&
           (under_test.engine != VIV_ENGINE_HASH || kind == VIV_GRID_PLANE);
}

static viv_grid or_the_plane(viv_grid grid) {
    return runs_on(grid.kind) ? grid : (viv_grid){0};
}

/* HashLife gets the same cells on the plane, with room for every case's steps. */
static checked start_checked(viv_rule rule, viv_grid grid, viv_rect area, int threads) {
    const int64_t room = 50;
    if (!runs_on(grid.kind)) {
        area =
            (viv_rect){area.x - room, area.y - room, area.width + 2 * room, area.height + 2 * room};
    }
    viv_universe_options options = under_test;
    options.threads = threads;
    return checked_new(rule, or_the_plane(grid), area, options);
}

/* Fills the grid, then steps, edits and steps again. */
static void check_grid(viv_random *random, viv_rule rule, viv_grid grid, int threads) {
    viv_rect area = viv_grid_area(grid);
    checked both = start_checked(rule, grid, area, threads);
    checked_edit(&both, area, VIV_BLIT_SET);
    checked_step(&both, (uint64_t)viv_random_between(random, 1, 2));
    checked_compare(&both);
    checked_edit(&both, random_rect(random, area), (viv_blit_mode)viv_random_between(random, 0, 2));
    checked_step(&both, (uint64_t)viv_random_between(random, 3, 40));
    checked_compare(&both);
    checked_free(&both);
}

/* A third are Life. The rest come from a few rules if a GPU has to compile each one. */
static viv_rule some_rule(viv_random *random) {
    viv_random few = {.seed = (uint64_t)viv_random_between(random, 0, 11)};
    return few.seed % 3 == 0 ? viv_rule_life()
                             : random_rule_of_any_family(on_gpu() ? &few : random);
}

static viv_grid_kind torus_or_box(viv_random *random) {
    return viv_random_next(random) % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX;
}

/* How many cases to run, by effort. Opening a GPU engine takes far longer than a case. */
static int cases(int most) {
    int fewer = (on_gpu() && effort < 2 ? 5 : 1) * (effort ? 1 : 4);
    return (most + fewer - 1) / fewer;
}

TEST(tiny_grids) {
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

TEST(random_grids) {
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
TEST(random_rules) {
    viv_random random = {.seed = 3};
    viv_grid grid = {VIV_GRID_TORUS, 150, 21};
    viv_rect area = viv_grid_area(grid);
    for (int i = 0; i < cases(on_gpu() ? 60 : 400); i++) {
        checked both = start_checked((i % 2 ? random_rule : random_rule_of_any_family)(&random),
                                     grid, area, 1);
        checked_edit(&both, area, VIV_BLIT_SET);
        for (int64_t width = 30; width <= 60; width += 30) {
            checked_edit(&both, (viv_rect){area.x, area.y, width, area.height}, VIV_BLIT_CLEAR);
            checked_edit(&both, (viv_rect){75 - width, area.y, width, area.height}, VIV_BLIT_OR);
        }
        for (int parity = 0; parity < 2; parity++) {
            checked_step(&both, 1);
            checked_compare_area(&both, area);
        }
        checked_free(&both);
    }
}

TEST(any_thread_count) {
    static const int64_t sizes[][2] = {{2051, 1031}, {21001, 99}, {61, 33003}, {1400, 1500}};
    viv_random random = {.seed = 4};
    for (int i = 0; i < cases(4); i++) {
        viv_grid grid = {i % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX, sizes[i][0], sizes[i][1]};
        check_grid(&random, some_rule(&random), grid, 2 + i);
    }
}

TEST(long_thin_grids) {
    static const int64_t sides[] = {1, 2, 3, 5, 8, 17, 63};
    viv_random random = {.seed = 6};
    for (int i = 0; i < cases(56) && !on_gpu(); i++) {
        int64_t side = sides[(size_t)i % COUNT_OF(sides)];
        int64_t length = i % 5 ? viv_random_between(&random, 1 << 14, 40000) : 1 << 15;
        viv_grid grid = {torus_or_box(&random), i % 2 ? side : length, i % 2 ? length : side};
        /* Life soon dies out on the thinnest. */
        check_grid(&random, side < 3 ? random_rule_of_any_family(&random) : some_rule(&random),
                   grid, 1 + i % 3);
    }
}

static void compare_snapshot(checked *both) {
    viv_pattern *pattern = NULL;
    viv_bitmap found = dead_bitmap(viv_rect_widened(both->expected.area, 2));
    assert_ok(viv_universe_snapshot(both->universe, &pattern, &test_error));
    viv_pattern_read(pattern, &found);
    assert_cells_equal(&found, &both->expected, "the snapshot");
    assert_true(viv_grid_equal(viv_pattern_header(pattern)->grid, both->grid));
    viv_universe_free(both->universe);
    assert_ok(viv_universe_from_pattern(&both->universe, pattern, &under_test, &test_error));
    viv_pattern_free(pattern);
    viv_bitmap_free(&found);
}

/* Each kind of look comes after steps that have used up some of a margin. */
static void check_edges(viv_random *random, viv_rule rule, viv_grid grid) {
    const int64_t longest_steps[] = {1, 3, 70, 9, 20};
    const int64_t room = 110;
    viv_rect edits =
        viv_rect_intersect(viv_grid_area(grid),
                           viv_grid_is_finite(grid) ? viv_grid_area(grid)
                           : grid.width == 0 ? (viv_rect){1000, -grid.height, 30, 2 * grid.height}
                                             : (viv_rect){-grid.width, -1000, 2 * grid.width, 30});
    viv_rect area = viv_rect_intersect(viv_rect_widened(edits, room), viv_grid_area(grid));
    viv_universe_options options = under_test;
    options.threads = 1;
    checked both = checked_new(rule, grid, area, options);
    checked_edit(&both, edits, VIV_BLIT_SET);
    for (size_t i = 0; i < COUNT_OF(longest_steps); i++) {
        checked_step(&both, (uint64_t)viv_random_between(random, 1, longest_steps[i]));
        checked_compare_area(&both, viv_rect_widened(area, 2));
        if (i == 1) {
            checked_edit(&both,
                         viv_rect_intersect(random_rect(random, edits), viv_rect_widened(edits, 3)),
                         (viv_blit_mode)viv_random_between(random, 0, 2));
        } else if (i == 2) {
            checked_compare(&both);
        } else if (i == 3) {
            compare_snapshot(&both);
        }
    }
    checked_compare(&both);
    checked_free(&both);
}

/* B34/S34 keeps the edges busy, and has every symmetry. */
TEST(every_kind_of_grid) {
    static const int64_t longest_sides[] = {3, 12, 70, 150, 300};
    viv_random random = {.seed = 7};
    for (int i = 0; i < 8 * cases(25); i++) {
        viv_grid grid = random_grid(&random, (viv_grid_kind)(VIV_GRID_TORUS + i % 8),
                                    longest_sides[(size_t)(i + i / 40) % COUNT_OF(longest_sides)]);
        viv_rule rule = viv_random_next(&random) % 2 ? (viv_rule){0x18, 0x18} : some_rule(&random);
        check_edges(&random, rule, grid);
    }
}

TEST(the_plane) {
    if (!runs_on(VIV_GRID_PLANE)) {
        viv_universe *universe = NULL;
        assert_fails(
            viv_universe_new(&universe, viv_rule_life(), (viv_grid){0}, &under_test, &test_error),
            VIV_ERR_UNSUPPORTED, "not on the plane");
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
        checked both = start_checked(i % 4 ? random_rule_of_any_family(&random) : viv_rule_life(),
                                     (viv_grid){0}, area, 1);
        for (int round = 0; round < 2; round++) {
            viv_blit_mode mode = round ? (viv_blit_mode)(i / 3 % 3) : VIV_BLIT_OR;
            checked_edit(&both, random_rect(&random, edits), mode);
            checked_step(&both, (uint64_t)viv_random_between(&random, most_generations / 2,
                                                             most_generations));
            checked_compare(&both);
        }
        checked_free(&both);
    }
}

TEST(an_empty_grid_stays_empty) {
    viv_grid grid = {VIV_GRID_BOX, 100, 50};
    checked both = start_checked((viv_rule){0x1fe, 0x1ff}, grid, viv_grid_area(grid), 1);
    checked_step(&both, 17);
    checked_compare(&both);
    checked_free(&both);
}

static void check_snapshot(const char *rule_text) {
    viv_rule rule;
    viv_grid grid;
    assert_ok(viv_rule_parse(rule_text, &rule, &grid, &test_error));
    checked both = start_checked(rule, grid, viv_grid_area(grid), 1);
    checked_edit(&both, (viv_rect){-100, -70, 190, 99}, VIV_BLIT_SET);
    checked_step(&both, 9);
    viv_pattern *pattern = NULL;
    assert_ok(viv_universe_snapshot(both.universe, &pattern, &test_error));
    viv_universe_free(both.universe);
    assert_ok(viv_universe_from_pattern(&both.universe, pattern, &under_test, &test_error));
    viv_pattern_free(pattern);
    checked_step(&both, 8);
    assert_int_equal(viv_universe_generation(both.universe), 17);
    checked_compare(&both);
    checked_free(&both);
}

/* A rule with B0 must go on from an odd generation. */
TEST(snapshots_go_on_where_they_stopped) {
    check_snapshot("B3/S23:T333,131");
    check_snapshot("B026/S1:T333,131");
}

/* Generations pass on an empty grid too, and decide which way a rule with B0 goes next. */
TEST(empty_generations_count) {
    viv_rule rule = {.birth = 1 << 0 | 1 << 2 | 1 << 6, .survival = 1 << 1};
    viv_grid grid = {VIV_GRID_BOX, 100, 50};
    checked both = start_checked(rule, grid, viv_grid_area(grid), 1);
    checked_step(&both, 17);
    checked_edit(&both, viv_grid_area(grid), VIV_BLIT_SET);
    checked_step(&both, 20);
    checked_compare(&both);
    checked_free(&both);
}

TEST(a_grid_too_large_is_refused) {
    viv_universe *universe = NULL;
    viv_grid huge = {VIV_GRID_TORUS, VIV_MAX_GRID_SIDE, VIV_MAX_GRID_SIDE};
    if (!runs_on(huge.kind)) { /* It cannot foresee what a soup needs. */
        assert_ok(viv_universe_new(&universe, viv_rule_life(), huge, &under_test, &test_error));
        viv_universe_free(universe);
        return;
    }
    viv_soup soup = {huge.width, huge.height, .density = 0.5};
    viv_status status =
        viv_universe_from_soup(&universe, &soup, viv_rule_life(), huge, &under_test, &test_error);
    assert_true(status == VIV_ERR_MEMORY || status == VIV_ERR_LIMIT);
    assert_non_null(strstr(test_error.message, "2000000000x2000000000"));

    viv_universe_options frugal = under_test;
    frugal.limits.memory = 4 << 20;
    viv_grid large = {VIV_GRID_BOX, 8000, 8000};
    soup.width = soup.height = large.width;
    assert_fails(
        viv_universe_from_soup(&universe, &soup, viv_rule_life(), large, &frugal, &test_error),
        VIV_ERR_MEMORY, "budget is 4 MiB");
    assert_null(universe);
}

/* Populations of seed 1 after 1000 generations, as Golly counts them. */
TEST(known_values) {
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
    if (!required) {
        skip_without(under_test.engine, under_test.cpu);
    }
    /* This stays open, so that the driver is not loaded again for every case. */
    viv_universe *probe = NULL;
    viv_grid grid = or_the_plane((viv_grid){VIV_GRID_TORUS, 8, 8});
    if (viv_universe_new(&probe, viv_rule_life(), grid, &under_test, &test_error) != VIV_OK) {
        printf("Failed: %s\n", test_error.message);
        return EXIT_FAILURE;
    }
    printf("Testing %s on %s\n", viv_engine_name(under_test.engine), viv_universe_device(probe));
    int failures = run_listed_tests(NULL, NULL);
    viv_universe_free(probe);
    return failures;
}
