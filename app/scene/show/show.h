/* A show is Life that runs alone, fed by a camera or by critters. It is a state machine on the
 * caller's clock, in seconds from the show's start.
 *
 * For each frame a shell calls show_see if the camera has a new picture, then show_advance, and
 * draws show_picture. A camera's picture is in the very next frame. */
#ifndef VIV_SCENE_SHOW_SHOW_H
#define VIV_SCENE_SHOW_SHOW_H

#include "scene/overlay.h"
#include "scene/picture.h"
#include "scene/show/capture_settings.h"
#include "scene/show/critters.h"
#include "scene/stroke.h"

enum {
    SHOW_FRAME_RATE = 30
};

typedef struct show show;

typedef enum show_feeding {
    FEED_ADD,     /* Every frame is added to the cells. */
    FEED_REPLACE, /* A frame takes their place every so often. */
    FEED_BUTTON,  /* A frame takes their place on SHOW_SHOOT. */
    FEED_COUNT
} show_feeding;

/* Gives NULL past the last way of feeding. */
const char *show_feeding_name(int index);

typedef struct show_options {
    bool has_camera, mirrors, previews;
    capture_settings capture;
    viv_binarize_options method;
    show_feeding feeding;
    double replace_seconds;
    critter_settings critters;
    int scale;   /* pixels a cell; 0 suits the screen */
    double rate; /* generations a second */
    viv_rule rule;
    theme colours;
    uint64_t seed;
    viv_universe_options engine;
} show_options;

/* The width and height are the screen's, in pixels. */
viv_status show_new(show **scene, const show_options *options, int width, int height, double now,
                    viv_error *error);
void show_free(show *scene);

/* Takes a camera's picture of any size. With none for two seconds, critters take over. */
viv_status show_see(show *scene, const viv_image *frame, double now, viv_error *error);
viv_status show_advance(show *scene, double now, viv_error *error);
/* The picture lives as long as the show. Its `columns` and `rows` are the grid's. */
const picture *show_picture(const show *scene);
/* Gives the critters, to draw over the picture. */
const stroke_list *show_strokes(const show *scene);
/* Adds the preview's caption, if the preview is on. */
void show_caption(const show *scene, overlay *layer);
bool show_has_critters(const show *scene);

typedef enum show_action {
    SHOW_DROP,
    SHOW_CLEAR,
    SHOW_NEXT_METHOD,
    SHOW_SHOOT,
    SHOW_NEXT_FEEDING,
    SHOW_RAISE_LEVEL,
    SHOW_LOWER_LEVEL,
    SHOW_AUTOMATIC_LEVEL,
    SHOW_TOGGLE_PREVIEW
} show_action;

viv_status show_act(show *scene, show_action action, viv_error *error);
/* Sets the stick's place, from -1 to 1 each way, and whether the button that draws is down. */
void show_steer(show *scene, double right, double down, bool drawing);

#endif
