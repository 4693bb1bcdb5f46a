/* What the commands under `vivace search` share. */
#ifndef VIV_CLI_SEARCH_H
#define VIV_CLI_SEARCH_H

#include "cli/options.h"
#include "jobs/kinds/kinds.h"
#include "jobs/store/store.h"

extern const cli_command crawlers_command, catalysts_command, soups_command, resume_command,
    report_command, merge_command;

/* These are -o, --top, --sort and --filter, which every search takes. */
extern const struct poptOption search_result_options[];
/* The first four have the kinds' `report_options`. The last has them all, as groups. */
extern const struct poptOption search_all_option[], search_find_options[],
    search_solution_options[], search_ash_options[], search_kind_options[];

/* Makes a JSON object of the parameters, each from the option of its name in the table or its
 * groups. Release `*values` with json_decref(), even if this fails. */
int search_read_parameters(json_t **values, const job_parameter *parameters,
                           const struct poptOption *table, const cli_arguments *arguments);

typedef struct search_results {
    const cli_arguments *arguments;
    uint64_t top, row; /* 0 if not given; `row` is that of --track or --solution */
    bool as_page;
    bool marks_files, marks_printed; /* whether those patterns are in LifeHistory */
    viv_universe_options machine;    /* from --cpu, --threads and --memory */
} search_results;

/* Reads --cpu, --threads and --memory. */
int search_read_machine(viv_universe_options *machine, const cli_arguments *arguments);
/* These two find out before any work whether the results can be shown as asked. */
int search_results_open(search_results *results, const cli_arguments *arguments);
int search_results_check(const search_results *results, const job_kind *kind);
int search_results_show(const search_results *results, job_store *store);

/* Tells the user how a store of an older format is being upgraded. */
typedef struct search_upgrade {
    upgrade_request request; /* it points at this struct, which must not move */
    const char *path;
    bool is_copy, is_quiet, has_spoken;
    double last_said;
} search_upgrade;

/* `is_copy` says that the file itself will be left as it is. */
void search_upgrade_start(search_upgrade *upgrade, const char *path, bool is_copy,
                          const viv_universe_options *machine, const cli_arguments *arguments);

/* The first table has --db. The second has --shard, --engine, --cpu and --threads. */
extern const struct poptOption search_store_options[], search_run_options[];
/* These are all the options of `search resume`, which a stopped search prints again. */
extern const struct poptOption search_resume_options[];

typedef struct search_setting {
    viv_search_engine engine;
    job_shard shard;
    search_results results;
} search_setting;

int search_read_setting(search_setting *setting, const cli_arguments *arguments);
/* Runs the units that are left, and shows the results. */
int search_run(const job_plan *plan, const search_setting *setting);

#endif
