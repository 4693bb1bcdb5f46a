/* Cutting a text of many patterns into one text for each.
 *
 * The cuts are found without reading any cells, so a bad pattern ends where a good one would. A
 * pattern that marks its own end is handed over without a look at what follows, which in a pipe may
 * be long in coming. Only an RLE that gives its rule by name waits, since its table may follow. */
#ifndef VIV_FORMAT_SPLITTER_H
#define VIV_FORMAT_SPLITTER_H

#include "format/read.h"
#include "format/reader.h"

typedef struct viv_splitter {
    viv_reader reader; /* only its source, limits and progress are used */
    uint64_t lines_passed;
    bool has_started;     /* a line that is not blank has been met */
    bool after_apgcode;   /* the last pattern was one, so a line without one is a mistake */
    bool rows_may_follow; /* the last line was a fence, or a comment that starts with '!' */

    /* The pattern that was cut last, with the comments before it. */
    viv_buffer text;
    viv_origin origin;
    viv_account account;
    bool too_large;
} viv_splitter;

/* The splitter must stay where it is until it is closed. */
void viv_splitter_open(viv_splitter *splitter, int descriptor, viv_span memory,
                       const viv_limits *limits);
void viv_splitter_close(viv_splitter *splitter);
/* Cuts the next pattern. False if there is none; the source's `failure` then says why, if at all.
 */
bool viv_splitter_next(viv_splitter *splitter);

#endif
