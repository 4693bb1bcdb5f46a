/* vivace find and vivace replace: the copies of one pattern in another. */
#include "base/error.h"
#include "base/number.h"
#include "cli/operands.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_LISTED = 100 * 1000 * 1000
};

typedef struct job {
    cli_operands operands;
    viv_find_options options;
    viv_pattern *pattern, *wanted, *replacement, *result;
    viv_count count;
} job;

static int read_patterns(job *work) {
    char *const *values = work->operands.arguments->values;
    uint64_t margin = 1;
    CLI_TRY(cli_read_count(values[OPTION_MARGIN], "--margin", 0, VIV_MAX_MARGIN, &margin));
    work->options = (viv_find_options){(int)margin, values[OPTION_ANY_ORIENTATION] != NULL,
                                       values[OPTION_ANY_PHASE] != NULL};
    CLI_TRY(cli_operand_read(&work->pattern, &work->operands, 0, NULL));
    return cli_operand_read(&work->wanted, &work->operands, 1, work->pattern);
}

static void free_patterns(const job *work) {
    viv_pattern_free(work->pattern);
    viv_pattern_free(work->wanted);
    viv_pattern_free(work->replacement);
    viv_pattern_free(work->result);
}

static void print_copy(const viv_copies *copies, viv_point place, bool as_json) {
    const char *orientation = viv_symmetry_name(copies->symmetry);
    if (as_json) {
        report_json(stdout, json_pack("{so so ss sI}", "x", report_integer(place.x), "y",
                                      report_integer(place.y), "orientation", orientation, "phase",
                                      (json_int_t)copies->phase));
    } else {
        printf("%" PRId64 ",%" PRId64 " %s %" PRIu64 "\n", place.x, place.y, orientation,
               copies->phase);
    }
}

static viv_status list_copies(void *context, const viv_copies *copies, viv_error *error) {
    job *work = context;
    char *const *values = work->operands.arguments->values;
    work->count = viv_count_add(work->count, viv_pattern_population(copies->places));
    if (values[OPTION_ONLY_COUNT] != NULL) {
        return VIV_OK;
    }
    if (viv_count_as_double(work->count) > MOST_LISTED) {
        return VIV_FAIL(error, VIV_ERR_LIMIT,
                        "there are over 100 million copies to list; use --count or --crop");
    }
    viv_point *places = NULL;
    size_t count = 0;
    VIV_TRY(viv_pattern_cells(&places, &count, copies->places, &work->operands.limits, error));
    progress_hide();
    for (size_t i = 0; i < count && !viv_cancel_requested(&cli_interrupt); i++) {
        print_copy(copies, places[i], values[OPTION_JSON] != NULL);
    }
    free(places);
    return viv_check_cancel(&cli_interrupt, error);
}

static int find(job *work, const cli_arguments *arguments) {
    viv_error error;
    char count[VIV_COUNT_TEXT_SIZE];
    CLI_TRY(cli_operands_open(&work->operands, arguments, 2, 2,
                              "a pattern to look in, and one to look for"));
    CLI_TRY(read_patterns(work));
    progress_show("looking");
    CLI_TRY(cli_check(viv_pattern_find(work->pattern, work->wanted, &work->options, list_copies,
                                       work, &work->operands.limits, &error),
                      &error));
    progress_hide();
    if (arguments->values[OPTION_ONLY_COUNT] != NULL && arguments->values[OPTION_JSON] != NULL) {
        report_json(stdout, json_pack("{so}", "copies", report_count(work->count)));
    } else if (arguments->values[OPTION_ONLY_COUNT] != NULL) {
        puts(viv_count_text(work->count, count));
    }
    return EXIT_DONE;
}

static int act_find(const cli_arguments *arguments) {
    job work = {0};
    int code = find(&work, arguments);
    free_patterns(&work);
    return cli_answer(code, viv_count_as_double(work.count) > 0);
}

static int replace(job *work, const cli_arguments *arguments) {
    viv_error error;
    cli_output output;
    char count[VIV_COUNT_TEXT_SIZE];
    CLI_TRY(cli_operands_open(&work->operands, arguments, 3, 3,
                              "a pattern to look in, one to look for, and its replacement"));
    CLI_TRY(cli_output_open(&output, arguments, &work->operands.limits));
    output.wanted = true;
    CLI_TRY(read_patterns(work));
    CLI_TRY(cli_operand_read(&work->replacement, &work->operands, 2, work->pattern));
    CLI_TRY(cli_output_check(&output, viv_pattern_header(work->pattern)));
    progress_show("replacing");
    CLI_TRY(cli_check(viv_pattern_replace(&work->result, &work->count, work->pattern, work->wanted,
                                          work->replacement, &work->options, &work->operands.limits,
                                          &error),
                      &error));
    CLI_TRY(cli_output_result(&output, arguments, work->result, &work->count));
    if (arguments->values[OPTION_QUIET] == NULL && arguments->values[OPTION_JSON] == NULL) {
        cli_say("replaced %s %s", viv_count_text(work->count, count),
                viv_count_as_double(work->count) == 1 ? "copy" : "copies");
    }
    return EXIT_DONE;
}

static int act_replace(const cli_arguments *arguments) {
    job work = {0};
    int code = replace(&work, arguments);
    free_patterns(&work);
    return code;
}

static const struct poptOption COPY_OPTIONS[] = {
    CLI_VALUE(OPTION_MARGIN, "margin", 0, "N", "it has N dead cells all around it (default: 1)"),
    CLI_SWITCH(OPTION_ANY_ORIENTATION, "any-orientation", 0,
               "it may be turned or flipped, as the rule allows"),
    CLI_SWITCH(OPTION_ANY_PHASE, "any-phase", 0,
               "it may be any phase of an oscillator or spaceship"),
    POPT_TABLEEND};

static const struct poptOption FIND_OPTIONS[] = {
    CLI_SWITCH(OPTION_ONLY_COUNT, "count", 0, "print only the number of copies"),
    CLI_GROUP(COPY_OPTIONS, "What counts as a copy:"), CLI_OPERAND_GROUPS,
    CLI_GROUP(cli_common_options, "General:"), POPT_TABLEEND};

static const struct poptOption REPLACE_OPTIONS[] = {
    CLI_GROUP(COPY_OPTIONS, "What counts as a copy:"), CLI_OPERAND_GROUPS, CLI_OUTPUT_GROUP,
    CLI_GROUP(cli_common_options, "General:"), POPT_TABLEEND};

const cli_command find_command = {
    .name = "find",
    .summary = "List the copies of one pattern in another; exit with 1 if there are none",
    .usage = "INPUT [STEP...] WANTED [STEP...] [OPTION...]",
    .examples = "  vivace find r-pentomino -g 1103 block\n"
                "  vivace find gosper-gun -g 2^50 glider --any-orientation --any-phase --count\n",
    .options = FIND_OPTIONS,
    .inputs = CLI_MANY_INPUTS,
    .keeps_order = true,
    .act = act_find};

const cli_command replace_command = {
    .name = "replace",
    .summary = "Replace the copies of one pattern in another",
    .usage = "INPUT [STEP...] OLD [STEP...] NEW [STEP...] [OPTION...]",
    .examples = "  vivace replace r-pentomino -g 1103 block tub -o tubs.rle\n"
                "  vivace replace r-pentomino -g 1103 glider xs0_0 --any-orientation --any-phase\n",
    .options = REPLACE_OPTIONS,
    .inputs = CLI_MANY_INPUTS,
    .keeps_order = true,
    .act = act_replace};
