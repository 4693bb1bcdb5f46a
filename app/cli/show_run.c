/* Reads a show's options, from the command line and from its file, and runs the show. */
#include "cli/input.h"
#include "cli/pictures.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "scene/show/settings.h"
#include "shell/show/recorder.h"
#include "shell/show/show_loop.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static const double LONGEST_SECONDS = 1e9;
static const uint64_t USUAL_RECORD_QUOTA = UINT64_C(20) << 30;

enum {
    USUAL_SNAPSHOT_MINUTES = 5,
    USUAL_QUOTA = 500 << 20,
    MOST_DISPLAYS = 64
};

/* Leaves `number` alone if `text` is NULL. */
static int read_number(const char *text, const char *option, double least, double most,
                       double *number) {
    viv_error error;
    return text == NULL || setting_read_number(text, option + strlen("--"), least, most, number,
                                               &error) == VIV_OK
               ? EXIT_DONE
               : CLI_FAIL(EXIT_USAGE, "%s", error.message);
}

static int read_settings(char *const *values, show_options *scene) {
    for (const setting *row = SHOW_SETTINGS; row->key != NULL; row++) {
        int option = cli_show_option(row->key)->val;
        viv_error error;
        if (values[option] != NULL && option != OPTION_THEME && option != OPTION_RULE &&
            row->kind->read(row, values[option], scene, &error) != VIV_OK) {
            return CLI_FAIL(EXIT_USAGE, "%s", error.message);
        }
    }
    return EXIT_DONE;
}

static int read_scene(const cli_arguments *arguments, const cli_look *look, show_options *scene) {
    char *const *values = arguments->values;
    cli_setting world;
    CLI_TRY(cli_read_setting(arguments, &world));
    if (world.has_grid) {
        return CLI_FAIL(EXIT_USAGE, "a show's grid is its screen, so --rule takes no ':' suffix");
    }
    *scene = show_default_options(strcmp(arguments->input, "camera") == 0);
    scene->previews = values[OPTION_PREVIEW] != NULL && values[OPTION_SCREENSAVER] == NULL;
    scene->scale = look->scale;
    scene->rule = world.has_rule ? world.rule : scene->rule;
    scene->colours = look->colours;
    scene->theme_path = look->colours.name == NULL ? values[OPTION_THEME] : NULL;
    scene->settings_path = values[OPTION_CONFIG];
    scene->save = cli_save_config;
    scene->seed = (uint64_t)time(NULL);
    CLI_TRY(read_settings(values, scene));
    CLI_TRY(cli_read_count(values[OPTION_SEED], "--seed", 0, UINT64_MAX, &scene->seed));
    CLI_TRY(cli_universe_options(arguments, &scene->engine));
    scene->engine.limits.cancel = NULL; /* A show ends between frames. */
    scene->method.cpu = scene->engine.cpu;
    return EXIT_DONE;
}

static int read_screen(const cli_arguments *arguments, const cli_look *look, screen_options *view) {
    char *const *values = arguments->values;
    uint64_t display = 0;
    CLI_TRY(cli_read_count(values[OPTION_DISPLAY], "--display", 0, MOST_DISPLAYS, &display));
    *view = (screen_options){.width = look->width,
                             .height = look->height,
                             .display = (int)display,
                             .spans = values[OPTION_DISPLAY] == NULL &&
                                      strcmp(arguments->input, "critters") == 0};
    const char *parent =
        values[OPTION_WINDOW_ID] != NULL ? values[OPTION_WINDOW_ID] : getenv("XSCREENSAVER_WINDOW");
    view->is_inside = parent != NULL || values[OPTION_ROOT] != NULL;
    if (parent != NULL) {
        char *end = NULL;
        view->parent = strtoul(parent, &end, 0);
        if (view->parent == 0 || *end != '\0') {
            return CLI_FAIL(EXIT_USAGE, "a window's id is such as 0x1a00007, not '%s'", parent);
        }
    }
    return EXIT_DONE;
}

