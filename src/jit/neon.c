/* Machine code for 64-bit Arm. Every instruction is one word of 32 bits. */
#include "jit/emitters.h"

#include "base/error.h"

enum {
    X_CELLS = 0,
    X_STEP = 1,
    X_PAIRS = 2,
    X_SCRATCH = 3,
    X_SPARE = 4,
    X_ZERO = 31,
    WORD_BYTES = 16
};

static const uint8_t BASES[VIV_BASE_COUNT] = {
    [VIV_IN_OLD_HALF] = X_SCRATCH, X_STEP, X_CELLS, 9, 10, 11};

static const uint32_t ADD = 0x8b000000, ORR = 0xaa000000, ADD_CONSTANT = 0x91000000,
                      SUBS_CONSTANT = 0xf1000000, BRANCH_IF_NOT_ZERO = 0x54000001,
                      RETURN = 0xd65f03c0, STORE_SCALED = 0x3d800000, STORE_UNSCALED = 0x3c800000,
                      STORE_TO_LOAD = 0x00400000;

static const uint32_t VECTOR_OPCODES[] = {
    [VIV_OP_ZERO] = 0x6e201c00,        /* eor */
    [VIV_OP_MOVE] = 0x4ea01c00,        /* orr */
    [VIV_OP_SHIFT_LEFT] = 0x4ee08400,  /* add */
    [VIV_OP_SHIFT_RIGHT] = 0x6f7f0400, /* ushr by 1, which fills the second input's field */
    [VIV_OP_AND] = 0x4e201c00,         [VIV_OP_OR] = 0x4ea01c00, [VIV_OP_XOR] = 0x6e201c00,
    [VIV_OP_NOT_AND] = 0x4e601c00 /* bic, which inverts its second input */
};

static void put(viv_buffer *code, uint32_t opcode, uint32_t to, uint32_t first, uint32_t second) {
    viv_put(code, opcode | second << 16 | first << 5 | to, 4);
}

static void put_constant(viv_buffer *code, uint32_t opcode, uint32_t to, uint32_t from,
                         uint32_t constant) {
    put(code, opcode | constant << 10, to, from, 0);
}

/* A function must keep v8 to v15, so the target has 24 registers, from v16 round to v7. */
static uint32_t vector(viv_operand operand) {
    return (uint32_t)(operand.index + 16) % 32;
}

static void put_access(viv_buffer *code, bool loads, viv_operand reg, viv_operand memory) {
    uint32_t opcode = memory.index >= 0
                          ? STORE_SCALED | (uint32_t)memory.index << 10
                          : STORE_UNSCALED | ((uint32_t)(memory.index * WORD_BYTES) & 0x1ff) << 12;
    put(code, opcode | (loads ? STORE_TO_LOAD : 0), vector(reg), BASES[memory.base], 0);
}

static void put_instruction(viv_buffer *code, const viv_instruction *instruction) {
    const viv_operand *from = instruction->from;
    if (instruction->to.base != VIV_IN_REGISTER) {
        put_access(code, false, from[0], instruction->to);
    } else if (from[0].base != VIV_IN_REGISTER) {
        put_access(code, true, instruction->to, from[0]);
    } else {
        bool swaps = instruction->operation == VIV_OP_NOT_AND;
        bool has_second = viv_input_count(instruction->operation) == 2 && !swaps;
        put(code, VECTOR_OPCODES[instruction->operation], vector(instruction->to),
            vector(from[swaps]), vector(from[has_second]));
    }
}

viv_status viv_emit_neon(viv_buffer *code, const viv_program *program, const viv_target *target,
                         viv_error *error) {
    (void)target;
    VIV_TRY(viv_reserve_code(code, program, error));
    const uint8_t *rows = BASES + VIV_IN_ROW;
    for (int row = 1; row < program->rows; row++) {
        put(code, ADD, rows[row], rows[row - 1], X_STEP);
    }
    put_constant(code, ADD_CONSTANT, BASES[VIV_IN_NEW_HALF], X_SCRATCH, WORD_BYTES);
    size_t top = 0;
    for (size_t i = 0; i < program->instructions.count; i++) {
        if (i == program->body) {
            top = code->count;
            put(code, ORR, X_SPARE, X_ZERO, BASES[VIV_IN_OLD_HALF]);
            put(code, ORR, BASES[VIV_IN_OLD_HALF], X_ZERO, BASES[VIV_IN_NEW_HALF]);
            put(code, ORR, BASES[VIV_IN_NEW_HALF], X_ZERO, X_SPARE);
        }
        put_instruction(code, &program->instructions.at[i]);
    }
    for (int row = 0; row < program->rows; row++) {
        put_constant(code, ADD_CONSTANT, rows[row], rows[row], 2 * WORD_BYTES);
    }
    put_constant(code, SUBS_CONSTANT, X_PAIRS, X_PAIRS, 1);
    uint32_t back = (uint32_t)(code->count - top) / 4;
    viv_put(code, BRANCH_IF_NOT_ZERO | (-back & 0x7ffff) << 5, 4);
    viv_put(code, RETURN, 4);
    return VIV_OK;
}
