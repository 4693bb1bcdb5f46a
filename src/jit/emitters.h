/* Each emitter spells a program as a function with the arguments that form.h gives. */
#ifndef VIV_JIT_EMITTERS_H
#define VIV_JIT_EMITTERS_H

#include "jit/program.h"

typedef viv_status viv_emitter(viv_buffer *code, const viv_program *program,
                               const viv_target *target, viv_error *error);

/* A build has only the one for its own processor. The first does SSE2, AVX2 and AVX-512. */
viv_emitter viv_emit_x86, viv_emit_neon, viv_emit_wasm;

enum {
    /* No instruction of a program, and nothing around them, takes more bytes on any target. */
    VIV_LONGEST_INSTRUCTION = 24,
    VIV_LONGEST_FRAME = 256
};

/* After this, viv_put needs no check. */
static inline viv_status viv_reserve_code(viv_buffer *code, const viv_program *program,
                                          viv_error *error) {
    size_t bytes = VIV_LONGEST_FRAME + VIV_LONGEST_INSTRUCTION * program->instructions.count;
    return VIV_RESERVE(code, bytes, error);
}

/* Appends the lowest bytes of a number, lowest first. */
static inline void viv_put(viv_buffer *code, uint32_t number, int bytes) {
    for (int i = 0; i < bytes; i++) {
        code->at[code->count++] = (char)(uint8_t)(number >> 8 * i);
    }
}

#endif
