/* Saving a run that stopped early, without touching the file that it was meant to end in. */
#ifndef VIV_CLI_RESCUE_H
#define VIV_CLI_RESCUE_H

#include "cli/output.h"

/* Writes the universe beside the output file under a new name, and prints the command that goes on
 * from there to `goal`. Another Ctrl-C gives that up. */
void cli_rescue(viv_universe *universe, uint64_t goal, const cli_output *output,
                const cli_arguments *arguments);

#endif
