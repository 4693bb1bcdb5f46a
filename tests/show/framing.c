/* Where a camera's frame lands on the grid, and what happens at the grid's edges. */
#include "show/driver.h"

#include "scene/show/framing.h"
#include "scene/show/torus.h"

#include <math.h>

static show_options with_settings(capture_settings settings, bool mirrors) {
    show_options options = usual_options(true);
    options.capture = settings;
    options.mirrors = mirrors;
    options.method = (viv_binarize_options){VIV_BINARIZE_THRESHOLD, true, 128, VIV_CPU_AUTO};
    return options;
}

static void paint(viv_image *frame, viv_rect place, int grey) {
    for (int64_t y = place.y; y < place.y + place.height; y++) {
        memset(frame->pixels + (size_t)y * frame->stride + place.x, grey, (size_t)place.width);
    }
}

TEST(a_frame_is_turned_mirrored_cropped_and_zoomed) {
    static const struct {
        capture_settings settings;
        bool mirrors;
        viv_rect mark;
    } cases[] = {{{0}, false, {30, 35, 10, 5}},
                 {{0}, true, {60, 35, 10, 5}},
                 {{.turns = 1}, false, {60, 30, 5, 10}},
                 {{.turns = 2}, false, {60, 60, 10, 5}},
                 {{.turns = 3}, false, {35, 60, 5, 10}},
                 {{.turns = 1}, true, {35, 30, 5, 10}},
                 {{.zoom = 2}, false, {10, 20, 20, 10}},
                 {{.crop.right = 0.5}, false, {60, 20, 20, 10}},
                 {{.crop.left = 0.5}, true, {20, 20, 20, 10}},
                 {{.crop.bottom = 0.4}, false, {30, 45, 10, 5}},
                 {{.crop = {0.25, 0.1, 0.5, 0.4}}, false, {20, 20, 40, 20}},
                 {{.turns = 1, .crop.top = 0.1, .crop.bottom = 0.4}, false, {70, 40, 10, 20}},
                 {{.inverts = true}, false, {30, 35, 10, 5}}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        int64_t size = i % 2 ? 4 : 1;
        capture_settings settings = cases[i / 2].settings;
        viv_image frame = grey_image(100 * (int)size, 50 * (int)size, settings.inverts ? 255 : 0);
        paint(&frame, (viv_rect){30 * size, 10 * size, 10 * size, 5 * size},
              settings.inverts ? 0 : 255);
        driver run = start_show(with_settings(settings, cases[i / 2].mirrors), 100, 100);
        run_frames(&run, 1, &frame);
        assert_rect_equal(viv_bitmap_bounds(&run.frame->foreground), cases[i / 2].mark);
        show_free(run.scene);
        viv_image_free(&frame);
    }
}

TEST(any_settings_suit_any_frame_and_grid) {
    viv_random random = {.seed = 1};
    for (int i = 0; i < 300; i++) {
        int64_t most = i % 2 ? 6 : 70;
        int numbers[4];
        for (int j = 0; j < 4; j++) {
            numbers[j] = (int)viv_random_between(&random, 1, most);
        }
        show_options options = usual_options(true);
        options.capture.turns = i / 2 % 4;
        options.capture.zoom = fmax(1, (double)viv_random_between(&random, -40, 80) / 10);
        options.capture.crop.left = (double)viv_random_between(&random, 0, 9) / 10;
        options.capture.crop.bottom = (double)viv_random_between(&random, 0, 9) / 10;
        viv_image frame = grey_image(numbers[0], numbers[1], 0);
        framing view =
            framing_of(&options.capture, true, &frame, (viv_rect){0, 0, numbers[2], numbers[3]});
        bool is_sideways = options.capture.turns % 2;
        assert_false(viv_rect_is_empty(view.part) || viv_rect_is_empty(view.place));
        assert_true(viv_rect_contains((viv_rect){0, 0, numbers[is_sideways], numbers[!is_sideways]},
                                      view.part));
        assert_true(viv_rect_contains((viv_rect){0, 0, numbers[2], numbers[3]}, view.place));
        driver run = start_show(options, numbers[2], numbers[3]);
        for (int shot = 0; shot < 4; shot++) {
            paint(&frame, (viv_rect){0, 0, frame.width / (shot + 1), frame.height},
                  (int)viv_random_between(&random, 0, 255));
            run_frames(&run, 1, &frame);
        }
        show_free(run.scene);
        viv_image_free(&frame);
    }
}

TEST(a_source_is_asked_for_a_pixel_a_cell) {
    static const struct {
        capture_settings settings;
        int width, height;
    } cases[] = {{{0}, 480, 270},
                 {{.turns = 3}, 270, 480},
                 {{.zoom = 1.5}, 960, 540},
                 {{.zoom = 2, .crop.top = 0.5}, 1920, 1080},
                 {{.zoom = 8}, 1920, 1080}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int width = 480;
        int height = 270;
        framing_source_size(&cases[i].settings, &width, &height);
        assert_int_equal(width, cases[i].width);
        assert_int_equal(height, cases[i].height);
    }
}

/* Nothing spreads faster than a cell a generation, so only wrapping could reach the far side. */
TEST(nothing_crosses_an_edge_of_the_cameras_grid) {
    static const viv_point middles[] = {{50, 0}, {50, 99}, {0, 50}, {99, 50}};
    for (size_t i = 0; i < 2 * COUNT_OF(middles); i++) {
        viv_point middle = middles[i / 2];
        bool wraps = i % 2;
        torus grid;
        assert_ok(torus_open(&grid, 100, 100, wraps, viv_rule_life(), NULL, &test_error));
        torus_disc(&grid, (double)middle.x, (double)middle.y, 10, PAINT_SOUP);
        assert_ok(torus_step(&grid, 10, &test_error));
        viv_rect bounds = viv_bitmap_bounds(&grid.cells);
        assert_int_equal(bounds.width > 50 || bounds.height > 50, wraps);
        torus_close(&grid);
    }
    viv_image frame = grey_image(100, 100, 0);
    paint(&frame, (viv_rect){0, 80, 20, 20}, 255);
    driver run = start_show(with_settings(CAPTURE_DEFAULTS, false), 100, 100);
    run_frames(&run, 10, &frame);
    assert_true(viv_rect_contains((viv_rect){0, 70, 30, 30}, viv_bitmap_bounds(&run.frame->cells)));
    show_free(run.scene);
    viv_image_free(&frame);
}
