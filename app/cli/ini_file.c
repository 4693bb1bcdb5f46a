#include "cli/ini_file.h"

#include "cli/cli.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ini_file {
    const char *path;
    bool has_colours;
    cli_ini_taker *take;
    void *context;
    FILE *file;
    int line, code;
    const char *outer_place; /* This is the line of another file that names this one, or NULL. */
    char place[2 * PATH_MAX];
} ini_file;

static void go_to_line(ini_file *reading, int line) {
    reading->line = line;
    snprintf(reading->place, sizeof reading->place,
             "%s%s:%d: ", reading->outer_place != NULL ? reading->outer_place : "", reading->path,
             line);
}

/* inih would take an indented line, or the rest of a long one, as more of the value above. */
static char *read_line(char *text, int size, void *context) {
    ini_file *reading = context;
    if (reading->code != EXIT_DONE || fgets(text, size, reading->file) == NULL) {
        return NULL;
    }
    go_to_line(reading, reading->line + 1);
    size_t indent = strspn(text, " \t");
    bool is_whole = strchr(text, '\n') != NULL || feof(reading->file);
    if (!is_whole && (text[indent] == '#' || text[indent] == ';')) {
        for (int skipped = 0; skipped != '\n' && skipped != EOF;) {
            skipped = getc(reading->file);
        }
    } else if (!is_whole) {
        reading->code = strlen(text) + 1 < (size_t)size
                            ? CLI_FAIL(EXIT_USAGE, "this is not plain text; save it as UTF-8")
                            : CLI_FAIL(EXIT_USAGE, "a line has at most %d bytes", size - 2);
        return NULL;
    }
    const char *carriage_return = strchr(text, '\r');
    if (carriage_return != NULL && carriage_return[strspn(carriage_return, "\r\n")] != '\0') {
        reading->code = CLI_FAIL(EXIT_USAGE, "lines must end in LF or CRLF, not in CR alone");
        return NULL;
    }
    return memmove(text, text + indent, strlen(text + indent) + 1);
}

/* inih takes off a ; comment, but leaves quotes and a # comment. */
static char *bare_value(const char *text, bool has_colours) {
    size_t length = 0;
    const char *closing = text[0] == '"' || text[0] == '\'' ? strchr(text + 1, text[0]) : NULL;
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '#' && at > (closing != NULL ? closing : text) &&
            isblank((unsigned char)at[-1]) && !(has_colours && isgraph((unsigned char)at[1]))) {
            break;
        }
        length = isblank((unsigned char)*at) ? length : (size_t)(at - text) + 1;
    }
    return closing != NULL && closing + 1 == text + length ? strndup(text + 1, length - 2)
                                                           : strndup(text, length);
}

static int handle(void *context, const char *section, const char *key, const char *text) {
    ini_file *reading = context;
    char *value = bare_value(text, reading->has_colours);
    reading->code = value == NULL || value[0] == '\0'
                        ? CLI_FAIL(EXIT_USAGE, "%s has no value", key)
                        : reading->take(reading->context, section, key, value);
    free(value);
    return reading->code == EXIT_DONE;
}

int cli_read_ini(const char *path, bool has_colours, cli_ini_taker *take, void *context) {
    ini_file reading = {path,    has_colours,       take,
                        context, fopen(path, "re"), .outer_place = cli_place};
    if (reading.file == NULL) {
        return CLI_FAIL(EXIT_FAILED, "%s: %s", path, strerror(errno));
    }
    cli_place = reading.place;
    int wrong_line = ini_parse_stream(read_line, &reading, handle, &reading);
    if (reading.code == EXIT_DONE && ferror(reading.file)) {
        cli_place = reading.outer_place;
        reading.code = CLI_FAIL(EXIT_USAGE, "%s: %s", path, strerror(errno));
    } else if (reading.code == EXIT_DONE && wrong_line != 0) {
        go_to_line(&reading, wrong_line);
        reading.code = CLI_FAIL(EXIT_USAGE, "a line is 'key = value', a [section] or a # comment");
    }
    cli_place = reading.outer_place;
    fclose(reading.file);
    return reading.code == EXIT_DONE ? EXIT_DONE : EXIT_FAILED; /* A bad file is bad input. */
}
