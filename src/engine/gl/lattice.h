/* A lattice is a grid in two textures for each plane. Every call here needs the context to be
 * entered. */
#ifndef VIV_ENGINE_GL_LATTICE_H
#define VIV_ENGINE_GL_LATTICE_H

#include "engine/gl/layout.h"
#include "engine/gl/shaders.h"
#include "gpu/gl_pass.h"

enum {
    VIV_GL_MOST_DRAWS = (VIV_MOST_ENGINE_PLANES + VIV_GL_PLANES_A_DRAW - 1) / VIV_GL_PLANES_A_DRAW
};

typedef struct viv_gl_textures {
    viv_gl_target planes[VIV_MOST_ENGINE_PLANES];
    GLuint draws[VIV_GL_MOST_DRAWS]; /* a framebuffer for each draw of a pass */
} viv_gl_textures;

typedef struct viv_gl_lattice {
    viv_gl_layout layout;
    /* A plane that no pass steps has only one texture, which stays in `cells`. */
    viv_gl_textures cells, spare;
    int stepped[VIV_MOST_ENGINE_PLANES], stepped_count; /* the planes that `draws` have */
    bool odd;                                           /* the generation that the cells are at */
} viv_gl_lattice;

double viv_gl_lattice_bytes(const viv_gl_layout *layout, const viv_encoding *encoding);
/* Makes a lattice of dead cells. Free it even if this fails. */
viv_status viv_gl_lattice_new(const viv_gl_api *gl, viv_gl_lattice *lattice,
                              const viv_gl_layout *layout, const viv_encoding *encoding,
                              viv_error *error);
void viv_gl_lattice_free(const viv_gl_api *gl, viv_gl_lattice *lattice);

/* Queues the work and does not wait for it. */
void viv_gl_lattice_step(const viv_gl_api *gl, viv_gl_lattice *lattice,
                         const viv_gl_shaders *shaders, const viv_gpu_planes *planes,
                         int64_t generations);

#endif
