/* The background is a picture of the empty room, against which visitors are found.
 *
 * A visitor differs from it in detail, whereas a change of lighting only scales its greys. It
 * starts as the first frame. Whatever moves in the first moments is taken for a visitor who was
 * already there. Later, whatever differs but stands still for long enough is learned. */
#ifndef VIV_SCENE_SHOW_BACKGROUND_H
#define VIV_SCENE_SHOW_BACKGROUND_H

#include "scene/show/blocks.h"

#include <vivace/image.h>

/* A picture, with the mean of its greys and of their squares around each block. */
typedef struct measured_picture {
    float *pixels, *means, *squares;
} measured_picture;

typedef struct block_history {
    float calm;     /* seconds since anything moved nearby */
    float standing; /* seconds for which it has differed calmly, less those with movement */
    float learning; /* seconds for which it will still be learned quickly */
    bool is_unseen; /* A visitor has hidden the room here from the start. */
} block_history;

typedef struct background {
    blocks layout;
    uint8_t *mask; /* the result: for each pixel, 1 if it is a visitor's */
    double age;    /* in seconds; 0 starts again from the next frame */
    double earlier_age, upset_until;
    float light; /* the frame's brightness as a multiple of the room's */
    measured_picture room, earlier, frame;
    block_history *history;
    /* These are sets of blocks. */
    uint8_t *differs, *relit, *moves, *visitor, *inside, *near, *chosen, *spare_set;
    float *excess; /* for each pixel, above 0 if its surroundings are not the room's */
    float *products, *spare, *spare_picture;
    int *region;
} background;

/* Close it even if this fails. */
viv_status background_open(background *self, int width, int height, viv_error *error);
void background_close(background *self);

/* Takes this frame for the room. */
void background_set(background *self, float *frame);
/* Takes a frame that came `seconds` after the last, from a camera with that much noise. What
 * stands still for `patience` seconds is learned. */
void background_take(background *self, float *frame, float noise, double seconds, double patience);

#endif
