/* A texture to draw to, which is made again when its size or format changes. It starts as zero. */
#ifndef VIV_VIEW_SIZED_TARGET_H
#define VIV_VIEW_SIZED_TARGET_H

#include "view/gl.h"

typedef struct sized_target {
    viv_gl_target target;
    GLenum format;
    int width, height;
} sized_target;

/* Leaves the texture bound to the active unit. */
viv_status sized_target_fit(sized_target *sized, GLenum format, int width, int height,
                            viv_error *error);
void sized_target_free(sized_target *sized);

#endif
