/* A picture or a film of a pattern: which generations it shows, and from where. */
#ifndef VIV_SCENE_FILM_H
#define VIV_SCENE_FILM_H

#include "scene/picture.h"

enum {
    FILM_MOST_FRAMES = 1000000
};

typedef struct film_options {
    bool is_still;
    /* A still shows the last of these. Without them, a film is one seamless loop of a periodic
     * pattern, or else a few hundred frames. */
    bool has_generations;
    uint64_t generations;
    uint64_t stride;   /* generations a frame; 0 chooses */
    int width, height; /* 0 suits the cells */
    int scale;         /* 0 fits them */
    viv_rect view;     /* empty for all that the pattern covers */
    theme colours;
    int lead_in; /* frames that colours need, to look as if it had been running */
    const viv_cancel *cancel;
} film_options;

typedef struct film {
    camera view;
    viv_grid grid;
    theme colours;
    uint64_t first, stride; /* the generation of frame 0 */
    int64_t frames, lead_in;
    int64_t length;   /* in generations, if that may cut the last stride short; or 0 */
    viv_motion drift; /* that the camera follows; no period if it stands still */
} film;

/* Runs the universe to find that out, and leaves it ready for the first frame of the lead-in. */
viv_status film_plan(film *plan, viv_universe *universe, const film_options *options,
                     viv_error *error);
/* Take frames in order, from -lead_in up to frames - 1. */
viv_status film_frame(const film *plan, viv_universe *universe, int64_t index, picture *frame,
                      viv_error *error);

#endif
