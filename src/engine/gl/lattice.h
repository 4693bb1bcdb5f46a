/* A lattice is a grid in two textures. Every call here needs the context to be entered. */
#ifndef VIV_ENGINE_GL_LATTICE_H
#define VIV_ENGINE_GL_LATTICE_H

#include "engine/gl/layout.h"
#include "engine/gl/shaders.h"
#include "gpu/gl_pass.h"

typedef struct viv_gl_lattice {
    viv_gl_layout layout;
    viv_gl_target cells, spare;
    bool odd; /* the generation that the cells are at */
} viv_gl_lattice;

double viv_gl_lattice_bytes(const viv_gl_layout *layout);
/* Makes a lattice of dead cells. Free it even if this fails. */
viv_status viv_gl_lattice_new(const viv_gl_api *gl, viv_gl_lattice *lattice,
                              const viv_gl_layout *layout, viv_error *error);
void viv_gl_lattice_free(const viv_gl_api *gl, viv_gl_lattice *lattice);

/* Queues the work and does not wait for it. */
void viv_gl_lattice_step(const viv_gl_api *gl, viv_gl_lattice *lattice,
                         const viv_gl_shaders *shaders, int64_t generations);

#endif
