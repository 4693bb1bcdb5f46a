#include "scene/show/capture.h"

#include "base/error.h"
#include "image/image.h"
#include "pattern/bits.h"
#include "scene/show/exposure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Left alone, Life would keep a visitor's outline in ash for good. */
static const float EROSION_STARTS = 4, EROSION_ENDS = 8; /* seconds after a tile was last covered */
static const double HOLES_A_SECOND = 15;                 /* for each tile, on average */
static const double FLOOR_BY_NOISE = 0.38; /* Little of what the noise filter leaves is higher. */
static const double STARTING_SECONDS = 0.5, GAIN_SECONDS = 1;
static const double SHORTEST_SECONDS = 0.001, LONGEST_SECONDS = 0.25; /* between two frames */

enum {
    OUTLINE = 2, /* cells */
    HOLE_RADIUS = 2,
    HOLE_SPREAD = 14,
    LEAST_MARKS = 2 /* Fewer cells in a tile are noise. */
};

static size_t tiles_of(const torus *grid) {
    return (size_t)grid->tile_columns * (size_t)grid->tile_rows;
}

viv_status capture_open(capture *self, const torus *grid, viv_error *error) {
    self->marks = malloc(tiles_of(grid));
    self->since_marked = malloc(tiles_of(grid) * sizeof *self->since_marked);
    if (self->marks == NULL || self->since_marked == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < tiles_of(grid); i++) {
        self->since_marked[i] = EROSION_ENDS;
    }
    return VIV_OK;
}

static void forget_frames(capture *self) {
    viv_image_free(&self->grey);
    viv_image_free(&self->before);
    viv_image_free(&self->raw);
    viv_image_free(&self->last_raw);
    viv_bitmap_free(&self->cells);
    viv_bitmap_free(&self->outline);
    noise_filter_close(&self->filter);
    background_close(&self->room);
}

void capture_close(capture *self) {
    forget_frames(self);
    free(self->marks);
    free(self->since_marked);
}

static size_t size_of(const viv_image *image) {
    return image->stride * (size_t)image->height;
}

/* Motion is measured against a mean, or it would blink whenever a camera repeats a frame. */
static void remember(viv_image *before, const viv_image *grey) {
    uint8_t *restrict mean = before->pixels;
    const uint8_t *restrict latest = grey->pixels;
    for (size_t i = 0, count = size_of(grey); i < count; i++) {
        mean[i] = (uint8_t)((3 * mean[i] + latest[i] + 2) / 4);
    }
}

static viv_status start_frames(capture *self, const framing *view, double now, viv_error *error) {
    int width = (int)view->place.width;
    int height = (int)view->place.height;
    forget_frames(self);
    VIV_TRY(viv_image_new(&self->raw, width, height, error));
    VIV_TRY(viv_image_new(&self->last_raw, width, height, error));
    VIV_TRY(viv_image_new(&self->before, width, height, error));
    VIV_TRY(viv_bitmap_new(&self->cells, view->place, error));
    VIV_TRY(viv_bitmap_new(&self->outline, view->place, error));
    VIV_TRY(noise_filter_open(&self->filter, width, height, error));
    VIV_TRY(background_open(&self->room, width, height, error));
    self->view = *view;
    self->first_seen = now;
    self->is_live = false;
    return viv_image_new(&self->grey, width, height, error);
}

/* Gives the visitors' pixels, or NULL if every pixel counts. */
static const uint8_t *find_visitors(capture *self, double seconds) {
    if (self->settings.background_seconds <= 0) {
        self->room.age = 0;
        return NULL;
    }
    background_take(&self->room, self->filter.clean, self->filter.noise, seconds,
                    self->settings.background_seconds);
    return self->is_live ? self->room.mask : NULL;
}

/* Makes `grey`. A level that the user gives is in the camera's own greys, so it gets no gain. */
static void develop(capture *self, const uint8_t *mask, double haste) {
    if (self->method.has_level || self->settings.noise_filter <= 0) {
        self->gain = 1;
    } else {
        double wanted = exposure_gain(&self->raw, mask);
        /* Too much gain would bleach a face, so it falls faster than it rises. */
        self->gain += (wanted - self->gain) * fmin(wanted < self->gain ? 4 * haste : haste, 1);
    }
    uint8_t *restrict grey = self->grey.pixels;
    const float *restrict clean = self->filter.clean;
    float gain = (float)self->gain;
    int flip = self->settings.inverts ? UINT8_MAX : 0;
    for (size_t i = 0, count = size_of(&self->grey); i < count; i++) {
        int value = (int)(clean[i] * gain);
        grey[i] = (uint8_t)((value < 0 ? 0 : value > UINT8_MAX ? UINT8_MAX : value) ^ flip);
    }
}

