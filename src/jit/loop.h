/* A loop that is ready to run, as machine code or on the interpreter. form.h says what it does. */
#ifndef VIV_JIT_LOOP_H
#define VIV_JIT_LOOP_H

#include "base/cpu.h"
#include "circuit/circuit.h"
#include "jit/form.h"
#include "jit/program.h"

#include <stddef.h>

typedef void viv_loop_function(void *cells, ptrdiff_t row_bytes, size_t pairs, void *scratch,
                               const viv_program *program);

typedef struct viv_loop {
    viv_loop_function *function;
    size_t code_bytes; /* 0 if the function is the interpreter */
    viv_program program;
} viv_loop;

/* The interpreter is compiled once for each instruction set. */
#define VIV_DECLARE_INTERPRETER(cpu, suffix) viv_loop_function viv_interpret_##suffix;
VIV_EACH_CPU(VIV_DECLARE_INTERPRETER)

/* Gives the inputs of the gates that suit the instruction set, which is not VIV_CPU_AUTO. */
int viv_loop_gate_inputs(viv_cpu cpu);
/* The loop is interpreted if the set has no emitter, or if the system forbids new code. */
viv_status viv_loop_compile(viv_loop *loop, const viv_circuit *circuit, viv_loop_form form,
                            viv_cpu cpu, viv_error *error);
void viv_loop_free(viv_loop *loop);

/* There must be at least one pair. */
static inline void viv_loop_run(const viv_loop *loop, void *cells, ptrdiff_t row_bytes,
                                size_t pairs, void *scratch) {
    loop->function(cells, row_bytes, pairs, scratch, &loop->program);
}

#endif
