/* Reading an INI file with inih, for a show's settings and for themes. */
#ifndef VIV_CLI_INI_FILE_H
#define VIV_CLI_INI_FILE_H

#include <stdbool.h>

/* Takes a value that has lost its quotes and its comment, and gives an exit code. Whatever it says
 * is put after the file's name and the line's number. */
typedef int cli_ini_taker(void *context, const char *section, const char *key, const char *value);

/* Stops at the first mistake, and gives EXIT_FAILED. A # after a blank starts a comment, but in a
 * file that `has_colours` only if a blank follows it too. */
int cli_read_ini(const char *path, bool has_colours, cli_ini_taker *take, void *context);

#endif
