/* A command's -o and --format. */
#ifndef VIV_CLI_OUTPUT_H
#define VIV_CLI_OUTPUT_H

#include "cli/options.h"

extern const struct poptOption cli_output_options[];
#define CLI_OUTPUT_GROUP CLI_GROUP(cli_output_options, "Output (add .gz to a name to compress it):")

typedef struct cli_output {
    bool wanted;
    const char *path; /* NULL for standard output */
    viv_write_options options;
} cli_output;

/* Finds out before any work whether the file can be written. */
int cli_output_open(cli_output *output, const cli_arguments *arguments, const viv_limits *limits);
/* Finds out before any work whether the format can hold this rule and grid. */
int cli_output_check(const cli_output *output, const viv_header *header);
/* Finds out whether another file can be written. A NULL path passes. */
int cli_check_writable(const char *path);

/* Writes the universe, or the pattern if the universe is NULL. A NULL path is standard output. The
 * options must have the limits that cli_universe_options gives. */
viv_status cli_write_cells(const char *path, const viv_write_options *options,
                           viv_universe *universe, const viv_pattern *pattern, viv_error *error);

/* Once one of these has worked, signals no longer interrupt the command. */
viv_status cli_output_write(const cli_output *output, const viv_pattern *pattern, viv_error *error);
viv_status cli_output_write_universe(const cli_output *output, viv_universe *universe,
                                     viv_error *error);

/* Writes the pattern that a command has made, and under --json its population and bounds, with the
 * number of copies if that is not NULL. */
int cli_output_result(const cli_output *output, const cli_arguments *arguments,
                      const viv_pattern *pattern, const viv_count *copies);

/* Tells whether the pattern goes to standard output. Results then go to standard error. */
bool cli_output_takes_stdout(const cli_output *output);

#endif
