/* A WebAssembly module that imports the memory "m"."m", and exports the function "f". Its registers
 * are local variables, which the browser allocates again. */
#include "jit/emitters.h"

#include "base/error.h"

/* These are the function's five arguments, and then its locals. */
enum {
    CELLS,
    STEP,
    PAIRS,
    SCRATCH,
    PROGRAM,
    BASES, /* one for each base of an operand */
    REGISTERS = BASES + VIV_BASE_COUNT,
    WORD_BYTES = 16
};

enum {
    LOOP = 0x03,
    END = 0x0b,
    BRANCH_IF = 0x0d,
    GET = 0x20,
    SET = 0x21,
    TEE = 0x22,
    CONSTANT = 0x41,
    ADD = 0x6a,
    SUBTRACT = 0x6b,
    NO_RESULT = 0x40,
    I32 = 0x7f,
    V128 = 0x7b,
    VECTOR_PREFIX = 0xfd,
    VECTOR_LOAD = 0x00,
    VECTOR_STORE = 0x0b
};

static const uint8_t VECTOR_OPCODES[] = {
    [VIV_OP_ZERO] = 0x51,        [VIV_OP_SHIFT_LEFT] = 0xce, /* an addition */
    [VIV_OP_SHIFT_RIGHT] = 0xcd, [VIV_OP_AND] = 0x4e,        [VIV_OP_OR] = 0x50,
    [VIV_OP_XOR] = 0x51,         [VIV_OP_NOT_AND] = 0x4f /* this inverts its second input */
};

/* clang-format off */
static const uint8_t OPENING[] = {
    0, 'a', 's', 'm', 1, 0, 0, 0,
    1, 9, 1, 0x60, 5, I32, I32, I32, I32, I32, 0, /* the function's type */
    2, 8, 1, 1, 'm', 1, 'm', 2, 0, 0,             /* the import */
    3, 2, 1, 0,                                   /* the function */
    7, 5, 1, 1, 'f', 0, 0,                        /* the export */
    10                                            /* the code follows */
};
/* clang-format on */

enum {
    LENGTH_BYTES = 3
};

static void put_number(viv_buffer *code, uint32_t number) {
    for (; number >= 0x80; number >>= 7) {
        viv_put(code, number | 0x80, 1);
    }
    viv_put(code, number, 1);
}

static void put(viv_buffer *code, uint32_t opcode, int argument) {
    viv_put(code, opcode, 1);
    put_number(code, (uint32_t)argument);
}

/* Sets the bytes at `place` to the length of all that follows them. A number may be padded. */
static void patch_length(viv_buffer *code, size_t place) {
    size_t length = code->count - place - LENGTH_BYTES;
    for (size_t i = 0; i < LENGTH_BYTES; i++, length >>= 7) {
        code->at[place + i] = (char)((length & 0x7f) | (i + 1 < LENGTH_BYTES ? 0x80 : 0));
    }
}

/* An offset cannot be negative, so each base points one word early. */
static void put_access(viv_buffer *code, int opcode, viv_operand memory) {
    const int alignment = 4;
    put(code, VECTOR_PREFIX, opcode);
    put(code, alignment, (memory.index + 1) * WORD_BYTES);
}

static void push(viv_buffer *code, viv_operand operand) {
    if (operand.base == VIV_IN_REGISTER) {
        put(code, GET, REGISTERS + operand.index);
    } else {
        put(code, GET, BASES + operand.base);
        put_access(code, VECTOR_LOAD, operand);
    }
}

static void put_instruction(viv_buffer *code, const viv_instruction *instruction) {
    const int operation = instruction->operation;
    if (instruction->to.base != VIV_IN_REGISTER) {
        put(code, GET, BASES + instruction->to.base);
        push(code, instruction->from[0]);
        put_access(code, VECTOR_STORE, instruction->to);
        return;
    }
    bool swaps = operation == VIV_OP_NOT_AND;
    push(code, instruction->from[swaps]);
    if (operation == VIV_OP_SHIFT_RIGHT) {
        put(code, CONSTANT, 1);
    } else if (operation != VIV_OP_MOVE) {
        push(code, instruction->from[viv_input_count(operation) == 2 && !swaps]);
    }
    if (operation != VIV_OP_MOVE) {
        put(code, VECTOR_PREFIX, VECTOR_OPCODES[operation]);
    }
    put(code, SET, REGISTERS + instruction->to.index);
}

/* Pushes a local plus or minus a constant below 64. */
static void push_sum(viv_buffer *code, int local, uint32_t opcode, int constant) {
    put(code, GET, local);
    put(code, CONSTANT, constant);
    viv_put(code, opcode, 1);
}

static void put_entry(viv_buffer *code, const viv_program *program, const viv_target *target) {
    put(code, 2, VIV_BASE_COUNT);
    viv_put(code, I32, 1);
    put(code, (uint32_t)target->registers, V128);
    push_sum(code, SCRATCH, SUBTRACT, WORD_BYTES);
    put(code, SET, BASES + VIV_IN_OLD_HALF);
    put(code, GET, SCRATCH);
    put(code, SET, BASES + VIV_IN_NEW_HALF);
    push_sum(code, CELLS, SUBTRACT, WORD_BYTES);
    for (int row = 0; row + 1 < program->rows; row++) {
        put(code, TEE, BASES + VIV_IN_ROW + row);
        put(code, GET, STEP);
        viv_put(code, ADD, 1);
    }
    put(code, SET, BASES + VIV_IN_ROW + program->rows - 1);
}

viv_status viv_emit_wasm(viv_buffer *code, const viv_program *program, const viv_target *target,
                         viv_error *error) {
    VIV_TRY(viv_buffer_add(code, OPENING, sizeof OPENING, error));
    VIV_TRY(viv_reserve_code(code, program, error));
    const size_t section = code->count;
    viv_put(code, 1U << 8 * LENGTH_BYTES, LENGTH_BYTES + 1); /* It has one function. */
    const size_t function = code->count;
    viv_put(code, 0, LENGTH_BYTES);
    put_entry(code, program, target);
    for (size_t i = 0; i < program->instructions.count; i++) {
        if (i == program->body) {
            put(code, LOOP, NO_RESULT);
            put(code, GET, BASES + VIV_IN_OLD_HALF);
            put(code, GET, BASES + VIV_IN_NEW_HALF);
            put(code, SET, BASES + VIV_IN_OLD_HALF);
            put(code, SET, BASES + VIV_IN_NEW_HALF);
        }
        put_instruction(code, &program->instructions.at[i]);
    }
    for (int row = 0; row < program->rows; row++) {
        push_sum(code, BASES + VIV_IN_ROW + row, ADD, 2 * WORD_BYTES);
        put(code, SET, BASES + VIV_IN_ROW + row);
    }
    push_sum(code, PAIRS, SUBTRACT, 1);
    put(code, TEE, PAIRS);
    put(code, BRANCH_IF, 0);
    viv_put(code, END << 8 | END, 2);
    patch_length(code, section);
    patch_length(code, function);
    return VIV_OK;
}
