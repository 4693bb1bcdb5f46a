/* The pass under any rule. Device code, with marks where ../ptx.h puts the rule's circuits.
 *
 * It works out every wire that a circuit may read, and the driver's compiler drops those that the
 * rule's own does not. */
#ifndef VIV_ENGINE_CUDA_KERNELS_RULE_PASS_H
#define VIV_ENGINE_CUDA_KERNELS_RULE_PASS_H

#include "circuit/circuit.h"
#include "engine/cuda/kernels/pass.h"

#ifdef __CUDACC__

#define WIRE(wire, operand) ".reg .b32 wire" #wire "; mov.b32 wire" #wire ", %" #operand ";\n"
/* clang-format off */
#define CIRCUIT(mark, next, w)                                                                     \
    asm("{\n"                                                                                      \
        WIRE(0, 1) WIRE(1, 2) WIRE(2, 3) WIRE(3, 4) WIRE(4, 5) WIRE(5, 6) WIRE(6, 7) WIRE(7, 8)    \
        WIRE(8, 9) WIRE(9, 10) WIRE(10, 11) WIRE(11, 12) WIRE(12, 13) WIRE(13, 14) WIRE(14, 15)    \
        WIRE(15, 16) WIRE(16, 17) WIRE(17, 18) WIRE(18, 19) WIRE(19, 20)                           \
        ".reg .b32 next;\n// circuit " mark "\n" VIV_CUDA_MARK mark "\nmov.b32 %0, next;\n}"       \
        : "=r"(next)                                                                               \
        : "r"(w[0]), "r"(w[1]), "r"(w[2]), "r"(w[3]), "r"(w[4]), "r"(w[5]), "r"(w[6]), "r"(w[7]),  \
          "r"(w[8]), "r"(w[9]), "r"(w[10]), "r"(w[11]), "r"(w[12]), "r"(w[13]), "r"(w[14]),        \
          "r"(w[15]), "r"(w[16]), "r"(w[17]), "r"(w[18]), "r"(w[19]))
/* clang-format on */
static_assert(VIV_FIRST_GATE == 20, "CIRCUIT passes each wire");

VIV_FN viv_word run_circuit(bool odd, const viv_word wires[VIV_FIRST_GATE]) {
    viv_word next;
    if (odd) {
        CIRCUIT(VIV_CUDA_MARK_ODD, next, wires);
    } else {
        CIRCUIT(VIV_CUDA_MARK_EVEN, next, wires);
    }
    return next;
}

VIV_FN bool circuits_alternate(void) {
    viv_word alternates;
    asm("{ .reg .b32 alternates; mov.b32 alternates, " VIV_CUDA_MARK VIV_CUDA_MARK_ALTERNATES
        "; mov.b32 %0, alternates; }"
        : "=r"(alternates));
    return alternates != 0;
}

#else

/* Without nvcc, whoever runs the pass supplies these. */
viv_word run_circuit(bool odd, const viv_word wires[VIV_FIRST_GATE]);
bool circuits_alternate(void);

#endif

typedef struct summed_line {
    line cells;
    line_sums sums;
} summed_line;

VIV_FN summed_line with_sums(line cells) {
    summed_line result = {cells, add_line(cells)};
    return result;
}

VIV_FN summed_line line_of_next_lane(summed_line own, bool above) {
    own.cells = cells_of_next_lane(own.cells, above);
    own.sums = sums_of_next_lane(own.sums, above);
    return own;
}

/* Steps word `j` of the middle one of three lines. */
VIV_FN viv_word next_word(const summed_line lines[3], int j, bool odd) {
    viv_word wires[VIV_FIRST_GATE];
    VIV_UNROLLED
    for (int l = 0; l < 3; l++) {
        wires[VIV_WIRE_CELLS + 3 * l] = west_of(&lines[l].cells, j);
        wires[VIV_WIRE_CELLS + 3 * l + 1] = lines[l].cells.words[j];
        wires[VIV_WIRE_CELLS + 3 * l + 2] = east_of(&lines[l].cells, j);
        wires[VIV_WIRE_LINE_ONES + l] = lines[l].sums.words[j].ones;
        wires[VIV_WIRE_LINE_TWOS + l] = lines[l].sums.words[j].twos;
    }
    const viv_word *ones = &wires[VIV_WIRE_LINE_ONES];
    const viv_word *twos = &wires[VIV_WIRE_LINE_TWOS];
    viv_sum low = viv_add3(ones[0], ones[1], ones[2]);
    viv_sum high = viv_add3(twos[0], twos[1], twos[2]);
    wires[VIV_WIRE_ONES] = low.ones;
    wires[VIV_WIRE_CARRY] = low.twos;
    wires[VIV_WIRE_TWOS] = high.ones;
    wires[VIV_WIRE_FOURS] = high.twos;
    wires[VIV_WIRE_ZERO] = 0;
    return run_circuit(odd, wires);
}

VIV_FN void step_rule(chunk *cells, int rows, bool odd) {
    summed_line first = with_sums(cells->rows[0]);
    summed_line last = with_sums(cells->rows[rows - 1]);
    summed_line after_last = line_of_next_lane(first, false);
    summed_line lines[3] = {line_of_next_lane(last, true), first, first};
    VIV_UNROLLED
    for (int row = 0; row < rows; row++) {
        lines[2] = row + 1 == rows   ? after_last
                   : row + 2 == rows ? last
                                     : with_sums(cells->rows[row + 1]);
        VIV_UNROLLED
        for (int j = 0; j < LINE_WORDS; j++) {
            cells->rows[row].words[j] = next_word(lines, j, odd);
        }
        lines[0] = lines[1];
        lines[1] = lines[2];
    }
}

/* One loop serves all tiles, since a second would double the time that the driver compiles for. */
VIV_FN void rule_pass(const quad *source, quad *target, viv_cuda_job job, int rows) {
    place at = place_of_thread(job.layout, rows);
    chunk cells;
    load_chunk(&cells, rows, source + at.part, job.layout, at.strip, at.index);
    bool at_wall = meets_a_wall(job.layout, at.strip, at.tile_top, VIV_CUDA_TILE_ROWS(rows));
    walls inside = walls_of(job.layout, at.strip, at.top);
    bool alternates = circuits_alternate();
    VIV_ROLLED
    for (int32_t generation = job.odd; generation < job.odd + job.generations; generation++) {
        if (alternates && (generation & 1) != 0) {
            step_rule(&cells, rows, true);
        } else {
            step_rule(&cells, rows, false);
        }
        if (at_wall) {
            clip_chunk(&cells, rows, &inside);
        }
    }
    store_unless_halo(target, &cells, rows, job.layout, at);
}

#endif
