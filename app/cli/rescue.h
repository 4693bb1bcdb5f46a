/* Saving a run that stopped early, without touching the file that it was meant to end in. */
#ifndef VIV_CLI_RESCUE_H
#define VIV_CLI_RESCUE_H

#include "cli/output.h"

typedef enum cli_stop {
    STOPPED_FROM_OUTSIDE,
    STOPPED_BY_MEMORY,
    STOPPED_FOR_GOOD, /* it cannot go further */
    STOPPED_AT_OUTPUT /* it is complete, but the output's format cannot hold it */
} cli_stop;

/* Writes the universe beside the output file under a new name, and prints any command that goes on
 * from there to `goal`. Another Ctrl-C gives that up. */
void cli_rescue(viv_universe *universe, uint64_t goal, cli_stop cause, const cli_output *output,
                const cli_arguments *arguments);

/* Prints a space and the word on standard error, so that a shell reads it back unchanged. */
void cli_print_word(const char *word);

#endif
