/* Columns are told by what they hold, so their order and headings do not matter. */
#include "jobs/reagent_table.h"

#include <vivace/builtin.h>

#include "analysis/named.h"
#include "base/error.h"
#include "format/rle.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_FIELDS = 64,    /* any more are not looked at */
    MOST_OPENING = 10000 /* lines in which a table must show itself */
};

/* The fields of a table's row that are not empty. */
typedef struct row {
    char *fields[MOST_FIELDS];
    size_t count;
    char separator;
} row;

/* Takes a row as spreadsheets quote it. Its fields are put in `scratch`, which is longer than it.
 */
static row take_fields(viv_span *text, char separator, char *scratch) {
    row found = {.separator = separator};
    for (bool more = true; more;) {
        char *end = scratch;
        while (text->at < text->end && *text->at == ' ') {
            text->at++;
        }
        bool may_quote = text->at < text->end && *text->at == '"';
        for (bool quoted = false;
             text->at < text->end && (quoted || (*text->at != separator && *text->at != '\n'));
             text->at++) {
            bool is_mark = may_quote && *text->at == '"';
            if (!is_mark || (!quoted && end > scratch && text->at[-1] == '"')) {
                *end++ = *text->at;
            }
            quoted ^= is_mark;
        }
        more = text->at < text->end && *text->at++ != '\n';
        viv_span field = viv_trim((viv_span){scratch, end});
        if (!viv_span_is_empty(field) && found.count < MOST_FIELDS) {
            found.fields[found.count++] = scratch + (field.at - scratch);
            scratch += field.end - scratch;
            *scratch++ = '\0';
        }
    }
    return found;
}

/* Or meant to be, so that a mistake in it is reported. */
static bool is_rle(const char *field) {
    viv_span text = viv_span_of(field);
    if (viv_rle_is_header(text) || viv_rle_is_cells(text)) {
        return strpbrk(field, "$!") != NULL ||
               (viv_is_digit(field[0]) && viv_is_pattern_text(field));
    }
    return strchr("0123456789bo$", field[0]) != NULL && strchr(field, '$') != NULL &&
           strchr(field, 'o') != NULL && strchr(field, ' ') == NULL;
}

static bool is_apgcode(const char *field) {
    return field[0] == 'x' && strchr(field, '\n') == NULL && viv_is_pattern_text(field);
}

static bool is_heading(const char *field) {
    return strcasecmp(field, "rle") == 0 || strcasecmp(field, "apgcode") == 0 ||
           strcasecmp(field, "pattern") == 0;
}

static bool is_name(const char *field) {
    return !is_rle(field) && !viv_made_of(viv_span_of(field), "0123456789.,%");
}

static const char *first_field(const row *fields, bool (*is_wanted)(const char *)) {
    for (size_t i = 0; i < fields->count; i++) {
        if (is_wanted(fields->fields[i])) {
            return fields->fields[i];
        }
    }
    return NULL;
}

/* The field that holds the row's pattern, or NULL. */
static const char *pattern_field(const row *fields) {
    const char *rle = first_field(fields, is_rle);
    return rle != NULL ? rle : first_field(fields, is_apgcode);
}

/* Parts the row by the first separator that bares a pattern, or else by the first that it has. */
static row take_row(viv_span *text, char *scratch) {
    char best = '\0';
    for (const char *separator = "\t;|, "; *separator != '\0'; separator++) {
        viv_span rest = *text;
        row fields = take_fields(&rest, *separator, scratch);
        const char *pattern = pattern_field(&fields);
        if (pattern != NULL && (fields.count > 1 || strpbrk(pattern, "\t;|, ") == NULL)) {
            *text = rest;
            return fields;
        }
        viv_span line = *text;
        line = viv_take_line(&line);
        if (best == '\0' && memchr(line.at, *separator, viv_span_length(line)) != NULL) {
            best = *separator;
        }
    }
    return take_fields(text, best, scratch);
}

