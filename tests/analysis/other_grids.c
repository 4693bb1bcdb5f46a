/* The analysis on grids with shifts, twists or an endless side. */
#include "analysis/examine.h"
#include "support/reference.h"

#include <stdio.h>
#include <string.h>

static examined examine_at(const char *name, int64_t x, int64_t y, const char *rule) {
    return examine(with_rule(joined(pattern_of("x = 0, y = 0\n!"), pattern_of(name), x, y), rule),
                   0);
}

static void assert_motion(viv_motion found, viv_motion expected) {
    assert_memory_equal(&found, &expected, sizeof found);
}

TEST(a_ship_is_one_on_any_seam_without_a_twist) {
    static const char *const rules[] = {"B3/S23:T14+5,12", "B3/S23:T12,14-3", "B3/S23:T0,12",
                                        "B3/S23:T12,0"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        for (uint64_t age = 0; age < 60; age += 3) {
            examined found =
                examine(evolved(with_rule(pattern_of("bo$2bo$3o!"), rules[i]), age), 0);
            assert_int_equal(found.kind, VIV_KIND_SPACESHIP);
            assert_motion(found.motion, (viv_motion){4, 1, 1});
        }
    }
}

TEST(a_ship_that_goes_through_a_twist_is_an_oscillator) {
    /* It is mirrored once in 12 diagonal steps, and back after twice that. */
    examined found = examine_at("bo$2bo$3o!", -1, -1, "B3/S23:K12*,12");
    assert_int_equal(found.kind, VIV_KIND_OSCILLATOR);
    assert_motion(found.motion, (viv_motion){96});
    assert_string_equal(found.apgcode, "");
    assert_string_equal(found.census, "none");
}

TEST(objects_clear_of_the_edges_are_named_on_every_grid) {
    static const char *const grids[] = {"T20+3,20", "K20*,20", "C20,20", "S20", "T0,20", "P20,0"};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        char rule[32];
        snprintf(rule, sizeof rule, "B3/S23:%s", grids[i]);
        examined found = examine_at("3o$bo!", 0, 0, rule);
        assert_int_equal(found.generations, 9);
        assert_string_equal(found.census, "4 blinker");
    }
}

TEST(ships_escape_along_an_endless_side) {
    static const char *const rules[] = {"B3/S23:T0,20", "B3/S23:P0,20"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        assert_motion(examine_at("lwss", 0, 0, rules[i]).motion, (viv_motion){4, -2, 0});
        examined found =
            examine(with_rule(joined(pattern_of("lwss"), pattern_of("block"), 30, 0), rules[i]), 0);
        assert_int_equal(found.kind, VIV_KIND_MIXED);
        assert_string_equal(found.census, "1 lwss, 1 block");
    }
    /* A glider heads for the edge of a strip, and becomes a block there. */
    examined crashing = examine_at("bo$2bo$3o!", 0, 0, "B3/S23:P0,200");
    assert_int_equal(crashing.kind, VIV_KIND_METHUSELAH);
    assert_int_equal(crashing.population, 4);
}

TEST(a_ship_may_need_the_tube_that_it_flies_along) {
    /* Under this rule each cell takes the state of the one to its west. */
    examined found = examine_at("o$o$o$o!", 0, -2, "MAPAP8A/w:T0,4");
    assert_motion(found.motion, (viv_motion){1, 1, 0});
    assert_string_equal(found.census, "none");
}

/* Gives the length of the cycle that the reference falls into, or 0 if that takes too long. */
static uint64_t find_cycle(viv_bitmap *cells, const viv_header *header, uint64_t *first) {
    enum {
        MOST = 600
    };
    static uint64_t history[MOST][8];
    for (uint64_t now = 0; now < MOST; now++) {
        history[now][0] = viv_rule_background(header->rule, header->generation + now);
        for (int64_t y = 0; y < cells->area.height; y++) {
            history[now][1 + y] = cells->words[y] & ((UINT64_C(1) << cells->area.width) - 1);
        }
        size_t size = (size_t)(1 + cells->area.height) * sizeof(uint64_t);
        for (*first = 0; *first < now; ++*first) {
            if (memcmp(history[*first], history[now], size) == 0) {
                return now - *first;
            }
        }
        reference_step_from(cells, header->rule, header->grid, header->generation + now, 1);
    }
    return 0;
}

TEST(the_first_cycle_of_a_small_grid_is_exact) {
    static const char *const grids[] = {"torus:7x6",  "torus:5+2x4", "torus:4x5-1", "box:5x4",
                                        "klein:4*x5", "cross:5x4",   "sphere:4"};
    viv_random random = {.seed = 2};
    int checked = 0;
    for (uint64_t i = 0; i < 70; i++) {
        viv_header header = {.rule =
                                 i % 3 == 0 ? viv_rule_life() : random_rule_of_any_family(&random),
                             .generation = i};
        assert_ok(viv_grid_parse(grids[i % COUNT_OF(grids)], &header.grid, &test_error));
        viv_bitmap cells = random_bitmap(&random, viv_grid_area(header.grid));
        viv_pattern *pattern = NULL;
        assert_ok(viv_pattern_from_bitmap(&pattern, &cells, &header, &test_error));
        uint64_t first = 0;
        uint64_t period = find_cycle(&cells, &header, &first);
        viv_bitmap_free(&cells);
        if (period == 0) {
            viv_pattern_free(pattern);
            continue;
        }
        viv_pattern *copy = NULL;
        assert_ok(viv_pattern_move(&copy, pattern, 0, 0, &test_error));
        assert_int_equal(examine(pattern, 0).generations, first);
        examined found = examine(evolved(copy, first), 0);
        if (found.kind == VIV_KIND_SPACESHIP) {
            assert_int_equal(period % found.motion.period, 0);
        } else if (found.kind != VIV_KIND_EMPTY) {
            assert_int_equal(found.motion.period, period);
        }
        checked++;
    }
    assert_in_range(checked, 50, 70);
}
