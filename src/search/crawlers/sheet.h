/* A reaction on the plane, of any size, that can be looked at in every generation.
 *
 * A sheet is a plain bitmap with dead margins, treated as one long string of bits. Moving by
 * (dx, dy) is then one offset into that string, and every loop is flat, whatever the width. Only
 * the rows that may hold cells are visited. */
#ifndef VIV_SEARCH_CRAWLERS_SHEET_H
#define VIV_SEARCH_CRAWLERS_SHEET_H

#include <vivace/kernel/tables.h>

#include "base/cpu.h"
#include "search/crawlers/shape.h"

/* Words before and after a sheet's own, which a vector may run into. */
enum {
    VIV_SHEET_PADDING = 16
};

/* One cell of a stencil: a string of bits that starts at bit `shift` of `words`. */
typedef struct viv_tap {
    const uint64_t *words;
    uint64_t shift;
} viv_tap;

typedef struct viv_sheet_kernel {
    /* Steps `count` words, which may be in place. `rule` is NULL for Life. `sums` has room for
     * twice those words, the rows on either side and the padding. */
    void (*step)(uint64_t *next, const uint64_t *cells, size_t count, size_t stride, uint64_t *sums,
                 const viv_rule_tables *rule);
    /* Sets the bits at which any tap is set. */
    void (*unite)(uint64_t *result, size_t count, const viv_tap *taps, size_t tap_count);
    /* Sets those at which the first `live` taps are set and the rest clear. False if there are
     * none. */
    bool (*match)(uint64_t *result, size_t count, const viv_tap *taps, size_t live,
                  size_t tap_count);
} viv_sheet_kernel;

#define VIV_DECLARE_SHEET_KERNEL(cpu, suffix)                                                      \
    extern const viv_sheet_kernel viv_sheet_kernel_##suffix;
VIV_EACH_CPU(VIV_DECLARE_SHEET_KERNEL)

/* Holds the cells and any number of further layers of the same frame, for the user's own ends. */
typedef struct viv_sheet {
    const viv_sheet_kernel *kernel;
    uint64_t budget;
    const viv_cancel *cancel;
    viv_bitmap cells;
    viv_rect reach; /* holds all live cells */
    size_t layer_words;
    uint64_t *memory;
    size_t capacity;
} viv_sheet;

/* The instruction set and the limits are resolved ones. */
viv_sheet viv_sheet_new(viv_cpu cpu, const viv_limits *limits);
void viv_sheet_free(viv_sheet *sheet);

/* Starts afresh in a frame that covers `area`, with `layers` empty ones. */
viv_status viv_sheet_start(viv_sheet *sheet, viv_rect area, size_t layers, const viv_cells *cells,
                           viv_error *error);
/* The first word of a layer, counting from 0. */
uint64_t *viv_sheet_layer(const viv_sheet *sheet, size_t layer);

/* Makes `reach` the bounding box. */
void viv_sheet_tighten(viv_sheet *sheet);
/* Steps within the frame, which must leave two cells all round `reach`. */
void viv_sheet_step(viv_sheet *sheet);
/* Likewise, but under another rule and into a layer. Writes the rows of `reach` and one more on
 * each side. */
void viv_sheet_step_into(const viv_sheet *sheet, uint64_t *layer, const viv_rule_tables *rule);
/* Moves to another frame if `reach` is within `margin` of this one's edge. That leaves it one
 * layer. `spare` is a second sheet, for its memory. */
viv_status viv_sheet_keep_margin(viv_sheet *sheet, viv_sheet *spare, int64_t margin,
                                 viv_error *error);

/* The words of some rows, as an index into any layer. */
typedef struct viv_span_of_words {
    size_t first, count;
} viv_span_of_words;

static inline viv_span_of_words viv_sheet_rows(const viv_sheet *sheet, int64_t top, int64_t rows) {
    size_t stride = sheet->cells.stride;
    return (viv_span_of_words){(size_t)(top - sheet->cells.area.y) * stride, (size_t)rows * stride};
}

/* For each bit from `words` on, the one that lies `offset` from it. */
static inline viv_tap viv_sheet_tap(const viv_sheet *sheet, const uint64_t *words,
                                    viv_point offset) {
    return (viv_tap){words + offset.y * (int64_t)sheet->cells.stride + (offset.x >> 6),
                     (uint64_t)offset.x & 63};
}

static inline viv_point viv_sheet_point(const viv_sheet *sheet, size_t word, int bit) {
    const viv_bitmap *frame = &sheet->cells;
    return (viv_point){frame->area.x + (int64_t)(word % frame->stride) * 64 + bit,
                       frame->area.y + (int64_t)(word / frame->stride)};
}

#endif
