/* write_cuda_ptx RULE ROWS: prints the PTX that the engine gives the driver for a long run. */
#include "engine/cuda/ptx.h"
#include "engine/gpu_circuits.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    viv_error error = {.message = "give a rule, and 8 or 4 rows"};
    viv_rule rule;
    viv_circuit circuits[2];
    viv_engine_setup setup = {.grid = {VIV_GRID_TORUS, 65536, 65536},
                              .options.expected_generations = 10000};
    viv_status status = count == 3 ? viv_rule_parse(arguments[1], &rule, NULL, &error) : VIV_ERR_ARGUMENT;
    if (status == VIV_OK) {
        setup.rule = viv_compile_rule(rule);
        status = viv_gpu_circuits(circuits, &setup, 3, &error);
    }
    if (status != VIV_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    char *ptx = viv_cuda_ptx_new(circuits, setup.rule.alternates, *arguments[2] == '4' ? 4 : 8);
    bool written = ptx != NULL && fputs(ptx, stdout) >= 0;
    free(ptx);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
