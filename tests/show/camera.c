/* The camera show's scene: visitors, ways to feed them in, and buttons. */
#include "show/driver.h"

#include <math.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    OUTLINE_POINTS = 360,
    /* An oval figure, on the stage: in the camera's left half, so mirrored to the right. */
    FIGURE_X = 200,
    FIGURE_Y = 90,
    HALF_WIDTH = 35,
    HALF_HEIGHT = 60
};

/* 4:3, so it fills columns 40 to 279. */
static viv_image room(int figure_grey, uint64_t seed) {
    viv_image image = grey_image(240, HEIGHT, 0);
    viv_random random = {.seed = seed};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < 240; x++) {
            bool inside = hypot((279.0 - x - FIGURE_X) / HALF_WIDTH,
                                (double)(y - FIGURE_Y) / HALF_HEIGHT) < 1;
            image.pixels[y * 240 + x] =
                (uint8_t)((inside ? figure_grey : 110) + viv_random_between(&random, -4, 4));
        }
    }
    return image;
}

/* The share of an oval, moved left by `shift`, that has a live cell within two. */
static double marked_share(const viv_bitmap *cells, int shift) {
    int marked = 0;
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        double angle = 2 * M_PI * i / OUTLINE_POINTS;
        bool found = false;
        for (int near = 0; near < 25; near++) {
            found |= viv_bitmap_get(
                cells, lround(FIGURE_X - shift + HALF_WIDTH * cos(angle)) + near % 5 - 2,
                lround(FIGURE_Y + HALF_HEIGHT * sin(angle)) + near / 5 - 2);
        }
        marked += found;
    }
    return (double)marked / OUTLINE_POINTS;
}

TEST(a_figure_is_marked_and_then_dissolves) {
    static const struct {
        viv_binarize_method method;
        show_feeding feeding;
        int grey;
    } cases[] = {{VIV_BINARIZE_SHARPEN, FEED_ADD, 50},
                 {VIV_BINARIZE_SHARPEN, FEED_ADD, 180},
                 {VIV_BINARIZE_THRESHOLD, FEED_ADD, 180},
                 {VIV_BINARIZE_SHARPEN, FEED_REPLACE, 50}};
    viv_image empty = room(110, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        show_options options = usual_options(true);
        options.method.method = cases[i].method;
        options.feeding = cases[i].feeding;
        options.seed = i;
        viv_image visitor = room(cases[i].grey, 2);
        driver run = start_show(options, WIDTH, HEIGHT);
        run_seconds(&run, 11.5, &empty); /* until the second shot is due */
        run_frames(&run, 1, &visitor);   /* in the very next frame */
        assert_true(marked_share(&run.frame->cells, 0) >= 0.8);
        run_seconds(&run, 10.5, &visitor);
        double present = marked_share(&run.frame->cells, 0);
        assert_true(present >= 0.8);
        run_seconds(&run, 2, &empty);
        assert_true(marked_share(&run.frame->cells, 0) >= 0.1); /* it lives on for a while */
        run_seconds(&run, 8, &empty);
        double left = marked_share(&run.frame->cells, 0);
        double elsewhere = marked_share(&run.frame->cells, 130);
        print_message("%.2f, then %.2f against %.2f elsewhere\n", present, left, elsewhere);
        assert_true(left <= elsewhere + 0.1);
        show_free(run.scene);
        viv_image_free(&visitor);
    }
    viv_image_free(&empty);
}

TEST(motion_marks_only_what_moves) {
    show_options options = usual_options(true);
    options.method.method = VIV_BINARIZE_MOTION;
    viv_image empty = room(110, 1);
    viv_image visitor = room(50, 2);
    driver run = start_show(options, WIDTH, HEIGHT);
    run_frames(&run, 1, &empty);
    assert_int_equal(viv_bitmap_population(&run.frame->foreground), 0);
    run_frames(&run, 1, &visitor);
    assert_true(marked_share(&run.frame->foreground, 0) >= 0.8);
    run_frames(&run, 10, &visitor);
    assert_int_equal(viv_bitmap_population(&run.frame->foreground), 0);
    show_free(run.scene);
    viv_image_free(&visitor);
    viv_image_free(&empty);
}

TEST(a_button_takes_a_shot_that_poses_and_then_lives) {
    show_options options = usual_options(true);
    options.feeding = FEED_BUTTON;
    viv_image visitor = room(50, 2);
    driver run = start_show(options, WIDTH, HEIGHT);
    run_seconds(&run, 1, &visitor);
    assert_true(marked_share(&run.frame->cells, 0) < 0.2);
    assert_ok(show_act(run.scene, SHOW_SHOOT, &test_error));
    run_frames(&run, 1, &visitor);
    uint64_t population = viv_bitmap_population(&run.frame->cells);
    run_seconds(&run, 1, &visitor);
    assert_true(marked_share(&run.frame->cells, 0) >= 0.8);
    assert_int_equal(viv_bitmap_population(&run.frame->cells), population);
    run_seconds(&run, 1, &visitor);
    assert_int_not_equal(viv_bitmap_population(&run.frame->cells), population);
    show_free(run.scene);
    viv_image_free(&visitor);
}

TEST(frames_of_any_shape_fit_and_critters_fill_a_gap) {
    static const int sizes[][2] = {{640, 480}, {90, 180}, {1000, 100}, {1, 1}};
    static const viv_rect places[] = {
        {40, 0, 240, 180}, {115, 0, 90, 180}, {0, 74, 320, 32}, {70, 0, 180, 180}};
    show_options options = usual_options(true);
    options.method = (viv_binarize_options){VIV_BINARIZE_THRESHOLD, true, 128, VIV_CPU_AUTO};
    driver run = start_show(options, WIDTH, HEIGHT);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        viv_image white = grey_image(sizes[i][0], sizes[i][1], 255);
        run_frames(&run, 2, &white);
        assert_false(show_has_critters(run.scene));
        assert_rect_equal(viv_bitmap_bounds(&run.frame->foreground), places[i]);
        run_seconds(&run, 2.2, NULL);
        assert_true(show_has_critters(run.scene));
        assert_true(show_strokes(run.scene)->count > 0);
        viv_image_free(&white);
    }
    show_free(run.scene);
}

TEST(the_preview_has_the_camera_beside_its_cells) {
    show_options options = usual_options(true);
    options.previews = true;
    viv_image visitor = room(180, 2);
    driver run = start_show(options, WIDTH, HEIGHT);
    assert_ok(show_act(run.scene, SHOW_NEXT_METHOD, &test_error));
    run_frames(&run, 2, &visitor);
    const uint8_t *middle = run.frame->shades.pixels + (size_t)FIGURE_Y * WIDTH;
    assert_in_range(middle[106], 174, 186);
    assert_in_range(middle[20], 104, 116);
    assert_int_equal(middle[160 + 106], 255);
    assert_int_equal(middle[160 + 20], 0);
    expect_row(&run, "level", "146 (auto)");
    assert_ok(show_act(run.scene, SHOW_RAISE_LEVEL, &test_error));
    assert_ok(show_act(run.scene, SHOW_NEXT_FEEDING, &test_error));
    expect_row(&run, "level", "150");
    expect_row(&run, "feed", "replace:10");
    show_free(run.scene);
    viv_image_free(&visitor);
}
