#include "show/room.h"

#include "base/number.h"

#include <math.h>

enum {
    PIXELS = ROOM_WIDTH * ROOM_HEIGHT,
    RIM = 8
};

static double distance(double figure_x, int x, int y) {
    double across = x - figure_x;
    double down = y - ROOM_HEIGHT / 2.0;
    return figure_x == 0 ? INFINITY : sqrt(across * across + down * down);
}

static double grey_at(const room *set, double visitor_x, int x, int y) {
    double figure_x = distance(visitor_x, x, y) < FIGURE_RADIUS ? visitor_x : set->chair_x;
    if (distance(figure_x, x, y) < FIGURE_RADIUS) {
        double across = x - figure_x;
        return 185 + 30 * sin(across / 2.3 + 2 * sin(y / 9.0)) * cos(y / 3.1 + across / 11);
    }
    if (set->is_rough) {
        return 105 + (double)(viv_random_at(1, (uint64_t)y * ROOM_WIDTH + (uint64_t)x) % 50);
    }
    bool is_mortar = (y + set->shift) % 12 < 2 || (x + set->shift + y / 12 * 13) % 26 < 2;
    return !set->has_bricks ? 130 : is_mortar ? 170 : 95;
}

/* The sum of eight random bytes is nearly normal. */
static double normal(uint64_t seed, int index) {
    uint64_t bytes = viv_random_at(seed, (uint64_t)index);
    int sum = 0;
    for (int i = 0; i < 64; i += 8) {
        sum += (uint8_t)(bytes >> i);
    }
    return (sum - 1020) / 209.0;
}

static viv_image photograph(const room *set, double visitor_x, uint64_t seed) {
    static uint8_t pixels[PIXELS];
    for (int i = 0; i < PIXELS; i++) {
        int x = i % ROOM_WIDTH;
        int y = i / ROOM_WIDTH;
        double nearness = 1 - (double)x / ROOM_WIDTH;
        double grey =
            grey_at(set, visitor_x, x, y) * (set->light + set->spotlight * nearness * nearness);
        double noise = set->has_grain ? sqrt(grey / 40) * normal(seed, y / 2 * ROOM_WIDTH + x / 2)
                                      : normal(seed, i);
        pixels[i] = (uint8_t)viv_clamp((int64_t)(grey + set->noise * noise + 0.5), 0, UINT8_MAX);
    }
    return (viv_image){ROOM_WIDTH, ROOM_HEIGHT, ROOM_WIDTH, pixels};
}

driver start_room(show_options options) {
    options.mirrors = false;
    return start_show(options, ROOM_WIDTH, ROOM_HEIGHT);
}

/* The camera gives 15 frames a second. */
void film(driver *run, room *set, double seconds) {
    for (int64_t i = 0; i < lround(seconds * SHOW_FRAME_RATE / 2); i++) {
        set->x += set->speed * 2 / SHOW_FRAME_RATE;
        viv_image frame =
            photograph(set, set->x + set->sway * sin(2 * run->now), (uint64_t)run->frames);
        run_frames(run, 1, &frame);
        run_frames(run, 1, NULL);
    }
}

int count_cells(const driver *run, double x, bool on) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        double from_figure = distance(x, i % ROOM_WIDTH, i / ROOM_WIDTH);
        count += (on ? from_figure < FIGURE_RADIUS : from_figure > FIGURE_RADIUS + RIM) &&
                 viv_bitmap_get(&run->frame->foreground, i % ROOM_WIDTH, i / ROOM_WIDTH);
    }
    return count;
}

double likeness(const driver *run, double x) {
    viv_image ideal = photograph(&(room){.light = 1}, x, 0);
    viv_bitmap cells = dead_bitmap((viv_rect){0, 0, ROOM_WIDTH, ROOM_HEIGHT});
    assert_ok(viv_binarize(&cells, &ideal, NULL, NULL, &test_error));
    int both = 0;
    int either = 0;
    for (int i = 0; i < PIXELS; i++) {
        bool wanted = viv_bitmap_get(&cells, i % ROOM_WIDTH, i / ROOM_WIDTH);
        bool found = viv_bitmap_get(&run->frame->foreground, i % ROOM_WIDTH, i / ROOM_WIDTH);
        both += wanted && found;
        either += wanted || found;
    }
    viv_bitmap_free(&cells);
    print_message("likeness %.2f\n", (double)both / either);
    return (double)both / either;
}
