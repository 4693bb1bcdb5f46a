/* The pass under Generations. Device code, with the marks of rule_pass.h.
 *
 * A thread holds the same rows of every plane. The first two planes are in registers. The counter's
 * would not fit, so they are in shared memory, where no other thread touches them:
 *
 *     quad[bit of the counter][row][half of the line][lane]
 */
#ifndef VIV_ENGINE_CUDA_KERNELS_GENERATIONS_PASS_H
#define VIV_ENGINE_CUDA_KERNELS_GENERATIONS_PASS_H

#include <vivace/rule.h>

#include "engine/cuda/kernels/rule_pass.h"
#include "engine/planes/numbers.h"
#include "engine/planes/word_gates.h"

/* Copies one plane of the counter to or from shared memory. */
VIV_FN void move_counter(chunk *cells, int rows, quad *shared, int32_t bit, bool stores) {
    VIV_UNROLLED
    for (int i = 0; i < rows * LINE_QUADS; i++) {
        const int32_t index = (bit * rows * LINE_QUADS + i) * VIV_CUDA_LANES;
        const int first_word = i % LINE_QUADS * QUAD_WORDS;
        quad *held = shared + index + threadIdx.x;
        viv_word *words = &cells->rows[i / LINE_QUADS].words[first_word];
        if (stores) {
            const quad stored = {{words[0], words[1], words[2], words[3]}};
            *held = stored;
        } else {
            const quad loaded = *held;
            VIV_UNROLLED
            for (int k = 0; k < QUAD_WORDS; k++) {
                words[k] = loaded.words[k];
            }
        }
    }
}

/* `next` is what the two-state rule has made of `cells`. */
VIV_FN void age(chunk *cells, chunk *occupied, const chunk *next, int rows, quad *shared,
                viv_cuda_job job) {
    viv_ageing ageing[CHUNK_ROWS][LINE_WORDS];
    EACH_WORD(rows, row, j) {
        ageing[row][j] = viv_start_ageing(cells->rows[row].words[j], next->rows[row].words[j],
                                          occupied->rows[row].words[j]);
    }
    VIV_ROLLED
    for (int32_t bit = 0; bit < job.counter_planes; bit++) {
        const viv_word first = VIV_SPLAT(job.first_count >> bit & 1);
        chunk counter;
        move_counter(&counter, rows, shared, bit, false);
        EACH_WORD(rows, row, j) {
            ageing[row][j] = viv_age_bit(ageing[row][j], counter.rows[row].words[j], first);
            counter.rows[row].words[j] = ageing[row][j].next_bit;
        }
        move_counter(&counter, rows, shared, bit, true);
    }
    EACH_WORD(rows, row, j) {
        viv_word *word = &occupied->rows[row].words[j];
        *word = viv_still_occupied(ageing[row][j], *word);
        cells->rows[row].words[j] = ageing[row][j].next_active;
    }
}

VIV_FN void generations_pass(const quad *source, quad *target, viv_cuda_job job, quad *shared) {
    const int rows = VIV_CUDA_STATE_ROWS;
    const int64_t plane = plane_quads(job.layout);
    place at = place_of_thread(job.layout, rows);
    chunk cells, occupied, counter;
    source += at.part;
    load_chunk(&cells, rows, source, job.layout, at.strip, at.index);
    VIV_ROLLED
    for (int32_t bit = 0; bit < job.counter_planes; bit++) {
        load_chunk(&counter, rows, source + (VIV_FIRST_COUNTER_PLANE + bit) * plane, job.layout,
                   at.strip, at.index);
        move_counter(&counter, rows, shared, bit, true);
    }
    load_chunk(&occupied, rows, source + VIV_OCCUPIED_PLANE * plane, job.layout, at.strip,
               at.index);
    bool at_wall = meets_a_wall(job.layout, at.strip, at.tile_top, VIV_CUDA_TILE_ROWS(rows));
    walls inside = walls_of(job.layout, at.strip, at.top);
    VIV_ROLLED
    for (int32_t left = job.generations; left > 0; left--) {
        chunk next = cells;
        step_rule(&next, rows, false);
        if (at_wall) {
            clip_chunk(&next, rows, &inside);
        }
        age(&cells, &occupied, &next, rows, shared, job);
    }
    store_unless_halo(target, &cells, rows, job.layout, at);
    store_unless_halo(target + VIV_OCCUPIED_PLANE * plane, &occupied, rows, job.layout, at);
    VIV_ROLLED
    for (int32_t bit = 0; bit < job.counter_planes; bit++) {
        move_counter(&counter, rows, shared, bit, false);
        store_unless_halo(target + (VIV_FIRST_COUNTER_PLANE + bit) * plane, &counter, rows,
                          job.layout, at);
    }
}

#endif
