/* The flash limiter, on the frames that the renderer draws. */
#include "show/driver.h"

#include "scene/show/flash.h"
#include "scene/show/test_scene.h"
#include "shell/offscreen.h"
#include "view/renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 4 * SHOW_FRAME_RATE,
    WIDTH = 240,
    HEIGHT = 144,
    FRAME_BYTES = WIDTH * HEIGHT * 4,
    BLOCKS = 12 /* a side; WCAG's least area is two by two of them */
};

typedef void (*film_set)(viv_image *seen, int frame);

static uint8_t *record(show_options options, film_set set, bool limited) {
    static flash_limiter limiter;
    uint8_t *frames = malloc((size_t)FRAMES * FRAME_BYTES);
    viv_image seen = grey_image(WIDTH, HEIGHT, 0);
    driver run = start_show(options, WIDTH, HEIGHT);
    renderer *display = NULL;
    assert_ok(renderer_new(&display, &test_error));
    flash_limiter_start(&limiter, 0);
    for (int i = 0; i < FRAMES; i++) {
        const uint8_t *pixels = NULL;
        set(&seen, i);
        run_frames(&run, 1, options.has_camera ? &seen : NULL);
        assert_ok(renderer_update(display, run.frame, &test_error));
        if (limited) {
            viv_image light;
            assert_ok(renderer_read_light(display, &light, &test_error));
            renderer_set_gain(display, flash_limiter_gain(&limiter, &light, run.now));
        }
        assert_ok(renderer_read(display, &pixels, &test_error));
        memcpy(frames + (size_t)i * FRAME_BYTES, pixels, FRAME_BYTES);
    }
    renderer_free(display);
    show_free(run.scene);
    viv_image_free(&seen);
    return frames;
}

/* The most opposing changes of 0.1 or more in any second. */
static int most_changes(const double levels[FRAMES]) {
    int most = 0;
    for (int start = 0; start + SHOW_FRAME_RATE < FRAMES; start++) {
        int changes = 0;
        int direction = 0;
        double low = levels[start];
        double high = low;
        for (int i = start; i <= start + SHOW_FRAME_RATE; i++) {
            bool rose = direction <= 0 && levels[i] >= low + 0.1;
            bool fell = direction >= 0 && levels[i] <= high - 0.1;
            changes += rose || fell;
            direction = rose ? 1 : fell ? -1 : direction;
            low = rose || fell ? levels[i] : fmin(low, levels[i]);
            high = rose || fell ? levels[i] : fmax(high, levels[i]);
        }
        most = changes > most ? changes : most;
    }
    return most;
}

static double most_flashes(const uint8_t *frames) {
    static double blocks[BLOCKS][BLOCKS][FRAMES];
    double linear[256];
    for (int i = 0; i < 256; i++) {
        linear[i] = i <= 10 ? i / 255.0 / 12.92 : pow((i / 255.0 + 0.055) / 1.055, 2.4);
    }
    memset(blocks, 0, sizeof blocks);
    for (int i = 0; i < FRAMES * WIDTH * HEIGHT; i++, frames += 4) {
        blocks[i / WIDTH % HEIGHT * BLOCKS / HEIGHT][i % WIDTH * BLOCKS / WIDTH]
              [i / WIDTH / HEIGHT] +=
            0.2126 * linear[frames[0]] + 0.7152 * linear[frames[1]] + 0.0722 * linear[frames[2]];
    }
    int most = 0;
    for (int side = 2; side <= BLOCKS; side += 2) {
        for (int place = 0, places = BLOCKS - side + 1; place < places * places; place++) {
            double levels[FRAMES] = {0};
            for (int i = 0; i < side * side * FRAMES; i++) {
                int block = i / FRAMES;
                levels[i % FRAMES] += blocks[place / places + block / side]
                                            [place % places + block % side][i % FRAMES] *
                                      BLOCKS * BLOCKS / (side * side * WIDTH * HEIGHT);
            }
            int changes = most_changes(levels);
            most = changes > most ? changes : most;
        }
    }
    return most / 2.0;
}

static void switch_lamp(viv_image *seen, viv_rect place, bool on) {
    viv_image part = viv_image_part(seen, place);
    viv_image_resample(&part, &(viv_image){1, 1, 1, (uint8_t[]){on ? 255 : 0}}, false);
}

static void strobe(viv_image *seen, int frame) {
    switch_lamp(seen, (viv_rect){0, 0, WIDTH, HEIGHT}, frame / 2 % 2);
}

