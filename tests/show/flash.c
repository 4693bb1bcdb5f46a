/* The flash limiter, judged by wcag.c: on made-up frames, and on those that the renderer draws. */
#include "show/driver.h"
#include "show/wcag.h"

#include "base/random.h"
#include "scene/show/test_scene.h"
#include "shell/show/show_loop.h"
#include "view/renderer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 5 * SHOW_FRAME_RATE / 2,
    /* On the small screen a pixel is over 0.1 degree, and on the large one it is under. */
    SMALL = 90,
    LARGE = 216,
    WHITE = 0xffffff
};

static video new_video(int height, int frames) {
    int width = height * 16 / 9;
    return (video){width, height, frames, malloc(4 * (size_t)(width * height) * (size_t)frames)};
}

static size_t frame_bytes(const video *clip) {
    return 4 * (size_t)clip->width * (size_t)clip->height;
}

static uint8_t *frame_of(const video *clip, int frame) {
    return clip->pixels + (size_t)frame * frame_bytes(clip);
}

/* Gives a pixel's colour as 0xRRGGBB. */
typedef uint32_t painter(int x, int y, int frame);

static video paint(painter *colour_at, int height, int frames) {
    video clip = new_video(height, frames);
    uint8_t *pixel = clip.pixels;
    for (int i = 0; i < frames * height * clip.width; i++, pixel += 4) {
        uint32_t colour =
            colour_at(i % clip.width, i / clip.width % height, i / clip.width / height);
        memcpy(pixel, (uint8_t[]){colour >> 16 & 255, colour >> 8 & 255, colour & 255, 255}, 4);
    }
    return clip;
}

/* Gives the first frame that is held, or -1. */
static int limit(video *clip) {
    flash_limiter *limiter = NULL;
    int first = -1;
    assert_ok(flash_limiter_new(&limiter, &test_error));
    for (int i = 0; i < clip->frames; i++) {
        const uint8_t *held = NULL;
        flash_frame frame = {frame_of(clip, i), clip->width, clip->height, 1};
        assert_ok(
            flash_limiter_take(limiter, frame, (double)i / SHOW_FRAME_RATE, &held, &test_error));
        if (held != NULL) {
            memcpy(frame_of(clip, i), held, frame_bytes(clip));
            first = first < 0 ? i : first;
        }
    }
    flash_limiter_free(limiter);
    return first;
}

static bool coin(int a, int b, int c) {
    return viv_random_at((uint64_t)c, (uint64_t)a << 20 | (uint64_t)b) & 1;
}

static bool is_within(int x, int y, int width, int height) {
    return x >= 37 && x < 37 + width && y >= 22 && y < 22 + height;
}

#define PAINTER(name, colour)                                                                      \
    static uint32_t name(int x, int y, int frame) {                                                \
        (void)x, (void)y;                                                                          \
        return (uint32_t)(colour);                                                                 \
    }

PAINTER(strobe, frame % 2 * WHITE)
PAINTER(four_a_second, frame * 8 / 30 % 2 * WHITE)
PAINTER(faint_strobe, frame / 2 % 2 ? 0x5b5b5b : 0)
PAINTER(shadow_on_white, frame / 2 % 2 ? 0xe0e0e0 : WHITE)
PAINTER(smooth_pulse, 0x010101 * lround(127 + 127 * sin(frame * 0.9)))
PAINTER(red_and_blue, frame / 2 % 2 ? 0x900000 : 0x0000e0)
PAINTER(lamp, is_within(x, y, 26, 16) && frame / 3 % 2 ? WHITE : 0)
PAINTER(moving_bars, (x + 4 * frame) / 12 % 2 * WHITE)
PAINTER(squares_in_turn, (x / 2 + y / 2 + frame / 2) % 2 * WHITE)
PAINTER(fine_dots, (x + y) % 2 * (frame / 2 % 2) * WHITE)
PAINTER(random_tiles, coin(x / 9, y / 9, frame) ? 0xd00000 : 0x00c0ff)

