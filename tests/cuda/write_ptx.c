/* write_cuda_ptx RULE ROWS: prints the PTX that the engine gives the driver in the benchmark. */
#include "engine/cuda/ptx.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    viv_error error = {.message = "give a rule, and 8 or 4 rows"};
    viv_rule rule;
    viv_grid plane;
    viv_engine_setup setup = {.grid = {VIV_GRID_TORUS, 65536, 65536},
                              .options.expected_generations = 1024};
    char *ptx = NULL;
    viv_status status =
        count == 3 ? viv_rule_parse(arguments[1], &rule, &plane, &error) : VIV_ERR_ARGUMENT;
    if (status == VIV_OK) {
        setup.rule = viv_compile_rule(rule);
        status = viv_cuda_ptx_new(&ptx, &setup, *arguments[2] == '4' ? 4 : 8, &error);
    }
    fputs(status == VIV_OK ? ptx : error.message, status == VIV_OK ? stdout : stderr);
    free(ptx);
    return status == VIV_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
