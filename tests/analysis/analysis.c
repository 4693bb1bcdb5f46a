/* Periods, settling, and the splitting of ash into objects. */
#include "analysis/examine.h"
#include "analysis/step.h"
#include "support/reference.h"

#include <string.h>

static examined examine_text(const char *text, uint64_t most_generations) {
    return examine(pattern_of(text), most_generations);
}

TEST(lists_step_like_the_reference) {
    viv_random random = {.seed = 1};
    for (int i = 0; i < 200; i++) {
        viv_rule rule = random_rule(&random);
        viv_bitmap expected = dead_bitmap((viv_rect){-25, -25, 50, 50});
        viv_bitmap found = dead_bitmap(expected.area);
        viv_cells cells = {0};
        viv_cells next = {0};
        for (int k = 0; k < i * i / 8; k++) {
            viv_point cell = {viv_random_between(&random, -20, 20), 0};
            cell.y = viv_random_between(&random, -20, 20);
            viv_bitmap_set(&expected, cell.x, cell.y, true);
            assert_ok(viv_cells_add(&cells, cell, &test_error));
        }
        viv_cells_sort(&cells);
        reference_step(&expected, rule, false, 1);
        assert_ok(viv_cells_step(&next, &cells, rule, &test_error));
        for (size_t k = 0; k < next.count; k++) {
            assert_true(k == 0 || viv_point_before(next.at[k - 1], next.at[k]));
            viv_bitmap_set(&found, next.at[k].x, next.at[k].y, true);
        }
        assert_cells_equal(&found, &expected, "a list");
        viv_cells_free(&cells);
        viv_cells_free(&next);
        viv_bitmap_free(&found);
        viv_bitmap_free(&expected);
    }
}

