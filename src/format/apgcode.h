/* Extended Wechsler text: the part of an apgcode after the underscore, "153" in xq4_153.
 *
 * It describes the live cells within their bounding box, and is "0" if there are none. Release it
 * with free(). */
#ifndef VIV_FORMAT_APGCODE_H
#define VIV_FORMAT_APGCODE_H

#include <vivace/bitmap.h>

#define VIV_WECHSLER_DIGITS "0123456789abcdefghijklmnopqrstuvwxyz"

enum {
    VIV_WECHSLER_ROWS = 5,
    /* "y0" and "yz" stand for these numbers of blank columns. */
    VIV_WECHSLER_SHORTEST_Y = 4,
    VIV_WECHSLER_LONGEST_Y = 39
};

/* Encodes the cells in the orientation that they have. */
viv_status viv_wechsler_text(const viv_bitmap *cells, char **text, viv_error *error);
/* The canonical text is the shortest, and then the first in ASCII. This replaces `*best`, which
 * starts as NULL, if one of the cells' 8 orientations beats it, so call it once for each phase of
 * an object. On failure `*best` is as it was. */
viv_status viv_wechsler_canonical(const viv_bitmap *cells, char **best, viv_error *error);
/* The same for only a group of symmetries, which has a bit for each viv_symmetry in it. */
viv_status viv_wechsler_offer(const viv_bitmap *cells, unsigned symmetries, char **best,
                              viv_error *error);

#endif
