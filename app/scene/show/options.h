/* All that a show can be told. settings.h reads, writes and adjusts what an artist may change. */
#ifndef VIV_SCENE_SHOW_OPTIONS_H
#define VIV_SCENE_SHOW_OPTIONS_H

#include "scene/show/booth.h"
#include "scene/show/capture_settings.h"
#include "scene/show/critters.h"
#include "scene/theme.h"
#include "scene/title.h"

#include <limits.h>

typedef enum show_feeding {
    FEED_ADD,     /* Every frame is added to the cells. */
    FEED_REPLACE, /* A frame takes their place every so often. */
    FEED_BUTTON,  /* A frame takes their place on SHOW_SHOOT. */
    FEED_BOOTH,   /* A frame takes their place after a countdown. */
    FEED_COUNT
} show_feeding;

typedef struct show_options show_options;

/* Saves the settings. The path is "" if there is no file yet, and is then set. */
typedef viv_status show_saver(char path[PATH_MAX], const show_options *options, viv_error *error);

struct show_options {
    bool has_camera, mirrors, previews;
    bool is_unsaved; /* The preview has changed a setting since it last saved. */
    capture_settings capture;
    viv_binarize_options method;
    show_feeding feeding;
    double replace_seconds;
    booth_settings booth;
    critter_settings critters;
    int scale;   /* pixels a cell; 0 suits the screen */
    int turns;   /* of the whole show, in clockwise quarters */
    double rate; /* generations a second */
    viv_rule rule;
    theme colours;
    char caption[TITLE_TEXT_SIZE];
    uint64_t seed;
    viv_universe_options engine;
    /* These may be NULL, and otherwise must outlive the show. */
    const char *theme_path, *settings_path;
    show_saver *save; /* Only a show with no keyboard may lack this. */
};

static inline show_options show_default_options(bool has_camera) {
    return (show_options){.has_camera = has_camera,
                          .mirrors = true,
                          .capture = CAPTURE_DEFAULTS,
                          .replace_seconds = 10,
                          .booth = {.wait = 4, .countdown = 3, .hold = 4, .alive = 10},
                          .critters = {.size = 1, .shapes = ALL_CRITTER_SHAPES},
                          .rate = 15,
                          .rule = viv_rule_life(),
                          .colours = theme_builtin(0)};
}

#endif
