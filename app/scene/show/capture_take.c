/* From a camera's frame to cells: framing, noise filter, background, gain, and the level. */
#include "scene/show/capture.h"

#include "base/error.h"
#include "image/image.h"
#include "pattern/bits.h"
#include "scene/show/exposure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* These multiples of the noise leave an empty wall nearly empty, and a visitor with few specks. */
static const double WALL_FLOOR = 0.45, VISITOR_FLOOR = 0.25;
static const double STARTING_SECONDS = 0.5, GAIN_SECONDS = 1;
static const double SHORTEST_SECONDS = 0.001, LONGEST_SECONDS = 0.25; /* between two frames */

enum {
    OUTLINE = 2 /* cells */
};

void capture_forget_frames(capture *self) {
    viv_image_free(&self->grey);
    viv_image_free(&self->before);
    viv_image_free(&self->raw);
    viv_image_free(&self->last_raw);
    viv_bitmap_free(&self->cells);
    viv_bitmap_free(&self->outline);
    noise_filter_close(&self->filter);
    background_close(&self->room);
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
    capture_forget_frames(self);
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
        return (int)fmin(
            fmax(VIV_LEAST_FLOOR, round((mask != NULL ? VISITOR_FLOOR : WALL_FLOOR) * noise)),
            VIV_GREYS);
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

/* Until now the frames passed for a still picture, so they were drawn whole and unfiltered. */
static void go_live(capture *self, torus *grid, double now) {
    self->is_live = true;
    self->filter.frames = 0;
    noise_filter_take(&self->filter, &self->last_raw, &self->raw, self->settings.noise_filter);
    background_set(&self->room, self->filter.clean);
    self->has_restarted = now < self->first_seen + STARTING_SECONDS;
    if (self->has_restarted) {
        torus_clear(grid);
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
    /* Only a second frame tells a still picture, which is shown whole, from a room. */
    self->has_restarted = is_first && self->settings.background_seconds > 0;
    bool waits = self->has_restarted;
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
    return waits ? VIV_OK : make_cells(self, mask, error);
}