TEST(objects_are_split_only_where_they_stand_alone) {
    static const char *const cases[][2] = {
        {"2ob2o$2ob2o!", "2 block"},
        {"2ob2o$2ob2o2$2ob2o$2ob2o!", "4 block"},
        {"2o$o2bo$2b2o!", "1 aircraft-carrier"},
        {"2b2o$2b2o2$4o$o2bo!", "1 xs10_32qr"},                     /* the table needs its block */
        {"2b2o$2b2o2$2b2o$2b2o2$4o$o2bo!", "1 xs10_32qr, 1 block"}, /* but only that one */
        {"2o$2o$2b2o$2b2o!", "1 beacon"},
        {"bo5bo$2bo5bo$3o3b3o!", "2 glider"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        examined found = examine_text(cases[i][0], 0);
        assert_int_equal(found.generations, 0);
        assert_string_equal(found.census, cases[i][1]);
    }
}

TEST(a_ship_that_will_hit_something_has_not_escaped) {
    examined missing = examine_text("bo$2bo$3o300$340b2o$340b2o!", 0);
    assert_int_equal(missing.kind, VIV_KIND_MIXED);
    assert_string_equal(missing.census, "1 glider, 1 block");

    examined hitting = examine_text("bo$2bo$3o300$300b2o$300b2o!", 0);
    assert_int_equal(hitting.kind, VIV_KIND_METHUSELAH);
    assert_true(hitting.generations > 1190);

    examined meeting = examine_text("bo399bo$2bo397bo$3o397b3o!", 0);
    assert_int_equal(meeting.kind, VIV_KIND_METHUSELAH);
    assert_true(meeting.generations > 780);
}

TEST(a_far_meeting_is_skipped_to) {
    examined near = examine(joined(pattern_of("glider"), pattern_of("block"), 100, 100), 0);
    for (int doublings = 10; doublings < 60; doublings += 7) {
        int64_t further = INT64_C(1) << doublings;
        examined far = examine(
            joined(pattern_of("glider"), pattern_of("block"), 100 + further, 100 + further), 0);
        assert_int_equal(far.generations, near.generations + 4 * (uint64_t)further);
        assert_string_equal(far.census, near.census);
    }
}

TEST(one_spark_between_a_ship_and_an_oscillator_counts) {
    examined found = examine_text("2bo4bo$2ob4ob2o$2bo4bo4$12bo2bo$11bo$11bo3bo$11b4o!", 0);
    assert_int_equal(found.kind, VIV_KIND_UNSTABLE);
    assert_int_equal(found.generations, 21);
}

/* The last generation, of those up to `most`, at which the two together are not the two alone; or
 * -1. This frees neither. */
static int last_interaction(viv_pattern *const parts[2], viv_point offset, int most) {
    viv_cells now[3] = {0}; /* the first, the second, and both */
    viv_cells next = {0};
    int last = -1;
    assert_ok(viv_cells_of_pattern(&now[0], parts[0], NULL, &test_error));
    assert_ok(viv_cells_of_pattern(&now[1], parts[1], NULL, &test_error));
    assert_ok(viv_cells_combine(&now[2], &now[0], &now[1], offset, VIV_UNION, &test_error));
    for (int generation = 0; generation <= most; generation++) {
        assert_ok(viv_cells_combine(&next, &now[0], &now[1], offset, VIV_UNION, &test_error));
        bool is_same = next.count == now[2].count && next.count == now[0].count + now[1].count &&
                       memcmp(next.at, now[2].at, next.count * sizeof *next.at) == 0;
        last = is_same ? last : generation;
        for (int i = 0; i < 3; i++) {
            assert_ok(viv_cells_step(&next, &now[i], viv_rule_life(), &test_error));
            viv_cells_swap(&next, &now[i]);
        }
    }
    for (int i = 0; i < 3; i++) {
        viv_cells_free(&now[i]);
    }
    viv_cells_free(&next);
    return last;
}

TEST(a_ship_and_an_object_are_settled_just_when_they_never_interact) {
    static const char *const names[] = {"glider", "lwss",    "hwss",  "loafer",
                                        "block",  "blinker", "eater", "pentadecathlon"};
    viv_random random = {.seed = 3};
    int outcomes[2] = {0};
    for (int i = 0; i < 300; i++) {
        viv_pattern *parts[2];
        for (int k = 0; k < 2; k++) {
            parts[k] = pattern_of(names[viv_random_between(&random, 0, k == 0 ? 3 : 7)]);
            parts[k] = evolved(parts[k], (uint64_t)viv_random_between(&random, 0, 14));
            parts[k] = turned(parts[k], (viv_symmetry)viv_random_between(&random, 0, 7));
        }
        viv_point offset = {viv_random_between(&random, -24, 24), 0};
        offset.y = viv_random_between(&random, -24, 24);
        int last = last_interaction(parts, offset, 600);
        examined found = examine(joined(parts[0], parts[1], offset.x, offset.y), 600);
        bool is_settled = found.generations == 0;
        /* Two objects that interact from the start can be one new object. */
        assert_true(last < 0 ? is_settled : !is_settled || found.kind != VIV_KIND_MIXED);
        if (last >= 0 && last < 600 && !is_settled) {
            assert_in_range(found.generations, 1, last + 1);
        }
        outcomes[last < 0]++;
    }
    assert_true(outcomes[0] > 30 && outcomes[1] > 30);
}

TEST(a_field_of_close_blocks_is_that_many_blocks) {
    viv_pattern *field = pattern_of("block");
    for (int64_t side = 3; side < 768; side *= 2) {
        viv_pattern *copy = NULL;
        assert_ok(viv_pattern_move(&copy, field, 0, 0, &test_error));
        field = joined(field, copy, side, 0);
        assert_ok(viv_pattern_move(&copy, field, 0, 0, &test_error));
        field = joined(field, copy, 0, side);
    }
    assert_string_equal(examine(field, 0).census, "65536 block");
}

TEST(oscillators_are_proved_one_by_one) {
    /* Whole, these come back only after 120 x 46 generations, which is past the limit. */
    viv_pattern *shuttle =
        pattern_of("17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!");
    viv_pattern *pair = joined(pattern_of("pentadecathlon"), pattern_of("figure-eight"), 30, 0);
    examined found = examine(joined(pair, shuttle, 0, 30), 500);
    assert_int_equal(found.kind, VIV_KIND_OSCILLATOR);
    assert_int_equal(found.motion.period, 2760);
}

TEST(no_period_is_too_long) {
    /* A ring runs Wolfram's rule 90, whose periods are known. */
    assert_int_equal(examine_text("x = 3, y = 1, rule = B3/S5:T37,1\nobo!", 0).motion.period,
                     87381);
}

TEST(long_periods_and_other_rules_are_found) {
    examined shuttle = examine_text("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
                                    0); /* the queen bee's */
    assert_int_equal(shuttle.motion.period, 30);
    assert_int_equal(shuttle.kind, VIV_KIND_OSCILLATOR);

    /* Periods 15 and 8, which is longer than the first look. */
    examined pair = examine_text("2bo4bo$2ob4ob2o$2bo4bo20$3o$3o$3o$3b3o$3b3o$3b3o!", 0);
    assert_int_equal(pair.kind, VIV_KIND_OSCILLATOR);
    assert_int_equal(pair.motion.period, 120);
    assert_string_equal(pair.census, "1 pentadecathlon, 1 figure-eight");

    examined photon = examine_text("x = 4, y = 2, rule = B2/S\nb2o$o2bo!", 0);
    assert_int_equal(photon.kind, VIV_KIND_SPACESHIP);
    assert_int_equal(photon.motion.dy, -1);
}

TEST(bounded_grids_have_their_own_cycles) {
    examined circling = examine_text("x = 3, y = 3, rule = B3/S23:T9,7\nbo$2bo$3o!", 0);
    assert_int_equal(circling.kind, VIV_KIND_SPACESHIP);

    examined crashing = examine_text("x = 3, y = 3, rule = B3/S23:P12,12\nbo$2bo$3o!", 0);
    assert_int_equal(crashing.kind, VIV_KIND_UNSTABLE);
    assert_int_equal(crashing.population, 4);
    assert_string_equal(crashing.census, "none");

    /* A line round a torus stays only because it wraps. */
    examined ring = examine_text("x = 5, y = 3, rule = B3/S23:T5,4\n5o2$5o!", 0);
    assert_int_equal(ring.kind, VIV_KIND_STILL_LIFE);
    assert_string_equal(ring.apgcode, "");
}

TEST(it_stops_at_the_limit) {
    examined found = examine_text("#CXRLE Gen=7\nb2o$2o$bo!", 500);
    assert_int_equal(found.kind, VIV_KIND_UNKNOWN);
    assert_int_equal(found.generations, 500);
    assert_int_equal(examine_text("x = 0, y = 0\n!", 0).kind, VIV_KIND_EMPTY);
    assert_int_equal(examine_text("2o$o!", 0).generations, 1);
}

TEST(the_verdict_is_the_same_on_every_engine_and_from_an_origin) {
    viv_pattern *origin = pattern_of("acorn");
    for (viv_engine engine = VIV_ENGINE_SPARSE; engine <= VIV_ENGINE_HASH; engine++) {
        for (uint64_t head_start = 0; head_start <= 8000; head_start += 4000) {
            examined found = examine_with(evolved(pattern_of("acorn"), head_start),
                                          (viv_universe_options){.engine = engine},
                                          (viv_analysis_options){.origin = origin});
            assert_int_equal(found.generations, 5206);
            assert_int_equal(found.population, 633);
        }
    }
    viv_pattern_free(origin);
}

TEST(the_limit_on_work_is_the_same_on_every_engine) {
    viv_analysis_options little = {.limit_work = true, .effort = 0.001};
    examined sparse = examine_with(pattern_of("lidka"),
                                   (viv_universe_options){.engine = VIV_ENGINE_SPARSE}, little);
    examined hash = examine_with(pattern_of("lidka"),
                                 (viv_universe_options){.engine = VIV_ENGINE_HASH}, little);
    assert_int_equal(sparse.kind, VIV_KIND_UNKNOWN);
    assert_string_equal(sparse.limit, "the limit on work was reached");
    assert_int_equal(sparse.generations, hash.generations);
}

TEST(speeds_read_as_life_users_write_them) {
    char text[VIV_SPEED_TEXT_SIZE];
    assert_string_equal(viv_speed_text((viv_motion){4, -1, 1}, text), "c/4 diagonal");
    assert_string_equal(viv_speed_text((viv_motion){4, 0, 2}, text), "c/2 orthogonal");
    assert_string_equal(viv_speed_text((viv_motion){45, -17, 0}, text), "17c/45 orthogonal");
    assert_string_equal(viv_speed_text((viv_motion){79, 5, -23}, text), "(23,5)c/79");
    assert_string_equal(viv_speed_text((viv_motion){1, 1, 0}, text), "c orthogonal");
}
