/* Reading and editing a part of a lattice that is at most 64 cells wide.
 *
 * layout.h says what a row of words holds. Each column of the part is one bit of one word in every
 * row. So a few shifts for each column collect a "run": a word with the part's cells in plain
 * order. That is done for all lanes and several rows at once. */
#ifndef VIV_ENGINE_DENSE_COLUMNS_H
#define VIV_ENGINE_DENSE_COLUMNS_H

#include "engine/dense/rows.h"
#include "pattern/bits.h"

enum {
    VIV_RUN_ROWS = 8
};

/* This is a lane's area, and the cells in it that are being read or edited. */
typedef struct viv_lane_part {
    viv_rect lane, cells;
} viv_lane_part;

typedef struct viv_dense_transfer {
    const viv_dense_lattice *lattice;
    const viv_bitmap *bitmap;
    bool edits;
    viv_blit_mode mode;
    viv_lane_part parts[VIV_LANES];
} viv_dense_transfer;

VIV_FN bool viv_part_has_row(const viv_lane_part *part, int64_t row) {
    return (uint64_t)(part->lane.y + row - part->cells.y) < (uint64_t)part->cells.height;
}

/* These are the places of a run's bits. A column in which two blocks overlap has two. */
typedef struct viv_run_places {
    int count;
    struct viv_run_place {
        int64_t word;
        int bit, run_bit;
    } at[2 * 64 + 1];
} viv_run_places;

VIV_FN void viv_find_places(const viv_dense_layout *layout, int64_t x, int64_t width,
                            viv_run_places *places) {
    places->count = 0;
    for (int64_t block = x / layout->columns; block < layout->blocks; block++) {
        int64_t start = viv_piece_start(block, layout->columns, layout->overlapping_blocks);
        int64_t end = viv_min(start + layout->columns, x + width);
        for (int64_t column = viv_max(start, x); column < end; column++) {
            places->at[places->count++] =
                (struct viv_run_place){column - start, (int)block, (int)(column - x)};
        }
        if (start >= x + width) {
            return;
        }
    }
}

/* Moves one lane's runs to or from the bitmap. An edit leaves the bits that must flip in `flips`.
 */
VIV_FN void viv_transfer_runs(const viv_dense_transfer *job, int lane, int64_t first_row,
                              const viv_word *runs, viv_word *flips) {
    const viv_lane_part *own = &job->parts[lane];
    const int64_t top = own->cells.y - own->lane.y - first_row;
    const int64_t first = viv_max(top, 0);
    const int64_t end = viv_min(top + own->cells.height, VIV_RUN_ROWS);
    const int64_t column = own->cells.x - job->bitmap->area.x;
    const int64_t shift = column & 63;
    const bool spills = shift + own->cells.width > 64;
    const uint64_t mask = viv_low_bits(own->cells.width);
    const size_t stride = job->bitmap->stride;
    const bool edits = job->edits;
    const viv_blit_mode mode = job->mode;
    if (first >= end) {
        return;
    }
    uint64_t *words = viv_bitmap_row(job->bitmap, own->lane.y + first_row + first) + (column >> 6);
    for (int64_t i = first; i < end; i++, words += stride) {
        uint64_t held = ((const uint64_t *)&runs[i])[lane];
        uint64_t given = (words[0] >> shift | (spills ? words[1] << (64 - shift) : 0)) & mask;
        if (edits) {
            ((uint64_t *)&flips[i])[lane] = mode == VIV_BLIT_SET  ? held ^ given
                                            : mode == VIV_BLIT_OR ? ~held & given
                                                                  : held & given;
        } else {
            words[0] ^= (held ^ given) << shift;
            if (spills) {
                words[1] ^= (held ^ given) >> (64 - shift);
            }
        }
    }
}

/* The lanes from `first_lane` to `end_lane` must have their parts in the same columns. */
VIV_FN void viv_transfer_same_columns(const viv_dense_transfer *job, viv_rect needed,
                                      int first_lane, int end_lane) {
    const viv_dense_lattice *lattice = job->lattice;
    const viv_lane_part *own = &job->parts[first_lane];
    const int64_t end = needed.y + needed.height;
    viv_run_places places;
    viv_find_places(&lattice->layout, own->cells.x - own->lane.x, own->cells.width, &places);
    for (int64_t first = needed.y; first < end; first += VIV_RUN_ROWS) {
        viv_word *rows[VIV_RUN_ROWS];
        viv_word runs[VIV_RUN_ROWS];
        viv_word flips[VIV_RUN_ROWS];
        for (int i = 0; i < VIV_RUN_ROWS; i++) {
            rows[i] = viv_dense_lattice_row(lattice, viv_min(first + i, end - 1));
            runs[i] = flips[i] = VIV_SPLAT(0);
        }
        for (const struct viv_run_place *at = places.at; at < places.at + places.count; at++) {
#pragma GCC unroll 8
            for (int i = 0; i < VIV_RUN_ROWS; i++) {
                runs[i] |= (rows[i][at->word] >> at->bit & 1) << at->run_bit;
            }
        }
        for (int lane = first_lane; lane < end_lane; lane++) {
            viv_transfer_runs(job, lane, first, runs, flips);
        }
        for (int k = 0; k < places.count && job->edits; k++) {
            const struct viv_run_place at = places.at[k];
#pragma GCC unroll 8
            for (int i = 0; i < VIV_RUN_ROWS; i++) {
                rows[i][at.word] ^= (flips[i] >> at.run_bit & 1) << at.bit;
            }
        }
        for (int i = 0; i < VIV_RUN_ROWS && job->edits; i++) {
            viv_fill_ghosts(lattice, rows[i], 0, 1);
        }
    }
}

/* The `y` and `height` of `needed` give the rows of words that any lane needs. */
VIV_FN void viv_transfer_columns(const viv_dense_transfer *job, viv_rect needed) {
    bool beside = job->lattice->layout.order == VIV_LANES_BESIDE;
    for (int lane = 0; lane < VIV_LANES;) {
        bool is_used = !viv_rect_is_empty(job->parts[lane].cells);
        int end = is_used && !beside ? VIV_LANES : lane + 1;
        if (is_used) {
            viv_transfer_same_columns(job, needed, lane, end);
        }
        lane = end;
    }
}

#endif
