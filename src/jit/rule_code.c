#include "jit/rule_code.h"

#include "base/error.h"
#include "circuit/synthesis.h"

#include <stdlib.h>

enum {
    /* There is a table for each parity, as it is and turned. */
    MOST_TABLES = 4,
    FORMS = VIV_ROWS_UPWARDS + 1,
    /* An improvement waits until stepping has taken this many times as long as it will. */
    STEPS_TO_IMPROVEMENT = 6,
    /* This is about the work of compiling a gate. */
    GATE_WORK = 4000
};

typedef struct compiled_table {
    viv_truth truth;
    viv_circuit circuit;
    int attempts;
    viv_loop loops[FORMS]; /* one that nobody has asked for has no function */
} compiled_table;

struct viv_rule_code {
    viv_cpu cpu;
    uint64_t work; /* since the last improvement */
    int count;
    compiled_table *tables[MOST_TABLES];
};

viv_status viv_rule_code_new(viv_rule_code **code, viv_cpu cpu, viv_error *error) {
    *code = calloc(1, sizeof **code);
    if (*code == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    (*code)->cpu = cpu;
    return VIV_OK;
}

void viv_rule_code_free(viv_rule_code *code) {
    for (int i = 0; code != NULL && i < code->count; i++) {
        for (int form = 0; form < FORMS; form++) {
            viv_loop_free(&code->tables[i]->loops[form]);
        }
        free(code->tables[i]);
    }
    free(code);
}

static viv_status find_table(viv_rule_code *code, const viv_truth *truth, compiled_table **found,
                             viv_error *error) {
    for (int i = 0; i < code->count; i++) {
        if (viv_truth_equal(&code->tables[i]->truth, truth)) {
            *found = code->tables[i];
            return VIV_OK;
        }
    }
    compiled_table *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    made->truth = *truth;
    viv_status status =
        viv_circuit_first(&made->circuit, truth, viv_loop_gate_inputs(code->cpu), error);
    if (status != VIV_OK) {
        free(made);
        return status;
    }
    *found = code->tables[code->count++] = made;
    return VIV_OK;
}

viv_status viv_rule_code_loops(viv_rule_code *code, const viv_truth truths[2], viv_loop_form form,
                               bool turned, const viv_loop *loops[2], viv_error *error) {
    /* A circuit's lines are its table's rows, but in rows of words they are columns. */
    bool swaps = turned == (form == VIV_SHIFTED_WORDS);
    for (int parity = 0; parity < 2; parity++) {
        viv_truth truth =
            swaps ? viv_truth_transformed(&truths[parity], VIV_SWAP_XY) : truths[parity];
        compiled_table *table = NULL;
        VIV_TRY(find_table(code, &truth, &table, error));
        viv_loop *loop = &table->loops[form];
        if (loop->function == NULL) {
            VIV_TRY(viv_loop_compile(loop, &table->circuit, form, code->cpu, error));
        }
        loops[parity] = loop;
    }
    return VIV_OK;
}

/* A loop that cannot be compiled again stays as it was, since that is just as right. */
static void improve(compiled_table *table, viv_cpu cpu) {
    double cost = viv_circuit_cost(&table->circuit);
    viv_circuit_improve(&table->circuit, table->attempts++);
    for (int form = 0; form < FORMS && viv_circuit_cost(&table->circuit) < cost; form++) {
        viv_loop better;
        if (table->loops[form].function != NULL &&
            viv_loop_compile(&better, &table->circuit, (viv_loop_form)form, cpu, NULL) == VIV_OK) {
            viv_loop_free(&table->loops[form]);
            table->loops[form] = better;
        }
    }
}

void viv_rule_code_note_work(viv_rule_code *code, uint64_t work) {
    compiled_table *next = NULL;
    for (int i = 0; i < code->count; i++) {
        next = next == NULL || code->tables[i]->attempts < next->attempts ? code->tables[i] : next;
    }
    if (next == NULL || next->attempts == VIV_IMPROVEMENTS) {
        return;
    }
    code->work += work;
    uint64_t price = viv_improvement_work(&next->circuit, next->attempts) +
                     GATE_WORK * (uint64_t)next->circuit.gate_count;
    if (code->work >= STEPS_TO_IMPROVEMENT * price) {
        code->work -= STEPS_TO_IMPROVEMENT * price;
        improve(next, code->cpu);
    }
}
