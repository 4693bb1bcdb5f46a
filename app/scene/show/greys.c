#include "scene/show/greys.h"

#include "base/number.h"

#include <stdlib.h>

enum {
    STRIP = 512,
    LONGEST_STEP = 8
};

void greys_blur(float *restrict to, const float *restrict from, int width, int height, int step) {
    float sums[STRIP + 2 * LONGEST_STEP] = {0};
    for (int y = 0; y < height; y++) {
        const float *row = from + (ptrdiff_t)y * width;
        const float *above = from + viv_max(y - step, 0) * width;
        const float *below = from + viv_min(y + step, height - 1) * width;
        for (int left = 0; left < width; left += STRIP) {
            int right = (int)viv_min(left + STRIP, width);
            int first = (int)viv_max(left - step, 0);
            int end = (int)viv_min(right + step, width);
            int shift = step - left;
            for (int x = first; x < end; x++) {
                sums[x + shift] = above[x] + below[x] + 2 * row[x];
            }
            for (int x = left - step; x < first; x++) {
                sums[x + shift] = above[0] + below[0] + 2 * row[0];
            }
            for (int x = end; x < right + step; x++) {
                sums[x + shift] = above[end - 1] + below[end - 1] + 2 * row[end - 1];
            }
            float *blurred = to + (ptrdiff_t)y * width + left;
            for (int i = 0; i < right - left; i++) {
                blurred[i] = (sums[i] + sums[i + 2 * step] + 2 * sums[i + step]) / 16;
            }
        }
    }
}

static int by_size(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

float greys_quantile(float *values, size_t count, double share) {
    qsort(values, count, sizeof *values, by_size);
    return count > 0 ? values[(size_t)(share * (double)(count - 1))] : 0;
}
