#include "cli/output.h"

#include "base/error.h"
#include "base/file.h"
#include "cli/progress.h"
#include "cli/report.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const struct poptOption cli_output_options[] = {
    CLI_VALUE(OPTION_OUTPUT, "output", 'o', "FILE", "write the pattern; - is standard output"),
    CLI_VALUE(OPTION_FORMAT, "format", 0, "NAME",
              "rle, plaintext, life105, life106, macrocell, apgcode or png (default: by the "
              "file's ending)"),
    POPT_TABLEEND};

int cli_output_open(cli_output *output, const cli_arguments *arguments, const viv_limits *limits) {
    const char *path = arguments->values[OPTION_OUTPUT];
    const char *format = arguments->values[OPTION_FORMAT];
    viv_error error;
    *output = (cli_output){.wanted = path != NULL || format != NULL,
                           .path = path != NULL && strcmp(path, "-") != 0 ? path : NULL,
                           .options.limits = *limits};
    if (format != NULL && viv_format_parse(format, &output->options.format, &error) != VIV_OK) {
        return CLI_FAIL(EXIT_USAGE, "%s", error.message);
    }
    return cli_output_check(output, NULL);
}

int cli_output_check(const cli_output *output, const viv_header *header) {
    viv_error error;
    return output->wanted
               ? cli_check(viv_check_output(output->path, &output->options, header, &error), &error)
               : EXIT_DONE;
}

int cli_check_writable(const char *path) {
    viv_error error;
    if (path != NULL && viv_replacement_check(path, &error) != VIV_OK) {
        return CLI_FAIL(EXIT_FAILED, "%s: %s", path, error.message);
    }
    return EXIT_DONE;
}

viv_status cli_write_cells(const char *path, const viv_write_options *options,
                           viv_universe *universe, const viv_pattern *pattern, viv_error *error) {
    /* An engine may fill a small budget, and that must not cost the user the run. This reserve is
     * one of the buffers that docs/commands.md allows for. */
    const uint64_t reserve = 1 << 20;
    const char *standard = "standard output";
    viv_status status;
    options->limits.shared->size += reserve;
    if (universe != NULL) {
        status = path != NULL ? viv_universe_write_file(universe, path, options, error)
                              : viv_universe_write_descriptor(universe, STDOUT_FILENO, standard,
                                                              options, error);
    } else {
        status = path != NULL
                     ? viv_write_file(pattern, path, options, error)
                     : viv_write_descriptor(pattern, STDOUT_FILENO, standard, options, error);
    }
    options->limits.shared->size -= reserve;
    /* The library's message would count the reserve as part of the budget. */
    if (status == VIV_ERR_MEMORY) {
        return VIV_FAIL(error, status, "%s: too little memory is left to write it",
                        path != NULL ? path : standard);
    }
    return status;
}

static viv_status write_with(const cli_output *output, const viv_write_options *options,
                             viv_universe *universe, const viv_pattern *pattern, viv_error *error) {
    if (cli_output_takes_stdout(output)) {
        progress_hide();
    } else {
        progress_show("writing");
    }
    VIV_TRY(cli_write_cells(output->path, options, universe, pattern, error));
    cli_finish_despite_signals();
    return VIV_OK;
}

static viv_status write_apgcode(const cli_output *output, const viv_pattern *pattern,
                                viv_error *error) {
    viv_write_options options = output->options;
    viv_universe *universe = NULL;
    viv_analysis analysis = {0};
    viv_status status = viv_universe_from_pattern(
        &universe, pattern, &(viv_universe_options){.limits = options.limits}, error);
    if (status == VIV_OK) {
        progress_show("looking for its period");
        viv_analysis_options patience = {.limit_work = true};
        status = viv_analyse(&analysis, universe, &patience, error);
    }
    options.apgcode = analysis.kind == VIV_KIND_EMPTY ? "xs0_0" : analysis.apgcode;
    if (status == VIV_OK && options.apgcode == NULL) {
        status =
            VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "%s",
                     analysis.motion.period != 0 && analysis.kind != VIV_KIND_GROWING
                         ? "the pattern is too large for an apgcode"
                         : "only a still life, oscillator or spaceship has an apgcode, and this "
                           "pattern was not seen to be one");
    }
    if (status == VIV_OK) {
        status = write_with(output, &options, NULL, pattern, error);
    }
    viv_analysis_free(&analysis);
    viv_universe_free(universe);
    return status;
}

static bool wants_apgcode(const cli_output *output) {
    viv_format format = VIV_FORMAT_AUTO;
    viv_output_format(output->path, &output->options, &format, NULL);
    return format == VIV_FORMAT_APGCODE;
}

viv_status cli_output_write(const cli_output *output, const viv_pattern *pattern,
                            viv_error *error) {
    return wants_apgcode(output) ? write_apgcode(output, pattern, error)
                                 : write_with(output, &output->options, NULL, pattern, error);
}

viv_status cli_output_write_universe(const cli_output *output, viv_universe *universe,
                                     viv_error *error) {
    if (!wants_apgcode(output)) {
        return write_with(output, &output->options, universe, NULL, error);
    }
    viv_pattern *pattern = NULL;
    VIV_TRY(viv_universe_snapshot(universe, &pattern, error));
    viv_status status = write_apgcode(output, pattern, error);
    viv_pattern_free(pattern);
    return status;
}

int cli_output_result(const cli_output *output, const cli_arguments *arguments,
                      const viv_pattern *pattern, const viv_count *copies) {
    viv_error error;
    CLI_TRY(cli_check(cli_output_write(output, pattern, &error), &error));
    if (arguments->values[OPTION_JSON] != NULL) {
        report_json(cli_output_takes_stdout(output) ? stderr : stdout,
                    json_pack("{so so so*}", "population",
                              report_count(viv_pattern_population(pattern)), "bbox",
                              report_bounds(viv_pattern_bounds(pattern)), "copies",
                              copies != NULL ? report_count(*copies) : NULL));
    }
    return EXIT_DONE;
}

bool cli_output_takes_stdout(const cli_output *output) {
    struct stat file;
    struct stat standard;
    return output->wanted &&
           (output->path == NULL ||
            (stat(output->path, &file) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
             file.st_dev == standard.st_dev && file.st_ino == standard.st_ino));
}
