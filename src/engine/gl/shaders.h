/* The gl engine's shaders, built for one rule and one kind of grid. */
#ifndef VIV_ENGINE_GL_SHADERS_H
#define VIV_ENGINE_GL_SHADERS_H

#include "engine/gpu_planes.h"
#include "gpu/gl_api.h"

enum {
    /* A window is two texels high, which has room for no more generations. */
    VIV_GL_PASS_GENERATIONS = 4,
    /* Every GL ES 3.0 can draw to this many textures at once. */
    VIV_GL_PLANES_A_DRAW = 4
};

typedef struct viv_gl_shader {
    GLuint program;
    GLint grid_size, origin; /* the uniforms of texel.glsl */
    GLint draw;              /* that of planes.glsl */
} viv_gl_shader;

/* A struct of zeros holds no shaders. */
typedef struct viv_gl_shaders {
    viv_gl_shader pad;
    /* The second of each is for a pass that starts on an odd generation, if the rule alternates.
     * Under History it is for a pass with states 5 and 6. */
    viv_gl_shader step_one[2], step_many[2];
    bool alternates;
} viv_gl_shaders;

/* Lists the planes that a pass steps, in the order of planes.glsl, and gives their number. `filled`
 * has a bit for each plane that may have cells. */
int viv_gl_planes_of_pass(const viv_encoding *encoding, unsigned filled,
                          int planes[VIV_MOST_ENGINE_PLANES]);

viv_status viv_gl_shaders_build(const viv_gl_api *gl, viv_gl_shaders *shaders,
                                const viv_engine_setup *setup, viv_error *error);
void viv_gl_shaders_free(const viv_gl_api *gl, viv_gl_shaders *shaders);

/* Gives the GLSL of viv_texture, which the caller frees, or NULL if there is no memory. */
char *viv_gl_accessor_new(viv_grid grid);

#endif
