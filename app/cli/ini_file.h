/* Reading an INI file with inih, for a show's settings and for themes. */
#ifndef VIV_CLI_INI_FILE_H
#define VIV_CLI_INI_FILE_H

#include <stdbool.h>
#include <stddef.h>

/* Takes a value that has lost its quotes and its comment, and may be empty. Gives an exit code.
 * Whatever it says is put after the file's name and the line's number. */
typedef int cli_ini_taker(void *context, const char *section, const char *key, const char *value);

/* Stops at the first mistake, and gives EXIT_FAILED. A # after a blank starts a comment, but in a
 * caption or a file that `has_colours` only if a blank follows it too. */
int cli_read_ini(const char *path, bool has_colours, cli_ini_taker *take, void *context);

/* These are the offsets of a value, with its quotes, and of the line after it. */
typedef struct cli_ini_span {
    size_t start, end, next_line;
} cli_ini_span;

/* Does the same for a file's text, and sets `span` before each value is taken. */
int cli_scan_ini(const char *path, const char *text, cli_ini_span *span, cli_ini_taker *take,
                 void *context);

#endif
