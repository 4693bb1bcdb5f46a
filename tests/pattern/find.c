/* Wrapping, comparing, finding and replacing, on every kind of grid. */
#include "support/support.h"

#include <vivace/advance.h>

#include <string.h>

static const char GLIDER[] = "bo$2bo$3o!";
static const viv_find_options ANY_COPY = {1, true, true};

/* The patterns of one test are freed together at its end. */
static viv_pattern *made[8192];
static size_t made_count;

static viv_pattern **next(void) {
    assert_true(made_count < COUNT_OF(made));
    made[made_count] = NULL;
    return &made[made_count++];
}

static int free_all(void **state) {
    while (made_count > 0) {
        viv_pattern_free(made[--made_count]);
    }
    return 0;
}

#define MAKE(call, ...) (assert_ok(call(next(), __VA_ARGS__, &test_error)), made[made_count - 1])

static viv_pattern *text(const char *rle) {
    return MAKE(viv_read_text, rle, strlen(rle), "test", NULL);
}

static viv_pattern *wrap(const viv_pattern *pattern, int64_t dx, int64_t dy, viv_grid grid) {
    return MAKE(viv_pattern_wrap, pattern, dx, dy, grid, NULL);
}

static viv_pattern *turn(const viv_pattern *pattern, viv_symmetry symmetry) {
    return MAKE(viv_pattern_transform, pattern, symmetry, NULL);
}

static viv_pattern *advance(const viv_pattern *pattern, uint64_t generations) {
    return MAKE(viv_pattern_advance, pattern, generations, NULL);
}

static viv_compare_result compare(const viv_pattern *first, const viv_pattern *second,
                                  viv_compare_options options) {
    viv_compare_result found;
    assert_ok(viv_pattern_compare(&found, first, second, &options, NULL, &test_error));
    return found;
}

static bool are_same(const viv_pattern *first, const viv_pattern *second) {
    return compare(first, second, (viv_compare_options){0}).same;
}

static viv_pattern *replace(const viv_pattern *pattern, const viv_pattern *wanted,
                            const viv_pattern *replacement, viv_find_options options,
                            uint64_t copies) {
    viv_count count;
    viv_pattern *replaced =
        MAKE(viv_pattern_replace, &count, pattern, wanted, replacement, &options, NULL);
    assert_int_equal(count.low, copies);
    return replaced;
}

static viv_grid grid_of(const char *name) {
    viv_grid grid;
    assert_ok(viv_grid_parse(name, &grid, &test_error));
    return grid;
}

static const char *const GRIDS[] = {"torus:21x16",    "torus:20+3x16", "torus:20x17-5",
                                    "klein:21*x16",   "klein:20x16*",  "klein:20*+1x16",
                                    "klein:20x16*+1", "cross:40x25",   "sphere:30",
                                    "tube:0x16",      "tube:17x0"};

TEST_WITH(a_ship_lies_where_a_move_across_the_edges_puts_it, NULL, free_all) {
    const viv_pattern *ship = text("bo2bo$o$o3bo$4o!");
    for (size_t i = 0; i < 2 * COUNT_OF(GRIDS); i++) {
        const viv_grid grid = grid_of(GRIDS[i / 2]);
        const viv_pattern *start = turn(ship, i % 2 ? VIV_SWAP_XY : VIV_IDENTITY);
        for (int64_t far = 2; far < 300; far += 14) {
            const viv_pattern *flown = advance(wrap(start, 0, 0, grid), (uint64_t)(2 * far));
            assert_true(are_same(flown, wrap(start, i % 2 ? 0 : -far, i % 2 ? -far : 0, grid)));
            assert_true(are_same(flown, replace(flown, ship, ship, ANY_COPY, 1)));
            const viv_pattern *rest = replace(flown, ship, text("x = 0, y = 0\n!"), ANY_COPY, 1);
            assert_int_equal(viv_pattern_population(rest).low, 0);
        }
    }
}

TEST_WITH(a_block_on_an_edge_counts_once, NULL, free_all) {
    const viv_pattern *block = text("2o$2o!");
    for (size_t i = 0; i < COUNT_OF(GRIDS); i++) {
        for (int64_t far = -22; far < 22; far++) {
            replace(wrap(block, far, 1, grid_of(GRIDS[i])), block, block, ANY_COPY, 1);
            replace(wrap(block, 1, far, grid_of(GRIDS[i])), block, block, ANY_COPY, 1);
        }
    }
}

TEST_WITH(a_grid_has_just_the_symmetries_that_commute_with_stepping, NULL, free_all) {
    viv_random random = {.seed = 1};
    for (size_t i = 0; i < COUNT_OF(GRIDS); i++) {
        const viv_header header = {viv_rule_life(), grid_of(GRIDS[i])};
        viv_bitmap soup =
            random_bitmap(&random, viv_rect_intersect(viv_grid_area(header.grid),
                                                      (viv_rect){-50, -50, 100, 100}));
        const viv_pattern *pattern = MAKE(viv_pattern_from_bitmap, &soup, &header);
        viv_bitmap_free(&soup);
        for (viv_symmetry symmetry = 0; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
            assert_int_equal(
                are_same(advance(turn(pattern, symmetry), 2), turn(advance(pattern, 2), symmetry)),
                viv_header_has_symmetry(viv_pattern_header(pattern), symmetry));
        }
    }
}

