/* A sweep's work on the planes of Generations and History, while its rows are in the first cache.
 *
 * Each plane is a lattice with the same layout, but only the rows of plane 0 move. A sweep's rows
 * are taken as one run of words. That spoils the ghost words between them, which only plane 0 and
 * state 6 use. The caller fills those of plane 0 again, and state 6 is never written. */
#ifndef VIV_ENGINE_DENSE_PLANES_H
#define VIV_ENGINE_DENSE_PLANES_H

#include "engine/dense/rows.h"
#include "engine/planes/gates.h"

/* These are one slab's planes. */
typedef struct viv_slab_planes {
    viv_encoding encoding;
    viv_word *first_rows[VIV_MOST_ENGINE_PLANES];
    viv_word *before; /* room for a copy of a sweep's rows, or NULL if none is needed */
    ptrdiff_t stride, sweep_words;
    bool has_starts;
} viv_slab_planes;

VIV_FN viv_slab_planes viv_find_slab_planes(const viv_dense_lattice *lattice, int slab,
                                            int64_t sweep_rows) {
    const viv_dense_layout *layout = &lattice->layout;
    viv_slab_planes own = {.encoding = lattice->encoding,
                           .stride = (ptrdiff_t)layout->stride,
                           .sweep_words =
                               (ptrdiff_t)((sweep_rows - 1) * layout->stride + layout->columns),
                           .has_starts = viv_has_plane(lattice->filled, VIV_START_PLANE)};
    for (int plane = 1; plane < lattice->encoding.planes; plane++) {
        own.first_rows[plane] = viv_slab_row(lattice->planes[plane], slab, 0);
    }
    if (!lattice->encoding.is_history || viv_has_plane(lattice->filled, VIV_BOUNDARY_PLANE)) {
        /* Its `row_offset` keeps every sweep out of that slab's first spare rows. */
        own.before =
            (viv_word *)lattice->planes[VIV_OCCUPIED_PLANE]->slabs + slab * viv_slab_words(layout);
    }
    return own;
}

/* Call this before a sweep, with the first word of the rows that it steps. */
VIV_FN void viv_keep_sweep(const viv_slab_planes *own, const viv_word *cells) {
    if (own->before != NULL) {
        __builtin_memcpy(own->before, cells, (size_t)own->sweep_words * sizeof *cells);
    }
}

__attribute__((noinline)) static void viv_age_sweep(const viv_slab_planes *own, viv_word *cells,
                                                    ptrdiff_t offset) {
    viv_word *planes[VIV_MOST_ENGINE_PLANES];
    planes[VIV_ACTIVE_PLANE] = cells;
    planes[VIV_OCCUPIED_PLANE] = own->first_rows[VIV_OCCUPIED_PLANE] + offset;
    for (int plane = VIV_FIRST_COUNTER_PLANE; plane < own->encoding.planes; plane++) {
        planes[plane] = own->first_rows[plane] + offset;
    }
    viv_age(&own->encoding, own->before, planes, own->sweep_words);
}

__attribute__((noinline)) static void viv_bound_sweep(const viv_slab_planes *own, viv_word *cells,
                                                      ptrdiff_t offset) {
    const viv_neighbourhood neighbourhood = own->encoding.neighbourhood;
    const viv_word *const before = own->before;
    const viv_word *const middle = own->first_rows[VIV_BOUNDARY_PLANE] + offset;
    const viv_word *const above = middle - own->stride;
    const viv_word *const below = middle + own->stride;
    for (ptrdiff_t i = 0, count = own->sweep_words; i < count; i++) {
        const viv_word block[9] = {above[i - 1],  above[i],  above[i + 1],
                                   middle[i - 1], middle[i], middle[i + 1],
                                   below[i - 1],  below[i],  below[i + 1]};
        cells[i] = viv_obey_boundary(before[i], cells[i], middle[i],
                                     viv_any_neighbour(neighbourhood, block));
    }
}

/* Call this after it, with the first word of its results, which belong to that row of the slab. */
VIV_FN void viv_finish_sweep(const viv_slab_planes *own, viv_word *cells, int64_t row) {
    const ptrdiff_t offset = (ptrdiff_t)row * own->stride;
    const ptrdiff_t count = own->sweep_words;
    if (!own->encoding.is_history) {
        viv_age_sweep(own, cells, offset);
        return;
    }
    if (own->before != NULL) {
        viv_bound_sweep(own, cells, offset);
    }
    viv_word *const occupied = own->first_rows[VIV_OCCUPIED_PLANE] + offset;
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < count; i++) {
        occupied[i] |= cells[i];
    }
    viv_word *const starts = own->first_rows[VIV_START_PLANE] + offset;
    for (ptrdiff_t i = 0; i < count && own->has_starts; i++) {
        starts[i] &= cells[i];
    }
}

#endif
