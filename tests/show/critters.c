/* Why a critter does what it does, and that no show goes dull. */
#include "show/driver.h"

#include "scene/show/critter_drawing.h"
#include "scene/show/seeder.h"

#include <math.h>
#include <string.h>

static const double FRAME = 1.0 / SHOW_FRAME_RATE;

static torus grid;
static critter_list critters;
static critter *const one = critters.members;

/* A lone critter in the middle, heading right. */
static int set_torus(void **state) {
    assert_ok(torus_open(&grid, 256, 256, true, viv_rule_life(), NULL, &test_error));
    critters = (critter_list){1, {{.x = 128, .y = 128, .energy = 1}}, .radius = 8};
    return 0;
}

static int clear_torus(void **state) {
    torus_close(&grid);
    return 0;
}

/* So many cells of each tile are changing, from that column on. */
static void stir(int left, int cells) {
    for (int i = 0; i < grid.tile_columns * grid.tile_rows; i++) {
        grid.changes[i] = (uint8_t)(i % grid.tile_columns * TORUS_TILE >= left ? cells : 0);
    }
}

/* How long it stays in that state, up to a minute. */
static double seconds_in(critter_state state) {
    int frames = 0;
    for (; one->state == state && frames < 60 * SHOW_FRAME_RATE; frames++) {
        critter_list_move(&critters, &grid, FRAME);
    }
    return frames * FRAME;
}

#define TORUS_TEST(name) TEST_WITH(name, set_torus, clear_torus)

TORUS_TEST(it_wanders_until_it_is_tired_and_rests_until_it_is_not) {
    assert_float_equal(seconds_in(CRITTER_WANDER), 50, 1);
    assert_int_equal(one->state, CRITTER_REST);
    assert_true(viv_bitmap_population(&grid.cells) > 100);
    assert_float_equal(seconds_in(CRITTER_REST), 6, 0.5);
    assert_int_equal(one->state, CRITTER_WANDER);
    assert_true(one->speed < 1);
}

TORUS_TEST(it_flees_a_crowd) {
    stir(140, 25);
    assert_true(seconds_in(CRITTER_WANDER) < 0.1);
    assert_int_equal(one->state, CRITTER_FLEE);
    assert_true(seconds_in(CRITTER_FLEE) < 3);
    assert_int_equal(one->state, CRITTER_WANDER);
    assert_true(fmod(one->x + 256, 256) < 120);
}

TORUS_TEST(it_seeks_quiet_ground_when_its_own_is_busy) {
    stir(96, 5);
    one->x = 150;
    assert_float_equal(seconds_in(CRITTER_WANDER), 4, 0.2);
    assert_int_equal(one->state, CRITTER_SEEK);
    assert_true(seconds_in(CRITTER_SEEK) < 12);
    assert_int_equal(one->state, CRITTER_WANDER);
    assert_true(torus_activity_near(&grid, one->goal_x, one->goal_y, 0) == 0);
}

TORUS_TEST(settings_change_the_critters_that_are_there) {
    critter_list_fit(&critters, &grid,
                     &(critter_settings){5, 2, 1 << CRITTER_BEETLE | 1 << CRITTER_BUTTERFLY});
    assert_int_equal(critters.count, 5);
    assert_float_equal(critters.radius, 16, 0);
    assert_float_equal(one->x, 128, 0);
    for (int i = 0; i < critters.count; i++) {
        assert_int_equal(critters.members[i].shape,
                         i % 2 == 0 ? CRITTER_BEETLE : CRITTER_BUTTERFLY);
    }
}

TORUS_TEST(every_state_but_wandering_has_a_sign_outside_the_body) {
    theme colours = theme_builtin(0);
    stroke_list strokes = {0};
    for (int i = 0; i < CRITTER_SHAPES * CRITTER_STATES; i++) {
        *one =
            (critter){.state = i % CRITTER_STATES, .x = 128, .y = 128, .shape = i / CRITTER_STATES};
        one->mood[one->state] = 1;
        strokes.count = 0;
        assert_ok(critter_list_draw(&critters, &grid, 1, &colours, &strokes, &test_error));
        bool is_above = false;
        bool is_ahead = false;
        for (const stroke *part = strokes.at; part < strokes.at + strokes.count; part++) {
            is_above |= part->y < 128 - 1.7 * critters.radius;
            is_ahead |= part->to_x > 128 + 2.5 * critters.radius;
        }
        assert_int_equal(is_above, one->state == CRITTER_REST || one->state == CRITTER_FLEE);
        assert_int_equal(is_ahead, one->state == CRITTER_SEEK);
    }
    VIV_FREE_LIST(&strokes);
}

