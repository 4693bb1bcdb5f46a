/* Guns, rakes and puffers, and growth that is only observed. */
#include "analysis/examine.h"

#include <stdio.h>
#include <string.h>

static const char LWSS_GUN[] =
    "4b2o$4b2o5$4b3o$4b3o$3bo3bo2$2b2o3b2o5$2b3o$6b2o$6b2o$7b2o$5bobo$5b2o"
    "3$2o3b2o$2o3b2o$12bo$2b3o8b2o$2b3o7b2o$3bo5$19bobo$2b2o16b2o$2b2o16bo"
    "5$27bo$28b2o$27b2o4$41b2o$41bobo$34bobo4bo$35b2o$35bo3bo$39b2o$38bobo"
    "2$48b3o$48bo$49bo2$31b2o$32b2o$31bo$56b2o16b2o$56bobo15b2o$56bo2$6b2o"
    "16bo$6b2o16b2o$23bobo$73b3o$63b3o$63bo9bobo$64bo7b5o$7bo63b2o3b2o$6b3o"
    "7b2o53b2o3b2o$6b3o8b2o$16bo$4b2o3b2o60b2o$4b2o3b2o58b2obo$69bo2$9b2o"
    "59b3obo$9bobo62bo$11b2o61bo$10b2o$10b2o$6b3o2$69b2o3b2o$71b3o$70bo3bo$"
    "6b2o3b2o58bobo$72bo$7bo3bo$8b3o$8b3o$72b2o$72b2o3$8b2o$8b2o!";

TEST(a_gun_has_its_period_and_heading_however_it_is_turned) {
    static const char *const headings[VIV_SYMMETRY_COUNT] = {
        [VIV_IDENTITY] = "SE",   [VIV_ROTATE_90] = "SW",   [VIV_ROTATE_180] = "NW",
        [VIV_ROTATE_270] = "NE", [VIV_FLIP_X] = "SW",      [VIV_FLIP_Y] = "NE",
        [VIV_SWAP_XY] = "SE",    [VIV_SWAP_XY_FLIP] = "NW"};
    for (viv_symmetry way = VIV_IDENTITY; way < VIV_SYMMETRY_COUNT; way++) {
        char expected[64];
        snprintf(expected, sizeof expected, "gun 30 (0, 0): 1 glider %s", headings[way]);
        examined found =
            examine(turned(evolved(pattern_of("gosper-gun"), UINT64_C(7) * way), way), 0);
        assert_string_equal(found.emitters, expected);
        assert_true(found.growth == 5 && found.motion.period == 30);
    }
}

TEST(the_true_period_is_not_that_of_the_population) {
    /* Half a period apart, two guns gain a glider every 15 generations. */
    viv_pattern *pair =
        joined(pattern_of("gosper-gun"), evolved(pattern_of("gosper-gun"), 15), 60, 0);
    assert_string_equal(examine(pair, 0).emitters, "gun 30 (0, 0): 2 glider SE");
}

TEST(a_gun_of_ships_whose_population_pulses_is_a_gun) {
    examined found = examine(pattern_of(LWSS_GUN), 0);
    assert_string_equal(found.emitters, "gun 30 (0, 0): 1 lwss N");
}

TEST(rakes_puffers_and_wickstretchers_are_told_apart) {
    assert_string_equal(examine(pattern_of("space-rake"), 0).emitters,
                        "rake 20 (10, 0): 1 glider NE");
    assert_string_equal(examine(pattern_of("puffer-1"), 0).emitters,
                        "puffer 128 (0, -64): 4 blinker, 1 xs14_39e0e93");
    assert_non_null(strstr(examine(pattern_of("boatstretcher-1"), 0).emitters, "wickstretcher 4 "));
}

TEST(emitters_that_move_apart_are_each_told) {
    viv_pattern *gun = turned(pattern_of("gosper-gun"), VIV_FLIP_X);
    assert_string_equal(examine(joined(gun, pattern_of("space-rake"), 100, 0), 0).emitters,
                        "rake 20 (10, 0): 1 glider NE; gun 30 (0, 0): 1 glider SW");
}

