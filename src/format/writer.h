/* What the writers of all formats share. */
#ifndef VIV_FORMAT_WRITER_H
#define VIV_FORMAT_WRITER_H

#include <vivace/format.h>

#include "format/notes.h"
#include "format/output.h"
#include "pattern/tree.h"

typedef struct viv_writer {
    viv_sink sink;
    const viv_output_cells *cells;
    const viv_header *header;
    viv_rect bounds;
    const char *apgcode;
    int refused_parts; /* that were too large for the memory budget */
    viv_error *error;
} viv_writer;

/* A writer that refuses a pattern does so before it writes anything. */
typedef viv_status viv_format_writer(viv_writer *writer);

viv_format_writer viv_write_rle, viv_write_plaintext, viv_write_life105, viv_write_life106,
    viv_write_macrocell, viv_write_apgcode, viv_write_png;

/* Gives a pattern of the cells in an area that is not the whole. If they do not fit the memory
 * budget, it gives NULL instead, and the caller goes on with smaller areas. */
viv_status viv_writer_try_part(viv_writer *writer, viv_rect area, bool can_split,
                               viv_pattern **part);

/* Works as viv_pattern_each_band does, also for cells that come in parts. */
viv_status viv_writer_each_band(viv_writer *writer, viv_band_visitor *visit, void *context);

/* A visitor is given row `row` of a band, only if that row has live cells. */
typedef viv_status viv_row_visitor(void *context, const viv_band *band, int row);

/* Visits the rows from the top, until one fails or the sink does. */
viv_status viv_writer_each_row(viv_writer *writer, viv_row_visitor *visit, void *context);
/* This is given one row of a band, as 64 states for each of its tiles. Some are not in state 0. */
typedef viv_status viv_state_row_visitor(void *context, const viv_band *band, int row,
                                         const uint8_t *states);
viv_status viv_writer_each_state_row(viv_writer *writer, viv_state_row_visitor *visit,
                                     void *context);
/* Visits every row of the bounding box, as wide as the box, until one fails or the sink does. The
 * caller has checked that the box is not too large. */
typedef viv_status viv_full_row_visitor(void *context, const uint64_t *words);
viv_status viv_writer_each_full_row(viv_writer *writer, viv_full_row_visitor *visit, void *context);

/* Fails if the output would be far too large, in a format that spells out every shared tile. */
viv_status viv_writer_check_size(const viv_writer *writer, unsigned bytes_per_cell,
                                 const char *format);

static inline int64_t viv_band_row_y(const viv_band *band, int row) {
    return (int64_t)((uint64_t)band->y + (uint64_t)row);
}

#endif
