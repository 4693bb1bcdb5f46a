#include "cli/theme_file.h"

#include "cli/cli.h"
#include "cli/ini_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const uint32_t NOT_GIVEN = UINT32_MAX;
/* Colours that a file leaves out lie this far from its background towards its cells. */
static const double TRAIL_SHARE = 0.35, CAMERA_LIFE_SHARE = 0.6;

/* Reads #rrggbb or #rgb, with or without the #, and moves past it and the separators after it. */
static bool take_colour(const char **text, uint32_t *colour) {
    const char *digits = *text + (**text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    size_t gap = strspn(digits + length, ", \t");
    if ((length != 3 && length != 6) || (gap == 0 && digits[length] != '\0')) {
        return false;
    }
    uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
    *colour =
        length == 6 ? value : ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 17;
    *text = digits + length + gap;
    return true;
}

static int read_colour(const char *key, const char *value, uint32_t *colour) {
    const char *text = value;
    return take_colour(&text, colour) && *text == '\0'
               ? EXIT_DONE
               : CLI_FAIL(EXIT_USAGE, "%s is a colour such as #ffad42, not '%s'", key, value);
}

static int read_cells(const char *value, theme *made) {
    const char *text = value;
    made->cell_colours = 0;
    while (made->cell_colours < THEME_MOST_COLOURS &&
           take_colour(&text, &made->cells[made->cell_colours])) {
        made->cell_colours++;
    }
    return made->cell_colours > 0 && *text == '\0'
               ? EXIT_DONE
               : CLI_FAIL(EXIT_USAGE, "cells is 1 to %d colours such as #fff2c7 #ffad42, not '%s'",
                          THEME_MOST_COLOURS, value);
}

static bool read_number(const char *text, double most, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && *number >= 0 && *number <= most;
}

static int read_trail(const char *value, theme *made) {
    double frames = 0;
    if (!read_number(value, THEME_LONGEST_TRAIL, &frames) || frames != (int)frames) {
        return CLI_FAIL(EXIT_USAGE, "trail is a whole number from 0 to %d, not '%s'",
                        THEME_LONGEST_TRAIL, value);
    }
    made->trail = (int)frames;
    return EXIT_DONE;
}

static int take(void *context, const char *section, const char *key, const char *value) {
    theme *made = context;
    if (value[0] == '\0') {
        return CLI_FAIL(EXIT_USAGE, "%s has no value", key);
    }
    const struct {
        const char *key;
        uint32_t *colour;
    } colours[] = {{"background", &made->background},
                   {"trail-colour", &made->trail_colour},
                   {"trail-color", &made->trail_colour},
                   {"camera", &made->camera},
                   {"camera-life", &made->camera_life}};
    if (section[0] != '\0' && strcasecmp(section, "theme") != 0) {
        return CLI_FAIL(EXIT_USAGE, "%s is under [%s], not [theme]", key, section);
    }
    for (size_t i = 0; i < sizeof colours / sizeof *colours; i++) {
        if (strcasecmp(key, colours[i].key) == 0) {
            return read_colour(key, value, colours[i].colour);
        }
    }
    if (strcasecmp(key, "cells") == 0) {
        return read_cells(value, made);
    }
    if (strcasecmp(key, "trail") == 0) {
        return read_trail(value, made);
    }
    if (strcasecmp(key, "glow") == 0) {
        return read_number(value, 1, &made->glow)
                   ? EXIT_DONE
                   : CLI_FAIL(EXIT_USAGE, "glow is from 0 to 1, such as 0.5, not '%s'", value);
    }
    return CLI_FAIL(EXIT_USAGE,
                    "'%s' is not background, cells, trail, trail-colour, glow, camera or "
                    "camera-life",
                    key);
}

static uint32_t given_or(uint32_t colour, uint32_t otherwise) {
    return colour != NOT_GIVEN ? colour : otherwise;
}

static int read_file(const char *path, theme *colours) {
    theme made = {.trail = theme_builtin(0).trail,
                  .trail_colour = NOT_GIVEN,
                  .camera = NOT_GIVEN,
                  .camera_life = NOT_GIVEN};
    CLI_TRY(cli_read_ini(path, true, take, &made));
    if (made.cell_colours == 0) {
        return CLI_FAIL(EXIT_FAILED, "%s: a theme needs a line such as 'cells = #fff2c7 #ffad42'",
                        path);
    }
    uint32_t middle = made.cells[made.cell_colours / 2];
    made.camera = given_or(made.camera, made.cells[0]);
    made.trail_colour =
        given_or(made.trail_colour, theme_blend(made.background, middle, TRAIL_SHARE));
    made.camera_life =
        given_or(made.camera_life, theme_blend(made.background, middle, CAMERA_LIFE_SHARE));
    *colours = made;
    return EXIT_DONE;
}

int cli_read_theme(const char *text, theme *colours) {
    if (text == NULL) {
        return EXIT_DONE;
    }
    if (theme_index(text) >= 0) {
        *colours = theme_builtin(theme_index(text));
        return EXIT_DONE;
    }
    if (strpbrk(text, "./") != NULL || access(text, F_OK) == 0) {
        return read_file(text, colours);
    }
    char names[128] = "";
    for (int i = 0; theme_name(i) != NULL; i++) {
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s, ", theme_name(i));
    }
    return CLI_FAIL(EXIT_USAGE, "--theme is %sor an INI file, not '%s'", names, text);
}
