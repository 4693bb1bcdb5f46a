/* The analysis under rules of other families, and with B0. */
#include "analysis/examine.h"
#include "analysis/symmetries.h"
#include "rule/counts.h"
#include "rule/rule.h"
#include "support/reference.h"

#include <stdio.h>
#include <string.h>

enum {
    SOUP_SIDE = 9,
    MOST_GENERATIONS = 60,
    LONGEST_CHECKED = 24
};

static viv_pattern *under(const char *rule, const char *input) {
    return with_rule(pattern_of(input), rule);
}

/* Keeps the table's entry for the least block that a symmetry of a square or of hexagons gives. */
static unsigned least_image(unsigned block, viv_neighbourhood neighbourhood, bool mirrors) {
    static const int ring[] = {0, 1, 5, 8, 7, 3};
    unsigned least = block;
    for (int i = 0; i < VIV_SYMMETRY_COUNT && neighbourhood != VIV_HEXAGONAL; i++) {
        unsigned image = viv_block_transformed(block, (viv_symmetry)i);
        least = image < least && (mirrors || i == VIV_ROTATE_180) ? image : least;
    }
    for (int i = 0; i < (mirrors ? 12 : 6) && neighbourhood == VIV_HEXAGONAL; i++) {
        unsigned image = block & VIV_BLOCK_CENTRE;
        for (int k = 0; k < 6; k++) {
            image |= (block >> ring[k] & 1) << ring[(i + (i < 6 ? k : 6 - k)) % 6];
        }
        least = image < least ? image : least;
    }
    return least;
}

/* Most rules fill the plane. In these, a cell needs a few neighbours to differ from the background.
 */
static viv_rule tame_rule(viv_random *random, viv_neighbourhood neighbourhood) {
    const unsigned seen = viv_neighbourhood_cells(neighbourhood);
    const int cells = __builtin_popcount(seen);
    uint64_t seed = viv_random_next(random);
    bool has_b0 = seed % 3 != 0, stays_on = seed % 6 == 1;
    viv_truth truth = {{0}};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        unsigned own = least_image(block & seen, neighbourhood, seed >> 8 & 1);
        bool is_on = has_b0 && (stays_on || 2 * __builtin_popcount(own) > cells);
        unsigned differing = is_on ? ~own & seen : own;
        int count = __builtin_popcount(differing);
        uint64_t percent = differing & VIV_BLOCK_CENTRE ? 55 : count < 2 ? 0 : count == 2 ? 20 : 35;
        bool differs = viv_random_at(seed, own) % 100 < percent;
        viv_truth_set(&truth, block, differs != (has_b0 && (stays_on || !is_on)));
    }
    return viv_rule_of_truth(VIV_FAMILY_MAP, neighbourhood, &truth);
}

static viv_pattern *pattern_from(const viv_cells *cells, viv_rule rule, uint64_t generation) {
    viv_pattern *pattern = NULL;
    assert_ok(viv_pattern_from_cells(&pattern, cells->at, cells->count,
                                     &(viv_header){.rule = rule, .generation = generation}, NULL,
                                     &test_error));
    return pattern;
}

/* Steps by the reference, on a box whose edges the cells cannot reach. */
static void step_plainly(viv_cells *cells, viv_rule rule, uint64_t start, uint64_t generations) {
    viv_bitmap bitmap =
        dead_bitmap(viv_rect_widened(viv_cells_bounds(cells), (int64_t)generations + 1));
    viv_cells_draw(&bitmap, cells, true);
    reference_step_from(&bitmap, rule, (viv_grid){0}, start, generations);
    cells->count = 0;
    for (int64_t y = bitmap.area.y; y < bitmap.area.y + bitmap.area.height; y++) {
        for (int64_t x = bitmap.area.x; x < bitmap.area.x + bitmap.area.width; x++) {
            if (viv_bitmap_get(&bitmap, x, y)) {
                assert_ok(viv_cells_add(cells, (viv_point){x, y}, &test_error));
            }
        }
    }
    viv_bitmap_free(&bitmap);
}

