#include "engine/cuda/ptx.h"

#include "engine/cuda/layout.h"
#include "engine/gpu_source.h"

extern const char viv_cuda_rule_pass_8[] __attribute__((visibility("hidden")));
extern const char viv_cuda_rule_pass_4[] __attribute__((visibility("hidden")));
extern const char viv_cuda_generations_pass[] __attribute__((visibility("hidden")));
extern const char viv_cuda_history_pass[] __attribute__((visibility("hidden")));

/* The template has declared `next`, and filled the registers of the wires before the first gate. */
static void emit_circuit(FILE *out, const viv_circuit *circuit) {
    for (int i = 0; i < circuit->gate_count; i++) {
        viv_gate gate = circuit->gates[i];
        int wire = VIV_FIRST_GATE + i;
        fprintf(out, ".reg .b32 wire%d;\nlop3.b32 wire%d, wire%d, wire%d, wire%d, %d;\n", wire,
                wire, gate.inputs[0], gate.inputs[1], gate.inputs[2], gate.table);
    }
    fprintf(out, "mov.b32 next, wire%d;", circuit->output);
}

/* A driver refuses PTX of a later version than its own. The pass needs nothing recent, so it claims
 * the first version of its toolkit's major release, such as 8.0 for all of CUDA 12. */
static const char *emit_version(FILE *out, const char *text) {
    const char *number = strstr(text, "\n.version ") + strlen("\n.version ");
    const char *point = strchr(number, '.');
    fprintf(out, "%.*s.0", (int)(point - text), text);
    return strchr(point, '\n');
}

static void emit_pass(FILE *out, const void *template, const viv_circuit *even,
                      const viv_circuit *odd) {
    const char *text = emit_version(out, template);
    for (const char *mark; (mark = strstr(text, VIV_CUDA_MARK)) != NULL;) {
        fwrite(text, 1, (size_t)(mark - text), out);
        text = mark + strlen(VIV_CUDA_MARK);
        char kind = *text++;
        if (kind == *VIV_CUDA_MARK_ALTERNATES) {
            fputc(odd != NULL ? '1' : '0', out);
        } else if (kind == *VIV_CUDA_MARK_EVEN) {
            emit_circuit(out, even);
        } else if (odd != NULL) {
            emit_circuit(out, odd);
        } else {
            /* This is never reached, so it is kept short for the driver's sake. */
            fprintf(out, "mov.b32 next, wire%d;", VIV_WIRE_ZERO);
        }
    }
    fputs(text, out);
}

viv_status viv_cuda_ptx_new(char **ptx, const viv_engine_setup *setup, int rows, viv_error *error) {
    const viv_family family = setup->rule.family;
    const char *template = family == VIV_FAMILY_GENERATIONS ? viv_cuda_generations_pass
                           : family == VIV_FAMILY_HISTORY   ? viv_cuda_history_pass
                           : rows == 8                      ? viv_cuda_rule_pass_8
                                                            : viv_cuda_rule_pass_4;
    return viv_gpu_source_new(ptx, setup, 3, emit_pass, template, error);
}