static void small_lamp(viv_image *seen, int frame) {
    switch_lamp(seen, (viv_rect){57, 33, 44, 26}, frame / 4 % 2);
}

static void halves_in_turn(viv_image *seen, int frame) {
    switch_lamp(seen, (viv_rect){0, 0, WIDTH / 2, HEIGHT}, frame / 3 % 2);
    switch_lamp(seen, (viv_rect){WIDTH / 2, 0, WIDTH / 2, HEIGHT}, !(frame / 3 % 2));
}

static void noise(viv_image *seen, int frame) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        seen->pixels[i] = (uint8_t)(frame % 6 == 0 ? viv_random_at(1, (uint64_t)i) : 0);
    }
}

static void visitor(viv_image *seen, int frame) {
    test_scene_draw(seen, (double)frame / SHOW_FRAME_RATE);
}

TEST(nothing_large_flashes_more_than_three_times_a_second) {
    static const struct {
        film_set set;
        const char *rule;
        double rate;
        int colours;
        bool previews;
    } cases[] = {{strobe, "B3/S23", 15, 0, false},
                 {small_lamp, "B3/S23", 30, 1, false},
                 {halves_in_turn, "B3/S23", 15, 0, true},
                 {noise, "B345678/S", 200, 1, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        show_options options = usual_options(true);
        options.method = (viv_binarize_options){VIV_BINARIZE_THRESHOLD, true, 128, VIV_CPU_AUTO};
        options.capture = (capture_settings){0}; /* A change of lighting would make no cells. */
        options.rate = cases[i].rate;
        options.colours = theme_builtin(cases[i].colours);
        options.previews = cases[i].previews;
        assert_ok(viv_rule_parse(cases[i].rule, &options.rule, &(viv_grid){0}, &test_error));
        for (int limited = 0; limited < 2; limited++) {
            uint8_t *frames = record(options, cases[i].set, limited);
            double flashes = most_flashes(frames);
            free(frames);
            print_message("%.1f flashes a second %s\n", flashes, limited ? "with it" : "without");
            assert_true(limited ? flashes <= 3 : flashes > 3);
        }
    }
}

enum {
    SQUARE = 15
};

static void bars_in_turn(viv_image *seen, int frame) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        seen->pixels[i] = (frame / 2 + i % WIDTH / SQUARE) % 2 ? 255 : 0;
    }
}

static void squares_in_turn(viv_image *seen, int frame) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        seen->pixels[i] = (frame / 2 + i % WIDTH / SQUARE + i / WIDTH / SQUARE) % 2 ? 255 : 0;
    }
}

/* Their mean is level, so this looks at the middle of one. */
TEST(stripes_and_squares_that_take_turns_are_held_too) {
    const size_t middle =
        4 * (size_t)((HEIGHT - 1 - 4 * SQUARE - SQUARE / 2) * WIDTH + 8 * SQUARE + SQUARE / 2);
    show_options options = usual_options(true);
    options.method = (viv_binarize_options){VIV_BINARIZE_THRESHOLD, true, 128, VIV_CPU_AUTO};
    options.colours = theme_builtin(1);
    for (int i = 0; i < 4; i++) {
        bool limited = i % 2;
        double levels[FRAMES];
        uint8_t *frames = record(options, i / 2 ? squares_in_turn : bars_in_turn, limited);
        for (size_t frame = 0; frame < FRAMES; frame++) {
            levels[frame] = pow(frames[frame * FRAME_BYTES + middle + 1] / 255.0, 2.2);
        }
        free(frames);
        assert_true(limited ? most_changes(levels) <= 6 : most_changes(levels) > 6);
    }
}

TEST(calm_scenes_keep_their_pixels) {
    for (int has_camera = 0; has_camera < 2; has_camera++) {
        uint8_t *free_running = record(usual_options(has_camera), visitor, false);
        uint8_t *limited = record(usual_options(has_camera), visitor, true);
        assert_true(memcmp(limited, free_running, (size_t)FRAMES * FRAME_BYTES) == 0);
        free(limited);
        free(free_running);
    }
}

static viv_status run_all(void *failures, viv_error *error) {
    *(int *)failures = run_listed_tests(NULL, NULL);
    return VIV_OK;
}

int main(void) {
    int failures = EXIT_SKIPPED;
    offscreen_run(run_all, &failures, &test_error);
    if (failures == EXIT_SKIPPED) {
        print_message("Skipped: %s\n", test_error.message);
    }
    return failures;
}
