/* vivace show: its options, which `vivace` has, and its work, which only vivace-view has. */
#ifndef VIV_CLI_SHOW_H
#define VIV_CLI_SHOW_H

#include "cli/options.h"
#include "scene/show/options.h"

extern const struct poptOption cli_show_options[];
/* Gives the option with that long name, in any case, or NULL. */
const struct poptOption *cli_show_option(const char *key);

/* `arguments->input` is "camera" or "critters". */
int cli_run_show(const cli_arguments *arguments);

/* Reads an INI file's settings for that show, each of which must pass `check` by itself. Free the
 * values even if this fails. */
int cli_read_config(const char *path, const char *show_name, int (*check)(const cli_arguments *one),
                    cli_arguments *settings);

/* Changes only the values that differ, and adds only those that are not the default. The file is
 * replaced whole or not at all. An empty path becomes that of a new file in the working folder. */
show_saver cli_save_config;

#endif
