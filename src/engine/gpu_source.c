#include "engine/gpu_source.h"

#include "circuit/synthesis.h"

/* A middling GPU runs about this many gates, on one cell each, in a nanosecond. */
static const double GATES_A_NANOSECOND = 1e5;
/* Improving may take this share of the run's time. */
static const double IMPROVING_SHARE = 0.1;
/* A run of unknown length is taken to be this long. */
static const double USUAL_GENERATIONS = 1e4;

static void improve(viv_circuit *circuit, double cell_steps) {
    double spent = 0;
    for (int attempt = 0; attempt < VIV_IMPROVEMENTS; attempt++) {
        spent += (double)viv_improvement_work(circuit, attempt);
        if (spent > IMPROVING_SHARE * cell_steps * viv_circuit_cost(circuit) / GATES_A_NANOSECOND) {
            return;
        }
        viv_circuit_improve(circuit, attempt);
    }
}

viv_status viv_gpu_source_new(char **source, const viv_engine_setup *setup, int gate_inputs,
                              viv_gpu_emitter *emit, const void *context, viv_error *error) {
    *source = NULL;
    viv_circuit circuits[2];
    int count = setup->rule.alternates ? 2 : 1;
    uint64_t expected = setup->options.expected_generations;
    double cell_steps = (double)setup->grid.width * (double)setup->grid.height *
                        (expected != 0 ? (double)expected : USUAL_GENERATIONS) / count;
    for (int i = 0; i < count; i++) {
        VIV_TRY(viv_circuit_first(&circuits[i], &setup->rule.truths[i], gate_inputs, error));
        improve(&circuits[i], cell_steps);
    }
    size_t length = 0;
    FILE *out = open_memstream(source, &length);
    if (out == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    emit(out, context, &circuits[0], setup->rule.alternates ? &circuits[1] : NULL);
    bool failed = ferror(out) != 0;
    return fclose(out) != 0 || failed || *source == NULL ? VIV_FAIL_MEMORY(error) : VIV_OK;
}