TEST(a_gun_is_not_proved_while_something_lies_in_its_path) {
    viv_pattern *blocked = joined(pattern_of("gosper-gun"), pattern_of("pulsar"), 100010, 100000);
    assert_string_equal(examine(blocked, 5000).emitters, "");
    viv_pattern *chased = joined(pattern_of("gosper-gun"), pattern_of("lwss"), 100000, 2);
    assert_string_equal(examine(chased, 5000).emitters, "");
    viv_pattern *passed = joined(pattern_of("gosper-gun"), pattern_of("lwss"), 100000, -1000);
    assert_string_equal(examine(passed, 5000).emitters, "gun 30 (0, 0): 1 glider SE");
}

TEST(four_barrels_are_not_mistaken_for_each_other) {
    viv_pattern *guns = pattern_of("gosper-gun");
    guns = joined(guns, turned(pattern_of("gosper-gun"), VIV_ROTATE_90), -50, 20);
    guns = joined(guns, turned(pattern_of("gosper-gun"), VIV_ROTATE_180), -50, -60);
    guns = joined(guns, turned(pattern_of("gosper-gun"), VIV_ROTATE_270), 20, -60);
    assert_string_equal(examine(guns, 5000).emitters,
                        "gun 30 (0, 0): 1 glider NW, 1 glider NE, 1 glider SW, 1 glider SE");
}

TEST(a_ship_beside_the_trail_is_not_taken_for_the_emitter) {
    for (viv_symmetry way = VIV_IDENTITY; way < VIV_SYMMETRY_COUNT; way++) {
        viv_pattern *ship = turned(pattern_of("loafer"), way);
        bool flies_south = examine(turned(pattern_of("loafer"), way), 0).motion.dy > 0;
        viv_pattern *both =
            joined(pattern_of("blinker-puffer-1"), ship, -40, flies_south ? 60 : -60);
        assert_string_equal(examine(both, 0).emitters, "puffer 8 (-4, 0): 1 blinker");
    }
}

TEST(emitters_that_share_a_trail_are_only_said_to_grow) {
    viv_pattern *back = turned(pattern_of("blinker-puffer-1"), VIV_FLIP_X);
    examined found = examine(joined(pattern_of("blinker-puffer-1"), back, 40, 0), 0);
    assert_int_equal(found.kind, VIV_KIND_GROWING);
    assert_string_equal(found.emitters, "");
    assert_int_equal(found.growth * 8, 6 * found.motion.period);
}

TEST(growth_that_will_end_is_not_called_growing) {
    examined found = examine(pattern_of("sawtooth-177"), 10000);
    assert_true(found.kind == VIV_KIND_UNKNOWN && found.trend == VIV_TREND_LINEAR);
    assert_true(found.growth > 0 && found.motion.period == 0);
}

TEST(watching_longer_never_knows_less) {
    bool was_proved = false;
    for (uint64_t limit = 500; limit < 12000; limit += limit / 7) {
        examined found = examine(pattern_of("simkin-gun"), limit);
        assert_true(!was_proved || found.emitters[0] != 0);
        was_proved = found.emitters[0] != 0;
    }
    assert_true(was_proved);
}

TEST(other_growth_is_named_as_observed) {
    examined filler = examine(pattern_of("max"), 2000);
    assert_int_equal(filler.trend, VIV_TREND_QUADRATIC);
    /* The least effort leaves out the million generations that the teeth take to show. */
    if (DEFAULT_EFFORT > 0) {
        examined sawtooth = examine(pattern_of("sawtooth-177"), 1000000);
        assert_int_equal(sawtooth.kind, VIV_KIND_UNKNOWN);
        assert_int_equal(sawtooth.trend, VIV_TREND_SAWTOOTH);
    }
}

/* Version 0.1 promised that. The last generation is near, so that the watch ends at all. */
TEST(with_no_limit_quadratic_growth_is_watched_to_the_end) {
    const uint64_t left = 3000;
    viv_header late = {.rule = viv_rule_life(), .generation = VIV_MAX_GENERATION - left};
    viv_pattern *filler = pattern_of("max");
    viv_pattern *pattern = NULL;
    assert_ok(viv_pattern_derive(&pattern, filler, 0, 0, &late, &test_error));
    viv_pattern_free(filler);
    examined found =
        examine_with(pattern, (viv_universe_options){0}, (viv_analysis_options){.effort = 0.001});
    assert_int_equal(found.trend, VIV_TREND_QUADRATIC);
    assert_in_range(found.generations, left - 16, left);
}
