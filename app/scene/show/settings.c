#include "scene/show/settings.h"

#include <string.h>

#define AT(field) offsetof(show_options, field)
#define CROP(side)                                                                                 \
    {                                                                                              \
        "crop", "crop " #side, &SETTING_CROP, SEEN_IN_CAMERA,                                      \
            "The percentage cut from the " #side, AT(capture.crop.side), 0, CAPTURE_MOST_CROP,     \
            .step = 0.01                                                                           \
    }
#define SHAPE(name, shape)                                                                         \
    {                                                                                              \
        "critter-shapes", name, &SETTING_SHAPE, SEEN_IN_CRITTERS,                                  \
            "Whether some critters have this shape", .part = (shape)                               \
    }

enum {
    HOUR = 3600
};

const setting SHOW_SETTINGS[] = {
    {"binarize", "binarize", &SETTING_METHOD, SEEN_IN_CAMERA,
     .hint = "Edges, bright parts or movement become cells"},
    {"binarize", "level", &SETTING_LEVEL, SEEN_IN_CAMERA,
     .hint = "A higher level gives fewer cells; A makes it automatic"},
    {"noise-filter", "noise-filter", &SETTING_NUMBER, SEEN_IN_CAMERA,
     "More is calmer in dim light; 0 is off", AT(capture.noise_filter), 0,
     CAPTURE_MOST_NOISE_FILTER, .step = 0.25},
    {"background", "background", &SETTING_NUMBER, SEEN_IN_CAMERA,
     "What stands still for this many seconds fades; 0 shows everything",
     AT(capture.background_seconds), 0, 24 * HOUR, .step = 10},
    {"invert", "invert", &SETTING_SWITCH, SEEN_IN_CAMERA,
     "Shows a negative of the camera's picture", .offset = AT(capture.inverts)},
    {"zoom", "zoom", &SETTING_NUMBER, SEEN_IN_CAMERA, "Enlarges the middle of the crop",
     AT(capture.zoom), 1, CAPTURE_MOST_ZOOM, .step = 0.1},
    CROP(left),
    CROP(top),
    CROP(right),
    CROP(bottom),
    {"camera-rotate", "camera-rotate", &SETTING_TURNS, SEEN_IN_CAMERA,
     "Turns the camera's picture clockwise, before it is mirrored", .offset = AT(capture.turns)},
    {"no-mirror", "no-mirror", &SETTING_SWITCH, SEEN_IN_CAMERA,
     "Keeps left and right as the camera sees them", AT(mirrors), .part = true},

    {"feed", "feed", &SETTING_FEEDING, SEEN_IN_FEEDING,
     .hint = "How the camera's cells get into the show"},
    {"booth-wait", "booth-wait", &SETTING_NUMBER, SEEN_IN_FEEDING,
     "A visitor's seconds in the booth's mirror; 0 waits for the button", AT(booth.wait), 0, HOUR,
     .step = 1},
    {"countdown", "countdown", &SETTING_NUMBER, SEEN_IN_FEEDING,
     "The seconds that the booth counts down", AT(booth.countdown), 0, 99, .step = 1},
    {"hold", "hold", &SETTING_NUMBER, SEEN_IN_FEEDING,
     "The seconds that the booth's portrait stands still", AT(booth.hold), 0, HOUR, .step = 1},
    {"alive", "alive", &SETTING_NUMBER, SEEN_IN_FEEDING,
     "The seconds that it then lives, before the mirror is back", AT(booth.alive), 0, HOUR,
     .step = 1},

    {"rule", "rule", &SETTING_RULE, SEEN_IN_SHOW, .hint = "How the cells live and die"},
    {"theme", "theme", &SETTING_THEME, SEEN_IN_SHOW, .hint = "The colours"},
    {"caption", "caption", &SETTING_CAPTION, SEEN_IN_SHOW, .hint = "Press Enter to type it"},
    {"rotate", "rotate", &SETTING_TURNS, SEEN_IN_SHOW,
     "Turns the whole show clockwise, for a screen on its side", .offset = AT(turns)},
    {"rate", "rate", &SETTING_NUMBER, SEEN_IN_SHOW, "Generations a second", AT(rate), 0.1, 1000,
     .step = 1},

    {"critters", "critters", &SETTING_COUNT, SEEN_IN_CRITTERS,
     "How many there are; 0 suits the screen", AT(critters.count), 0, MOST_CRITTERS, .step = 1},
    {"critter-size", "critter-size", &SETTING_NUMBER, SEEN_IN_CRITTERS, "Times their usual size",
     AT(critters.size), 0.5, 3, .step = 0.25},
    SHAPE("fish", CRITTER_FISH),
    SHAPE("beetle", CRITTER_BEETLE),
    SHAPE("jellyfish", CRITTER_JELLYFISH),
    SHAPE("butterfly", CRITTER_BUTTERFLY),
    {0}};

const setting *setting_named(const char *name) {
    for (const setting *row = SHOW_SETTINGS; row->key != NULL; row++) {
        if (strcmp(row->key, name) == 0 || strcmp(row->label, name) == 0) {
            return row;
        }
    }
    return NULL;
}
