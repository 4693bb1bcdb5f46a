/* Runs a program where there can be no machine code. Compiled once for each instruction set. */
#include <vivace/kernel/word_cpu.h>

#include "jit/loop.h"

/* Gives the table's bit for inputs a and b as they stand in `row`, and c as it is. */
VIV_FN viv_word by_last_input(int table, int row, viv_word c) {
    return (~c & VIV_SPLAT(table >> row & 1)) | (c & VIV_SPLAT(table >> (row + 1) & 1));
}

VIV_FN viv_word gate3(int table, viv_word a, viv_word b, viv_word c) {
    return (~a & ((~b & by_last_input(table, 0, c)) | (b & by_last_input(table, 2, c)))) |
           (a & ((~b & by_last_input(table, 4, c)) | (b & by_last_input(table, 6, c))));
}

VIV_FN void run(const viv_instruction *at, const viv_instruction *end, viv_word *const *bases) {
#define AT(operand) bases[at->operand.base][at->operand.index]
    for (; at < end; at++) {
        switch (at->operation) {
        case VIV_OP_ZERO:
            AT(to) = VIV_SPLAT(0);
            break;
        case VIV_OP_MOVE:
            AT(to) = AT(from[0]);
            break;
        case VIV_OP_SHIFT_LEFT:
            AT(to) = AT(from[0]) << 1;
            break;
        case VIV_OP_SHIFT_RIGHT:
            AT(to) = AT(from[0]) >> 1;
            break;
        case VIV_OP_AND:
            AT(to) = AT(from[0]) & AT(from[1]);
            break;
        case VIV_OP_OR:
            AT(to) = AT(from[0]) | AT(from[1]);
            break;
        case VIV_OP_XOR:
            AT(to) = AT(from[0]) ^ AT(from[1]);
            break;
        case VIV_OP_NOT_AND:
            AT(to) = ~AT(from[0]) & AT(from[1]);
            break;
        default:
            AT(to) = gate3(at->table, AT(from[0]), AT(from[1]), AT(from[2]));
        }
    }
}

void VIV_FOR_THIS_CPU(viv_interpret)(void *cells, ptrdiff_t row_bytes, size_t pairs, void *scratch,
                                     const viv_program *program) {
    viv_word registers[VIV_MOST_REGISTERS];
    viv_word *bases[VIV_BASE_COUNT] = {registers, scratch, (viv_word *)scratch + 1};
    for (int row = 0; row < program->rows; row++) {
        bases[VIV_IN_ROW + row] = (viv_word *)((char *)cells + row * row_bytes);
    }
    const viv_instruction *first = program->instructions.at;
    run(first, first + program->body, bases);
    for (; pairs > 0; pairs--) {
        viv_word *written = bases[VIV_IN_NEW_HALF];
        bases[VIV_IN_NEW_HALF] = bases[VIV_IN_OLD_HALF];
        bases[VIV_IN_OLD_HALF] = written;
        run(first + program->body, first + program->instructions.count, bases);
        for (int row = 0; row < program->rows; row++) {
            bases[VIV_IN_ROW + row] += 2;
        }
    }
}
