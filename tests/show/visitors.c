/* Only visitors become cells, in any light and against any wall. */
#include "show/room.h"

#define assert_empty(run) assert_int_equal(count_cells(run, 0, false), 0)

TEST(a_visitor_in_dim_light_looks_as_in_bright_light) {
    static const room sets[] = {{.light = 0.3, .noise = 4},
                                {.light = 0.3, .noise = 4, .has_bricks = true},
                                {.light = 0.3, .noise = 4, .is_rough = true},
                                {.light = 0.3, .noise = 2.5, .has_grain = true},
                                {.light = 1, .noise = 1, .has_bricks = true}};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        room set = sets[i];
        driver run = start_room(usual_options(true));
        film(&run, &set, 0.15);
        assert_true(viv_bitmap_population(&run.frame->cells) < 100); /* Nothing was seeded. */
        film(&run, &set, 2);
        assert_empty(&run);
        set.x = 1;
        set.speed = 120;
        film(&run, &set, 1);
        assert_true(likeness(&run, set.x) > 0.6); /* Walking leaves no smear. */
        assert_in_range(count_cells(&run, set.x, false), 0, 30);
        set.speed = 0;
        film(&run, &set, 2);
        assert_true(likeness(&run, set.x) > 0.75);
        set.x = 0;
        film(&run, &set, 0.15);
        assert_empty(&run);
        show_free(run.scene);
    }
}

TEST(the_noise_filter_alone_keeps_a_wall_nearly_empty_and_can_be_turned_off) {
    for (int filters = 0; filters < 2; filters++) {
        show_options options = usual_options(true);
        options.capture = (capture_settings){.noise_filter = filters};
        room set = {.light = 0.3, .noise = 4, .x = 120};
        driver run = start_room(options);
        film(&run, &set, 1);
        assert_in_range(count_cells(&run, set.x, false), 0, 20);
        assert_true(filters ? likeness(&run, set.x) > 0.75 : likeness(&run, set.x) < 0.1);
        show_free(run.scene);
    }
}

TEST(a_change_of_lighting_makes_no_cells) {
    static const double lights[][2] = {{0.01, 0}, {1, 0},   {0.3, 0},  {0.3, 0.8}, {0.8, 0},
                                       {0.01, 0}, {0.8, 0}, {0.01, 0}, {0.8, 0}};
    room set = {.noise = 2, .has_bricks = true, .light = lights[0][0]};
    driver run = start_room(usual_options(true));
    film(&run, &set, 0.5);
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        set.light = lights[i][0];
        set.spotlight = lights[i][1];
        for (int frame = 0; frame < 9; frame++) {
            film(&run, &set, 1 / 15.0);
            assert_empty(&run);
        }
    }
    set.x = 120;
    film(&run, &set, 0.5);
    assert_true(likeness(&run, set.x) > 0.75);
    show_free(run.scene);
}

TEST(a_moved_chair_fades_and_a_visitor_who_sways_does_not) {
    show_options options = usual_options(true);
    options.capture.background_seconds = 6;
    room set = {.light = 1, .noise = 1, .has_bricks = true, .chair_x = 180};
    driver run = start_room(options);
    film(&run, &set, 2);
    set.chair_x = 50;
    film(&run, &set, 4.5);
    assert_true(likeness(&run, set.chair_x) > 0.75); /* The wall behind it has gone already. */
    set.x = 180;
    set.sway = 1;
    film(&run, &set, 9);
    assert_int_equal(count_cells(&run, set.x, false), 0);
    assert_true(count_cells(&run, set.x, true) > 1000);
    show_free(run.scene);
}

TEST(a_visitor_in_the_first_frame_is_shown_and_leaves_no_trace) {
    room set = {.light = 0.6, .noise = 2, .has_bricks = true, .x = 120, .sway = 1};
    driver run = start_room(usual_options(true));
    for (int i = 0; i < 12; i++) {
        film(&run, &set, 0.6);
        assert_true(count_cells(&run, set.x, true) > 1000);
        assert_in_range(count_cells(&run, set.x, false), 0, 150);
    }
    set.x = set.sway = 0;
    film(&run, &set, 5);
    assert_empty(&run);
    show_free(run.scene);
}

TEST(the_first_shot_has_the_visitor_without_the_wall) {
    show_options options = usual_options(true);
    options.feeding = FEED_REPLACE;
    room set = {.light = 1, .noise = 1, .has_bricks = true, .x = 120, .sway = 1};
    driver run = start_room(options);
    film(&run, &set, 2);
    assert_true(viv_bitmap_population(&run.frame->cells) > 1000);
    assert_in_range(viv_bitmap_bounds(&run.frame->cells).width, 2 * FIGURE_RADIUS,
                    3 * FIGURE_RADIUS);
    show_free(run.scene);
}

TEST(the_room_is_learned_again_after_a_knock_to_the_camera) {
    room set = {.light = 1, .noise = 1, .has_bricks = true};
    driver run = start_room(usual_options(true));
    film(&run, &set, 2);
    set.shift = 5;
    film(&run, &set, 5.5);
    assert_empty(&run);
    show_free(run.scene);
}

TEST(the_automatic_threshold_tells_a_face_from_the_wall) {
    for (int is_still = 0; is_still < 2; is_still++) {
        show_options options = usual_options(true);
        options.method.method = VIV_BINARIZE_THRESHOLD;
        viv_image frame = grey_image(ROOM_WIDTH, ROOM_HEIGHT, 140);
        driver run = start_room(options);
        run_seconds(&run, is_still ? 0 : 2, &frame);
        /* A light face is above a black coat, from which one split would part face and wall alike.
         */
        for (int y = 20; y < ROOM_HEIGHT; y++) {
            memset(frame.pixels + (size_t)y * ROOM_WIDTH + 90, y < 60 ? 200 : 10, 60);
        }
        run_frames(&run, 2, &frame);
        assert_rect_equal(viv_bitmap_bounds(&run.frame->foreground), (viv_rect){90, 20, 60, 40});
        show_free(run.scene);
        viv_image_free(&frame);
    }
}

TEST(a_still_picture_keeps_the_exact_formula_for_good) {
    show_options options = usual_options(true);
    options.method.has_level = true;
    options.capture.background_seconds = 1;
    viv_image still = grey_image(ROOM_WIDTH, ROOM_HEIGHT, 0);
    for (int i = 0; i < ROOM_WIDTH * ROOM_HEIGHT; i++) {
        still.pixels[i] = (uint8_t)(viv_random_at(1, (uint64_t)i) % 40);
    }
    viv_bitmap cells = dead_bitmap((viv_rect){0, 0, ROOM_WIDTH, ROOM_HEIGHT});
    assert_ok(viv_binarize(&cells, &still, NULL, &options.method, &test_error));
    driver run = start_room(options);
    for (int i = 0; i < 2; i++) {
        run_frames(&run, i == 0 ? 2 : 5 * SHOW_FRAME_RATE, &still);
        assert_cells_equal(&run.frame->foreground, &cells, "sharpen:0");
    }
    show_free(run.scene);
    viv_bitmap_free(&cells);
    viv_image_free(&still);
}
