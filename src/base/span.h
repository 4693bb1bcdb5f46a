/* Pieces of text, and taking words and numbers from their front. */
#ifndef VIV_BASE_SPAN_H
#define VIV_BASE_SPAN_H

#include <vivace/base.h>

#include <string.h>

typedef struct viv_span {
    const char *at, *end;
} viv_span;

/* These are the arguments for a "%.*s" that quotes the start of a span in a message. */
#define VIV_QUOTE(span) (int)(viv_span_length(span) < 40 ? viv_span_length(span) : 40), (span).at

static inline size_t viv_span_length(viv_span span) {
    return (size_t)(span.end - span.at);
}

static inline bool viv_span_is_empty(viv_span span) {
    return span.at == span.end;
}

static inline bool viv_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline bool viv_span_is(viv_span span, const char *text) {
    return viv_span_length(span) == strlen(text) && memcmp(span.at, text, strlen(text)) == 0;
}

viv_span viv_span_of(const char *text);
/* Gives the length of the blank at the front, or 0. Web pages and editors add many kinds. */
size_t viv_blank_length(viv_span span);
void viv_skip_blanks(viv_span *span);
viv_span viv_trim(viv_span span);
/* Tells whether every byte is one of `letters`, or part of a blank. */
bool viv_made_of(viv_span span, const char *letters);
/* Tells whether any byte is one of `letters`. */
bool viv_contains(viv_span span, const char *letters);

/* The viv_take functions skip blanks, ignore case, and shorten the span only if they succeed. */
bool viv_take(viv_span *span, const char *text);
/* Takes the word only if a blank or the end follows it. */
bool viv_take_word(viv_span *span, const char *word);
/* Takes the next word, which blanks and the separators end. Gives false if there is none. */
bool viv_take_token(viv_span *span, const char *separators, viv_span *token);
/* Too many digits give INT64_MAX or its negative, which are past every limit. */
bool viv_take_integer(viv_span *span, int64_t *value);
/* Takes two integers, with blanks or a comma between them. */
bool viv_take_point(viv_span *span, int64_t *x, int64_t *y);
/* Takes the text up to the next line end, and skips that end. */
viv_span viv_take_line(viv_span *span);

/* Copies out as many bytes as there are and fit, and returns how many. */
size_t viv_take_bytes(viv_span *span, char *bytes, size_t room);
/* Takes a code fence: a forum's [code] or [/code], or Markdown's ``` with its language. */
bool viv_take_fence(viv_span *span);

bool viv_starts_with(viv_span span, const char *text);
/* Tells whether the span is a point and nothing else. */
bool viv_is_point(viv_span span, int64_t *x, int64_t *y);

/* Tells whether the span is "#P" and a point. */
bool viv_is_position(viv_span span, int64_t *x, int64_t *y);
/* Gives the place of a closing fence within the line, or else the line's end. */
const char *viv_find_closing_fence(viv_span line);

#endif
