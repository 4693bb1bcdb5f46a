/* A photograph as a command's INPUT. */
#ifndef VIV_CLI_BINARIZE_H
#define VIV_CLI_BINARIZE_H

#include "cli/input.h"

/* As cli_input_open, with a cell for each pixel as --binarize says. */
int cli_photo_open(cli_input *input, const cli_arguments *arguments, const viv_limits *limits);

#endif
