/* Machine code for x86-64, under the System V calling convention. The size of a word selects SSE2,
 * AVX2 or AVX-512, which have the same opcodes behind different prefixes. */
#include "jit/emitters.h"

#include "base/error.h"

enum {
    RAX = 0,
    RCX = 1,
    RDX = 2,
    RSI = 6,
    RDI = 7,
    R8 = 8,
    R9 = 9
};

/* None of these needs a SIB byte or a displacement, and none has to be saved. */
static const uint8_t BASES[VIV_BASE_COUNT] = {[VIV_IN_OLD_HALF] = RCX, RSI, RDI, RAX, R8, R9};

enum {
    LOAD = 0x6f,
    STORE = 0x7f,
    ADD = 0xd4,
    SHIFT_BY_CONSTANT = 0x73,
    LOGICAL_RIGHT = 2, /* this stands in the register field, and picks the shift */
    TERNARY_LOGIC = 0x25
};

static const uint8_t GATES[] = {
    [VIV_OP_AND] = 0xdb, [VIV_OP_OR] = 0xeb, [VIV_OP_XOR] = 0xef, [VIV_OP_NOT_AND] = 0xdf};

typedef struct assembler {
    viv_buffer *code;
    int word_bytes;
} assembler;

static void put(const assembler *self, unsigned byte) {
    viv_put(self->code, byte, 1);
}

/* Gives the inverse of a register number's bit, as VEX and EVEX store it, at another place. */
static unsigned inverted(unsigned number, int bit, int place) {
    return (~number >> bit & 1) << place;
}

static void put_prefix(const assembler *self, unsigned opcode, unsigned reg, unsigned second,
                       unsigned rm) {
    const unsigned operand_size = 1; /* stands for the prefix 0x66 */
    unsigned registers = (~second & 15) << 3 | 4 | operand_size;
    if (self->word_bytes == 64) {
        put(self, 0x62);
        put(self, inverted(reg, 3, 7) | inverted(rm, 4, 6) | inverted(rm, 3, 5) |
                      inverted(reg, 4, 4) | (opcode == TERNARY_LOGIC ? 3 : 1));
        put(self, 0x80 | registers);
        put(self, 0x40 | inverted(second, 4, 3));
    } else if (self->word_bytes == 32 && rm < 8) {
        put(self, 0xc5);
        put(self, inverted(reg, 3, 7) | registers);
    } else if (self->word_bytes == 32) {
        put(self, 0xc4);
        put(self, inverted(reg, 3, 7) | 0x41);
        put(self, registers);
    } else {
        put(self, 0x66);
        if (reg >= 8 || rm >= 8) {
            put(self, 0x40 | reg >> 3 << 2 | rm >> 3);
        }
        put(self, 0x0f);
    }
}

/* SSE2 has no `second` register, so there it must be the same as the destination, or unused. */
static void put_vector(const assembler *self, unsigned opcode, int reg, int second,
                       viv_operand last) {
    bool is_register = last.base == VIV_IN_REGISTER;
    unsigned rm = is_register ? (unsigned)last.index : BASES[last.base];
    put_prefix(self, opcode, (unsigned)reg, (unsigned)second, rm);
    put(self, opcode);
    unsigned fields = ((unsigned)reg & 7) << 3 | (rm & 7);
    int bytes = last.index * self->word_bytes;
    /* AVX-512 counts a one-byte displacement in words. */
    int short_form = self->word_bytes == 64 ? last.index : bytes;
    if (is_register) {
        put(self, 0xc0 | fields);
    } else if (short_form >= INT8_MIN && short_form <= INT8_MAX) {
        put(self, 0x40 | fields);
        put(self, (unsigned)short_form);
    } else {
        put(self, 0x80 | fields);
        viv_put(self->code, (uint32_t)bytes, 4);
    }
}

static void put_instruction(const assembler *self, const viv_instruction *instruction) {
    const viv_operand to = instruction->to;
    const viv_operand *from = instruction->from;
    switch (instruction->operation) {
    case VIV_OP_ZERO:
        put_vector(self, GATES[VIV_OP_XOR], to.index, to.index, to);
        break;
    case VIV_OP_MOVE:
        if (to.base == VIV_IN_REGISTER) {
            put_vector(self, LOAD, to.index, 0, from[0]);
        } else {
            put_vector(self, STORE, from[0].index, 0, to);
        }
        break;
    case VIV_OP_SHIFT_LEFT: /* More of a processor's units can add than shift. */
        put_vector(self, ADD, to.index, from[0].index, from[0]);
        break;
    case VIV_OP_SHIFT_RIGHT:
        put_vector(self, SHIFT_BY_CONSTANT, LOGICAL_RIGHT, to.index, from[0]);
        put(self, 1);
        break;
    case VIV_OP_GATE3:
        put_vector(self, TERNARY_LOGIC, to.index, from[1].index, from[2]);
        put(self, instruction->table);
        break;
    default:
        put_vector(self, GATES[instruction->operation], to.index, from[0].index, from[1]);
    }
}

/* These work on two 64-bit registers, or on one and the constant that follows. */
enum {
    COPY = 0x89,
    ADD_REGISTER = 0x01,
    WITH_CONSTANT = 0x81,
    PLUS = 0,
    MINUS = 5
};

static void put_scalar(const assembler *self, unsigned opcode, unsigned to, unsigned from) {
    put(self, 0x48 | from >> 3 << 2 | to >> 3);
    put(self, opcode);
    put(self, 0xc0 | (from & 7) << 3 | (to & 7));
}

static void put_constant(const assembler *self, unsigned sign, unsigned to, int constant) {
    put_scalar(self, WITH_CONSTANT, to, sign);
    viv_put(self->code, (uint32_t)constant, 4);
}

static void put_entry(const assembler *self, int rows) {
    viv_put(self->code, 0xfa1e0ff3, 4); /* endbr64 marks the target of an indirect call. */
    for (int base = VIV_IN_ROW + 1; base < VIV_IN_ROW + rows && base < VIV_BASE_COUNT; base++) {
        put_scalar(self, COPY, BASES[base], BASES[base - 1]);
        put_scalar(self, ADD_REGISTER, BASES[base], RSI);
    }
    put_scalar(self, COPY, RSI, RCX);
    put_constant(self, PLUS, RSI, self->word_bytes);
}

viv_status viv_emit_x86(viv_buffer *code, const viv_program *program, const viv_target *target,
                        viv_error *error) {
    VIV_TRY(viv_reserve_code(code, program, error));
    const assembler self = {code, target->word_bytes};
    put_entry(&self, program->rows);
    size_t top = 0;
    for (size_t i = 0; i < program->instructions.count; i++) {
        if (i == program->body) {
            top = code->count;
            const unsigned exchange = 0x87;
            put_scalar(&self, exchange, RSI, RCX);
        }
        put_instruction(&self, &program->instructions.at[i]);
    }
    for (int row = 0; row < program->rows; row++) {
        put_constant(&self, PLUS, BASES[VIV_IN_ROW + row], 2 * target->word_bytes);
    }
    put_constant(&self, MINUS, RDX, 1);
    viv_put(code, 0x850f, 2); /* jnz */
    viv_put(code, (uint32_t)(top - (code->count + 4)), 4);
    put(&self, 0xc3); /* ret */
    return VIV_OK;
}
