/* Choosing a level from the picture itself. */
#include "base/number.h"
#include "image/image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROWS = 128, /* that a histogram looks at */
    PATCH = 16,
    PATCHES = 10, /* a side */
    GAP = 2,      /* neighbours share their noise after demosaicing and JPEG */
    LEAST_CONTRAST = 24,
    LEAST_MOTION = 16
};

/* Noise passes this many of its standard deviations in fewer than one pixel of a million. */
static const double NOISE_MARGIN = 5.5;

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* From second differences, which a slope of light does not enter. */
static double noise_in(viv_image patch) {
    int64_t squares = 0;
    for (int y = 0; y < patch.height; y++) {
        const uint8_t *row = viv_image_row(&patch, y);
        for (int x = GAP; x < patch.width - GAP; x++) {
            int64_t bend = row[x - GAP] + row[x + GAP] - 2 * row[x];
            squares += bend * bend;
        }
    }
    return sqrt((double)squares / 6 / (double)viv_max(patch.width - 2 * GAP, 1) / patch.height);
}

double viv_image_noise(const viv_image *image) {
    double noises[PATCHES * PATCHES];
    viv_rect patch = {0, 0, viv_min(PATCH + 2 * GAP, image->width), viv_min(PATCH, image->height)};
    for (int i = 0; i < PATCHES * PATCHES; i++) {
        patch.x = (image->width - patch.width) * (i % PATCHES) / (PATCHES - 1);
        patch.y = (image->height - patch.height) * (i / PATCHES) / (PATCHES - 1);
        noises[i] = noise_in(viv_image_part(image, patch));
    }
    qsort(noises, sizeof noises / sizeof *noises, sizeof *noises, by_size);
    return noises[PATCHES];
}

int64_t viv_count_greys(const viv_image *image, const uint8_t *mask, int64_t counts[VIV_GREYS]) {
    int64_t total = 0;
    memset(counts, 0, VIV_GREYS * sizeof *counts);
    for (int y = 0; y < image->height; y += image->height / MOST_ROWS + 1) {
        for (size_t i = (size_t)y * image->stride, end = i + (size_t)image->width; i < end; i++) {
            if (mask == NULL || mask[i]) {
                counts[image->pixels[i]]++;
                total++;
            }
        }
    }
    return total;
}

/* The split has the most variance between its two sides. */
int viv_split_greys(const int64_t counts[VIV_GREYS], double noise) {
    double light = 0;
    double light_sum = 0;
    for (int grey = 0; grey < VIV_GREYS; grey++) {
        light += (double)counts[grey];
        light_sum += (double)(counts[grey] * grey);
    }
    double dark = 0;
    double dark_sum = 0;
    double best = 0;
    double contrast = 0;
    double middle = 0;
    for (int grey = 0; grey < VIV_GREYS; grey++) {
        dark += (double)counts[grey];
        dark_sum += (double)(counts[grey] * grey);
        light -= (double)counts[grey];
        light_sum -= (double)(counts[grey] * grey);
        double gap = dark > 0 && light > 0 ? light_sum / light - dark_sum / dark : 0;
        if (dark * light * gap * gap > best) {
            best = dark * light * gap * gap;
            contrast = gap;
            middle = dark_sum / dark + gap / 2;
        }
    }
    return contrast >= fmax(LEAST_CONTRAST, 3 * noise) ? (int)ceil(middle) : VIV_GREYS;
}

int viv_binarize_level(const viv_image *image, const viv_binarize_options *options) {
    viv_binarize_options wanted = options != NULL ? *options : (viv_binarize_options){0};
    if (wanted.has_level) {
        return wanted.level;
    }
    if (wanted.method == VIV_BINARIZE_THRESHOLD) {
        int64_t counts[VIV_GREYS];
        viv_count_greys(image, NULL, counts);
        return viv_split_greys(counts, viv_image_noise(image));
    }
    bool motion = wanted.method == VIV_BINARIZE_MOTION;
    double noise = viv_image_noise(image) * (motion ? M_SQRT2 : 1);
    return (int)viv_clamp((int64_t)ceil(NOISE_MARGIN * noise),
                          motion ? LEAST_MOTION : VIV_LEAST_FLOOR, VIV_GREYS);
}
