/* The command line: every option of every command, parsed by popt and kept as text. */
#ifndef VIV_CLI_OPTIONS_H
#define VIV_CLI_OPTIONS_H

#include "cli/cli.h"

typedef enum cli_option {
    OPTION_HELP = 1,
    OPTION_JSON,
    OPTION_QUIET,
    OPTION_SOUP,
    OPTION_SEED,
    OPTION_DENSITY,
    OPTION_RULE,
    OPTION_GRID,
    OPTION_ENGINE,
    OPTION_CPU,
    OPTION_THREADS,
    OPTION_MEMORY,
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_GENERATIONS,
    OPTION_TO,
    OPTION_EVERY,
    OPTION_UNTIL,
    OPTION_LIST,
    OPTION_EACH,
    OPTION_EFFORT,
    OPTION_OBJECTS,
    OPTION_TRANSFORM,
    OPTION_MOVE,
    OPTION_CORNER,
    OPTION_OPERATION,
    OPTION_ANY_POSITION,
    OPTION_ANY_ORIENTATION,
    OPTION_ANY_PHASE,
    OPTION_MARGIN,
    OPTION_ONLY_COUNT,
    OPTION_PLOT,
    OPTION_SIZE,
    OPTION_SCALE,
    OPTION_THEME,
    OPTION_SQUARES,
    OPTION_RATE,
    OPTION_PAUSED,
    OPTION_EMPTY,
    OPTION_RESUME,
    OPTION_FULL_SCREEN,
    OPTION_TERMINAL,
    OPTION_STEP,
    OPTION_FRAME_RATE,
    OPTION_VIEW,
    OPTION_BINARIZE,
    OPTION_SOURCE,
    OPTION_FEED,
    OPTION_CAMERA_SIZE,
    OPTION_PREVIEW,
    OPTION_NO_MIRROR,
    OPTION_NOISE_FILTER,
    OPTION_BACKGROUND,
    OPTION_CROP,
    OPTION_ZOOM,
    OPTION_CAMERA_ROTATE,
    OPTION_INVERT,
    OPTION_BOOTH_WAIT,
    OPTION_COUNTDOWN,
    OPTION_HOLD,
    OPTION_ALIVE,
    OPTION_CRITTERS,
    OPTION_CRITTER_SIZE,
    OPTION_CRITTER_SHAPES,
    OPTION_ROTATE,
    OPTION_CAPTION,
    OPTION_DISPLAY,
    OPTION_OFFSCREEN,
    OPTION_SCREENSAVER,
    OPTION_ROOT,
    OPTION_WINDOW_ID,
    OPTION_NO_FLASH_LIMIT,
    OPTION_DURATION,
    OPTION_CONFIG,
    OPTION_RECORD,
    OPTION_RECORD_QUOTA,
    OPTION_TIME_LAPSE,
    OPTION_SNAPSHOTS,
    OPTION_SNAPSHOT_MINUTES,
    OPTION_SNAPSHOT_QUOTA,
    OPTION_REAGENTS,
    OPTION_REAGENT_COUNT,
    OPTION_CONTACT,
    OPTION_PHASES,
    OPTION_ORIENTATIONS,
    OPTION_MIN_CYCLES,
    OPTION_NO_TRACKS,
    OPTION_TORUS,
    OPTION_SOUPS,
    OPTION_REAGENTS_OUT,
    OPTION_DB,
    OPTION_SHARD,
    OPTION_TOP,
    OPTION_SORT,
    OPTION_FILTER,
    OPTION_MARKS,
    OPTION_ALL,
    OPTION_SPEED,
    OPTION_TRACK,
    OPTION_COPIES,
    OPTION_SOLUTION,
    OPTION_CATALYSTS,
    OPTION_LEAST,
    OPTION_TRANSPARENT,
    OPTION_STABLE,
    OPTION_WINDOW,
    OPTION_REST,
    OPTION_RESCUES,
    OPTION_FIT,
    OPTION_STATIONARY,
    OPTION_JUNK,
    OPTION_SYMMETRY,
    OPTION_CENTRE,
    OPTION_SWEEP,
    /* Each of these may be given many times. */
    OPTION_AREA,
    OPTION_RULES,
    OPTION_CLEAR,
    OPTION_GIVEN,
    OPTION_AT,
    OPTION_FIND,
    OPTION_COUNT,
    FIRST_REPEATED_OPTION = OPTION_AREA
} cli_option;

/* This joins the values of an option that may be given many times. A line end joins the folders of
 * --rules, since a name may hold this. */
#define CLI_VALUE_SEPARATOR ";"

/* An input, whose option is 0, or an option's value. */
typedef struct cli_given {
    int option;
    char *text;
} cli_given;

typedef struct cli_arguments {
    const char *input;          /* NULL if there is none */
    const char **more_inputs;   /* for a command that takes many; NULL, or ends with NULL */
    char *values[OPTION_COUNT]; /* NULL if not given; "" for a switch */
    cli_given *words;           /* for a command that keeps their order; ends with a NULL text */
} cli_arguments;

/* Declares an option that takes a value. Its placeholder says what a shell completes. FILE and DB
 * complete files, DIR folders, and a|b those two words. NAME and HOW complete the words of the help
 * that are not in brackets. */
#define CLI_VALUE(option, name, letter, placeholder, help)                                         \
    { name, letter, POPT_ARG_STRING, NULL, option, help, placeholder }
#define CLI_SWITCH(option, name, letter, help)                                                     \
    { name, letter, POPT_ARG_NONE, NULL, option, help, NULL }
#define CLI_GROUP(table, title)                                                                    \
    { NULL, '\0', POPT_ARG_INCLUDE_TABLE, (void *)(table), 0, title, NULL }

/* The first has --engine, --cpu and --threads. The second has --memory, --json, --quiet, --help. */
extern const struct poptOption cli_engine_options[], cli_common_options[];

/* Does the work of `vivace run`. */
int cli_run(const cli_arguments *arguments);

/* Reads a count such as 1000, 1e6 or 2^30. These three leave their result alone for a NULL text. */
int cli_read_count(const char *text, const char *option, uint64_t least, uint64_t most,
                   uint64_t *count);
/* These read "X,Y" and "X,Y,WIDTH,HEIGHT", whose numbers are counts with a sign. */
int cli_read_point(const char *text, const char *option, viv_point *point);
int cli_read_area(const char *text, const char *option, viv_rect *area);
/* Reads a size such as 512M or 4G. */
int cli_read_bytes(const char *text, const char *option, uint64_t *bytes);
/* Finds the index for which `name` gives this text. `name` gives NULL past the last index. */
int cli_read_choice(const char *text, const char *option, const char *(*name)(int), int *choice);
#define CLI_RULES_OPTION                                                                           \
    CLI_VALUE(OPTION_RULES, "rules", 0, "DIR", "a folder of .rule files; may be repeated")
/* Gives the folders of --rules, in a list that ends with NULL and lasts as long as the process. */
int cli_read_rule_folders(const cli_arguments *arguments, const char *const **folders);
/* Reads the engine options, --memory and --rules, and sets Ctrl-C as the cancel token. */
int cli_universe_options(const cli_arguments *arguments, viv_universe_options *options);

#endif
