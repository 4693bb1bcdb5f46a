#include "cli/ini_file.h"

#include "cli/cli.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_LINE = 4000
};

typedef struct ini_file {
    const char *path;
    bool has_colours;
    cli_ini_taker *take;
    void *context;
    FILE *file;
    int line, code;
    char whole[LONGEST_LINE + 2]; /* the line, of which inih has only the start */
    const char *start;            /* inih's copy */
    cli_ini_span *span;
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
static char *read_line(char *start, int size, void *context) {
    ini_file *reading = context;
    char *text = reading->whole;
    if (reading->code != EXIT_DONE || fgets(text, sizeof reading->whole, reading->file) == NULL) {
        return NULL;
    }
    go_to_line(reading, reading->line + 1);
    /* Colours that are copied from a web page bring no-break spaces with them. */
    for (char *at = text; reading->has_colours && (at = strstr(at, "\xc2\xa0")) != NULL;) {
        memset(at, ' ', 2);
    }
    size_t indent = strspn(text, " \t");
    bool is_whole = strchr(text, '\n') != NULL || feof(reading->file);
    if (!is_whole && (text[indent] == '#' || text[indent] == ';')) {
        for (int skipped = 0; skipped != '\n' && skipped != EOF;) {
            skipped = getc(reading->file);
        }
    } else if (!is_whole) {
        reading->code = strlen(text) <= LONGEST_LINE
                            ? CLI_FAIL(EXIT_USAGE, "this is not plain text; save it as UTF-8")
                            : CLI_FAIL(EXIT_USAGE, "a line has at most %d bytes", LONGEST_LINE);
        return NULL;
    }
    const char *carriage_return = strchr(text, '\r');
    if (carriage_return != NULL && carriage_return[strspn(carriage_return, "\r\n")] != '\0') {
        reading->code = CLI_FAIL(EXIT_USAGE, "lines must end in LF or CRLF, not in CR alone");
        return NULL;
    }
    memmove(text, text + indent, strlen(text + indent) + 1);
    snprintf(start, (size_t)size, "%.*s\n", size - 3, text);
    return (char *)(reading->start = start);
}

/* Gives the length of a value with its quotes, but not its comment. inih knows of no quotes. */
static size_t value_length(const char *text, bool has_hashes) {
    size_t length = 0;
    const char *closing = text[0] == '"' || text[0] == '\'' ? strchr(text + 1, text[0]) : NULL;
    for (const char *at = text; *at != '\0'; at++) {
        bool starts_word = has_hashes && closing == NULL && (unsigned char)at[1] > ' ';
        bool is_mark = *at == ';' || (*at == '#' && at > text && !starts_word);
        if (is_mark && (closing == NULL || at > closing) && isblank((unsigned char)at[-1])) {
            break;
        }
        length = isspace((unsigned char)*at) ? length : (size_t)(at - text) + 1;
    }
    return length;
}

static int handle(void *context, const char *section, const char *key, const char *cut_value) {
    ini_file *reading = context;
    char *value = reading->whole + (cut_value - reading->start);
    value += strspn(value, " \t");
    size_t length = value_length(value, reading->has_colours || strcasecmp(key, "caption") == 0);
    cli_ini_span *span = reading->span;
    span->next_line = (size_t)ftell(reading->file);
    span->start = span->next_line - strlen(value);
    span->end = span->start + length;
    bool is_quoted =
        (*value == '"' || *value == '\'') && strchr(value + 1, *value) == value + length - 1;
    value[length - is_quoted] = '\0';
    reading->code = reading->take(reading->context, section, key, value + is_quoted);
    return reading->code == EXIT_DONE;
}

/* Reads the file, which is NULL if it could not be opened, and closes it. */
static int read_all(ini_file reading) {
    const char *path = reading.path;
    if (reading.file == NULL) {
        return CLI_FAIL(EXIT_FAILED, "%s: %s", path, strerror(errno));
    }
    reading.outer_place = cli_place;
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

int cli_read_ini(const char *path, bool has_colours, cli_ini_taker *take, void *context) {
    return read_all((ini_file){path, has_colours, take, context, fopen(path, "re"),
                               .span = &(cli_ini_span){0}});
}

int cli_scan_ini(const char *path, const char *text, cli_ini_span *span, cli_ini_taker *take,
                 void *context) {
    return read_all((ini_file){path, false, take, context,
                               fmemopen((void *)text, strlen(text), "r"), .span = span});
}
