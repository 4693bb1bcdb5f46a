/* vivace bench: time this machine. */
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/timing.h"

#include <inttypes.h>

static const double SECONDS_EACH = 0.2;
static const int64_t SIZES[][2] = {{1024, 1024}, {1680, 1050}, {4096, 4096}, {16384, 16384}};

static void print_row(const cli_arguments *arguments, const viv_universe *universe, viv_grid grid,
                      int threads, double rate) {
    const char *engine = viv_engine_name(viv_universe_engine(universe));
    double cells = rate * (double)grid.width * (double)grid.height;
    if (arguments->values[OPTION_JSON] != NULL) {
        report_json(stdout, json_pack("{ss ss si sI sI sf sf}", "engine", engine, "device",
                                      viv_universe_device(universe), "threads", threads, "width",
                                      (json_int_t)grid.width, "height", (json_int_t)grid.height,
                                      "generations_per_second", rate, "cells_per_second", cells));
    } else {
        progress_hide();
        printf("%-6s %7d %6" PRId64 "x%-6" PRId64 " %13.0f %15.1f  %s\n", engine, threads,
               grid.width, grid.height, rate, cells / 1e9, viv_universe_device(universe));
    }
    fflush(stdout);
}

static viv_status time_engine(const cli_arguments *arguments, const viv_universe_options *options,
                              viv_error *error) {
    viv_status status = VIV_OK;
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES && status == VIV_OK; i++) {
        viv_grid grid = {VIV_GRID_TORUS, SIZES[i][0], SIZES[i][1]};
        viv_universe *universe = NULL;
        double rate = 0;
        progress_show("timing %s", viv_engine_name(options->engine));
        status = timing_open_soup(&universe, viv_rule_life(), grid, options, error);
        if (status == VIV_OK) {
            status = timing_rate(universe, SECONDS_EACH, &rate, error);
        }
        if (status == VIV_OK) {
            print_row(arguments, universe, grid, options->threads, rate);
        }
        viv_universe_free(universe);
    }
    return status;
}

static int act(const cli_arguments *arguments) {
    viv_universe_options asked;
    CLI_TRY(cli_universe_options(arguments, &asked));
    if (asked.engine == VIV_ENGINE_SPARSE || asked.engine == VIV_ENGINE_HASH) {
        cli_say("the %s engine skips what has settled, so it has no steady rate to time",
                viv_engine_name(asked.engine));
        return EXIT_FAILED;
    }
    if (arguments->values[OPTION_JSON] == NULL) {
        printf("%-6s %7s %13s %13s %15s  %s\n", "engine", "threads", "torus soup", "generations/s",
               "billion cells/s", "device");
    }
    bool forced = asked.engine != VIV_ENGINE_AUTO;
    for (viv_engine engine = VIV_ENGINE_DENSE; engine < VIV_ENGINE_COUNT; engine++) {
        if (forced ? engine != asked.engine
                   : engine == VIV_ENGINE_SPARSE || engine == VIV_ENGINE_HASH ||
                         !viv_engine_supports(engine, viv_rule_life(), VIV_GRID_TORUS)) {
            continue;
        }
        /* Only the dense engine has threads. Without --threads, it is timed on one and on all. */
        bool dense = engine == VIV_ENGINE_DENSE;
        viv_error error;
        viv_universe_options options = asked;
        options.engine = engine;
        options.threads = dense && asked.threads != 0 ? asked.threads : 1;
        viv_status status = time_engine(arguments, &options, &error);
        if (status == VIV_OK && dense && asked.threads == 0 && viv_default_threads() > 1) {
            options.threads = viv_default_threads();
            status = time_engine(arguments, &options, &error);
        }
        if (forced || dense || status == VIV_ERR_CANCELLED) {
            CLI_TRY(cli_check(status, &error));
        } else if (status != VIV_OK && arguments->values[OPTION_QUIET] == NULL) {
            cli_say("skipping %s: %s", viv_engine_name(engine), error.message);
        }
    }
    return EXIT_DONE;
}

static const struct poptOption OPTIONS[] = {CLI_GROUP(cli_engine_options, "What to time:"),
                                            CLI_GROUP(cli_common_options, "General:"),
                                            POPT_TABLEEND};

const cli_command bench_command = {.name = "bench",
                                   .summary = "Time the engines on this machine",
                                   .usage = "[OPTION...]",
                                   .examples = "  vivace bench\n"
                                               "  vivace bench --engine dense --threads 1 --json\n",
                                   .options = OPTIONS,
                                   .act = act};
