#include "format/span.h"

#include <string.h>
#include <strings.h>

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

viv_span viv_trim(viv_span span) {
    viv_skip_blanks(&span);
    viv_span kept = {span.at, span.at};
    while (!viv_span_is_empty(span)) {
        /* The later bytes of a UTF-8 character can look like a blank in Latin-1. */
        bool wide = (unsigned char)*span.at++ >= 0xc0;
        while (wide && !viv_span_is_empty(span) && (*span.at & 0xc0) == 0x80) {
            span.at++;
        }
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

bool viv_take(viv_span *span, const char *text) {
    viv_span rest = *span;
    size_t length = strlen(text);
    viv_skip_blanks(&rest);
    if (length > viv_span_length(rest) || strncasecmp(rest.at, text, length) != 0) {
        return false;
    }
    span->at = rest.at + length;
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

bool viv_starts_with(viv_span span, const char *text) {
    return viv_take(&span, text);
}

bool viv_is_point(viv_span span, int64_t *x, int64_t *y) {
    return viv_take_point(&span, x, y) && viv_made_of(span, "");
}