/* Where spaces part the columns, joins the words before the pattern again. */
static const char *name_in(row *fields, const char *pattern) {
    char **field = fields->fields;
    while (fields->separator == ' ' && fields->count > 1 && field[0] != pattern &&
           field[1] != pattern) {
        char *end = field[0] + strlen(field[0]);
        memset(end, ' ', (size_t)(field[1] - end));
        memmove(field + 1, field + 2, (--fields->count - 1) * sizeof *field);
    }
    const char *name = first_field(fields, is_name);
    return name != NULL && name != pattern ? name : "";
}

static bool is_built_in(row *fields) {
    viv_pattern *pattern = NULL;
    bool found = (fields->count == 1 || fields->separator == ' ') &&
                 viv_builtin(&pattern, name_in(fields, NULL), NULL) == VIV_OK;
    viv_pattern_free(pattern);
    return found;
}

/* A comment, a rule under a heading, a code fence, or nothing. */
static bool is_decoration(viv_span line) {
    return viv_take(&line, "#") || viv_take(&line, "\"#") || viv_take(&line, "!") ||
           viv_made_of(line, "-=|:+,;\"") || (viv_take_fence(&line) && viv_made_of(line, ""));
}

/* Where the table's rows start: after its heading, if it has one. NULL if it is no table. */
static const char *find_rows(viv_span text, char *scratch) {
    const char *start = text.at;
    bool has_heading = false;
    bool has_rows = false;
    for (int i = 0; i < MOST_OPENING && !viv_span_is_empty(text); i++) {
        viv_span rest = text;
        viv_span line = viv_take_line(&rest);
        if (viv_rle_is_header(line) || viv_starts_with(line, "[M2]")) {
            return NULL;
        }
        bool is_cells = viv_made_of(line, "0123456789bo$!.O*") &&
                        memchr(line.at, '\t', viv_span_length(line)) == NULL;
        if (is_decoration(line) || (is_cells && !has_heading)) {
            text = rest;
            continue;
        }
        row fields = take_row(&text, scratch);
        const char *pattern = pattern_field(&fields);
        if (pattern != NULL) {
            has_rows |= has_heading || is_apgcode(pattern) || fields.count > 1;
        } else if (!has_rows && first_field(&fields, is_heading) != NULL) {
            has_heading = true;
            start = text.at;
        } else {
            has_rows = has_rows || is_built_in(&fields);
        }
    }
    return has_rows ? start : NULL;
}

viv_status reagent_table_read(viv_span text, const char *file, bool *is_table,
                              reagent_row_visitor *visit, void *context, viv_error *error) {
    char *scratch = malloc(viv_span_length(text) + 1);
    if (scratch == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    const char *counted = text.at;
    bool is_binary = memchr(text.at, '\0', viv_span_length(text)) != NULL;
    text.at = is_binary ? NULL : find_rows(text, scratch);
    *is_table = text.at != NULL;
    viv_status status = VIV_OK;
    for (size_t line = 1; *is_table && !viv_span_is_empty(text) && status == VIV_OK;) {
        for (; counted < text.at; counted++) {
            line += *counted == '\n';
        }
        viv_span rest = text;
        if (is_decoration(viv_take_line(&rest))) {
            text = rest;
            continue;
        }
        row fields = take_row(&text, scratch);
        const char *pattern = pattern_field(&fields);
        if (pattern == NULL && (fields.count == 0 || first_field(&fields, is_heading) != NULL)) {
            continue;
        }
        status =
            pattern != NULL || is_built_in(&fields)
                ? visit(context, &(reagent_row){name_in(&fields, pattern), pattern, line}, error)
                : VIV_FAIL(error, VIV_ERR_SYNTAX,
                           "%s, line %zu: the row that starts '%.40s' has no RLE or apgcode, "
                           "and is neither a built-in name nor a heading like 'name rle'",
                           file, line, fields.fields[0]);
    }
    free(scratch);
    return status;
}
