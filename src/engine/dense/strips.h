/* Reading, editing and measuring a lattice that is cut into strips, as layout.h describes.
 *
 * Bit b of lane l of a word belongs to strip 64 l + b. A transpose of one column of 64 rows gives
 * each strip a "run": 64 of its cells in a line along the grid's long side. In here rectangles are
 * turned like the strips, so y runs along that side. */
#ifndef VIV_ENGINE_DENSE_STRIPS_H
#define VIV_ENGINE_DENSE_STRIPS_H

#include "engine/dense/rows.h"
#include "engine/dense/transpose.h"
#include "pattern/bits.h"

enum {
    VIV_STRIP_COUNT = 64 * VIV_LANES
};

/* Turns a rectangle from the grid's way to the strips', or back. */
VIV_FN viv_rect viv_turned(const viv_dense_layout *layout, viv_rect rect) {
    return layout->turned ? (viv_rect){rect.y, rect.x, rect.height, rect.width} : rect;
}

VIV_FN int64_t viv_strip_start(const viv_dense_layout *layout, int64_t strip) {
    return viv_piece_start(strip, layout->rows, layout->overlapping_lanes);
}

/* This is a read or an edit, in turned coordinates. */
typedef struct viv_strip_transfer {
    const viv_dense_layout *layout;
    const viv_bitmap *bitmap;
    viv_rect part;
    int64_t first_strip, last_strip; /* those that reach into the part */
    bool edits;
    viv_blit_mode mode;
} viv_strip_transfer;

/* Moves `count` cells between a word, from its bit `first`, and a row of the bitmap. */
VIV_FN void viv_transfer_bits(const viv_strip_transfer *job, uint64_t *word, int64_t first,
                              int64_t row, int64_t column, int64_t count) {
    uint64_t *words = viv_bitmap_row(job->bitmap, row);
    if (job->edits) {
        viv_bits_copy(word, first, words, column - job->bitmap->area.x, count, job->mode);
    } else {
        viv_bits_copy(words, column - job->bitmap->area.x, word, first, count, VIV_BLIT_SET);
    }
}

/* Moves `count` cells from (x, y) onwards between the bitmap and a run, from its bit `first`. */
VIV_FN void viv_transfer_run(const viv_strip_transfer *job, uint64_t *run, int64_t first, int64_t x,
                             int64_t y, int64_t count) {
    const viv_bitmap *bitmap = job->bitmap;
    if (job->layout->turned) {
        viv_transfer_bits(job, run, first, x, y, count);
        return;
    }
    uint64_t *word = viv_bitmap_row(bitmap, y) + (x - bitmap->area.x) / 64;
    int64_t bit = (x - bitmap->area.x) % 64;
    size_t stride = bitmap->stride;
    uint64_t cells = job->edits ? 0 : *run >> first;
    for (int64_t i = 0; i < count; i++, word += stride) {
        if (job->edits) {
            cells |= (*word >> bit & 1) << i;
        } else {
            *word = (*word & ~(UINT64_C(1) << bit)) | (cells >> i & 1) << bit;
        }
    }
    if (job->edits) {
        viv_bits_copy(run, first, &cells, 0, count, job->mode);
    }
}

VIV_FN void viv_transfer_column(const viv_strip_transfer *job, viv_word *const rows[64],
                                int64_t top, int64_t count, int64_t x) {
    viv_word square[64];
    uint64_t runs[64][VIV_LANES];
    for (int64_t i = 0; i < 64; i++) {
        square[i] = i < count ? rows[i][x] : VIV_SPLAT(0);
    }
    viv_transpose(square);
    __builtin_memcpy(runs, square, sizeof runs);
    for (int64_t strip = job->first_strip; strip <= job->last_strip; strip++) {
        int64_t start = viv_strip_start(job->layout, strip) + top;
        int64_t from = viv_max(start, job->part.y);
        int64_t end = viv_min(start + count, job->part.y + job->part.height);
        if (from < end) {
            viv_transfer_run(job, &runs[strip % 64][strip / 64], from - start, x, from, end - from);
        }
    }
    if (job->edits) {
        __builtin_memcpy(square, runs, sizeof runs);
        viv_transpose(square);
        for (int64_t i = 0; i < count; i++) {
            rows[i][x] = square[i];
        }
    }
}

