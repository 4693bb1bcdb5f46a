/* vivace compare: tell whether two patterns are the same. */
#include "cli/operands.h"
#include "cli/progress.h"
#include "cli/report.h"

#include <inttypes.h>

static void print_steps(viv_compare_result found) {
    const bool moves = found.move.x != 0 || found.move.y != 0;
    fputs(found.phase != 0 || found.symmetry != VIV_IDENTITY || moves ? "same after" : "same",
          stdout);
    if (found.phase != 0) {
        printf(" -g %" PRIu64, found.phase);
    }
    if (found.symmetry != VIV_IDENTITY) {
        printf(" --transform %s", viv_symmetry_name(found.symmetry));
    }
    if (moves) {
        printf(" --move %" PRId64 ",%" PRId64, found.move.x, found.move.y);
    }
    putchar('\n');
}

static void print_difference(const viv_header *first, const viv_header *second) {
    char texts[2][VIV_RULE_TEXT_SIZE];
    if (viv_rule_equal(first->rule, second->rule) && viv_grid_equal(first->grid, second->grid)) {
        puts("different");
    } else {
        printf("different, under %s and %s\n", viv_rule_text(first->rule, first->grid, texts[0]),
               viv_rule_text(second->rule, second->grid, texts[1]));
    }
}

static json_t *as_json(viv_compare_result found) {
    return found.same
               ? json_pack("{sb sI ss so so}", "same", true, "phase", (json_int_t)found.phase,
                           "orientation", viv_symmetry_name(found.symmetry), "dx",
                           report_integer(found.move.x), "dy", report_integer(found.move.y))
               : json_pack("{sb}", "same", false);
}

static int compare(viv_compare_result *found, viv_pattern *patterns[2],
                   const cli_arguments *arguments) {
    char *const *values = arguments->values;
    const viv_compare_options options = {values[OPTION_ANY_POSITION] != NULL,
                                         values[OPTION_ANY_ORIENTATION] != NULL,
                                         values[OPTION_ANY_PHASE] != NULL};
    cli_operands operands;
    viv_error error;
    CLI_TRY(cli_operands_open(&operands, arguments, 2, 2, "two patterns to compare"));
    CLI_TRY(cli_operand_read(&patterns[0], &operands, 0, NULL));
    CLI_TRY(cli_operand_read(&patterns[1], &operands, 1, NULL));
    progress_show("comparing");
    CLI_TRY(cli_check(
        viv_pattern_compare(found, patterns[0], patterns[1], &options, &operands.limits, &error),
        &error));
    progress_hide();
    if (values[OPTION_JSON] != NULL) {
        report_json(stdout, as_json(*found));
    } else if (found->same) {
        print_steps(*found);
    } else {
        print_difference(viv_pattern_header(patterns[0]), viv_pattern_header(patterns[1]));
    }
    return EXIT_DONE;
}

static int act(const cli_arguments *arguments) {
    viv_pattern *patterns[2] = {NULL};
    viv_compare_result found = {0};
    int code = compare(&found, patterns, arguments);
    viv_pattern_free(patterns[0]);
    viv_pattern_free(patterns[1]);
    return cli_answer(code, found.same);
}

static const struct poptOption OPTIONS[] = {
    CLI_SWITCH(OPTION_ANY_POSITION, "any-position", 0, "they may lie anywhere"),
    CLI_SWITCH(OPTION_ANY_ORIENTATION, "any-orientation", 0,
               "they may lie anywhere, turned or flipped as the rule allows"),
    CLI_SWITCH(OPTION_ANY_PHASE, "any-phase", 0,
               "they may be phases of one oscillator or spaceship"),
    CLI_OPERAND_GROUPS,
    CLI_GROUP(cli_common_options, "General:"),
    POPT_TABLEEND};

const cli_command compare_command = {
    .name = "compare",
    .summary = "Exit with 0 if two patterns are the same, 1 if not, and 2 on trouble",
    .usage = "INPUT [STEP...] INPUT [STEP...] [OPTION...]",
    .examples = "  vivace compare glider -g 4 glider --any-position\n"
                "  vivace compare lwss xq4_6frc --any-orientation --any-phase\n",
    .options = OPTIONS,
    .inputs = CLI_MANY_INPUTS,
    .keeps_order = true,
    .act = act};
