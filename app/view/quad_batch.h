/* Draws many quads in one call, blended over whatever framebuffer and viewport are set. */
#ifndef VIV_VIEW_QUAD_BATCH_H
#define VIV_VIEW_QUAD_BATCH_H

#include "view/gl.h"

enum {
    QUAD_BYTES = 12 * sizeof(float) /* The vertex shader gets these as three vec4. */
};

typedef struct quad_batch {
    GLuint program, vertex_array, buffer;
} quad_batch;

/* The vertex shader starts with quad_placing.glsl. Close the batch even if this fails. */
viv_status quad_batch_open(quad_batch *self, const char *vertices, const char *fragments,
                           viv_error *error);
void quad_batch_close(quad_batch *self);
/* The quads lie on a screen of that size, which is then given quarter turns clockwise. */
void quad_batch_draw(const quad_batch *self, const void *quads, int count, int width, int height,
                     int turns);

#endif
