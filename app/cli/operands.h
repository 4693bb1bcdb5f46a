/* The inputs of a command that takes several patterns, each with its own steps. */
#ifndef VIV_CLI_OPERANDS_H
#define VIV_CLI_OPERANDS_H

#include "cli/steps.h"

extern const struct poptOption cli_operand_options[];
#define CLI_OPERAND_GROUPS                                                                         \
    CLI_GROUP(cli_operand_options,                                                                 \
              "Each pattern is a file, -, a built-in name, an apgcode or RLE text:"),              \
        CLI_STEP_GROUP

typedef struct cli_operands {
    const cli_arguments *arguments;
    viv_limits limits;
    int count;
} cli_operands;

/* Checks the command line before any pattern is read. `wanted` names the inputs, for a message. */
int cli_operands_open(cli_operands *operands, const cli_arguments *arguments, int least, int most,
                      const char *wanted);
/* Reads an input and takes its steps. It is put under the rule of `leader`, or if that is NULL
 * under --rule and --grid. Free `*pattern` even after a failure. */
int cli_operand_read(viv_pattern **pattern, const cli_operands *operands, int index,
                     const viv_pattern *leader);

#endif
