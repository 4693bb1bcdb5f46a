/* The soup census as a kind of search: its parameters, its plan and its workers. */
#include "jobs/kinds/census/census.h"

#include "jobs/kinds/census/sums.h"
#include "jobs/kinds/kinds.h"
#include "jobs/kinds/reagents.h"

#include <stdlib.h>

static const job_parameter REPORT_OPTIONS[] = {{"reagents-out", .type = PARAMETER_TEXT}, {0}};

static viv_status plan_census(job_plan *plan, json_t *parameters, const viv_limits *limits,
                              viv_error *error) {
    census_request *request = calloc(1, sizeof *request);
    *plan = (job_plan){.kind = &census_kind, .search = request};
    VIV_TRY(request != NULL ? census_request_read(request, parameters, error)
                            : VIV_FAIL_MEMORY(error));
    VIV_TRY(viv_census_check(request->census, &request->options,
                             &(viv_worker_options){VIV_SEARCH_CPU, .limits = *limits}, error));
    plan->trials = request->census.soups;
    return plan_describe(plan, viv_census_units(request->census), parameters, json_object(), error);
}

static void free_search(void *search) {
    census_request_free(search);
    free(search);
}

static viv_status new_worker(void **worker, const job_plan *plan, const viv_worker_options *options,
                             char device[DEVICE_TEXT_SIZE], viv_error *error) {
    const census_request *request = plan->search;
    viv_counter *counter = NULL;
    VIV_TRY(viv_counter_open(&counter, request->census, &request->options, options, error));
    const char *gpu = viv_counter_gpu(counter);
    const char *notice = viv_counter_notice(counter);
    spell_device(device, gpu != NULL ? gpu : notice != NULL ? "the CPU" : "", notice);
    *worker = counter;
    return VIV_OK;
}

/* Every soup is a candidate for a record. In a unit of format 1, none was. */
static viv_status run_unit(void *worker, unit_head *head, viv_buffer *batch, viv_error *error) {
    VIV_TRY(viv_counter_run(worker, head->unit, add_line, batch, &head->trials, error));
    head->hits = head->trials;
    return VIV_OK;
}

static void free_worker(void *worker) {
    viv_counter_free(worker);
}

static viv_status write_reagents(job_store *store, const char *path, viv_error *error) {
    LOCAL_ASH_TABLE(ash);
    VIV_TRY(ash_table_load(&ash, store, error));
    if (!viv_rule_equal(ash.request.rule, viv_rule_life())) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, REAGENTS_NEED_LIFE);
    }
    return reagents_write(path, ash.rows.at, ash.starts[VIV_ASH_UNSETTLED], error);
}

#define ASH_TABLE                                                                                  \
    "CREATE TABLE ash (kind INTEGER, code TEXT, count INTEGER, sample INTEGER,\n"                  \
    "  PRIMARY KEY (kind, code)) WITHOUT ROWID;"

static const char FORMAT_1_TABLES[] =
    ASH_TABLE "CREATE TABLE unit_ash (unit INTEGER PRIMARY KEY, lines TEXT);";
static const char TABLES[] = ASH_TABLE CHECKSUM_TABLE;

const job_kind census_kind = {.name = "soups",
                              .noun = "a census",
                              .trial = "soup",
                              .trials = "soups",
                              .numbering = VIV_CENSUS_NUMBERING,
                              .reports_older_formats = true,
                              .parameters = CENSUS_PARAMETERS,
                              .report_options = REPORT_OPTIONS,
                              .plan = plan_census,
                              .free_search = free_search,
                              .new_worker = new_worker,
                              .run_unit = run_unit,
                              .free_worker = free_worker,
                              .format = 2,
                              .tables = {FORMAT_1_TABLES, TABLES},
                              .add_rows = census_add_rows,
                              .merge_rows = census_merge_rows,
                              .check_rows = census_check_rows,
                              .upgrade = census_upgrade,
                              .columns = CENSUS_COLUMNS,
                              .fill_gallery = census_fill_gallery,
                              .print_json = census_print_json,
                              .write_reagents = write_reagents};