static int automatic_level(const capture *self, const uint8_t *mask) {
    if (self->method.method == VIV_BINARIZE_THRESHOLD) {
        return exposure_threshold(&self->grey, mask);
    }
    if (self->method.method == VIV_BINARIZE_SHARPEN && self->is_live &&
        self->settings.noise_filter > 0) {
        /* In one frame a rough wall would pass for noise. The filter knows better. */
        double noise = self->filter.noise * self->gain / self->settings.noise_filter;
        return (int)fmin(fmax(VIV_LEAST_FLOOR, round(FLOOR_BY_NOISE * noise)), VIV_GREYS);
    }
    return viv_binarize_level(&self->grey, &self->method);
}

/* An automatic level that wavered with every frame would make the whole picture flicker. */
static int steady_level(capture *self, const uint8_t *mask) {
    const viv_binarize_options *method = &self->method;
    int wanted = method->has_level ? method->level : automatic_level(self, mask);
    int change = wanted - self->steady_level;
    bool jumps = method->has_level || wanted > UINT8_MAX || self->steady_level > UINT8_MAX ||
                 abs(change) > 2 + wanted / 4;
    self->steady_level += jumps ? change : (change > 1) - (change < -1);
    self->level = self->steady_level;
    if (self->level <= UINT8_MAX) {
        int black =
            self->settings.inverts && method->method == VIV_BINARIZE_THRESHOLD ? UINT8_MAX : 0;
        self->level = black + (int)lround((self->level - black) / self->gain);
    }
    return self->steady_level;
}

/* Makes each live cell's eight neighbours live. */
static void grow(viv_bitmap *cells) {
    for (int64_t y = 0; y < cells->area.height; y++) {
        uint64_t *row = viv_bitmap_row(cells, cells->area.y + y);
        uint64_t last = 0;
        for (size_t i = 0; i < cells->stride; i++) {
            uint64_t word = row[i];
            uint64_t next = i + 1 < cells->stride ? row[i + 1] : 0;
            row[i] |= word << 1 | word >> 1 | last >> 63 | next << 63;
            last = word;
        }
    }
    size_t count = cells->stride * (size_t)(cells->area.height - 1);
    for (size_t i = 0; i < count; i++) {
        cells->words[i] |= cells->words[i + cells->stride];
    }
    for (size_t i = count; i-- > 0;) {
        cells->words[i + cells->stride] |= cells->words[i];
    }
}

static viv_status keep_visitors(capture *self, viv_error *error) {
    viv_image mask = self->grey;
    mask.pixels = self->room.mask;
    viv_binarize_options ones = {VIV_BINARIZE_THRESHOLD, true, 1, self->method.cpu};
    VIV_TRY(viv_binarize(&self->outline, &mask, NULL, &ones, error));
    /* Sharpening draws a dark visitor's outline on the wall beside them. */
    for (int i = 0; i < OUTLINE && self->method.method == VIV_BINARIZE_SHARPEN; i++) {
        grow(&self->outline);
    }
    for (size_t i = 0; i < self->cells.stride * (size_t)mask.height; i++) {
        self->cells.words[i] &= self->outline.words[i];
    }
    return VIV_OK;
}

static viv_status make_cells(capture *self, const uint8_t *mask, viv_error *error) {
    viv_binarize_options method = self->method;
    method.level = steady_level(self, mask);
    method.has_level = true;
    if (method.level > UINT8_MAX) {
        viv_bitmap_clear(&self->cells);
        return VIV_OK;
    }
    VIV_TRY(viv_binarize(&self->cells, &self->grey, &self->before, &method, error));
    return mask != NULL ? keep_visitors(self, error) : VIV_OK;
}

/* The first frame was drawn whole and unfiltered, as it might have been a still picture. */
static void go_live(capture *self, torus *grid, double now) {
    self->is_live = true;
    self->filter.frames = 0;
    noise_filter_take(&self->filter, &self->last_raw, &self->raw, self->settings.noise_filter);
    background_set(&self->room, self->filter.clean);
    if (now < self->first_seen + STARTING_SECONDS) {
        viv_bitmap_clear(&grid->cells);
    }
}

