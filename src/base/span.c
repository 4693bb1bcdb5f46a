#include "base/span.h"

#include <string.h>

viv_span viv_span_of(const char *text) {
    return (viv_span){text, text + strlen(text)};
}

static size_t wide_blank_length(viv_span span) {
    static const char *const blanks[] = {
        "\xc2\xa0",     "\xa0",         /* no-break space, in UTF-8 and Latin-1 */
        "\xc2\xad",                     /* soft hyphen */
        "\xe2\x80\x82", "\xe2\x80\x83", /* en and em space */
        "\xe2\x80\x89", "\xe2\x80\xaf", /* thin spaces */
        "\xe2\x80\x8b", "\xe2\x81\xa0", /* spaces of no width */
        "\xe2\x80\x8e",                 /* left-to-right mark */
        "\xe3\x80\x80",                 /* ideographic space */
        "\xef\xbb\xbf",                 /* byte-order mark */
    };
    for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++) {
        size_t length = strlen(blanks[i]);
        if (length <= viv_span_length(span) && memcmp(span.at, blanks[i], length) == 0) {
            return length;
        }
    }
    return 0;
}

size_t viv_blank_length(viv_span span) {
    if (viv_span_is_empty(span)) {
        return 0;
    }
    unsigned char first = (unsigned char)*span.at;
    if (first > ' ') {
        return first < 0x80 ? 0 : wide_blank_length(span);
    }
    /* DOS ends files with 0x1a. */
    return first == ' ' || first == '\t' || first == '\f' || first == 0x1a;
}

void viv_skip_blanks(viv_span *span) {
    for (size_t length = 1; length != 0; span->at += length) {
        length = viv_blank_length(*span);
    }
}

/* The later bytes of a UTF-8 character can look like a blank in Latin-1. */
static void skip_character(viv_span *span) {
    bool wide = (unsigned char)*span->at++ >= 0xc0;
    while (wide && !viv_span_is_empty(*span) && (*span->at & 0xc0) == 0x80) {
        span->at++;
    }
}

viv_span viv_trim(viv_span span) {
    viv_skip_blanks(&span);
    viv_span kept = {span.at, span.at};
    while (!viv_span_is_empty(span)) {
        skip_character(&span);
        kept.end = span.at;
        viv_skip_blanks(&span);
    }
    return kept;
}

bool viv_made_of(viv_span span, const char *letters) {
    for (viv_skip_blanks(&span); !viv_span_is_empty(span); viv_skip_blanks(&span)) {
        if (*span.at == '\0' || strchr(letters, *span.at) == NULL) {
            return false;
        }
        span.at++;
    }
    return true;
}

bool viv_contains(viv_span span, const char *letters) {
    for (; *letters != '\0'; letters++) {
        if (memchr(span.at, *letters, viv_span_length(span)) != NULL) {
            return true;
        }
    }
    return false;
}

/* Unlike tolower, this does not depend on the locale. */
static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool viv_take(viv_span *span, const char *text) {
    viv_span rest = *span;
    viv_skip_blanks(&rest);
    for (; *text != '\0'; text++, rest.at++) {
        if (viv_span_is_empty(rest) || lower_case(*rest.at) != lower_case(*text)) {
            return false;
        }
    }
    *span = rest;
    return true;
}

bool viv_take_word(viv_span *span, const char *word) {
    viv_span rest = *span;
    if (!viv_take(&rest, word) || !(viv_span_is_empty(rest) || viv_blank_length(rest) > 0)) {
        return false;
    }
    *span = rest;
    return true;
}

/* The span must not be empty. */
static inline size_t divider_length(viv_span span, const char *separators) {
    for (; *separators != '\0'; separators++) {
        if (*separators == *span.at) {
            return 1;
        }
    }
    return viv_is_digit(*span.at) ? 0 : viv_blank_length(span);
}

bool viv_take_token(viv_span *span, const char *separators, viv_span *token) {
    viv_span rest = *span;
    for (size_t length = 1; length > 0 && !viv_span_is_empty(rest); rest.at += length) {
        length = divider_length(rest, separators);
    }
    const char *start = rest.at;
    while (!viv_span_is_empty(rest) && divider_length(rest, separators) == 0) {
        skip_character(&rest);
    }
    *token = (viv_span){start, rest.at};
    *span = rest;
    return rest.at > start;
}

bool viv_take_integer(viv_span *span, int64_t *value) {
    viv_span rest = *span;
    viv_skip_blanks(&rest);
    bool negative = !viv_span_is_empty(rest) && *rest.at == '-';
    rest.at += negative || (!viv_span_is_empty(rest) && *rest.at == '+');
    const char *first = rest.at;
    int64_t size = 0;
    for (; !viv_span_is_empty(rest) && viv_is_digit(*rest.at); rest.at++) {
        size = size < INT64_MAX / 10 ? size * 10 + (*rest.at - '0') : INT64_MAX;
    }
    if (rest.at == first) {
        return false;
    }
    *value = negative ? -size : size;
    *span = rest;
    return true;
}

bool viv_take_point(viv_span *span, int64_t *x, int64_t *y) {
    viv_span rest = *span;
    if (!viv_take_integer(&rest, x) || !(viv_take(&rest, ",") || viv_blank_length(rest) > 0) ||
        !viv_take_integer(&rest, y)) {
        return false;
    }
    *span = rest;
    return true;
}

viv_span viv_take_line(viv_span *span) {
    const char *end = memchr(span->at, '\n', viv_span_length(*span));
    viv_span line = {span->at, end != NULL ? end : span->end};
    span->at = end != NULL ? end + 1 : span->end;
    return line;
}

size_t viv_take_bytes(viv_span *span, char *bytes, size_t room) {
    size_t count = viv_span_length(*span) < room ? viv_span_length(*span) : room;
    memcpy(bytes, span->at, count);
    span->at += count;
    return count;
}

bool viv_take_fence(viv_span *span) {
    viv_span rest = *span;
    if (viv_take(&rest, "[code") || viv_take(&rest, "[/code")) {
        const char *end = memchr(rest.at, ']', viv_span_length(rest));
        span->at = end != NULL ? end + 1 : span->at;
        return end != NULL;
    }
    if (!viv_take(&rest, "`") && !viv_take(&rest, "~~~")) {
        return false;
    }
    while (viv_take(&rest, "`") || viv_take(&rest, "~")) {
    }
    /* A word alone after the fence names a language. */
    span->at = viv_made_of(rest, "abcdefghijklmnopqrstuvwxyzRLE") ? rest.end : rest.at;
    return true;
}

bool viv_starts_with(viv_span span, const char *text) {
    return viv_take(&span, text);
}

bool viv_is_point(viv_span span, int64_t *x, int64_t *y) {
    int64_t point[2];
    if (!viv_take_point(&span, &point[0], &point[1]) || !viv_made_of(span, "")) {
        return false;
    }
    *x = point[0];
    *y = point[1];
    return true;
}

bool viv_is_position(viv_span span, int64_t *x, int64_t *y) {
    return viv_take(&span, "#P") && viv_is_point(span, x, y);
}

const char *viv_find_closing_fence(viv_span line) {
    const char *at = line.at;
    while (at < line.end && *at != '`' &&
           !(*at == '[' && viv_starts_with((viv_span){at, line.end}, "[/code]"))) {
        at++;
    }
    return at;
}
