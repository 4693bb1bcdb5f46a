/* vivace search report: show what a store holds. */
#include "cli/progress.h"
#include "cli/search.h"

static int act(const cli_arguments *arguments) {
    if (arguments->input == NULL) {
        return CLI_FAIL(EXIT_USAGE, "give a store, which a search made with --db");
    }
    search_results results;
    job_store store;
    viv_error error;
    CLI_TRY(search_results_open(&results, arguments));
    progress_show("checking the store");
    viv_status status =
        store_open(&store, arguments->input, JOB_KINDS, &results.machine.limits, &error);
    int code = cli_check(status == VIV_OK ? store_check(&store, &error) : status, &error);
    if (code == EXIT_DONE) {
        code = search_results_check(&results, store.kind);
    }
    if (code == EXIT_DONE && !store.kind->reports_older_formats) {
        search_upgrade upgrade;
        search_upgrade_start(&upgrade, arguments->input, true, &results.machine, arguments);
        code = cli_check(store_upgrade_copy(&store, &upgrade.request, &error), &error);
    }
    if (code == EXIT_DONE) {
        code = search_results_show(&results, &store);
    }
    store_close(&store);
    return code;
}

static const struct poptOption OPTIONS[] = {
    CLI_VALUE(OPTION_THREADS, "threads", 0, "N", "at most N threads (default: one a core)"),
    CLI_GROUP(search_result_options, "Results:"), CLI_GROUP(search_kind_options, NULL),
    CLI_GROUP(cli_common_options, "General:"), POPT_TABLEEND};

const cli_command report_command = {.name = "search report",
                                    .summary = "Show a store's results, even while its search runs",
                                    .usage = "DB [OPTION...]",
                                    .examples =
                                        "  vivace search report h.db\n"
                                        "  vivace search report h.db -o report.html\n"
                                        "  vivace search report h.db --track 2 | vivace info -\n",
                                    .options = OPTIONS,
                                    .inputs = CLI_ONE_INPUT,
                                    .act = act};
