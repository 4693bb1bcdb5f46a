/* A reaction on the plane, of any size, that can be looked at in every generation.
 *
 * A raster is a plain bitmap with dead margins, treated as one long string of bits. A move by
 * (dx, dy) is then one offset into that string, so every loop is flat, whatever the width. Only the
 * rows that may hold cells are visited. Beside the cells it has layers, which are bitmaps of the
 * same frame for the caller's own use. */
#ifndef VIV_SEARCH_REACTION_RASTER_H
#define VIV_SEARCH_REACTION_RASTER_H

#include "base/cpu.h"
#include "pattern/cells.h"
#include "search/reaction/count_tables.h"

enum {
    VIV_RASTER_PADDING = 16, /* words before and after a layer, into which a vector may run */
    VIV_RASTER_MARGIN = 2    /* dead cells that a step needs all round the live ones */
};

/* A layer as seen from some offset: the string of bits that starts at bit `shift` of `words`. */
typedef struct viv_shifted_bits {
    const uint64_t *words;
    uint64_t shift;
} viv_shifted_bits;

typedef struct viv_raster_kernel {
    /* Steps `count` words, in place if need be. `rule` is NULL for Life. `sums` has room for twice
     * those words, the rows on either side and the padding. */
    void (*step)(uint64_t *next, const uint64_t *cells, size_t count, size_t stride, uint64_t *sums,
                 const viv_count_tables *rule);
    /* Writes the OR of the terms. */
    void (*unite)(uint64_t *result, size_t count, const viv_shifted_bits *terms, size_t term_count);
    /* Writes the bits at which the first `live` terms are set and the others are clear. Returns
     * false if there are none. */
    bool (*match)(uint64_t *result, size_t count, const viv_shifted_bits *terms, size_t live,
                  size_t term_count);
} viv_raster_kernel;

#define VIV_DECLARE_RASTER_KERNEL(cpu, suffix)                                                     \
    extern const viv_raster_kernel viv_raster_kernel_##suffix;
VIV_EACH_CPU(VIV_DECLARE_RASTER_KERNEL)

typedef VIV_LIST(uint64_t) viv_raster_memory;

typedef struct viv_raster {
    const viv_raster_kernel *kernel;
    uint64_t budget;
    const viv_cancel *cancel;
    viv_bitmap cells;
    viv_rect reach; /* holds all live cells, and grows with each step until it is tightened */
    size_t layer_words;
    viv_raster_memory memory, spare; /* they change places when the cells move to a new frame */
} viv_raster;

/* The instruction set and the limits must have been resolved. */
viv_raster viv_raster_new(viv_cpu cpu, const viv_limits *limits);
void viv_raster_free(viv_raster *raster);

/* Starts afresh with these cells and `layers` empty layers, in a frame that covers `area`. */
viv_status viv_raster_start(viv_raster *raster, viv_rect area, size_t layers,
                            const viv_cells *cells, viv_error *error);
/* Gives the first word of a layer. Layers count from 0. */
uint64_t *viv_raster_layer(const viv_raster *raster, size_t layer);

/* Shrinks `reach` to the bounding box. */
void viv_raster_tighten(viv_raster *raster);
/* Steps within the frame, which must leave the margin all round `reach`. */
void viv_raster_step(viv_raster *raster);
/* Steps under another rule, into a layer. It writes the rows of `reach` and one on each side. */
void viv_raster_step_into(const viv_raster *raster, uint64_t *layer, const viv_count_tables *rule);
/* Steps, after moving to a larger frame if the margin is used up. A move leaves one empty layer. */
viv_status viv_raster_advance(viv_raster *raster, viv_error *error);

/* Indices that hold for the cells and for any layer. */
typedef struct viv_word_range {
    size_t first, count;
} viv_word_range;

static inline viv_word_range viv_raster_rows(const viv_raster *raster, int64_t top, int64_t rows) {
    size_t stride = raster->cells.stride;
    return (viv_word_range){(size_t)(top - raster->cells.area.y) * stride, (size_t)rows * stride};
}

/* For each bit from `words` on, the result has the bit that lies `offset` away from it. */
static inline viv_shifted_bits viv_raster_shifted(const viv_raster *raster, const uint64_t *words,
                                                  viv_point offset) {
    return (viv_shifted_bits){words + offset.y * (int64_t)raster->cells.stride + (offset.x >> 6),
                              (uint64_t)offset.x & 63};
}

static inline viv_point viv_raster_point(const viv_raster *raster, size_t word, int bit) {
    const viv_bitmap *frame = &raster->cells;
    return (viv_point){frame->area.x + (int64_t)(word % frame->stride) * 64 + bit,
                       frame->area.y + (int64_t)(word / frame->stride)};
}

#endif
