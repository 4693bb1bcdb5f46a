#include "cli/operands.h"

#include "cli/input.h"

#include <string.h>

const struct poptOption cli_operand_options[] = {CLI_SETTING_OPTIONS, POPT_TABLEEND};

int cli_operands_open(cli_operands *operands, const cli_arguments *arguments, int least, int most,
                      const char *wanted) {
    viv_universe_options options;
    CLI_TRY(cli_universe_options(arguments, &options));
    *operands = (cli_operands){arguments, options.limits};
    int piped = 0;
    for (const cli_given *word = arguments->words; word->text != NULL; word++) {
        operands->count += word->option == 0;
        piped += word->option == 0 && strcmp(word->text, "-") == 0;
    }
    if (operands->count < least || operands->count > most) {
        return CLI_FAIL(EXIT_USAGE, "give %s", wanted);
    }
    if (piped > 1) {
        return CLI_FAIL(EXIT_USAGE, "only one pattern can come from standard input");
    }
    return cli_check_steps(arguments);
}

/* Life gives way to any rule, since it is what a pattern has if it names none. */
static int take_rule(viv_pattern **pattern, const cli_arguments *arguments, const char *name,
                     viv_rule rule) {
    const viv_rule own = viv_pattern_header(*pattern)->rule;
    if (arguments->values[OPTION_RULE] == NULL && !viv_rule_equal(own, rule) &&
        !viv_rule_equal(own, viv_rule_life()) &&
        !viv_rule_equal(own, viv_rule_with_marks(rule, VIV_NO_MARKS))) {
        char texts[2][VIV_RULE_TEXT_SIZE];
        return CLI_FAIL(EXIT_FAILED,
                        "%.200s has the rule %s, and the first pattern %s; choose one with --rule",
                        name, viv_rule_text(own, (viv_grid){0}, texts[0]),
                        viv_rule_text(rule, (viv_grid){0}, texts[1]));
    }
    viv_error error;
    return cli_check(
        cli_apply_setting(&(cli_setting){.has_rule = true, .rule = rule}, pattern, &error), &error);
}

int cli_operand_read(viv_pattern **pattern, const cli_operands *operands, int index,
                     const viv_pattern *leader) {
    cli_arguments own = *operands->arguments;
    const cli_given *word = own.words;
    for (int passed = 0; word->option != 0 || passed < index; word++) {
        passed += word->option == 0;
    }
    own.input = word->text;
    if (leader != NULL) {
        own.values[OPTION_RULE] = own.values[OPTION_GRID] = NULL;
    }
    cli_input input;
    CLI_TRY(cli_input_open(&input, &own, &operands->limits));
    *pattern = input.pattern;
    if (leader != NULL) {
        CLI_TRY(
            take_rule(pattern, operands->arguments, own.input, viv_pattern_header(leader)->rule));
    }
    return cli_take_steps(pattern, operands->arguments, index, &operands->limits);
}
