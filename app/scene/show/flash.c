#include "scene/show/flash.h"

#include "base/number.h"

#include <math.h>

/* In relative luminance. WCAG counts from 0.1; the rest is for areas that straddle regions. */
static const double SWING = 0.07;
static const double WINDOW_SECONDS = 1;
static const double RECOVERY_A_SECOND = 0.25;

void flash_limiter_start(flash_limiter *limiter, double now) {
    for (int i = 0; i < 256; i++) {
        double value = i / 255.0;
        limiter->linear[i] =
            (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    for (int i = 0; i < FLASH_REGIONS; i++) {
        limiter->regions[i] = (flash_region){.rises = {-INFINITY, -INFINITY}};
    }
    limiter->gain = 1;
    limiter->now = now;
}

static double tile_luminance(const float *linear, const uint8_t *colours, int width, int height,
                             int column, int row) {
    int64_t left = (int64_t)column * width / FLASH_TILES;
    int64_t top = (int64_t)row * height / FLASH_TILES;
    int64_t right = viv_max((int64_t)(column + 1) * width / FLASH_TILES, left + 1);
    int64_t bottom = viv_max((int64_t)(row + 1) * height / FLASH_TILES, top + 1);
    double sum = 0;
    for (int64_t y = top; y < bottom; y++) {
        float red = 0;
        float green = 0;
        float blue = 0;
        for (int64_t at = 4 * (y * width + left); at < 4 * (y * width + right); at += 4) {
            red += linear[colours[at]];
            green += linear[colours[at + 1]];
            blue += linear[colours[at + 2]];
        }
        sum += 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    }
    return sum / (double)((right - left) * (bottom - top));
}

static void measure(const flash_limiter *limiter, const uint8_t *colours, int width, int height,
                    double levels[FLASH_REGIONS]) {
    double sums[FLASH_TILES + 1][FLASH_TILES + 1] = {{0}}; /* of the tiles above and to the left */
    for (int y = 0; y < FLASH_TILES; y++) {
        for (int x = 0; x < FLASH_TILES; x++) {
            sums[y + 1][x + 1] = tile_luminance(limiter->linear, colours, width, height, x, y) +
                                 sums[y][x + 1] + sums[y + 1][x] - sums[y][x];
        }
    }
    for (int side = FLASH_TILES / 8; side <= FLASH_TILES; side *= 2) {
        for (int y = side; y <= FLASH_TILES; y++) {
            for (int x = side; x <= FLASH_TILES; x++) {
                *levels++ = (sums[y][x] - sums[y - side][x] - sums[y][x - side] +
                             sums[y - side][x - side]) /
                            (side * side);
            }
        }
    }
}

static void follow(flash_region *region, double level, double now) {
    double back = region->is_bright ? region->extreme - level : level - region->extreme;
    if (back > SWING) {
        region->is_bright = !region->is_bright;
        if (region->is_bright) {
            region->rises[0] = region->rises[1];
            region->rises[1] = now;
        }
    }
    region->extreme = back > SWING || back < 0 ? level : region->extreme;
}

double flash_limiter_gain(flash_limiter *limiter, const uint8_t *colours, int width, int height,
                          double now) {
    double levels[FLASH_REGIONS] = {0};
    measure(limiter, colours, width, height, levels);
    double gain = fmin(limiter->gain + (now - limiter->now) * RECOVERY_A_SECOND, 1);
    for (int i = 0; i < FLASH_REGIONS; i++) {
        const flash_region *region = &limiter->regions[i];
        double ceiling = region->extreme + 0.99 * SWING;
        if (!region->is_bright && now - region->rises[0] <= WINDOW_SECONDS &&
            gain * levels[i] > ceiling) {
            gain = ceiling / levels[i];
        }
    }
    for (int i = 0; i < FLASH_REGIONS; i++) {
        follow(&limiter->regions[i], gain * levels[i], now);
    }
    limiter->now = now;
    return limiter->gain = gain;
}