TORUS_TEST(circling_gliders_do_not_hide_stagnation) {
    static const int glider[][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    for (int i = 0; i < 25 * 5; i++) {
        viv_bitmap_set(&grid.cells, i / 25 * 50 + glider[i % 5][0],
                       i / 5 % 5 * 50 + glider[i % 5][1], true);
    }
    seeder patches = {0};
    double largest_step = 0;
    for (int frame = 0; frame < 60 * SHOW_FRAME_RATE; frame++) {
        double before = grid.activity;
        assert_ok(torus_step(&grid, 1, &test_error));
        seeder_update(&patches, &grid, FRAME);
        largest_step = fmax(largest_step, grid.activity - before);
    }
    assert_true(grid.activity > 0.015);
    assert_true(largest_step < 0.01); /* gently */
}

/* Under this rule a lone cell and the 3x3 square around it take turns. */
TEST(a_show_skips_the_odd_generations_of_a_rule_that_alternates) {
    viv_rule rule;
    assert_ok(viv_rule_parse("B0/S", &rule, &(viv_grid){0}, &test_error));
    assert_ok(torus_open(&grid, 16, 16, true, rule, NULL, &test_error));
    viv_bitmap_set(&grid.cells, 8, 8, true);
    for (int generations = 1; generations < 5; generations++) {
        assert_ok(torus_step(&grid, generations, &test_error));
        assert_int_equal(viv_bitmap_population(&grid.cells), 1);
    }
    torus_close(&grid);
}

/* The mean share of cells that differ from two generations before, in the dullest minute. */
static double dullest_minute(show_options options, int minutes, const viv_image *seen) {
    driver run = start_show(options, 192, 108);
    viv_bitmap earlier = dead_bitmap((viv_rect){0, 0, 192, 108});
    double dullest = 1;
    for (int minute = 0; minute < minutes; minute++) {
        uint64_t changed = 0;
        for (int second = 0; second < 60; second++) {
            run_frames(&run, 1, seen);
            run_frames(&run, SHOW_FRAME_RATE - 5, NULL);
            viv_bitmap_blit(&earlier, &run.frame->cells, VIV_BLIT_SET);
            run_frames(&run, 4, NULL);
            for (size_t i = 0; i < 108 * earlier.stride; i++) {
                earlier.words[i] ^= run.frame->cells.words[i];
            }
            changed += viv_bitmap_population(&earlier);
        }
        dullest = fmin(dullest, (double)changed / 60 / 192 / 108);
    }
    print_message("%.2f%% change in the dullest of %d minutes\n", 100 * dullest, minutes);
    viv_bitmap_free(&earlier);
    show_free(run.scene);
    return dullest;
}

TEST(no_minute_of_an_hour_is_dull) {
    viv_image wall = grey_image(144, 108, 120);
    assert_true(dullest_minute(usual_options(false), HOUR_MINUTES, NULL) >= 0.01);
    show_options options = usual_options(true);
    assert_true(dullest_minute(options, HOUR_MINUTES, &wall) >= 0.01);
    memset(wall.pixels, 220, wall.stride * 50); /* an empty room has edges too */
    for (options.feeding = FEED_ADD; options.feeding < FEED_COUNT; options.feeding++) {
        assert_true(dullest_minute(options, 3, &wall) >= 0.01);
    }
    viv_image_free(&wall);
}

TEST(nor_under_rules_that_die_or_freeze) {
    static const char *const rules[] = {"B36/S23", "B3678/S34678", "B3/S012345678", "B3/S12345",
                                        "B2/S34H", "B2-a/S12",     "B026/S1"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        show_options options = usual_options(false);
        assert_ok(viv_rule_parse(rules[i], &options.rule, &(viv_grid){0}, &test_error));
        assert_true(dullest_minute(options, 3, NULL) >= 0.01);
    }
}