TEST(what_would_fail_is_held_until_it_passes) {
    static const struct {
        painter *colour_at;
        int height;
    } cases[] = {{strobe, SMALL},       {four_a_second, SMALL},
                 {faint_strobe, SMALL}, {shadow_on_white, SMALL},
                 {smooth_pulse, SMALL}, {red_and_blue, SMALL},
                 {lamp, SMALL},         {moving_bars, SMALL},
                 {random_tiles, SMALL}, {squares_in_turn, LARGE},
                 {fine_dots, LARGE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        video clip = paint(cases[i].colour_at, cases[i].height, FRAMES);
        double before = wcag_flashing_share(&clip);
        limit(&clip);
        double after = wcag_flashing_share(&clip);
        free(clip.pixels);
        if (before <= 0.25 || after > 0.25) {
            fail_msg("case %zu flashes in %.2f of a field, and then in %.2f", i, before, after);
        }
    }
}

/* The lamp has random colours, size and speed, and may be striped or fade. */
static uint64_t lamp_seed;

static int pick(int property, int choices) {
    return (int)(viv_random_at(lamp_seed, (uint64_t)property) % (uint64_t)choices);
}

static uint32_t random_lamp(int x, int y, int frame) {
    int stripe = pick(0, 2) * (x + y * pick(1, 2)) / (2 + pick(2, 20));
    double wave = sin(frame * (0.6 + pick(3, 200) / 100.0) + stripe * pick(4, 32) / 10.0);
    uint32_t dark = (uint32_t)pick(5, WHITE);
    uint32_t lit = (uint32_t)pick(6, WHITE) & (pick(7, 3) == 0 ? 0xff1f1f : WHITE);
    return is_within(x, y, 18 + pick(8, 60), 14 + pick(9, 40))
               ? theme_blend(dark, lit, pick(10, 2) ? wave > 0 : (wave + 1) / 2)
               : dark;
}

TEST(random_lamps_pass_once_limited) {
    int failing = 0;
    for (lamp_seed = 0; lamp_seed < 16; lamp_seed++) {
        video clip = paint(random_lamp, SMALL, FRAMES);
        failing += wcag_flashing_share(&clip) > 0.25;
        limit(&clip);
        double share = wcag_flashing_share(&clip);
        free(clip.pixels);
        if (share > 0.25) {
            fail_msg("seed %d flashes in %.2f of a field", (int)lamp_seed, share);
        }
    }
    assert_true(failing >= 8);
}

PAINTER(under_three_a_second, frame / 6 % 2 * WHITE)
PAINTER(three_flashes, frame < 12 && frame / 2 % 2 ? WHITE : 0)
PAINTER(too_faint, frame / 2 % 2 ? 0x545454 : 0)
PAINTER(too_bright, frame / 2 % 2 ? 0xe9e9e9 : WHITE)
PAINTER(small_lamp, is_within(x, y, 14, 10) && frame / 3 % 2 ? WHITE : 0)
PAINTER(fine_squares, (x + y + frame) % 2 * WHITE)

TEST(what_would_pass_is_left_alone) {
    painter *const cases[] = {under_three_a_second, three_flashes, too_faint,
                              too_bright,           small_lamp,    fine_squares};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        video clip = paint(cases[i], cases[i] == fine_squares ? LARGE : SMALL, FRAMES);
        if (wcag_flashing_share(&clip) > 0.25 || limit(&clip) >= 0) {
            fail_msg("case %zu fails, or is held", i);
        }
        free(clip.pixels);
    }
}

PAINTER(lamp_for_a_second, x >= 100     ? frame / 8 % 2 * WHITE
                           : frame < 30 ? (int)lamp(x, y, frame)
                                        : 0x808080)