static viv_motion plain_motion(const viv_cells *first, viv_rule rule) {
    VIV_LOCAL_CELLS(cells);
    assert_ok(viv_cells_add_all(&cells, first, (viv_point){0}, &test_error));
    for (uint64_t period = 1; period <= LONGEST_CHECKED; period++) {
        viv_point shift;
        step_plainly(&cells, rule, period - 1, 1);
        if (viv_rule_background(rule, period) == viv_rule_background(rule, 0) &&
            viv_cells_match(first, &cells, &shift)) {
            return (viv_motion){period, shift.x, shift.y};
        }
    }
    return (viv_motion){0};
}

/* The code must give back one object, which has that code and does what the reference does. */
static void check_code(const char *apgcode, viv_rule rule) {
    VIV_LOCAL_CELLS(cells);
    viv_pattern *read = pattern_of(apgcode);
    assert_ok(viv_cells_of_pattern(&cells, read, NULL, &test_error));
    viv_pattern_free(read);
    examined found = examine(pattern_from(&cells, rule, 0), 1000);
    assert_string_equal(found.apgcode, apgcode);
    assert_true(strncmp(found.census, "1 ", 2) == 0 && strchr(found.census, ',') == NULL);
    viv_motion expected = plain_motion(&cells, rule);
    if (expected.period != 0 || found.motion.period <= LONGEST_CHECKED) {
        assert_memory_equal(&found.motion, &expected, sizeof expected);
    }
}

static void check_codes(const viv_cells *soup, viv_rule rule, uint64_t start) {
    viv_pattern *pattern = pattern_from(soup, rule, start);
    viv_universe *universe = NULL;
    viv_analysis analysis;
    assert_ok(viv_universe_from_pattern(&universe, pattern, NULL, &test_error));
    assert_ok(viv_analyse(&analysis, universe, NULL, &test_error));
    for (size_t i = 0; i < analysis.census_rows; i++) {
        check_code(analysis.census[i].apgcode, rule);
    }
    viv_analysis_free(&analysis);
    viv_universe_free(universe);
    viv_pattern_free(pattern);
}

/* The same ash must be found from the next generation, and after a symmetry of the rule. */
static void check_other_starts(viv_cells *soup, viv_rule rule, uint64_t start,
                               const examined *found) {
    VIV_LOCAL_CELLS(image);
    viv_symmetries symmetries = viv_symmetries_of(rule);
    int last = 31 - __builtin_clz(symmetries.members);
    assert_true(last > 0);
    assert_ok(symmetries.hexagonal ? viv_hexagonal_image(&image, soup, last, &test_error)
                                   : viv_cells_turn(&image, soup, (viv_symmetry)last, &test_error));
    step_plainly(&image, rule, start, 1);
    examined later = examine(pattern_from(&image, rule, start + 1), 0);
    assert_string_equal(later.census, found->census);
    assert_int_equal(later.generations, found->generations - (found->generations > 0));
    step_plainly(soup, rule, start, found->generations);
    assert_int_equal(soup->count, found->population);
}

TEST(soups_leave_objects_that_do_what_their_codes_say) {
    viv_random random = {.seed = 21};
    int settled[3][2] = {{0}};
    for (uint64_t i = 0; i < 150; i++) {
        VIV_LOCAL_CELLS(soup);
        viv_rule rule = tame_rule(&random, (viv_neighbourhood)(i % 3));
        for (int k = 0; k < SOUP_SIDE * SOUP_SIDE; k++) {
            if (viv_random_next(&random) % 5 < 2) {
                assert_ok(
                    viv_cells_add(&soup, (viv_point){k % SOUP_SIDE, k / SOUP_SIDE}, &test_error));
            }
        }
        examined found = examine(pattern_from(&soup, rule, i), MOST_GENERATIONS);
        if (found.kind > VIV_KIND_GROWING && found.population > 0) {
            settled[i % 3][viv_rule_background(rule, 1)]++;
            check_codes(&soup, rule, i);
            check_other_starts(&soup, rule, i, &found);
        }
    }
    for (int i = 0; i < 6; i++) {
        assert_in_range(settled[i / 2][i % 2], 3, 50);
    }
}

