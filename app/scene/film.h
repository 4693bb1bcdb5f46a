/* A film is the plan for a picture or video of a pattern: which generations, and which cells. */
#ifndef VIV_SCENE_FILM_H
#define VIV_SCENE_FILM_H

#include "scene/picture.h"

enum {
    FILM_MOST_FRAMES = 1000000
};

typedef struct film_options {
    bool is_still;
    /* A still shows the last of these generations. Without them, a film is one seamless loop of a
     * periodic pattern, or else a few hundred frames. */
    bool has_generations;
    uint64_t generations;
    uint64_t stride;   /* in generations a frame, or 0 to choose */
    int width, height; /* in pixels, or 0 to suit the cells */
    int scale;         /* in pixels a cell, or 0 to fit the cells */
    viv_rect view;     /* empty for all that the pattern covers */
    bool has_squares;  /* even under a hexagonal rule */
    theme colours;
    int lead_in; /* This many frames come unseen before the first, so that cells have their ages. */
    const viv_cancel *cancel;
} film_options;

typedef struct film {
    camera view;
    viv_rule rule;
    viv_grid grid;
    theme colours;
    uint64_t first, stride; /* the generation of frame 0 */
    int64_t frames, lead_in;
    int64_t length;   /* in generations, if that may cut the last stride short; or 0 */
    viv_motion drift; /* The camera follows this motion, or stands still if it has no period. */
} film;

/* Runs the universe to make the plan, and leaves it ready for the first frame of the lead-in. */
viv_status film_plan(film *plan, viv_universe *universe, const film_options *options,
                     viv_error *error);
/* Take frames in order, from -lead_in up to frames - 1. */
viv_status film_frame(const film *plan, viv_universe *universe, int64_t index, picture *frame,
                      viv_error *error);

#endif
