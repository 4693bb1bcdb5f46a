#include "jit/loop.h"

#include "base/error.h"
#include "base/os/os.h"
#include "jit/allocate.h"
#include "jit/emitters.h"

static const viv_target TARGETS[VIV_CPU_COUNT] = {
#if defined(__wasm_simd128__)
    [VIV_CPU_PORTABLE] = {16, 14, 2, .reads_memory = true, .emit = viv_emit_wasm},
#else
    [VIV_CPU_PORTABLE] = {8, VIV_MOST_REGISTERS, 2, .reads_memory = true},
#endif
#if defined(__aarch64__)
    [VIV_CPU_NEON] = {16, 24, 2, .emit = viv_emit_neon},
#elif defined(__x86_64__)
    [VIV_CPU_SSE2] = {16, 16, 2, .reads_memory = true, .overwrites = true, .emit = viv_emit_x86},
    [VIV_CPU_AVX2] = {32, 16, 2, .reads_memory = true, .emit = viv_emit_x86},
    [VIV_CPU_AVX512] = {64, 32, 3, .reads_memory = true, .emit = viv_emit_x86},
    [VIV_CPU_AVX512_ZEN5] = {64, 32, 3, .reads_memory = true, .splits_xor = true,
                             .emit = viv_emit_x86},
#endif
};

#define INTERPRETER(cpu, suffix) [cpu] = viv_interpret_##suffix,
static viv_loop_function *const INTERPRETERS[VIV_CPU_COUNT] = {VIV_EACH_CPU(INTERPRETER)};

int viv_loop_gate_inputs(viv_cpu cpu) {
    return TARGETS[cpu].gate_inputs;
}

/* A small circuit carries all of its sums in registers. A large one would only spill them. */
static int carrying_registers(const viv_circuit *circuit, const viv_target *target) {
    const int sums_and_a_cell = 4 * VIV_LOOP_ROWS + 1;
    return circuit->gate_count <= 2 * target->registers ? sums_and_a_cell : 0;
}

static viv_status make_program(viv_program *program, const viv_circuit *circuit, viv_loop_form form,
                               const viv_target *target, viv_error *error) {
    viv_graph graph;
    viv_schedule prologue = {0};
    viv_schedule body = {0};
    program->rows = viv_rows_read(form);
    viv_status status = viv_graph_build(&graph, circuit, form, target, error);
    if (status == VIV_OK) {
        status =
            viv_schedule_loop(&prologue, &body, &graph, carrying_registers(circuit, target), error);
    }
    if (status == VIV_OK) {
        status = viv_allocate_registers(program, &graph, &prologue, target, error);
    }
    program->body = program->instructions.count;
    if (status == VIV_OK) {
        status = viv_allocate_registers(program, &graph, &body, target, error);
    }
    viv_schedule_free(&prologue);
    viv_schedule_free(&body);
    viv_graph_free(&graph);
    return status;
}

static viv_status load_machine_code(viv_loop *loop, const viv_target *target, viv_error *error) {
    viv_buffer code = {0};
    viv_status status = target->emit(&code, &loop->program, target, error);
    viv_os_function *function = status == VIV_OK ? viv_os_load_code(code.at, code.count) : NULL;
    if (function != NULL) {
        loop->function = (viv_loop_function *)function;
        loop->code_bytes = code.count;
    }
    VIV_FREE_LIST(&code);
    return status;
}

viv_status viv_loop_compile(viv_loop *loop, const viv_circuit *circuit, viv_loop_form form,
                            viv_cpu cpu, viv_error *error) {
    const viv_target *target = &TARGETS[cpu];
    *loop = (viv_loop){INTERPRETERS[cpu]};
    viv_status status = make_program(&loop->program, circuit, form, target, error);
    if (status == VIV_OK && target->emit != NULL) {
        status = load_machine_code(loop, target, error);
    }
    if (status != VIV_OK) {
        viv_loop_free(loop);
    }
    return status;
}

void viv_loop_free(viv_loop *loop) {
    if (loop->code_bytes > 0) {
        viv_os_unload_code((viv_os_function *)loop->function, loop->code_bytes);
    }
    VIV_FREE_LIST(&loop->program.instructions);
    *loop = (viv_loop){0};
}
