/* Rectangles on a field, in a form that is quick to join and compare. */
#ifndef VIV_SEARCH_SETTLE_BOX_H
#define VIV_SEARCH_SETTLE_BOX_H

#include <vivace/bitmap.h>

/* A box leaves out its right column and bottom row. */
typedef struct viv_field_box {
    int left, top, right, bottom;
} viv_field_box;

static inline viv_field_box viv_field_box_of(viv_rect rect) {
    return (viv_field_box){(int)rect.x, (int)rect.y, (int)(rect.x + rect.width),
                           (int)(rect.y + rect.height)};
}

static inline viv_rect viv_rect_of(viv_field_box box) {
    return (viv_rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

static inline viv_field_box viv_field_box_widened(viv_field_box box, int by) {
    return (viv_field_box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline viv_field_box viv_field_box_join(viv_field_box a, viv_field_box b) {
    return (viv_field_box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                           a.right > b.right ? a.right : b.right,
                           a.bottom > b.bottom ? a.bottom : b.bottom};
}

/* These two go by sign bits, so as to have one branch instead of four. */
static inline bool viv_field_boxes_overlap(viv_field_box a, viv_field_box b) {
    return ((a.left - b.right) & (b.left - a.right) & (a.top - b.bottom) & (b.top - a.bottom)) < 0;
}

static inline bool viv_field_box_contains(viv_field_box outer, viv_field_box inner) {
    return ((inner.left - outer.left) | (inner.top - outer.top) | (outer.right - inner.right) |
            (outer.bottom - inner.bottom)) >= 0;
}

#endif
