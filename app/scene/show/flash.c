#include "scene/show/flash.h"

#include "base/error.h"
#include "base/number.h"
#include "scene/show/flash_gauge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* WCAG allows a quarter of a field. The margin is for rounding. It also holds whatever fills a
 * field and flashes too often, however far out of step its parts are. */
static const double FLASHING_SHARE = 0.2;
static const double WINDOW_SECONDS = 1.001, RECOVERY_SECONDS = 2;

enum {
    MOST_TRANSITIONS = 6,
    /* A block that is recovering is held again sooner, which keeps a lasting strobe faint. */
    MOST_WHILE_RECOVERING = 2
};

typedef struct block {
    double recovered_at;
    uint32_t since_held; /* the frames since it was held, as bits; 0 once it has recovered */
    double flashing;     /* the share of it */
    double sum;          /* of `flashing`, for the blocks that are neither below nor right of it */
} block;

typedef struct flash_screen {
    int cell;
    flash_gauge gauge;
    flash_grid blocks;
    flash_grid shown, next; /* of RGBA: the last frame, and the one that is being judged */
} flash_screen;

struct flash_limiter {
    flash_screen screen;
    double times[FLASH_HISTORY]; /* of the last frames, newest first */
};

viv_status flash_limiter_new(flash_limiter **self, viv_error *error) {
    *self = calloc(1, sizeof **self);
    return *self != NULL ? VIV_OK : VIV_FAIL_MEMORY(error);
}

static void close_screen(flash_screen *screen) {
    flash_gauge_close(&screen->gauge);
    free(screen->blocks.items);
    free(screen->shown.items);
    free(screen->next.items);
}

void flash_limiter_free(flash_limiter *self) {
    if (self != NULL) {
        close_screen(&self->screen);
        free(self);
    }
}

static viv_status open_screen(flash_screen *made, flash_frame frame, const flash_screen *old,
                              viv_error *error) {
    VIV_TRY(
        flash_gauge_open(&made->gauge, frame.width, frame.height, frame.cell, &old->gauge, error));
    const flash_grid *blocks = &made->gauge.blocks[0];
    VIV_TRY(flash_grid_new(&made->blocks, blocks->width, blocks->height, sizeof(block),
                           &old->blocks, error));
    VIV_TRY(flash_grid_new(&made->shown, frame.width, frame.height, 4, &old->shown, error));
    return flash_grid_new(&made->next, frame.width, frame.height, 4, &(flash_grid){0}, error);
}

/* A change of size forgets no flash. */
static viv_status fit(flash_screen *screen, flash_frame frame, viv_error *error) {
    if (screen->shown.width == frame.width && screen->shown.height == frame.height &&
        screen->cell == frame.cell) {
        return VIV_OK;
    }
    flash_screen made = {.cell = frame.cell};
    viv_status status = open_screen(&made, frame, screen, error);
    close_screen(status == VIV_OK ? screen : &made);
    *screen = status == VIV_OK ? made : *screen;
    return status;
}

/* Gives the frames of the last second, as bits. */
static uint32_t add_time(flash_limiter *self, double now) {
    uint32_t frames = 0;
    memmove(self->times + 1, self->times, sizeof self->times - sizeof *self->times);
    self->times[0] = now;
    for (int i = 0; i < FLASH_HISTORY; i++) {
        frames |= (uint32_t)(now - self->times[i] <= WINDOW_SECONDS) << i;
    }
    return frames;
}

static block *block_at(const flash_screen *screen, int column, int row) {
    return (block *)screen->blocks.items + (size_t)row * (size_t)screen->blocks.width + column;
}

/* Lets the block's pixels go only that share of their way from the last frame. */
static void slow_down(flash_screen *screen, int column, int row, double share) {
    int64_t side = screen->gauge.block;
    int64_t width = screen->next.width;
    int64_t right = viv_min((column + 1) * side, width);
    int64_t bottom = viv_min((row + 1) * side, screen->next.height);
    int weight = (int)(256 * share);
    const uint8_t *shown = screen->shown.items;
    uint8_t *next = screen->next.items;
    for (int64_t y = row * side; y < bottom; y++) {
        for (int64_t i = 4 * (y * width + column * side); i < 4 * (y * width + right); i++) {
            next[i] = i % 4 == 3
                          ? 0
                          : (uint8_t)((next[i] * weight + shown[i] * (256 - weight) + 128) >> 8);
        }
    }
}

