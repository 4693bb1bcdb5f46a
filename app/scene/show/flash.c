#include "scene/show/flash.h"

#include <math.h>

/* In relative luminance. WCAG counts from 0.1; the rest is for areas that straddle regions. */
static const double SWING = 0.07;
static const double WINDOW_SECONDS = 1;
static const double RECOVERY_A_SECOND = 0.25;

void flash_limiter_start(flash_limiter *limiter, double now) {
    for (int i = 0; i < FLASH_REGIONS; i++) {
        limiter->regions[i] = (flash_region){.rises = {-INFINITY, -INFINITY}};
    }
    limiter->gain = 1;
    limiter->now = now;
}

static void measure(const viv_image *light, double levels[FLASH_REGIONS]) {
    uint8_t tiles[FLASH_TILES][FLASH_TILES];
    viv_image_resample(&(viv_image){FLASH_TILES, FLASH_TILES, FLASH_TILES, (uint8_t *)tiles}, light,
                       false);
    double sums[FLASH_TILES + 1][FLASH_TILES + 1] = {{0}}; /* of the tiles above and to the left */
    for (int y = 0; y < FLASH_TILES; y++) {
        for (int x = 0; x < FLASH_TILES; x++) {
            sums[y + 1][x + 1] = tiles[y][x] / 255.0 + sums[y][x + 1] + sums[y + 1][x] - sums[y][x];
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

double flash_limiter_gain(flash_limiter *limiter, const viv_image *light, double now) {
    double levels[FLASH_REGIONS] = {0};
    measure(light, levels);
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
