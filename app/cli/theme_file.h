/* The value of --theme: a built-in theme's name, or an INI file. docs/themes.md has its keys. */
#ifndef VIV_CLI_THEME_FILE_H
#define VIV_CLI_THEME_FILE_H

#include "scene/theme.h"

/* A name wins over a file of that name. A NULL text or a mistake leaves the theme alone. */
int cli_read_theme(const char *text, theme *colours);

#endif