/* Gives true if any block is recovering. */
static bool recover(flash_screen *screen, double now) {
    bool any = false;
    for (int row = 0; row < screen->blocks.height; row++) {
        for (int column = 0; column < screen->blocks.width; column++) {
            block *one = block_at(screen, column, row);
            double left = (one->recovered_at - now) / RECOVERY_SECONDS;
            one->since_held = left > 0 ? one->since_held << 1 | 1 : 0;
            if (left > 0) {
                slow_down(screen, column, row, (1 - left) * (1 - left));
                any = true;
            }
        }
    }
    return any;
}

static double sum_to(const flash_screen *screen, int column, int row) {
    return column < 0 || row < 0 ? 0 : block_at(screen, column, row)->sum;
}

static void find_flashing(flash_screen *screen, uint32_t second) {
    for (int row = 0; row < screen->blocks.height; row++) {
        for (int column = 0; column < screen->blocks.width; column++) {
            block *one = block_at(screen, column, row);
            flash_limit usual = {second, MOST_TRANSITIONS, true};
            flash_limit strict = {second & one->since_held, MOST_WHILE_RECOVERING, false};
            one->flashing = flash_gauge_share(&screen->gauge, column, row, usual);
            if (one->since_held != 0) {
                one->flashing =
                    fmax(one->flashing, flash_gauge_share(&screen->gauge, column, row, strict));
            }
            one->sum = one->flashing + sum_to(screen, column - 1, row) +
                       sum_to(screen, column, row - 1) - sum_to(screen, column - 1, row - 1);
        }
    }
}

static void hold_field(flash_screen *screen, int left, int top, int right, int bottom, double now) {
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            block *one = block_at(screen, column, row);
            if (one->flashing > 0) {
                slow_down(screen, column, row, 0);
                *one = (block){.recovered_at = now + RECOVERY_SECONDS, .sum = one->sum};
            }
        }
    }
}

/* Holds the flashing blocks of each field in which they cover too much. Gives true if it held any.
 */
static bool hold(flash_screen *screen, double now) {
    double across = screen->gauge.field_width / screen->gauge.block;
    double down = screen->gauge.field_height / screen->gauge.block;
    int columns = (int)ceil(across);
    int rows = (int)ceil(down);
    bool any = false;
    for (int bottom = rows - 1; bottom < screen->blocks.height; bottom++) {
        for (int right = columns - 1; right < screen->blocks.width; right++) {
            double flashing = sum_to(screen, right, bottom) -
                              sum_to(screen, right - columns, bottom) -
                              sum_to(screen, right, bottom - rows) +
                              sum_to(screen, right - columns, bottom - rows);
            if (flashing > FLASHING_SHARE * across * down) {
                hold_field(screen, right + 1 - columns, bottom + 1 - rows, right, bottom, now);
                any = true;
            }
        }
    }
    return any;
}

viv_status flash_limiter_take(flash_limiter *self, flash_frame frame, double now,
                              const uint8_t **held, viv_error *error) {
    flash_screen *screen = &self->screen;
    VIV_TRY(fit(screen, frame, error));
    memcpy(screen->next.items, frame.pixels, 4 * (size_t)frame.width * (size_t)frame.height);
    bool is_changed = recover(screen, now);
    flash_gauge_measure(&screen->gauge, screen->next.items);
    find_flashing(screen, add_time(self, now));
    if (hold(screen, now)) {
        flash_gauge_measure(&screen->gauge, screen->next.items);
        is_changed = true;
    }
    flash_gauge_advance(&screen->gauge);
    flash_grid spare = screen->shown;
    screen->shown = screen->next;
    screen->next = spare;
    *held = is_changed ? screen->shown.items : NULL;
    return VIV_OK;
}
