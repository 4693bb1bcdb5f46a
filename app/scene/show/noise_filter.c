#include "scene/show/noise_filter.h"

#include "base/error.h"
#include "base/number.h"
#include "scene/show/greys.h"
#include "scene/show/noise.h"

#include <stdlib.h>
#include <string.h>

enum {
    RISING_FRAMES = 40,
    FALLING_FRAMES = 10,
    BANDS = 3
};

/* Less noise than this is hidden by rounding to whole greys. */
static const float LEAST_NOISE = 0.25F;
/* The share of white noise's variance that the first blur leaves, and that each band holds. */
static const float BLURRED_NOISE = 0.14F, BAND_NOISE[BANDS] = {0.64F, 0.075F, 0.014F};
/* A change or a detail is real if it has this many times the energy of noise. */
static const float CHANGE_MARGIN = 2.5F, DETAIL_MARGINS[BANDS] = {2.6F, 1.6F, 1.4F};
static const float BLACK = 0.5F;
static const float LEAST_WEIGHT = 0.1F; /* of the newest frame */

viv_status noise_filter_open(noise_filter *self, int width, int height, viv_error *error) {
    *self = (noise_filter){.width = width, .height = height};
    float **pictures[] = {&self->clean,   &self->mean,    &self->variance, &self->work[0],
                          &self->work[1], &self->work[2], &self->work[3]};
    size_t count = sizeof pictures / sizeof *pictures;
    size_t pixels = (size_t)width * (size_t)height;
    float *memory = calloc(pixels, count * sizeof *memory);
    if (memory == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        *pictures[i] = memory + i * pixels;
    }
    return VIV_OK;
}

void noise_filter_close(noise_filter *self) {
    free(self->clean);
    *self = (noise_filter){0};
}

static void average_in_time(noise_filter *self, const uint8_t *restrict frame, float rise,
                            float noise) {
    size_t count = (size_t)self->width * (size_t)self->height;
    float *restrict mean = self->mean;
    float *restrict variance = self->variance;
    float *change = self->work[0];
    float *energy = self->work[1];
    float *spare = self->work[2];
    for (size_t i = 0; i < count; i++) {
        change[i] = (float)frame[i] + BLACK - rise - mean[i];
    }
    greys_blur(energy, change, self->width, self->height, 1);
    for (size_t i = 0; i < count; i++) {
        energy[i] *= energy[i];
    }
    greys_blur(spare, energy, self->width, self->height, 1);
    greys_blur(energy, spare, self->width, self->height, 2);
    float scale = 1 / (BLURRED_NOISE * noise * noise);
    for (size_t i = 0; i < count; i++) {
        /* As in a Kalman filter, the newest frame counts for more as the mean is less sure. */
        float margin = CHANGE_MARGIN * (1 + variance[i]);
        float doubt =
            variance[i] + (larger(energy[i] * scale, margin) - margin) / 2 + LEAST_WEIGHT / 2;
        float weight = doubt / (1 + doubt);
        mean[i] += rise + weight * change[i];
        variance[i] = (1 - weight) * (1 - weight) * variance[i] + weight * weight;
    }
}

/* Splits the mean into bands of ever coarser detail, and puts a Wiener filter on each. */
static void smooth_in_space(noise_filter *self, float noise) {
    size_t count = (size_t)self->width * (size_t)self->height;
    float *restrict clean = self->clean;
    const float *restrict variance = self->variance;
    const float *fine = self->mean;
    float *squares = self->work[2];
    float *energy = self->work[3];
    for (int band = 0; band < BANDS; band++) {
        float *coarse = self->work[band % 2];
        greys_blur(coarse, fine, self->width, self->height, 1 << band);
        for (size_t i = 0; i < count; i++) {
            squares[i] = (fine[i] - coarse[i]) * (fine[i] - coarse[i]);
        }
        greys_blur(energy, squares, self->width, self->height, 1 << band);
        float scale = DETAIL_MARGINS[band] * BAND_NOISE[band] * noise * noise;
        for (size_t i = 0; i < count; i++) {
            float expected = scale * variance[i];
            float removed = (fine[i] - coarse[i]) * expected / larger(energy[i], expected);
            clean[i] = larger(clean[i] - removed, BLACK);
        }
        fine = coarse;
    }
}

static void start_mean(noise_filter *self, const uint8_t *restrict frame) {
    for (size_t i = 0, count = (size_t)self->width * (size_t)self->height; i < count; i++) {
        self->mean[i] = (float)frame[i] + BLACK;
        self->variance[i] = 1;
    }
}

void noise_filter_take(noise_filter *self, const viv_image *frame, const viv_image *other,
                       double strength) {
    noise_reading reading = noise_between(frame, other);
    self->frames += self->frames < RISING_FRAMES;
    /* Movement can pass for noise, so a higher reading is believed more slowly than a lower one. */
    int64_t memory =
        reading.noise > self->noise ? self->frames : viv_min(self->frames, FALLING_FRAMES);
    self->noise += (reading.noise - self->noise) / (float)memory;
    float noise = self->noise * (float)strength;
    if (self->frames == 1 || noise < LEAST_NOISE) {
        start_mean(self, frame->pixels);
    } else {
        average_in_time(self, frame->pixels, reading.rise, noise);
    }
    memcpy(self->clean, self->mean, (size_t)self->width * (size_t)self->height * sizeof(float));
    if (noise >= LEAST_NOISE) {
        smooth_in_space(self, noise);
    }
}
