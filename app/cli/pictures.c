#include "cli/pictures.h"

#include "cli/theme_file.h"

#include <stdio.h>

enum {
    LARGEST_SIDE = 16384
};

const struct poptOption cli_look_options[] = {
    CLI_VALUE(OPTION_SIZE, "size", 0, "WxH", "in pixels"),
    CLI_VALUE(OPTION_SCALE, "scale", 0, "PIXELS", "pixels a cell, from 1"),
    CLI_VALUE(OPTION_THEME, "theme", 0, "NAME_OR_FILE",
              "age (the default), plain, gold, ice, aurora, neon, phosphor, ink, or an INI file"),
    POPT_TABLEEND};

int cli_read_size(const char *text, const char *option, int *width, int *height) {
    char box[96];
    viv_grid size = {0};
    if (text == NULL) {
        return EXIT_DONE;
    }
    snprintf(box, sizeof box, "box:%s", text);
    if (viv_grid_parse(box, &size, NULL) != VIV_OK || size.width > LARGEST_SIDE ||
        size.height > LARGEST_SIDE) {
        return CLI_FAIL(EXIT_USAGE, "%s is such as 1280x720, up to %d a side, not '%s'", option,
                        LARGEST_SIDE, text);
    }
    *width = (int)size.width;
    *height = (int)size.height;
    return EXIT_DONE;
}

int cli_read_binarize(const cli_arguments *arguments, viv_binarize_options *method) {
    viv_error error;
    const char *text = arguments->values[OPTION_BINARIZE];
    *method = (viv_binarize_options){0};
    return text == NULL || viv_binarize_parse(text, method, &error) == VIV_OK
               ? EXIT_DONE
               : CLI_FAIL(EXIT_USAGE, "--binarize: %s", error.message);
}

int cli_read_look(const cli_arguments *arguments, cli_look *look) {
    char *const *values = arguments->values;
    uint64_t scale = 0;
    *look = (cli_look){.colours = theme_builtin(0)};
    CLI_TRY(cli_read_count(values[OPTION_SCALE], "--scale", 1, CAMERA_LARGEST_SCALE, &scale));
    CLI_TRY(cli_read_theme(values[OPTION_THEME], &look->colours));
    CLI_TRY(cli_read_size(values[OPTION_SIZE], "--size", &look->width, &look->height));
    look->scale = (int)scale;
    return EXIT_DONE;
}