/* A transpose of one row of words gives each strip its own row, which must not be turned. */
VIV_FN void viv_transfer_row(const viv_strip_transfer *job, viv_word *words, int64_t row) {
    viv_rect part = job->part;
    viv_word square[64];
    uint64_t lines[64][VIV_LANES];
    for (int64_t x = 0; x < 64; x++) {
        square[x] = x < job->layout->columns ? words[x] : VIV_SPLAT(0);
    }
    viv_transpose(square);
    __builtin_memcpy(lines, square, sizeof lines);
    for (int64_t strip = job->first_strip; strip <= job->last_strip; strip++) {
        int64_t y = viv_strip_start(job->layout, strip) + row;
        if (y >= part.y && y < part.y + part.height) {
            viv_transfer_bits(job, &lines[strip % 64][strip / 64], part.x, y, part.x, part.width);
        }
    }
    if (job->edits) {
        __builtin_memcpy(square, lines, sizeof lines);
        viv_transpose(square);
        __builtin_memcpy(words, square, (size_t)job->layout->columns * sizeof *words);
    }
}

/* Runs of a grid that is not turned go bit by bit. The unit here is the time for one such bit. */
VIV_FN bool viv_rows_are_faster(const viv_strip_transfer *job) {
    const int64_t transpose = 200, line = 6;
    int64_t strips = job->last_strip - job->first_strip + 1;
    return !job->layout->turned &&
           transpose + line * strips < job->part.width * (transpose / 64 + strips);
}

static inline void viv_transfer_strips(const viv_dense_lattice *lattice, viv_strip_transfer job) {
    const viv_dense_layout *layout = &lattice->layout;
    viv_rect wanted = {0}; /* the rows of words that any strip needs */
    job.layout = layout;
    job.part = viv_turned(layout, job.part);
    for (int64_t strip = 0; strip < VIV_STRIP_COUNT; strip++) {
        viv_rect area = {0, viv_strip_start(layout, strip), layout->columns, layout->rows};
        viv_rect cells = viv_rect_intersect(area, job.part);
        if (!viv_rect_is_empty(cells)) {
            job.first_strip = viv_rect_is_empty(wanted) ? strip : job.first_strip;
            job.last_strip = strip;
            wanted = viv_rect_join(wanted, (viv_rect){0, cells.y - area.y, 1, cells.height});
        }
    }
    for (int64_t top = wanted.y; top < wanted.y + wanted.height; top += 64) {
        int64_t count = viv_min(64, wanted.y + wanted.height - top);
        viv_word *rows[64];
        for (int64_t i = 0; i < count; i++) {
            rows[i] = viv_dense_lattice_row(lattice, top + i);
        }
        if (viv_rows_are_faster(&job)) {
            for (int64_t i = 0; i < count; i++) {
                viv_transfer_row(&job, rows[i], top + i);
            }
        } else {
            for (int64_t x = job.part.x; x < job.part.x + job.part.width; x++) {
                viv_transfer_column(&job, rows, top, count, x);
            }
        }
        for (int64_t i = 0; i < count && job.edits; i++) {
            viv_fill_ghosts(lattice, rows[i], 0, 1);
        }
    }
}

static inline void viv_read_strips(viv_dense_lattice *lattice, viv_bitmap *bitmap, viv_rect part) {
    viv_transfer_strips(lattice, (viv_strip_transfer){.bitmap = bitmap, .part = part});
}

static inline void viv_blit_strips(viv_dense_lattice *lattice, const viv_bitmap *bitmap,
                                   viv_rect part, viv_blit_mode mode) {
    viv_transfer_strips(
        lattice, (viv_strip_transfer){.bitmap = bitmap, .part = part, .edits = true, .mode = mode});
}

static inline viv_rect viv_strip_bounds(viv_dense_lattice *lattice) {
    const viv_dense_layout *layout = &lattice->layout;
    viv_word *all_rows = lattice->scratch[0];
    __builtin_memset(all_rows, 0, (size_t)layout->columns * sizeof *all_rows);
    int64_t top = INT64_MAX;
    int64_t bottom = -1;
    uint64_t strips[VIV_LANES];
    int64_t first = 0;
    int64_t last = 0;
    for (int64_t row = 0; row < layout->rows; row++) {
        const viv_word *words = viv_dense_lattice_row(lattice, row);
        viv_word any = VIV_SPLAT(0);
        for (int64_t x = 0; x < layout->columns; x++) {
            any |= words[x];
            all_rows[x] |= words[x];
        }
        __builtin_memcpy(strips, &any, sizeof strips);
        if (viv_bits_extent(strips, VIV_STRIP_COUNT, &first, &last)) {
            top = viv_min(top, viv_strip_start(layout, first) + row);
            bottom = viv_max(bottom, viv_strip_start(layout, last) + row);
        }
    }
    viv_rect bounds = {0};
    for (int64_t x = 0; x < layout->columns; x++) {
        __builtin_memcpy(strips, &all_rows[x], sizeof strips);
        if (viv_bits_extent(strips, VIV_STRIP_COUNT, &first, &last)) {
            bounds = viv_rect_join(bounds, (viv_rect){x, top, 1, bottom - top + 1});
        }
    }
    return viv_turned(layout, bounds);
}

#endif
