/* Reading and editing states, on an engine that reads and edits a bitmap for each of its planes. */
#ifndef VIV_ENGINE_PLANES_TRANSFER_H
#define VIV_ENGINE_PLANES_TRANSFER_H

#include <vivace/states.h>

#include "engine/planes/encoding.h"

/* These have one area and one stride. A plane with no cells may have no words either, but the
 * encoding's `occupied` plane always has them. */
typedef struct viv_plane_bitmaps {
    viv_bitmap planes[VIV_MOST_ENGINE_PLANES];
} viv_plane_bitmaps;

/* A reader gets bitmaps of dead cells, and fills all of their area. */
typedef viv_status viv_planes_reader(void *engine, viv_plane_bitmaps *cells, viv_error *error);
/* A writer first sets the cells that the edit touches to state 0. Those are all of the part for
 * VIV_BLIT_SET, and else the occupied ones. Unless it is VIV_BLIT_CLEAR, it then adds each plane.
 */
typedef viv_status viv_planes_writer(void *engine, const viv_plane_bitmaps *cells, viv_rect part,
                                     viv_blit_mode mode, viv_error *error);

/* These are an engine's `read_states` and `blit_states`. */
viv_status viv_read_through_planes(const viv_encoding *encoding, viv_planes_reader *read,
                                   void *engine, const viv_states *states, viv_rect part,
                                   viv_error *error);
viv_status viv_blit_through_planes(const viv_encoding *encoding, viv_planes_writer *write,
                                   void *engine, const viv_states *states, viv_rect part,
                                   viv_blit_mode mode, viv_error *error);

/* Fills the bitmaps' area of `states`. */
void viv_decode_planes(const viv_encoding *encoding, const viv_plane_bitmaps *cells,
                       const viv_states *states);

/* Gives the planes of cells in state 1. They share the bitmap's words. */
static inline viv_plane_bitmaps viv_planes_of_bitmap(const viv_encoding *encoding,
                                                     const viv_bitmap *bitmap) {
    viv_plane_bitmaps cells = {{*bitmap}};
    cells.planes[encoding->occupied] = *bitmap;
    return cells;
}

#endif