TEST(only_the_place_and_time_of_a_flash_are_held) {
    const int frames = 4 * SHOW_FRAME_RATE;
    video wanted = paint(lamp_for_a_second, SMALL, frames);
    video clip = paint(lamp_for_a_second, SMALL, frames);
    assert_int_equal(limit(&clip), 7 * 3);
    for (int i = 0; i < frames * clip.height * clip.width; i++) {
        bool is_near =
            is_within(i % clip.width + 3, i / clip.width % clip.height + 3, 26 + 6, 16 + 6);
        if (!is_near || i / clip.width / clip.height >= 3 * SHOW_FRAME_RATE) {
            assert_memory_equal(clip.pixels + 4 * (size_t)i, wanted.pixels + 4 * (size_t)i, 4);
        }
    }
    free(clip.pixels);
    free(wanted.pixels);
}

TEST(a_lasting_strobe_is_kept_faint) {
    video clip = paint(strobe, SMALL, 10 * SHOW_FRAME_RATE);
    limit(&clip);
    for (int i = SHOW_FRAME_RATE; i < clip.frames; i++) {
        assert_true(abs(*frame_of(&clip, i) - *frame_of(&clip, i - 1)) < 64);
    }
    free(clip.pixels);
}

TEST(a_change_of_size_forgets_no_flash) {
    flash_limiter *limiter = NULL;
    video clip = paint(strobe, SMALL, 8);
    assert_ok(flash_limiter_new(&limiter, &test_error));
    for (int i = 0; i < clip.frames; i++) {
        const uint8_t *held = NULL;
        flash_frame frame = {frame_of(&clip, i), clip.width - 9 * i, clip.height - i, 1};
        assert_ok(
            flash_limiter_take(limiter, frame, (double)i / SHOW_FRAME_RATE, &held, &test_error));
        assert_true(i < 7 ? held == NULL : held != NULL && held[0] == 0);
    }
    flash_limiter_free(limiter);
    free(clip.pixels);
}

typedef void film_set(viv_image *seen, int frame);

/* Gives the share that flashes. With a NULL `held_frames` there is no limiter. */
static double run_show(show_options options, int height, film_set *set, int *held_frames) {
    video clip = new_video(height, FRAMES);
    viv_image seen = grey_image(clip.width, height, 0);
    driver run = start_show(options, clip.width, height);
    renderer *display = NULL;
    flash_limiter *limiter = NULL;
    assert_ok(renderer_new(&display, &test_error));
    assert_ok(flash_limiter_new(&limiter, &test_error));
    for (int i = 0; i < FRAMES; i++) {
        const uint8_t *pixels = NULL;
        bool holds = false;
        set(&seen, i);
        run_frames(&run, 1, options.has_camera ? &seen : NULL);
        assert_ok(renderer_update(display, run.frame, &test_error));
        if (held_frames != NULL) {
            assert_ok(renderer_limit_flashes(display, limiter, run.now, &holds, &test_error));
            *held_frames += holds;
        }
        assert_ok(renderer_read(display, &pixels, &test_error));
        memcpy(frame_of(&clip, i), pixels, frame_bytes(&clip));
    }
    double share = wcag_flashing_share(&clip);
    flash_limiter_free(limiter);
    renderer_free(display);
    show_free(run.scene);
    viv_image_free(&seen);
    free(clip.pixels);
    return share;
}

static void strobe_in_a_corner(viv_image *seen, int frame) {
    for (int y = 0; y < seen->height / 2; y++) {
        memset(seen->pixels + (size_t)y * seen->stride, frame / 2 % 2 * 255,
               (size_t)seen->width / 3);
    }
}

static void assert_strobe_is_held(show_options options) {
    int held_frames = 0;
    options.capture = (capture_settings){0};
    options.method = (viv_binarize_options){VIV_BINARIZE_THRESHOLD, true, 128, VIV_CPU_AUTO};
    assert_true(run_show(options, SMALL, strobe_in_a_corner, NULL) > 0.25);
    assert_true(run_show(options, SMALL, strobe_in_a_corner, &held_frames) <= 0.25);
}

