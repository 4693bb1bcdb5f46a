/* The photo booth: its mirror, its countdown, and the portrait that holds and then lives. */
#include "show/driver.h"

enum {
    WIDTH = 160,
    HEIGHT = 90,
    SIDE = 30
};

static driver run;
static viv_image empty, left, right;

static viv_image visitor_at(int x) {
    viv_image image = grey_image(WIDTH, HEIGHT, 0);
    for (int y = SIDE; y < 2 * SIDE; y++) {
        memset(image.pixels + (size_t)y * image.stride + x, 255, SIDE);
    }
    return image;
}

static int open_booth(void **state) {
    show_options options = usual_options(true);
    options.feeding = FEED_BOOTH;
    options.mirrors = false;
    options.capture = (capture_settings){0};
    options.method = (viv_binarize_options){VIV_BINARIZE_THRESHOLD, true, 128, VIV_CPU_AUTO};
    run = start_show(options, WIDTH, HEIGHT);
    empty = grey_image(WIDTH, HEIGHT, 0);
    left = visitor_at(20);
    right = visitor_at(100);
    return 0;
}

static int close_booth(void **state) {
    show_free(run.scene);
    viv_image_free(&empty);
    viv_image_free(&left);
    viv_image_free(&right);
    return 0;
}

#define BOOTH_TEST(name) TEST_WITH(name, open_booth, close_booth)

/* Gives the frames for which the countdown goes on showing that text, up to a minute's. */
static int frames_showing(const char *text, const viv_image *seen) {
    title titles[SHOW_TITLES];
    int frames = 0;
    for (; frames < 60 * SHOW_FRAME_RATE; frames++) {
        show_titles(run.scene, titles);
        if (strcmp(titles[1].text, text) != 0) {
            break;
        }
        run_frames(&run, 1, seen);
    }
    return frames;
}

static bool is_visitor_at(const viv_bitmap *cells, int x) {
    viv_rect bounds = viv_bitmap_bounds(cells);
    return viv_bitmap_population(cells) == (uint64_t)SIDE * SIDE && bounds.x == x &&
           bounds.width == SIDE;
}

BOOTH_TEST(it_mirrors_counts_down_holds_and_comes_alive) {
    assert_in_range(frames_showing("", &left), 119, 122);
    assert_in_range(frames_showing("3", &left), 29, 31);
    assert_true(is_visitor_at(&run.frame->cells, 20));
    assert_in_range(frames_showing("2", &right), 29, 31);
    assert_true(is_visitor_at(&run.frame->cells, 100));
    assert_in_range(frames_showing("1", &right), 29, 31);
    int held = 0;
    for (; is_visitor_at(&run.frame->cells, 100) && held < 1000; held++) {
        run_frames(&run, 1, &left);
    }
    assert_in_range(held, 120 + 15, 120 + 30); /* The first generation is slow to come. */
    run_seconds(&run, 8.5, &left);
    assert_int_equal(viv_bitmap_population(&run.frame->foreground), 0);
    run_seconds(&run, 1.5, &left);
    assert_true(is_visitor_at(&run.frame->foreground, 20));
}

BOOTH_TEST(a_portrait_has_the_colour_of_the_mirror) {
    run_seconds(&run, 9, &left);
    run_frames(&run, 1, &right);
    assert_true(is_visitor_at(&run.frame->foreground, 20));
    assert_true(run.frame->dimming == 1);
    while (viv_bitmap_population(&run.frame->foreground) > 0 && run.now < 20) {
        run_frames(&run, 1, &right);
    }
    assert_true(run.frame->dimming == 0);
}

BOOTH_TEST(a_light_theme_shows_no_negative_unless_inverted) {
    show_options *settings = show_settings(run.scene);
    settings->colours = theme_builtin(theme_index("ink"));
    run_frames(&run, 1, &left);
    assert_int_equal(viv_bitmap_population(&run.frame->foreground), WIDTH * HEIGHT - SIDE * SIDE);
    settings->capture.inverts = true;
    run_frames(&run, 1, &left);
    assert_true(is_visitor_at(&run.frame->foreground, 20));
}

BOOTH_TEST(it_takes_no_portrait_of_an_empty_room) {
    assert_int_equal(frames_showing("", &empty), 60 * SHOW_FRAME_RATE);
    run_seconds(&run, 5, &left);
    run_seconds(&run, 2.5, &empty);
    run_frames(&run, 1, &right);
    assert_true(is_visitor_at(&run.frame->foreground, 100));
}

BOOTH_TEST(it_can_wait_for_the_button) {
    show_settings(run.scene)->booth = (booth_settings){.countdown = 5, .hold = 1, .alive = 1};
    assert_int_equal(frames_showing("", &left), 60 * SHOW_FRAME_RATE);
    assert_ok(show_act(run.scene, SHOW_SHOOT, &test_error));
    run_frames(&run, 1, &left);
    assert_in_range(frames_showing("5", &left), 29, 31);
}

BOOTH_TEST(a_lost_camera_ends_a_portrait) {
    show_settings(run.scene)->booth.hold = 3600;
    run_seconds(&run, 8, &left);
    run_seconds(&run, 3, NULL);
    run_frames(&run, 1, &right);
    assert_true(is_visitor_at(&run.frame->foreground, 100));
    assert_false(is_visitor_at(&run.frame->cells, 20));
    bool aged = run.frame->aged;
    run_frames(&run, 1, &right);
    assert_true(aged || run.frame->aged);
}
