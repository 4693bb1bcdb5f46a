/* The glow is a small, blurred copy of the cells' colours, which the screen pass adds to them. */
#ifndef VIV_VIEW_GLOW_H
#define VIV_VIEW_GLOW_H

#include "scene/picture.h"
#include "view/sized_target.h"

/* This starts as zero. */
typedef struct glow {
    GLuint programs[3];
    sized_target gathered, blurred;
    int side; /* texels for each of its own, a side */
} glow;

/* Makes `blurred` from the textures of indices and palette. It uses texture units 0 and 1. */
viv_status glow_update(glow *self, const picture *frame, viv_gl_target indices,
                       viv_gl_target palette, viv_gl_target states, viv_error *error);
void glow_free(glow *self);

#endif
