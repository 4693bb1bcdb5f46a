/* Buffered output to a descriptor or to memory, gzipped if asked.
 *
 * A sink that fails swallows what follows, and keeps the cause in `failure`. */
#ifndef VIV_FORMAT_SINK_H
#define VIV_FORMAT_SINK_H

#include "base/list.h"
#include "format/gzip.h"

enum {
    VIV_SINK_SIZE = 1 << 18,
    VIV_INTEGER_TEXT_SIZE = 20
};

typedef struct viv_sink {
    char *at; /* writers move it past what they put in the room that they asked for */
    char *buffer;
    viv_error failure;
    viv_limits limits;
    bool to_memory;
    int descriptor;
    viv_buffer memory; /* all the output */
    viv_gzip *zip;     /* NULL for plain output */
} viv_sink;

/* A NULL descriptor means memory. Close the sink even if this fails. */
viv_status viv_sink_open(viv_sink *sink, const int *descriptor, bool gzip, viv_limits limits,
                         viv_error *error);
void viv_sink_close(viv_sink *sink);
/* Sends out the last of the output, and reports any failure. */
viv_status viv_sink_finish(viv_sink *sink, viv_error *error);
/* Reports a failure so far, or a request to cancel. */
viv_status viv_sink_check(viv_sink *sink, viv_error *error);
void viv_sink_flush(viv_sink *sink);

/* Gives a place for up to `count` bytes, which must be at most VIV_SINK_SIZE. */
static inline char *viv_sink_room(viv_sink *sink, size_t count) {
    if ((size_t)(sink->at - sink->buffer) + count > VIV_SINK_SIZE) {
        viv_sink_flush(sink);
    }
    return sink->at;
}

void viv_sink_put(viv_sink *sink, const void *bytes, size_t count);

/* Prints a line of less than 4096 bytes, which is room for any rule. */
void viv_sink_print(viv_sink *sink, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Writes in decimal, far faster than printf, and returns the end. */
char *viv_put_integer(char *text, int64_t value);

#endif