TEST_WITH(a_comparison_says_how_to_get_from_one_to_the_other, NULL, free_all) {
    viv_random random = {.seed = 2};
    const viv_grid grids[] = {
        {0}, grid_of("torus:21x16"), grid_of("torus:20+3x16"), grid_of("tube:0x16")};
    for (size_t trial = 0; trial < 60; trial++) {
        const uint64_t bits = viv_random_next(&random);
        const viv_pattern *first = wrap(text("2o$o$3bo$2b2o4$5b3o!"), (int)(bits & 31),
                                        (int)(bits >> 5 & 31), grids[trial % 4]);
        const viv_pattern *turned = turn(advance(first, bits >> 10 & 1), bits >> 11 & 7);
        const viv_grid grid = viv_pattern_header(turned)->grid;
        const viv_pattern *second =
            wrap(turned, (int)(bits >> 14 & 63), (int)(bits >> 20 & 63), grid);
        const viv_compare_result found = compare(first, second, (viv_compare_options){1, 1, 1});
        assert_true(found.same);
        assert_true(are_same(second, wrap(turn(advance(first, found.phase), found.symmetry),
                                          found.move.x, found.move.y, grid)));
        assert_int_equal(compare(first, second, (viv_compare_options){1, 1, 0}).same,
                         found.phase == 0);
    }
}

TEST_WITH(the_phases_of_a_ship_lie_on_its_course, NULL, free_all) {
    const viv_compare_options phases = {.any_phase = true};
    const viv_grid grids[] = {{0},
                              grid_of("torus:12x12"),
                              grid_of("tube:0x12"),
                              grid_of("torus:12+4x16"),
                              grid_of("torus:16x12-4"),
                              grid_of("klein:12*x12")};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        const viv_pattern *glider = wrap(text(GLIDER), 0, 0, grids[i]);
        for (uint64_t generations = 1000; generations < 1048; generations += 5) {
            const viv_pattern *later = advance(glider, generations);
            assert_true(compare(glider, later, phases).same);
            assert_true(compare(later, glider, phases).same);
            assert_false(compare(glider, wrap(later, 1, 0, grids[i]), phases).same);
        }
    }
    const viv_pattern *unstable = text("4o!");
    viv_compare_result found;
    assert_false(compare(unstable, text(GLIDER), phases).same);
    assert_fails(viv_pattern_compare(&found, unstable, text("5o!"), &phases, NULL, &test_error),
                 VIV_ERR_ARGUMENT, "neither");
}

TEST_WITH(only_the_symmetries_of_the_rule_are_tried, NULL, free_all) {
    const viv_pattern *pattern = text("x = 3, y = 2, rule = B2/S34H\n3o$o!");
    for (viv_symmetry symmetry = 0; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        const bool has_it = viv_rule_has_symmetry(viv_pattern_header(pattern)->rule, symmetry);
        const viv_pattern *turned = turn(pattern, symmetry);
        assert_int_equal(compare(pattern, turned, (viv_compare_options){1, 1}).same, has_it);
        replace(turned, pattern, pattern, (viv_find_options){1, true}, has_it);
    }
}

TEST_WITH(a_replacement_is_advanced_and_turned_with_its_copy, NULL, free_all) {
    const viv_pattern *glider = text(GLIDER);
    const viv_pattern *pair = text("bo$2bo$3o7$9b3o!");
    for (viv_symmetry symmetry = 0; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        const viv_pattern *copy = turn(advance(glider, 1), symmetry);
        assert_true(
            are_same(replace(copy, glider, pair, ANY_COPY, 1), turn(advance(pair, 1), symmetry)));
    }
}

#define WIRE "x = 0, y = 0, rule = WireWorld\n"
#define HISTORY "x = 0, y = 0, rule = LifeHistory\n"

TEST_WITH(states_must_agree_but_marks_need_not, NULL, free_all) {
    const viv_find_options anywhere = {0};
    const viv_pattern *wire = text(WIRE "CBA2CAB2CBAC!");
    assert_true(are_same(replace(wire, text(WIRE "BA!"), text(WIRE "2C!"), anywhere, 2),
                         text(WIRE "5CAB5C!")));
    assert_true(are_same(replace(wire, text(WIRE "A!"), text(WIRE ".B!"), anywhere, 3),
                         text(WIRE "CB.BC.B2CB.B!")));
    /* Where replacements overlap, the cell has the state of one of them. */
    assert_true(are_same(replace(text(WIRE "2A!"), text(WIRE "A!"), text(WIRE "BC!"), anywhere, 2),
                         text(WIRE "2BC!")));
    assert_true(are_same(replace(text(HISTORY "BACAD!"), text("3o!"), text(HISTORY "E.D!"),
                                 (viv_find_options){1}, 1),
                         text(HISTORY "BE.2D!")));
}
