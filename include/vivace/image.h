/* Grey pictures, and making cells of them.
 *
 * A picture is rows of bytes, 0 for black and 255 for white. You may fill the struct with memory of
 * your own. There are three ways to make a cell of each pixel, each with a level in greys:
 *
 *   threshold  It lives if grey >= level. The automatic level is Otsu's, and leaves a picture with
 *              no contrast empty.
 *   sharpen    It lives if grey - blur >= level. The blur is a 21-tap Gaussian on both axes, whose
 *              taps are the normal distribution's mass in 21 equal bins over 3 sigma each way,
 *              normalised. Edge pixels are repeated.
 *   motion     It lives if it differs from the picture before by the level or more.
 *
 * The automatic level of the last two lies just above the picture's own noise. */
#ifndef VIVACE_IMAGE_H
#define VIVACE_IMAGE_H

#include <vivace/universe.h>

typedef struct viv_image {
    int width, height;
    size_t stride; /* bytes from one row to the next */
    uint8_t *pixels;
} viv_image;

/* Allocates black pixels. */
VIV_API viv_status viv_image_new(viv_image *image, int width, int height, viv_error *error);
VIV_API void viv_image_free(viv_image *image);
/* The pixels under a rectangle that lies inside the image, not copied. */
VIV_API viv_image viv_image_part(const viv_image *image, viv_rect part);

/* The largest rectangle of the image's shape that fits `room`, in the middle of it. */
VIV_API viv_rect viv_image_fit(const viv_image *image, viv_rect room);
/* Fills `target` with all of `source`. Each pixel is the mean of those that it covers. */
VIV_API void viv_image_resample(viv_image *target, const viv_image *source, bool mirror);

typedef enum viv_binarize_method {
    VIV_BINARIZE_SHARPEN,
    VIV_BINARIZE_THRESHOLD,
    VIV_BINARIZE_MOTION,
    VIV_BINARIZE_COUNT
} viv_binarize_method;

typedef struct viv_binarize_options {
    viv_binarize_method method;
    bool has_level; /* or else it is automatic */
    int level;      /* 0 to 255 */
    viv_cpu cpu;    /* every one gives the same cells */
} viv_binarize_options;

/* "sharpen", "threshold" or "motion"; NULL for a value that is out of range. */
VIV_API const char *viv_binarize_name(viv_binarize_method method);
/* Reads a name, with or without ":LEVEL". */
VIV_API viv_status viv_binarize_parse(const char *text, viv_binarize_options *options,
                                      viv_error *error);
/* The level that viv_binarize uses on this image. 256 lets nothing live. */
VIV_API int viv_binarize_level(const viv_image *image, const viv_binarize_options *options);
/* Fills a bitmap of the image's size. Only motion needs `before`, of that size too. */
VIV_API viv_status viv_binarize(viv_bitmap *cells, const viv_image *image, const viv_image *before,
                                const viv_binarize_options *options, viv_error *error);

#endif
