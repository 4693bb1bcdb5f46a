/* vivace combine: make one pattern of several. */
#include "cli/operands.h"
#include "cli/output.h"
#include "cli/progress.h"

static const char *operation_name(int index) {
    static const char *const names[] = {[VIV_UNION] = "union",
                                        [VIV_INTERSECTION] = "intersection",
                                        [VIV_DIFFERENCE] = "difference",
                                        [VIV_XOR] = "xor",
                                        NULL};
    return names[index];
}

static int add(viv_pattern **result, const viv_pattern *part, viv_operation operation,
               const viv_limits *limits) {
    viv_header header = *viv_pattern_header(*result);
    if (viv_rule_background(header.rule, header.generation) !=
        viv_rule_background(header.rule, viv_pattern_header(part)->generation)) {
        return CLI_FAIL(EXIT_FAILED, "empty space is alive in one pattern's generation and dead in "
                                     "another's; advance one with -g 1");
    }
    header.name = NULL; /* It was that of just the first part. */
    viv_error error;
    viv_pattern *placed = NULL;
    viv_pattern *combined = NULL;
    viv_pattern *unnamed = NULL;
    progress_show("combining");
    viv_status status = viv_pattern_wrap(&placed, part, 0, 0, header.grid, limits, &error);
    if (status == VIV_OK) {
        status = viv_pattern_combine(&combined, *result, placed, operation, limits, &error);
    }
    if (status == VIV_OK) {
        status = viv_pattern_derive(&unnamed, combined, 0, 0, &header, &error);
    }
    viv_pattern_free(placed);
    viv_pattern_free(combined);
    viv_pattern_free(*result);
    *result = unnamed;
    return cli_check(status, &error);
}

static int combine(viv_pattern **result, const cli_arguments *arguments) {
    cli_operands operands;
    cli_output output;
    int operation = VIV_UNION;
    CLI_TRY(cli_operands_open(&operands, arguments, 2, INT_MAX, "two or more patterns to combine"));
    CLI_TRY(
        cli_read_choice(arguments->values[OPTION_OPERATION], "--by", operation_name, &operation));
    CLI_TRY(cli_output_open(&output, arguments, &operands.limits));
    output.wanted = true;
    CLI_TRY(cli_operand_read(result, &operands, 0, NULL));
    CLI_TRY(cli_output_check(&output, viv_pattern_header(*result)));
    for (int index = 1; index < operands.count; index++) {
        viv_pattern *part = NULL;
        int code = cli_operand_read(&part, &operands, index, *result);
        code = code == EXIT_DONE ? add(result, part, (viv_operation)operation, &operands.limits)
                                 : code;
        viv_pattern_free(part);
        CLI_TRY(code);
    }
    return cli_output_result(&output, arguments, *result, NULL);
}

static int act(const cli_arguments *arguments) {
    viv_pattern *result = NULL;
    int code = combine(&result, arguments);
    viv_pattern_free(result);
    return code;
}

static const struct poptOption OPTIONS[] = {
    CLI_VALUE(OPTION_OPERATION, "by", 0, "NAME",
              "union (the default), intersection, difference or xor"),
    CLI_OPERAND_GROUPS, CLI_OUTPUT_GROUP, CLI_GROUP(cli_common_options, "General:"), POPT_TABLEEND};

const cli_command combine_command = {
    .name = "combine",
    .summary = "Make one pattern of several",
    .usage = "INPUT [STEP...] INPUT [STEP...]... [OPTION...]",
    .examples = "  vivace combine glider glider -g 1 --transform rot180 --at 10,9\n"
                "  vivace combine gosper-gun -g 120 gosper-gun --by difference -o gliders.rle\n",
    .options = OPTIONS,
    .inputs = CLI_MANY_INPUTS,
    .keeps_order = true,
    .act = act};
