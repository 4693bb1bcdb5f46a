/* The camera's newest frame as cells on the stage, and the wearing away of what it left there. */
#ifndef VIV_SCENE_SHOW_PORTRAIT_H
#define VIV_SCENE_SHOW_PORTRAIT_H

#include "scene/show/stage.h"

typedef struct portrait {
    viv_binarize_options method;
    int level; /* in use */
    bool mirrors;
    viv_image grey;   /* fitted to the stage; no pixels until the first frame */
    viv_image before; /* a running mean of the last few */
    viv_bitmap cells;
    uint8_t *marks;      /* for each tile, the figures' cells in it */
    float *since_marked; /* for each tile, in seconds */
} portrait;

/* Free it even if this fails. */
viv_status portrait_open(portrait *likeness, const stage *ground, viv_error *error);
void portrait_close(portrait *likeness);

/* Fits a frame of any size to the stage, and makes its cells. */
viv_status portrait_take(portrait *likeness, const stage *ground, const viv_image *frame,
                         viv_error *error);
/* Draws them into the stage's cells and figures. */
void portrait_stamp(portrait *likeness, stage *ground);
/* Draws nothing, but spares the last stamp wherever its subject still stands. */
void portrait_linger(portrait *likeness, stage *ground);
/* A few seconds after a stamp's subject has left a place, thins out the cells around it. */
void portrait_wear(portrait *likeness, stage *ground, double seconds);

/* The frame on the left and its cells on the right. */
void portrait_preview(const portrait *likeness, viv_image *screen, viv_image *spare);

#endif
