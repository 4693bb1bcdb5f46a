/* To work in someone else's context, we save and restore the state that drawing to a texture,
 * uploading and reading back depend on or change. */
#ifndef VIV_GPU_GL_STATE_H
#define VIV_GPU_GL_STATE_H

#include "gpu/gl_api.h"

enum {
    VIV_GL_MOST_UNITS = 16, /* which every GL ES 3.0 has */
    VIV_GL_SWITCHES = 5,
    VIV_GL_PIXEL_STORES = 6
};

typedef struct viv_gl_state {
    GLint program, vertex_array, draw_framebuffer, read_framebuffer;
    int units;
    GLint active_texture, textures[VIV_GL_MOST_UNITS], samplers[VIV_GL_MOST_UNITS];
    GLint pack_buffer, unpack_buffer, pixel_stores[VIV_GL_PIXEL_STORES];
    GLint viewport[4];
    GLboolean color_mask[4], switches[VIV_GL_SWITCHES];
    bool feeding_back;
} viv_gl_state;

/* Saves the state, with the first so many texture units, and leaves one that works as a new
 * context's does. */
void viv_gl_state_save(const viv_gl_api *gl, viv_gl_state *saved, int units);
void viv_gl_state_restore(const viv_gl_api *gl, const viv_gl_state *saved);

#endif
