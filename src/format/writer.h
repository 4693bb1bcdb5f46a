/* What the writers of all formats share. */
#ifndef VIV_FORMAT_WRITER_H
#define VIV_FORMAT_WRITER_H

#include <vivace/format.h>

#include "format/notes.h"
#include "pattern/tree.h"

typedef struct viv_writer {
    viv_sink sink;
    const viv_pattern *pattern;
    const viv_header *header;
    viv_rect bounds;
    const char *apgcode;
    viv_error *error;
} viv_writer;

/* A writer that refuses a pattern does so before it writes anything. */
typedef viv_status viv_format_writer(viv_writer *writer);

viv_format_writer viv_write_rle;

/* Row `row` of a band, which has live cells. */
typedef viv_status viv_row_visitor(void *context, const viv_band *band, int row);

/* Visits the rows from the top, until one fails or the sink does. */
viv_status viv_writer_each_row(viv_writer *writer, viv_row_visitor *visit, void *context);
/* For formats that spell out every copy of a shared tile: fails if there are too many. `bytes` is
 * about what the format would take. */
viv_status viv_writer_check_size(const viv_writer *writer, double bytes, const char *format);

static inline double viv_writer_population(const viv_writer *writer) {
    viv_count population = viv_pattern_population(writer->pattern);
    return (double)population.high * 0x1p64 + (double)population.low;
}

static inline int64_t viv_band_row_y(const viv_band *band, int row) {
    return (int64_t)((uint64_t)band->y + (uint64_t)row);
}

#endif
