/* A show is Life that runs alone, fed by a camera or by critters. It is a state machine on the
 * caller's clock, in seconds from the show's start.
 *
 * For each frame a shell calls show_see if the camera has a new picture, then show_advance, and
 * draws show_picture. A camera's picture is in the very next frame. */
#ifndef VIV_SCENE_SHOW_SHOW_H
#define VIV_SCENE_SHOW_SHOW_H

#include "scene/overlay.h"
#include "scene/picture.h"
#include "scene/show/options.h"
#include "scene/stroke.h"

enum {
    SHOW_FRAME_RATE = 30,
    SHOW_TITLES = 2 /* the caption and the countdown */
};

typedef struct show show;

/* The width and height are the screen's, in pixels. */
viv_status show_new(show **scene, const show_options *options, int width, int height, double now,
                    viv_error *error);
void show_free(show *scene);
/* The next frame starts on a new grid if the size is new. The settings stay as they are. */
void show_resize(show *scene, int width, int height);
/* Gives the options, with whatever has been adjusted. A change to a setting holds from the next
 * frame. */
show_options *show_settings(show *scene);

/* Takes a camera's picture of any size. With none for two seconds, critters take over. */
viv_status show_see(show *scene, const viv_image *frame, double now, viv_error *error);
viv_status show_advance(show *scene, double now, viv_error *error);
/* The picture lives as long as the show. Its `columns` and `rows` are the grid's. */
const picture *show_picture(const show *scene);
/* Gives the critters, to draw over the picture. */
const stroke_list *show_strokes(const show *scene);
/* Gives the text to draw over those. */
void show_titles(const show *scene, title titles[SHOW_TITLES]);
/* Adds the preview's panel, if the preview is on. */
void show_panel(const show *scene, overlay *layer);
bool show_has_critters(const show *scene);

typedef enum show_action {
    SHOW_DROP,
    SHOW_CLEAR,
    SHOW_NEXT_RULE,
    SHOW_NEXT_METHOD,
    SHOW_SHOOT,
    SHOW_NEXT_FEEDING,
    SHOW_RAISE_LEVEL,
    SHOW_LOWER_LEVEL,
    SHOW_AUTOMATIC_LEVEL,
    SHOW_TOGGLE_PREVIEW
} show_action;

viv_status show_act(show *scene, show_action action, viv_error *error);
/* Offers the preview an input_key or a small letter. Gives false if it has no use for it. */
bool show_press(show *scene, int key);
/* Gives false at the first try to quit with unsaved changes, and the preview then says so. */
bool show_may_quit(show *scene);
/* While the caption is being typed, every key is the preview's, and text goes to show_type. */
bool show_is_typing(const show *scene);
void show_type(show *scene, const char *text);
/* Sets the stick's place, from -1 to 1 each way, and whether the button that draws is down. */
void show_steer(show *scene, double right, double down, bool drawing);

#endif
