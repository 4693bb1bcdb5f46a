/* The options that turn, move, crop and advance an input, in the order given. */
#ifndef VIV_CLI_STEPS_H
#define VIV_CLI_STEPS_H

#include "cli/options.h"

extern const struct poptOption cli_step_options[];
#define CLI_STEP_GROUP                                                                             \
    CLI_GROUP(cli_step_options, "Steps, taken in order on the pattern named before them:")

/* Finds mistakes in the steps before any pattern is read. */
int cli_check_steps(const cli_arguments *arguments);
/* Takes the steps that follow the input with this index. Any before the first input are its too. */
int cli_take_steps(viv_pattern **pattern, const cli_arguments *arguments, int index,
                   const viv_limits *limits);

#endif
