/* A capture turns the camera's newest frame into cells, and later erodes what they left behind. */
#ifndef VIV_SCENE_SHOW_CAPTURE_H
#define VIV_SCENE_SHOW_CAPTURE_H

#include "scene/show/background.h"
#include "scene/show/framing.h"
#include "scene/show/noise_filter.h"
#include "scene/show/torus.h"

typedef struct capture {
    capture_settings settings;
    viv_binarize_options method;
    int level; /* the level that is in use, in the camera's own greys */
    bool mirrors;
    viv_image grey;   /* the frame, framed and cleaned; it has no pixels until the first comes */
    viv_image before; /* a running mean of the last few frames */
    viv_bitmap cells;
    viv_bitmap outline; /* the cells on and just around visitors */
    framing view;
    viv_image raw, last_raw; /* the last two frames, framed but not cleaned */
    noise_filter filter;
    background room;
    double gain;
    int steady_level; /* the automatic level, after the gain */
    double first_seen, last_seen;
    bool is_live;        /* Frames have differed, so this is not a still picture. */
    bool has_restarted;  /* With the newest frame, the search for visitors has begun again. */
    uint8_t *marks;      /* for each tile, its cells in the foreground */
    float *since_marked; /* for each tile, in seconds */
} capture;

/* Close the capture even if this fails. */
viv_status capture_open(capture *self, const torus *grid, viv_error *error);
void capture_close(capture *self);

/* Fits a frame of any size to the torus, and makes its cells. */
viv_status capture_take(capture *self, torus *grid, const viv_image *frame, double now,
                        viv_error *error);
/* Frees what was kept of the frames, so that the next is the first. */
void capture_forget_frames(capture *self);
/* Draws those cells into the torus and its foreground. */
void capture_draw(capture *self, torus *grid);
/* Draws nothing, but holds off erosion wherever the visitor still stands. */
void capture_hold(capture *self, torus *grid);
/* Thins out the cells around a place, a few seconds after a visitor has left it. */
void capture_erode(capture *self, torus *grid, double seconds);

/* Draws the frame on the left of the screen, and its cells on the right. */
void capture_preview(const capture *self, viv_image *screen, viv_image *spare);

#endif
