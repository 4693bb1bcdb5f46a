/* The renderer's quarter turns, its glow, and what it does with a layer that flashes. */
#include "show/driver.h"

#include "view/gl.h"
#include "view/renderer.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 83,
    HEIGHT = 50,
    SCALE = 8
};

/* Draws one live cell, and gives the screen's pixels as 0xRRGGBB, from the top left. */
static pixel_rect draw_cell(theme colours, int turns, uint32_t screen[WIDTH * HEIGHT]) {
    picture frame = {.view = {WIDTH, HEIGHT, SCALE, .hidden_x = 2, .hidden_y = 1},
                     .turns = turns,
                     .colours = colours,
                     .columns = 11,
                     .rows = 7};
    renderer *display = NULL;
    const uint8_t *pixel = NULL;
    assert_ok(viv_bitmap_new(&frame.cells, (viv_rect){0, 0, 11, 7}, &test_error));
    viv_bitmap_set(&frame.cells, 2, 1, true);
    assert_ok(renderer_new(&display, &test_error));
    assert_ok(renderer_update(display, &frame, &test_error));
    assert_ok(renderer_read(display, &pixel, &test_error));
    pixel_rect size = renderer_screen(display);
    for (int i = 0; i < WIDTH * HEIGHT; i++, pixel += 4) {
        screen[(size.height - 1 - i / size.width) * size.width + i % size.width] =
            (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    }
    renderer_free(display);
    picture_free(&frame);
    return size;
}

static size_t middle_of(int column, int row) {
    return (size_t)(row * SCALE + 2) * WIDTH + (size_t)column * SCALE + 1;
}

TEST(each_quarter_turns_the_screen_clockwise) {
    static uint32_t before[WIDTH * HEIGHT];
    static uint32_t after[WIDTH * HEIGHT];
    theme colours = theme_builtin(theme_index("neon"));
    for (int turns = 1; turns < 4; turns++) {
        pixel_rect old = draw_cell(colours, turns - 1, before);
        pixel_rect size = draw_cell(colours, turns, after);
        assert_true(size.width == old.height && size.height == old.width);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            assert_int_equal(after[i % old.width * size.width + size.width - 1 - i / old.width],
                             before[i]);
        }
    }
}

/* Gives the share of pixels that are wholly white or black, each of which must match its cell. */
static double check_hexagons(renderer *display, viv_universe *universe, camera view) {
    picture frame = {
        .view = view, .colours = {.cells = {0xffffff}, .cell_colours = 1}, .restarts = true};
    viv_bitmap cells;
    const uint8_t *pixel = NULL;
    int plain = 0;
    assert_ok(viv_bitmap_new(&cells, camera_area(&view), &test_error));
    assert_ok(viv_universe_read(universe, &cells, &test_error));
    assert_ok(picture_take(&frame, universe, false, &test_error));
    assert_ok(renderer_update(display, &frame, &test_error));
    assert_ok(renderer_read(display, &pixel, &test_error));
    for (int i = 0; i < view.width * view.height; i++, pixel += 4) {
        viv_rect cell = camera_cell_at(&view, i % view.width, view.height - 1 - i / view.width);
        bool is_alive = viv_bitmap_get(&cells, cell.x, cell.y);
        assert_true(is_alive ? *pixel > 0 : *pixel < 40);
        plain += *pixel == (is_alive ? 255 : 0);
    }
    viv_bitmap_free(&cells);
    picture_free(&frame);
    return (double)plain / view.width / view.height;
}

TEST(each_pixel_shows_the_hexagon_that_the_pointer_finds_there) {
    static const int scales[] = {1, 2, 3, 4, 5, 7, 8, 13, 40};
    viv_universe *universe = NULL;
    renderer *display = NULL;
    assert_ok(viv_universe_from_soup(&universe, &(viv_soup){600, 600, 1, 0.5}, viv_rule_life(),
                                     (viv_grid){0}, NULL, &test_error));
    assert_ok(renderer_new(&display, &test_error));
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        camera view = {WIDTH, 2 * HEIGHT, scales[i], .hexagonal = true};
        for (int64_t pans = 0; pans < 8; pans++) {
            camera_pan(&view, 3 * pans, -5 * pans);
            assert_true(check_hexagons(display, universe, view) > (scales[i] < 5 ? 0.999 : 0.5));
        }
    }
    renderer_free(display);
    viv_universe_free(universe);
}

TEST(a_glow_spreads_the_colour_of_cells_and_fades) {
    static uint32_t screen[WIDTH * HEIGHT];
    for (int is_light = 0; is_light < 2; is_light++) {
        uint32_t flip = is_light ? 0xffffff : 0;
        theme colours = {.background = flip, .cells = {0x00ff00 ^ flip}, .cell_colours = 1};
        draw_cell(colours, 0, screen);
        assert_int_equal(screen[middle_of(3, 1)], flip);
        colours.glow = 1;
        draw_cell(colours, 0, screen);
        uint32_t near = screen[middle_of(3, 1)] ^ flip;
        assert_int_equal(screen[middle_of(2, 1)], colours.cells[0]);
        assert_true((near & 0xff00ff) == 0 && near > (screen[middle_of(4, 1)] ^ flip));
        assert_int_equal(screen[middle_of(8, 4)], flip);
    }
}

static void draw_lamp(void *is_on, int turns) {
    float light = *(bool *)is_on;
    glClearColor(light, light, light, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

TEST(a_layer_that_flashes_is_held) {
    picture frame = {.view = {64, 32, 2}, .colours = theme_builtin(0), .columns = 32, .rows = 16};
    renderer *display = NULL;
    flash_limiter *limiter = NULL;
    assert_ok(viv_bitmap_new(&frame.cells, (viv_rect){0, 0, 32, 16}, &test_error));
    assert_ok(renderer_new(&display, &test_error));
    assert_ok(flash_limiter_new(&limiter, &test_error));
    for (int i = 0; i < 8; i++) {
        bool is_on = i % 2;
        bool holds = false;
        const uint8_t *pixels = NULL;
        renderer_set_layer(display, draw_lamp, &is_on);
        assert_ok(renderer_update(display, &frame, &test_error));
        assert_ok(renderer_limit_flashes(display, limiter, i / 30.0, &holds, &test_error));
        assert_ok(renderer_read(display, &pixels, &test_error));
        assert_int_equal(holds, i == 7);
        assert_int_equal(pixels[0], is_on && !holds ? 255 : 0);
    }
    flash_limiter_free(limiter);
    renderer_free(display);
    picture_free(&frame);
}
