/* A grid in two textures, and stepping it. Every call needs the context to be entered. */
#ifndef VIV_ENGINE_GL_BOARD_H
#define VIV_ENGINE_GL_BOARD_H

#include "engine/gl/layout.h"
#include "engine/gl/shaders.h"
#include "gpu/gl_pass.h"

typedef struct viv_gl_board {
    viv_gl_layout layout;
    viv_gl_target cells, spare;
} viv_gl_board;

double viv_gl_board_bytes(const viv_gl_layout *layout);
/* With dead cells. Free it even if this fails. */
viv_status viv_gl_board_new(const viv_gl_api *gl, viv_gl_board *board, const viv_gl_layout *layout,
                            viv_error *error);
void viv_gl_board_free(const viv_gl_api *gl, viv_gl_board *board);

/* Queues the work and does not wait for it. */
void viv_gl_board_step(const viv_gl_api *gl, viv_gl_board *board, const viv_gl_shaders *shaders,
                       int64_t generations);

#endif
