#include "cli/input.h"

#include "cli/progress.h"
#include "pattern/notice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct poptOption cli_input_options[] = {
    CLI_VALUE(OPTION_SOUP, "soup", 0, "WxH", "a random soup, on a torus of its size"),
    CLI_VALUE(OPTION_SEED, "seed", 0, "S", "the soup's seed (default: 1)"),
    CLI_VALUE(OPTION_DENSITY, "density", 0, "P", "its share of live cells (default: 0.5)"),
    CLI_VALUE(OPTION_RULE, "rule", 0, "RULE",
              "such as HighLife, B2-a/S12, B2/S34H, W30 or B3/S23:T64,64"),
    CLI_VALUE(OPTION_GRID, "grid", 0, "GRID",
              "plane, or KIND:WxH for a torus, box, klein, cross, sphere, tube or strip"),
    POPT_TABLEEND};

int cli_read_setting(const cli_arguments *arguments, cli_setting *wanted) {
    char *const *values = arguments->values;
    viv_error error;
    const char *rule = values[OPTION_RULE];
    *wanted =
        (cli_setting){.has_rule = rule != NULL, .has_grid = rule && strchr(rule, ':') != NULL};
    if (rule != NULL) {
        CLI_TRY(cli_check(viv_rule_parse(rule, &wanted->rule, &wanted->grid, &error), &error));
    }
    if (values[OPTION_GRID] != NULL) {
        viv_grid grid;
        CLI_TRY(cli_check(viv_grid_parse(values[OPTION_GRID], &grid, &error), &error));
        if (wanted->has_grid && !viv_grid_equal(grid, wanted->grid)) {
            return CLI_FAIL(EXIT_USAGE, "--rule %s and --grid %s name different grids", rule,
                            values[OPTION_GRID]);
        }
        wanted->has_grid = true;
        wanted->grid = grid;
    }
    return EXIT_DONE;
}

static int read_soup(char *const *values, cli_input *input) {
    char box[96];
    viv_error error;
    viv_grid *grid = &input->header.grid;
    snprintf(box, sizeof box, "box:%s", values[OPTION_SOUP]);
    viv_status status = viv_grid_parse(box, grid, &error);
    if (status == VIV_ERR_SYNTAX) {
        return CLI_FAIL(EXIT_FAILED, "--soup takes a size such as 1024x768, not '%s'",
                        values[OPTION_SOUP]);
    }
    CLI_TRY(cli_check(status, &error));
    grid->kind = VIV_GRID_TORUS;
    viv_soup *soup = &input->soup;
    *soup = (viv_soup){grid->width, grid->height, .seed = 1, .density = 0.5};
    CLI_TRY(cli_read_count(values[OPTION_SEED], "--seed", 0, UINT64_MAX, &soup->seed));
    const char *density = values[OPTION_DENSITY];
    if (density != NULL) {
        char *end = NULL;
        soup->density = strtod(density, &end);
        bool percent = *end == '%';
        soup->density /= percent ? 100 : 1;
        if (end == density || end[percent] != '\0' || !(soup->density >= 0 && soup->density <= 1)) {
            return CLI_FAIL(EXIT_USAGE, "--density is from 0 to 1, or a percentage, not '%s'",
                            density);
        }
    }
    input->header.rule = viv_rule_life();
    return EXIT_DONE;
}

int cli_input_open(cli_input *input, const cli_arguments *arguments, const viv_limits *limits) {
    char *const *values = arguments->values;
    *input = (cli_input){0};
    if ((arguments->input == NULL) == (values[OPTION_SOUP] == NULL)) {
        return CLI_FAIL(EXIT_USAGE, "give %s: a file, -, a name such as glider, or --soup WxH",
                        arguments->input == NULL ? "a pattern" : "only one pattern");
    }
    if (values[OPTION_SOUP] == NULL && (values[OPTION_SEED] || values[OPTION_DENSITY])) {
        return CLI_FAIL(EXIT_USAGE, "--seed and --density need --soup");
    }
    cli_setting wanted;
    viv_error error;
    viv_pattern *read = NULL;
    CLI_TRY(cli_read_setting(arguments, &wanted));
    if (arguments->input == NULL) {
        CLI_TRY(read_soup(values, input));
    } else {
        /* A line of progress would get in the way of somebody who types the pattern. */
        progress_show("%s", strcmp(arguments->input, "-") != 0 ? "reading" : "");
        CLI_TRY(cli_check(viv_read_input(&read, arguments->input, limits, &error), &error));
        if (viv_read_notice(read) != NULL && values[OPTION_QUIET] == NULL) {
            snprintf(input->notice, sizeof input->notice, "%s", viv_read_notice(read));
            cli_say("%s", input->notice);
        }
        input->one_of_several = viv_pattern_is_one_of_several(read);
        input->header = *viv_pattern_header(read);
    }
    input->header.rule = wanted.has_rule ? wanted.rule : input->header.rule;
    input->header.grid = wanted.has_grid ? wanted.grid : input->header.grid;
    if (read != NULL) {
        viv_status status = viv_pattern_on_grid(&input->pattern, read, input->header.rule,
                                                input->header.grid, &error);
        viv_pattern_free(read);
        CLI_TRY(cli_check(status, &error));
        input->header = *viv_pattern_header(input->pattern);
    }
    return EXIT_DONE;
}

void cli_input_close(cli_input *input) {
    viv_pattern_free(input->pattern);
    *input = (cli_input){0};
}

int cli_input_universe(const cli_input *input, const viv_universe_options *options,
                       viv_universe **universe) {
    viv_error error;
    progress_show("starting");
    return cli_check(input->pattern != NULL
                         ? viv_universe_from_pattern(universe, input->pattern, options, &error)
                         : viv_universe_from_soup(universe, &input->soup, input->header.rule,
                                                  input->header.grid, options, &error),
                     &error);
}

int cli_input_realise(cli_input *input, const viv_limits *limits) {
    if (input->pattern != NULL) {
        return EXIT_DONE;
    }
    viv_error error;
    viv_universe *universe = NULL;
    viv_universe_options options = {.engine = VIV_ENGINE_DENSE, .limits = *limits};
    CLI_TRY(cli_input_universe(input, &options, &universe));
    viv_status status = viv_universe_snapshot(universe, &input->pattern, &error);
    viv_universe_free(universe);
    CLI_TRY(cli_check(status, &error));
    input->header = *viv_pattern_header(input->pattern);
    return EXIT_DONE;
}
