/* A program is a loop as vector instructions, with registers allocated for a target. Each emitter
 * only has to spell them, and the interpreter runs them as they are.
 *
 *     the prologue
 *     do: swap the two halves of the scratch memory; the body; move each row on by two words */
#ifndef VIV_JIT_PROGRAM_H
#define VIV_JIT_PROGRAM_H

#include "base/list.h"
#include "jit/form.h"

typedef enum viv_operation_code {
    VIV_OP_ZERO,
    VIV_OP_MOVE, /* only this may write to memory, and then it reads a register */
    VIV_OP_SHIFT_LEFT,
    VIV_OP_SHIFT_RIGHT, /* each lane of 64 bits, by one */
    VIV_OP_AND,
    VIV_OP_OR,
    VIV_OP_XOR,
    VIV_OP_NOT_AND, /* the first input is the inverted one */
    VIV_OP_GATE3
} viv_operation_code;

static inline int viv_input_count(int operation) {
    return (operation >= VIV_OP_MOVE) + (operation >= VIV_OP_AND) + (operation == VIV_OP_GATE3);
}

/* The halves of the scratch memory are its even and its odd words. */
enum {
    VIV_IN_REGISTER,
    VIV_IN_OLD_HALF, /* the turn before wrote it */
    VIV_IN_NEW_HALF,
    VIV_IN_ROW, /* and then each later row */
    VIV_BASE_COUNT = VIV_IN_ROW + VIV_LOOP_ROWS + 2
};

typedef struct viv_operand {
    uint8_t base;
    int16_t index; /* a register, or words from the base; at least -1 */
} viv_operand;

typedef struct viv_instruction {
    uint8_t operation, table;
    viv_operand to, from[3];
} viv_instruction;

typedef struct viv_program {
    VIV_LIST(viv_instruction) instructions;
    size_t body; /* the first one after the prologue */
    int rows;
} viv_program;

enum {
    VIV_MOST_REGISTERS = 64
};

typedef struct viv_target {
    int word_bytes, registers;
    int gate_inputs;
    bool reads_memory; /* a gate's last input may be in memory */
    bool overwrites;   /* every gate and shift overwrites its first input, as VIV_OP_GATE3 does */
    bool splits_xor;   /* as VIV_SPLIT_XOR in kernel/circuit.h */
    /* Appends the code of a function. It is NULL for the interpreter. */
    viv_status (*emit)(viv_buffer *code, const viv_program *program,
                       const struct viv_target *target, viv_error *error);
} viv_target;

#endif