static int read_keeping(char *const *values, show_loop_options *options) {
    double minutes = USUAL_SNAPSHOT_MINUTES;
    options->record = values[OPTION_RECORD];
    options->record_quota = USUAL_RECORD_QUOTA;
    CLI_TRY(cli_read_bytes(values[OPTION_RECORD_QUOTA], "--record-quota", &options->record_quota));
    options->snapshots = (snapshot_folder){values[OPTION_SNAPSHOTS], USUAL_QUOTA, cli_say, false};
    if (options->record != NULL && !recorder_takes(options->record)) {
        return CLI_FAIL(EXIT_USAGE, "give --record a file that ends in .mp4 or .mkv");
    }
    CLI_TRY(read_number(values[OPTION_TIME_LAPSE], "--time-lapse", 0.01, LONGEST_SECONDS,
                        &options->time_lapse));
    CLI_TRY(read_number(values[OPTION_SNAPSHOT_MINUTES], "--snapshot-minutes", 0.001,
                        LONGEST_SECONDS, &minutes));
    options->snapshot_seconds = 60 * minutes;
    return cli_read_bytes(values[OPTION_SNAPSHOT_QUOTA], "--snapshot-quota",
                          &options->snapshots.quota);
}

static int read_options(const cli_arguments *arguments, show_loop_options *options) {
    char *const *values = arguments->values;
    cli_look look;
    *options = (show_loop_options){
        .camera = {.source = values[OPTION_SOURCE], .devices = "/dev", .log = cli_say},
        .offscreen = values[OPTION_OFFSCREEN] != NULL,
        .ends_on_input = values[OPTION_SCREENSAVER] != NULL,
        .limits_flashes = values[OPTION_NO_FLASH_LIMIT] == NULL,
        .log = cli_say,
        .stop = &cli_interrupt};
    CLI_TRY(cli_read_look(arguments, &look));
    CLI_TRY(read_scene(arguments, &look, &options->scene));
    CLI_TRY(read_screen(arguments, &look, &options->screen));
    CLI_TRY(cli_read_size(values[OPTION_CAMERA_SIZE], "--camera-size",
                          &options->camera.camera_width, &options->camera.camera_height));
    CLI_TRY(read_number(values[OPTION_DURATION], "--duration", 0.01, LONGEST_SECONDS,
                        &options->seconds));
    return read_keeping(values, options);
}

static int check(const cli_arguments *arguments) {
    /* A table is looked for once --rules is known, but a mistake in B3/S23 gets its line. */
    const char *rule = arguments->values[OPTION_RULE];
    if (cli_names_table(rule) && strchr(rule, '/') == NULL) {
        return EXIT_DONE;
    }
    show_loop_options unused;
    return read_options(arguments, &unused);
}

static int run(const cli_arguments *arguments) {
    show_loop_options options;
    show_loop_report report;
    viv_error error;
    CLI_TRY(read_options(arguments, &options));
    if (options.time_lapse > 0 && options.record == NULL) {
        return CLI_FAIL(EXIT_USAGE, "--time-lapse needs --record");
    }
    progress_stop();
    CLI_TRY(cli_check(show_loop_run(&options, &report, &error), &error));
    if (arguments->values[OPTION_JSON] != NULL) {
        report_json(stdout, json_pack("{sI sI sf sf}", "frames", (json_int_t)report.frames,
                                      "dimmed_frames", (json_int_t)report.dimmed_frames, "seconds",
                                      report.seconds, "scene_seconds", report.scene_seconds));
    }
    return viv_cancel_requested(&cli_interrupt) ? EXIT_INTERRUPTED : EXIT_DONE;
}

int cli_run_show(const cli_arguments *arguments) {
    const char *path = arguments->values[OPTION_CONFIG];
    cli_arguments settings = {0};
    int code = path != NULL ? cli_read_config(path, arguments->input, check, &settings) : EXIT_DONE;
    cli_arguments merged = *arguments;
    for (int i = 0; i < OPTION_COUNT; i++) {
        merged.values[i] = merged.values[i] != NULL ? merged.values[i] : settings.values[i];
    }
    code = code == EXIT_DONE ? run(&merged) : code;
    for (int i = 0; i < OPTION_COUNT; i++) {
        free(settings.values[i]);
    }
    return code;
}
