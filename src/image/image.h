/* What the ways to make cells of a picture share. */
#ifndef VIV_IMAGE_IMAGE_H
#define VIV_IMAGE_IMAGE_H

#include "base/cpu.h"

#include <vivace/image.h>

static inline uint8_t *viv_image_row(const viv_image *image, int64_t y) {
    return image->pixels + (size_t)y * image->stride;
}

/* Each fills a bitmap of the image's size. */
typedef struct viv_image_kernels {
    void (*sharpen)(viv_bitmap *cells, const viv_image *image, int level);
    /* A cell lives if the two differ by the level or more. A NULL `other` is black. */
    void (*compare)(viv_bitmap *cells, const viv_image *image, const viv_image *other, int level);
} viv_image_kernels;

#define VIV_DECLARE_IMAGE_KERNELS(cpu, suffix) extern const viv_image_kernels viv_image_##suffix;
VIV_EACH_CPU(VIV_DECLARE_IMAGE_KERNELS)

#endif
