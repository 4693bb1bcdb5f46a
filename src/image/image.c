#include <vivace/image.h>

#include "base/error.h"
#include "base/number.h"
#include "image/image.h"

#include <stdlib.h>

viv_status viv_image_new(viv_image *image, int width, int height, viv_error *error) {
    if (width < 1 || height < 1) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "a picture cannot be %dx%d", width, height);
    }
    uint8_t *pixels = calloc((size_t)width, (size_t)height);
    if (pixels == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *image = (viv_image){width, height, (size_t)width, pixels};
    return VIV_OK;
}

void viv_image_free(viv_image *image) {
    free(image->pixels);
    *image = (viv_image){0};
}

viv_image viv_image_part(const viv_image *image, viv_rect part) {
    return (viv_image){(int)part.width, (int)part.height, image->stride,
                       viv_image_row(image, part.y) + part.x};
}

viv_rect viv_image_fit(const viv_image *image, viv_rect room) {
    int64_t width = viv_clamp(room.height * image->width / image->height, 1, room.width);
    int64_t height = viv_clamp(room.width * image->height / image->width, 1, room.height);
    return (viv_rect){room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width,
                      height};
}

static uint8_t mean_of(const viv_image *image, int64_t left, int64_t right, int64_t top,
                       int64_t bottom) {
    uint64_t sum = 0;
    for (int64_t y = top; y < bottom; y++) {
        const uint8_t *row = viv_image_row(image, y);
        for (int64_t x = left; x < right; x++) {
            sum += row[x];
        }
    }
    uint64_t count = (uint64_t)((right - left) * (bottom - top));
    return (uint8_t)((sum + count / 2) / count);
}

static void copy_row(uint8_t *restrict to, const uint8_t *restrict from, int width, bool mirror) {
    for (int x = 0; x < width; x++) {
        to[x] = mirror ? from[width - 1 - x] : from[x];
    }
}

void viv_image_resample(viv_image *target, const viv_image *source, bool mirror) {
    int width = target->width;
    for (int64_t y = 0; y < target->height; y++) {
        uint8_t *row = viv_image_row(target, y);
        if (width == source->width && target->height == source->height) {
            copy_row(row, viv_image_row(source, y), width, mirror);
            continue;
        }
        int64_t top = y * source->height / target->height;
        int64_t bottom = viv_max((y + 1) * source->height / target->height, top + 1);
        for (int64_t x = 0, left = 0; x < width; x++) {
            int64_t right = (x + 1) * source->width / width;
            row[mirror ? width - 1 - x : x] =
                mean_of(source, left, viv_max(right, left + 1), top, bottom);
            left = right;
        }
    }
}
