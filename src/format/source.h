/* A window that slides over a file: unzipped, out of UTF-16, and with '\n' for every line end.
 *
 * A source that fails seems to end there, and keeps the cause in `failure`. Parsers need not check:
 * their caller reports that cause in place of theirs. */
#ifndef VIV_FORMAT_SOURCE_H
#define VIV_FORMAT_SOURCE_H

#include "format/span.h"

#include <iconv.h>
#include <zlib.h>

#define VIV_MAX_UNPACKED_BYTES (UINT64_C(1) << 35)

enum {
    VIV_LOOKAHEAD = 1 << 16
};

/* Bytes that one stage has made and the next has yet to take. */
typedef struct viv_stage {
    char *buffer;
    viv_span unread;
    bool ended;
} viv_stage;

typedef struct viv_source {
    viv_span text; /* the window: parsers move `at` as they go */
    bool binary;   /* a PNG, whose bytes come as they are */
    viv_error failure;

    const viv_cancel *cancel;
    int descriptor;
    viv_span memory; /* read instead of the descriptor, unless it is NULL */
    viv_stage packed, wide;
    bool gzipped, between_members, utf16, after_return, ended;
    z_stream zip;
    iconv_t converter;
    char *window;
    uint64_t lines_passed;
} viv_source;

void viv_source_open(viv_source *source, int descriptor, viv_span memory, const viv_cancel *cancel);
void viv_source_close(viv_source *source);

/* Slides the window until it holds `count` bytes, at most VIV_LOOKAHEAD, or all that is left. */
void viv_source_refill(viv_source *source, size_t count);

/* The same, and false if nothing is left. */
static inline bool viv_source_fill(viv_source *source, size_t count) {
    if (viv_span_length(source->text) < count && !source->ended) {
        viv_source_refill(source, count);
    }
    return !viv_span_is_empty(source->text);
}

/* Shows the next line without its end, cut to VIV_LOOKAHEAD bytes. False if there is none. */
bool viv_source_peek_line(viv_source *source, viv_span *line);
/* Passes the line that was shown. False if it was cut, so that the next one is the rest of it. */
bool viv_source_pass_line(viv_source *source, viv_span line);
/* The line that the window starts in, from 1. */
uint64_t viv_source_line_number(const viv_source *source);

#endif
