#include "engine/gl/glsl.h"

#include <stdio.h>
#include <stdlib.h>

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

char *viv_gl_glsl_new(const viv_circuit circuits[2], bool alternates) {
    char *glsl = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&glsl, &length);
    if (out == NULL) {
        return NULL;
    }
    emit_circuit(out, "even_circuit", &circuits[0]);
    if (alternates) {
        emit_circuit(out, "odd_circuit", &circuits[1]);
    }
    bool failed = ferror(out) != 0;
    if (fclose(out) != 0 || failed) {
        free(glsl);
        return NULL;
    }
    return glsl;
}