/* These are the codes that lifelib gives. */
TEST(codes_are_those_of_catagolue_from_every_phase) {
    static const char *const cases[][2] = {
        {"B2o/S2m34H", "xq4_3oe"}, {"B2o/S2m34H", "xp10_11f5o"}, {"B2/S34H", "xp4_md"},
        {"B3/S2-i34q", "xq5_27"},  {"B026/S1", "xq4_1a"},        {"B026/S1", "xp16_9z2"},
        {"B013568/S01", "xq2_16"}, {"B013568/S01", "xp8_34ba"},  {"B01245/S0125", "xp16_172"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (uint64_t age = 0; age < 4; age++) {
            viv_pattern *pattern =
                turned(pattern_of(cases[i][1]), age < 2 ? VIV_SWAP_XY : VIV_ROTATE_180);
            examined found = examine(evolved(with_rule(pattern, cases[i][0]), age), 0);
            assert_string_equal(found.apgcode, cases[i][1]);
        }
    }
}

TEST(a_rule_with_fewer_symmetries_keeps_the_orientation) {
    assert_string_equal(examine(under("W2", "o!"), 0).emitters, "wickstretcher 1 (-1, 1): ");
    /* Each cell takes the state of the one to its west, so only the mirror in y is left. */
    assert_string_equal(examine(under("MAPAP8A/w", "3o$o!"), 0).apgcode, "xq1_311");
    assert_string_equal(examine(under("MAPAP8A/w", "3o$2bo!"), 0).apgcode, "xq1_113");
    assert_string_equal(examine(under("MAPAP8A/w", "2o$2o!"), 0).properties.symmetry, "D2_+2");
}

TEST(hexagonal_symmetries_have_their_names) {
    static const char *const cases[][2] = {{"o!", "D12"},           {"2o$bo!", "D6_3"},
                                           {"2o!", "D4_x4"},        {"3o!", "D4_x1"},
                                           {"bo$2o$2bo!", "D6_1o"}, {"2obo!", "D2_xo"},
                                           {"3bo2$bo$o!", "D2_x"},  {"3o$bo!", "C1"},
                                           {"2o$2b2o!", "C2_4"},    {"o2bo$2bo2$3bo!", "D6_1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        examined found = examine(under("B/S0123456H", cases[i][0]), 0);
        assert_string_equal(found.properties.symmetry, cases[i][1]);
    }
}

TEST(hexagons_touch_only_their_six_neighbours) {
    assert_string_equal(examine(under("B/S0123456H", "bo$o!"), 0).census, "2 xs1_1");
    assert_string_equal(examine(under("B/S0123456H", "o$bo!"), 0).census, "1 xs2_3");
}

TEST(islands_are_joined_by_the_arrangement_that_they_prevent) {
    /* An L would give birth inside itself by B3a, unless another cell is near. */
    assert_string_equal(examine(under("B3a/S012", "2o$o$2bo!"), 0).census, "1 xs4_146");
    assert_string_equal(examine(under("B3i/S012", "2o$o$2bo!"), 0).census, "1 xs1_1, 1 xs3_13");
}

TEST(a_period_is_even_where_the_background_alternates) {
    /* Every cell flips, so those that differ from the background stay the same. */
    examined found = examine(under("B012345678/S", "2o!"), 0);
    assert_int_equal(found.kind, VIV_KIND_OSCILLATOR);
    assert_string_equal(found.apgcode, "xp2_3");
    assert_int_equal(found.properties.mod, 2);
    /* A background that stays on leaves the periods alone. This is Life, inverted. */
    assert_string_equal(examine(under("B0123478/S01234678", "2o$2o!"), 0).apgcode, "xs4_33");
}

TEST(a_far_meeting_keeps_the_parity_of_the_background) {
    for (int64_t offset = -6; offset <= 0; offset++) {
        examined ends[2];
        for (int64_t i = 0; i < 2; i++) {
            int64_t apart = 40 + i * 1000000;
            viv_pattern *both =
                joined(pattern_of("xq4_1a"), pattern_of("o!"), apart + offset, -apart);
            ends[i] = examine(with_rule(both, "B026/S1"), 0);
        }
        assert_int_equal(ends[1].generations, ends[0].generations + 2000000);
        assert_int_equal(ends[1].population, ends[0].population);
        assert_string_equal(ends[1].census, ends[0].census);
    }
}