viv_status capture_take(capture *self, torus *grid, const viv_image *frame, double now,
                        viv_error *error) {
    framing view = framing_of(&self->settings, self->mirrors, frame, grid->cells.area);
    bool is_first = self->grey.pixels == NULL || !framing_equal(&view, &self->view);
    if (is_first) {
        VIV_TRY(start_frames(self, &view, now, error));
    }
    viv_image last = self->raw;
    self->raw = self->last_raw;
    self->last_raw = last;
    VIV_TRY(framing_apply(&view, frame, &self->raw, error));
    bool is_new = !is_first && memcmp(self->raw.pixels, last.pixels, size_of(&last)) != 0;
    if (is_new && !self->is_live) {
        go_live(self, grid, now);
    }
    if (is_first || is_new) {
        noise_filter_take(&self->filter, &self->raw, is_first ? &self->raw : &last,
                          self->settings.noise_filter);
    }
    double seconds = fmax(SHORTEST_SECONDS, fmin(now - self->last_seen, LONGEST_SECONDS));
    self->last_seen = now;
    const uint8_t *mask = find_visitors(self, seconds);
    remember(&self->before, &self->grey);
    develop(self, mask, is_first ? 1 : seconds / GAIN_SECONDS);
    if (is_first) { /* The first frame has no motion. */
        memcpy(self->before.pixels, self->grey.pixels, size_of(&self->grey));
    }
    return make_cells(self, mask, error);
}

/* Sets back the age of each tile that the frame's cells cover, unless it is past `longest`. */
static void mark(capture *self, torus *grid, float longest) {
    viv_bitmap_blit(&grid->foreground, &self->cells, VIV_BLIT_OR);
    torus_count_tiles(&grid->foreground, NULL, self->marks);
    for (size_t i = 0; i < tiles_of(grid); i++) {
        if (self->marks[i] >= LEAST_MARKS && self->since_marked[i] < longest) {
            self->since_marked[i] = 0;
        }
    }
}

void capture_draw(capture *self, torus *grid) {
    viv_bitmap_blit(&grid->cells, &self->cells, VIV_BLIT_OR);
    mark(self, grid, INFINITY);
}

void capture_hold(capture *self, torus *grid) {
    mark(self, grid, EROSION_STARTS);
    viv_bitmap_blit(&grid->foreground, &self->cells, VIV_BLIT_CLEAR);
}

/* Holes fall most often near the tile's middle, so that the eroded area has no edge. */
static double scatter(torus *grid, size_t tile) {
    double first = torus_random(grid, -HOLE_SPREAD, HOLE_SPREAD);
    return ((double)tile + 0.5) * TORUS_TILE + first +
           torus_random(grid, -HOLE_SPREAD, HOLE_SPREAD);
}

void capture_erode(capture *self, torus *grid, double seconds) {
    size_t columns = (size_t)grid->tile_columns;
    double owed = torus_random(grid, 0, 1);
    for (size_t i = 0; i < tiles_of(grid); i++) {
        float age = self->since_marked[i];
        if (age >= EROSION_ENDS) {
            continue;
        }
        self->since_marked[i] += (float)seconds;
        owed += fmax(0, 2 * (age - EROSION_STARTS) / (EROSION_ENDS - EROSION_STARTS)) *
                HOLES_A_SECOND * seconds;
        int holes = (int)owed;
        owed -= holes;
        for (; holes > 0; holes--) {
            double x = scatter(grid, i % columns);
            double y = scatter(grid, i / columns);
            if (self->since_marked[torus_tile_at(grid, x, y)] >= EROSION_STARTS) {
                torus_disc(grid, x, y, HOLE_RADIUS, PAINT_DEAD);
            }
        }
    }
}

void capture_preview(const capture *self, viv_image *screen, viv_image *spare) {
    memset(screen->pixels, 0, screen->stride * (size_t)screen->height);
    if (self->grey.pixels == NULL || screen->width < 2) {
        return;
    }
    viv_rect area = self->cells.area;
    viv_image cells = viv_image_part(spare, area);
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++) {
            cells.pixels[(size_t)y * cells.stride + (size_t)x] =
                viv_bitmap_get(&self->cells, area.x + x, area.y + y) ? UINT8_MAX : 0;
        }
    }
    for (int64_t side = 0; side < 2; side++) {
        viv_rect half = {side * (screen->width / 2), 0, screen->width / 2, screen->height};
        viv_image part = viv_image_part(screen, viv_image_fit(&cells, half));
        viv_image_resample(&part, side == 0 ? &self->grey : &cells, false);
    }
}