TEST(a_strobe_is_held_in_every_theme_and_in_the_preview) {
    show_options options = usual_options(true);
    for (int i = 0; theme_name(i) != NULL; i++) {
        options.colours = theme_builtin(i);
        options.scale = 1 + i % 3;
        assert_strobe_is_held(options);
    }
    /* This red is too dark for a general flash. */
    options.colours = (theme){.background = 0x000080,
                              .cells = {0x800000},
                              .cell_colours = 1,
                              .camera = 0x800000,
                              .camera_life = 0x000080};
    assert_strobe_is_held(options);
    options.previews = true;
    assert_strobe_is_held(options);
}

TEST(a_strobe_is_held_under_rules_with_more_states) {
    static const char *const rules[] = {"Brian's Brain", "Star Wars"};
    show_options options = usual_options(true);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        assert_ok(viv_rule_parse(rules[i], &options.rule, &(viv_grid){0}, &test_error));
        options.colours = theme_builtin((int)i);
        assert_strobe_is_held(options);
    }
}

static void visitor(viv_image *seen, int frame) {
    test_scene_draw(seen, 3.0 * frame / SHOW_FRAME_RATE);
}

TEST(a_hurrying_visitor_and_the_critters_are_not_held) {
    for (int has_camera = 0; has_camera < 2; has_camera++) {
        int held_frames = 0;
        assert_true(run_show(usual_options(has_camera), LARGE, visitor, &held_frames) <= 0.25);
        assert_int_equal(held_frames, 0);
    }
}

TEST(rules_that_explode_or_alternate_are_within_the_limit) {
    static const char *const rules[] = {"B1/S1V",        "B12/SH",    "B026/S1", "B0123/S",
                                        "Brian's Brain", "Star Wars", "Bugs",    "/1/3"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        int held_frames = 0;
        show_options options = usual_options(false);
        assert_ok(viv_rule_parse(rules[i], &options.rule, &(viv_grid){0}, &test_error));
        assert_true(run_show(options, SMALL, visitor, &held_frames) <= 0.25);
    }
}

/* Gives the share that flashes in a time-lapse of a lamp that blinks twice a second. */
static double record_time_lapse(const char *path, bool limits_flashes) {
    video clip = new_video(SMALL, FRAMES);
    show_loop_report report;
    show_loop_options options = {.scene = usual_options(true),
                                 .screen = {clip.width, clip.height},
                                 .camera = {.source = "lamp.mkv", .log = note},
                                 .offscreen = true,
                                 .limits_flashes = limits_flashes,
                                 .seconds = 4,
                                 .record = path,
                                 .record_quota = 1 << 20,
                                 .time_lapse = 0.125,
                                 .log = note};
    options.scene.capture = (capture_settings){0};
    options.scene.method = (viv_binarize_options){VIV_BINARIZE_THRESHOLD, true, 128, VIV_CPU_AUTO};
    assert_ok(show_loop_run(&options, &report, &test_error));
    char command[128];
    snprintf(command, sizeof command, "ffmpeg -v error -i %s -f rawvideo -pix_fmt rgba -", path);
    FILE *decoder = popen(command, "r"); // NOLINT(cert-env33-c)
    clip.frames = (int)fread(clip.pixels, frame_bytes(&clip), FRAMES, decoder);
    assert_int_equal(pclose(decoder), 0);
    double share = wcag_flashing_share(&clip);
    free(clip.pixels);
    return share;
}

SHOW_TEST(a_time_lapse_is_held_on_its_own_clock) {
    // NOLINTNEXTLINE(cert-env33-c)
    assert_int_equal(system("ffmpeg -v error -f lavfi -i 'color=s=32x18:d=9:r=4,format=gray,"
                            "geq=255*mod(N\\,2)' -c ffv1 lamp.mkv"),
                     0);
    assert_true(record_time_lapse("free.mkv", false) > 0.25);
    assert_true(record_time_lapse("held.mkv", true) <= 0.25);
}
