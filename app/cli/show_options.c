/* The options of `vivace show`, which its settings file has too. */
#include "cli/pictures.h"

#include <strings.h>

static const struct poptOption CAMERA_OPTIONS[] = {
    CLI_VALUE(OPTION_SOURCE, "source", 0, "DEVICE_OR_FILE",
              "a camera, a video, a picture, or test (default: the first camera)"),
    CLI_VALUE(OPTION_BINARIZE, "binarize", 0, "HOW",
              "sharpen[:FLOOR] (the default), threshold[:LEVEL] or motion[:LEVEL]"),
    CLI_VALUE(OPTION_FEED, "feed", 0, "HOW",
              "add (the default), replace[:SECONDS], button or booth"),
    CLI_VALUE(OPTION_NOISE_FILTER, "noise-filter", 0, "STRENGTH",
              "for dim light, from 0 (off) to 4 (default: 1)"),
    CLI_VALUE(OPTION_BACKGROUND, "background", 0, "SECONDS",
              "what stands still this long fades; 0 shows everything (default: 90)"),
    CLI_VALUE(OPTION_CAMERA_SIZE, "camera-size", 0, "WxH", "the camera's mode"),
    CLI_SWITCH(OPTION_LIST, "list-cameras", 0, "list the cameras and their modes"),
    POPT_TABLEEND};

static const struct poptOption FRAMING_OPTIONS[] = {
    CLI_VALUE(OPTION_CROP, "crop", 0, "L,T,R,B",
              "percentages cut from the left, top, right and bottom"),
    CLI_VALUE(OPTION_ZOOM, "zoom", 0, "N", "from 1 (the default) to 8"),
    CLI_VALUE(OPTION_CAMERA_ROTATE, "camera-rotate", 0, "0|90|180|270",
              "turn the camera's picture clockwise"),
    CLI_SWITCH(OPTION_NO_MIRROR, "no-mirror", 0, "do not swap left and right"),
    CLI_SWITCH(OPTION_INVERT, "invert", 0, "show a negative of the camera's picture"),
    POPT_TABLEEND};

static const struct poptOption BOOTH_OPTIONS[] = {
    CLI_VALUE(OPTION_BOOTH_WAIT, "booth-wait", 0, "SECONDS",
              "in the mirror; 0 waits for the button (default: 4)"),
    CLI_VALUE(OPTION_COUNTDOWN, "countdown", 0, "SECONDS", "before the portrait (default: 3)"),
    CLI_VALUE(OPTION_HOLD, "hold", 0, "SECONDS", "that it stands still (default: 4)"),
    CLI_VALUE(OPTION_ALIVE, "alive", 0, "SECONDS", "that it then lives (default: 10)"),
    POPT_TABLEEND};

static const struct poptOption CRITTER_OPTIONS[] = {
    CLI_VALUE(OPTION_CRITTERS, "critters", 0, "N", "how many (default: 0, which suits the screen)"),
    CLI_VALUE(OPTION_CRITTER_SIZE, "critter-size", 0, "N", "from 0.5 to 3 (default: 1)"),
    CLI_VALUE(OPTION_CRITTER_SHAPES, "critter-shapes", 0, "LIST",
              "some of fish,beetle,jellyfish,butterfly"),
    POPT_TABLEEND};

static const struct poptOption SCREEN_OPTIONS[] = {
    CLI_VALUE(OPTION_DISPLAY, "display", 0, "N", "from 0 (default: 0, and all for critters)"),
    CLI_VALUE(OPTION_ROTATE, "rotate", 0, "0|90|180|270",
              "turn the show clockwise, for a screen on its side"),
    CLI_VALUE(OPTION_CAPTION, "caption", 0, "TEXT", "shown at the foot, and in what is kept"),
    CLI_SWITCH(OPTION_OFFSCREEN, "offscreen", 0, "use no display, as for recording"),
    CLI_SWITCH(OPTION_SCREENSAVER, "screensaver", 0, "end on any input"),
    {"root", 0, POPT_ARG_NONE | POPT_ARGFLAG_ONEDASH, NULL, OPTION_ROOT,
     "draw in xscreensaver's window", NULL},
    {"window-id", 0, POPT_ARG_STRING | POPT_ARGFLAG_ONEDASH, NULL, OPTION_WINDOW_ID,
     "draw in this X11 window", "ID"},
    CLI_SWITCH(OPTION_NO_FLASH_LIMIT, "no-flash-limit", 0,
               "allow flashing, which can cause seizures"),
    CLI_GROUP(cli_look_options, NULL),
    POPT_TABLEEND};

static const struct poptOption KEEPING_OPTIONS[] = {
    CLI_VALUE(OPTION_RECORD, "record", 0, "FILE", "an .mp4 or .mkv, which plays even after a kill"),
    CLI_VALUE(OPTION_RECORD_QUOTA, "record-quota", 0, "SIZE",
              "the recording ends here, over all restarts (default: 20G)"),
    CLI_VALUE(OPTION_TIME_LAPSE, "time-lapse", 0, "SECONDS", "record one frame this often"),
    CLI_VALUE(OPTION_SNAPSHOTS, "snapshots", 0, "DIR", "keep pictures here"),
    CLI_VALUE(OPTION_SNAPSHOT_MINUTES, "snapshot-minutes", 0, "N", "between them (default: 5)"),
    CLI_VALUE(OPTION_SNAPSHOT_QUOTA, "snapshot-quota", 0, "SIZE",
              "past this, the oldest are deleted (default: 500M)"),
    POPT_TABLEEND};

const struct poptOption cli_show_options[] = {
    CLI_VALUE(OPTION_CONFIG, "config", 0, "FILE", "an INI file with any of these options"),
    CLI_SWITCH(OPTION_PREVIEW, "preview", 0,
               "start with the panel that adjusts and saves the settings"),
    CLI_VALUE(OPTION_DURATION, "duration", 0, "SECONDS", "end after this long"),
    CLI_VALUE(OPTION_RATE, "rate", 0, "N", "generations a second (default: 15)"),
    CLI_VALUE(OPTION_RULE, "rule", 0, "RULE", "any rule; try BriansBrain, StarWars or Bugs"),
    CLI_RULES_OPTION,
    CLI_VALUE(OPTION_SEED, "seed", 0, "S", "for the show's random choices (default: the time)"),
    CLI_GROUP(CAMERA_OPTIONS, "Camera:"),
    CLI_GROUP(FRAMING_OPTIONS, "Framing the camera:"),
    CLI_GROUP(BOOTH_OPTIONS, "Photo booth (--feed booth):"),
    CLI_GROUP(CRITTER_OPTIONS, "Critters:"),
    CLI_GROUP(SCREEN_OPTIONS, "Screen (filled, unless --size asks for a window):"),
    CLI_GROUP(KEEPING_OPTIONS, "Keeping (nothing is stored without --record or --snapshots):"),
    CLI_GROUP(cli_engine_options, "Engine:"),
    CLI_GROUP(cli_common_options, "General:"),
    POPT_TABLEEND};

static const struct poptOption *find_option(const struct poptOption *table, const char *key) {
    for (; table->longName != NULL || table->arg != NULL; table++) {
        const struct poptOption *found = table->longName == NULL ? find_option(table->arg, key)
                                         : strcasecmp(table->longName, key) == 0 ? table
                                                                                 : NULL;
        if (found != NULL) {
            return found;
        }
    }
    return NULL;
}

const struct poptOption *cli_show_option(const char *key) {
    return find_option(cli_show_options, key);
}
