/* What the ways to make cells of a picture share. */
#ifndef VIV_IMAGE_IMAGE_H
#define VIV_IMAGE_IMAGE_H

#include "base/cpu.h"

#include <vivace/image.h>

static inline uint8_t *viv_image_row(const viv_image *image, int64_t y) {
    return image->pixels + (size_t)y * image->stride;
}

enum {
    VIV_GREYS = 256,
    VIV_LEAST_FLOOR = 6 /* the lowest automatic level for sharpening */
};

/* Gives the noise's standard deviation, from the plainer patches, where there is little else. */
double viv_image_noise(const viv_image *image);
/* Counts the greys of some evenly spread rows, and gives their number. With a mask, which is laid
 * out as the pixels are, only those count where it is 1. */
int64_t viv_count_greys(const viv_image *image, const uint8_t *mask, int64_t counts[VIV_GREYS]);
/* Gives the level by Otsu's method, or VIV_GREYS if there is too little contrast. */
int viv_split_greys(const int64_t counts[VIV_GREYS], double noise);

/* Each fills a bitmap of the image's size. */
typedef struct viv_image_kernels {
    void (*sharpen)(viv_bitmap *cells, const viv_image *image, int level);
    /* A cell lives if the two differ by the level or more. A NULL `other` is black. */
    void (*compare)(viv_bitmap *cells, const viv_image *image, const viv_image *other, int level);
} viv_image_kernels;

#define VIV_DECLARE_IMAGE_KERNELS(cpu, suffix) extern const viv_image_kernels viv_image_##suffix;
VIV_EACH_CPU(VIV_DECLARE_IMAGE_KERNELS)

#endif
