#include "engine/gl/glsl.h"

#include "engine/gpu_source.h"

static const char *operator_of(viv_gate gate) {
    return gate.table == VIV_GATE_AND   ? "& "
           : gate.table == VIV_GATE_OR  ? "| "
           : gate.table == VIV_GATE_XOR ? "^ "
                                        : "& ~";
}

static void emit_circuit(FILE *out, const char *name, const viv_circuit *circuit) {
    fprintf(out, "uint %s(uint wire0", name);
    for (int wire = 1; wire < VIV_FIRST_GATE; wire++) {
        fprintf(out, ", uint wire%d", wire);
    }
    fputs(") {\n", out);
    for (int i = 0; i < circuit->gate_count; i++) {
        viv_gate gate = circuit->gates[i];
        fprintf(out, "uint wire%d = wire%d %swire%d;\n", VIV_FIRST_GATE + i, gate.inputs[0],
                operator_of(gate), gate.inputs[1]);
    }
    fprintf(out, "return wire%d;\n}\n", circuit->output);
}

static void emit(FILE *out, const void *context, const viv_circuit *even, const viv_circuit *odd) {
    (void)context;
    emit_circuit(out, "even_circuit", even);
    if (odd != NULL) {
        emit_circuit(out, "odd_circuit", odd);
    }
}

viv_status viv_gl_glsl_new(char **glsl, const viv_engine_setup *setup, viv_error *error) {
    return viv_gpu_source_new(glsl, setup, 2, emit, NULL, error);
}
