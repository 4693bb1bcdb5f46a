#include "cli/pictures.h"

#include <stdio.h>

enum {
    LARGEST_SIDE = 16384
};

const struct poptOption cli_look_options[] = {
    CLI_VALUE(OPTION_SIZE, "size", 0, "WxH", "in pixels"),
    CLI_VALUE(OPTION_SCALE, "scale", 0, "PIXELS", "pixels a cell, from 1"),
    CLI_VALUE(OPTION_THEME, "theme", 0, "NAME", "age (the default) or plain"), POPT_TABLEEND};

int cli_read_look(const cli_arguments *arguments, cli_look *look) {
    char *const *values = arguments->values;
    uint64_t scale = 0;
    int colours = THEME_AGE;
    viv_grid size = {0};
    CLI_TRY(cli_read_count(values[OPTION_SCALE], "--scale", 1, CAMERA_LARGEST_SCALE, &scale));
    CLI_TRY(cli_read_choice(values[OPTION_THEME], "--theme", theme_name, &colours));
    if (values[OPTION_SIZE] != NULL) {
        char box[96];
        snprintf(box, sizeof box, "box:%s", values[OPTION_SIZE]);
        if (viv_grid_parse(box, &size, NULL) != VIV_OK || size.width > LARGEST_SIDE ||
            size.height > LARGEST_SIDE) {
            return CLI_FAIL(EXIT_USAGE, "--size is such as 1280x720, up to %d a side, not '%s'",
                            LARGEST_SIDE, values[OPTION_SIZE]);
        }
    }
    *look = (cli_look){(int)size.width, (int)size.height, (int)scale, (theme)colours};
    return EXIT_DONE;
}
