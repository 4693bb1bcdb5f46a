/* vivace search soups: count what random soups leave. */
#include "cli/search.h"

#include <vivace/builtin.h>

#include "analysis/analyser.h"
#include "cli/input.h"
#include "cli/progress.h"
#include "jobs/kinds/census/request.h"
#include "jobs/kinds/reagents.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* The soups of an input are kept in the search's description, of which there are several
     * copies. Each soup takes some bytes besides its RLE. */
    MOST_INPUT_BYTES = 256 << 20,
    DESCRIPTION_COPIES = 8,
    BYTES_OF_A_SOUP = 80
};

static const char STANDARD_INPUT[] = "stdin"; /* is Catagolue's name for that symmetry */

static const char *symmetry_name(int index) {
    return index == 0 ? STANDARD_INPUT : viv_soup_symmetry_name(index - 1);
}

/* A store keeps the rule as text, so one that came from a table is given its own spelling. */
static viv_rule plain_rule(viv_rule rule) {
    rule = viv_rule_with_marks(rule, VIV_NO_MARKS);
    if (viv_rule_states(rule) > 2 || viv_rule_range(rule) > 1) {
        return rule;
    }
    bool next_states[VIV_RULE_BLOCKS];
    for (unsigned block = 0; block < VIV_RULE_BLOCKS; block++) {
        next_states[block] = viv_rule_next_state(rule, block);
    }
    return viv_rule_from_table(next_states);
}

typedef struct soup_reader {
    cli_setting *wanted; /* without --rule, it gets the rule of the first soup */
    json_t *soups;
    viv_rule last_rule;
    uint64_t bytes, most_bytes;
} soup_reader;

static viv_status check_soup(soup_reader *self, const viv_pattern *soup, viv_error *error) {
    const viv_header *header = viv_pattern_header(soup);
    cli_setting *wanted = self->wanted;
    viv_rect bounds = viv_pattern_bounds(soup);
    if (!wanted->has_rule && json_array_size(self->soups) == 0) {
        wanted->rule = plain_rule(header->rule);
    } else if (!wanted->has_rule && !viv_rule_equal(header->rule, self->last_rule) &&
               !viv_rule_equal(plain_rule(header->rule), wanted->rule)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "this soup has another rule than the first; --rule gives them all one");
    }
    self->last_rule = header->rule;
    if (!wanted->has_grid && header->grid.kind != VIV_GRID_PLANE) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "this soup has a bounded grid; --grid plane counts it without that");
    }
    if (bounds.width > VIV_CENSUS_LARGEST_SOUP || bounds.height > VIV_CENSUS_LARGEST_SOUP) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "a soup is at most %d cells wide and high",
                        VIV_CENSUS_LARGEST_SOUP);
    }
    return VIV_OK;
}

static viv_status add_soup(soup_reader *self, const viv_pattern *soup, viv_error *error) {
    char *rle = NULL;
    VIV_TRY(check_soup(self, soup, error));
    VIV_TRY(viv_pattern_bounds(soup).width > 0 ? rle_body_of(soup, &rle, error) : VIV_OK);
    json_t *text = json_string(rle != NULL ? rle : EMPTY_SOUP);
    free(rle);
    self->bytes += json_string_length(text) + BYTES_OF_A_SOUP;
    if (json_array_append_new(self->soups, text) != 0) {
        return VIV_FAIL_MEMORY(error);
    }
    if (self->bytes > self->most_bytes) {
        return VIV_FAIL(error, VIV_ERR_LIMIT,
                        "a census has room for only the %zu soups before this one%s; --soups takes "
                        "that many, and another census can take the rest",
                        json_array_size(self->soups) - 1,
                        self->most_bytes < MOST_INPUT_BYTES ? ", within --memory" : "");
    }
    return VIV_OK;
}

static viv_status add_soups(soup_reader *self, viv_collection *collection, const char *name,
                            uint64_t most, viv_error *error) {
    while (json_array_size(self->soups) < most) {
        VIV_LOCAL_PATTERN(soup);
        VIV_TRY(viv_collection_next(collection, &soup, error));
        if (soup == NULL) {
            break;
        }
        if (add_soup(self, soup, error) != VIV_OK) {
            viv_error_prefix(error, "%s:%" PRIu64, name, viv_collection_line(collection));
            return error->code;
        }
    }
    return json_array_size(self->soups) > 0
               ? VIV_OK
               : VIV_FAIL(error, VIV_ERR_SYNTAX, "%s has no soups", name);
}

static viv_status read_soups(json_t *parameters, const cli_arguments *arguments,
                             cli_setting *wanted, const viv_limits *limits, viv_error *error) {
    bool is_piped = strcmp(arguments->input, "-") == 0;
    json_auto_t *soups = json_array();
    soup_reader self = {.wanted = wanted,
                        .soups = soups,
                        .most_bytes = limits->memory / DESCRIPTION_COPIES < MOST_INPUT_BYTES
                                          ? limits->memory / DESCRIPTION_COPIES
                                          : MOST_INPUT_BYTES};
    viv_collection *collection = NULL;
    /* A line of progress would get in the way of somebody who types the soups. */
    progress_show("%s", is_piped && isatty(STDIN_FILENO) ? "" : "reading");
    VIV_TRY(viv_collection_open_input(&collection, arguments->input, limits, error));
    viv_status status = add_soups(
        &self, collection, is_piped ? "standard input" : arguments->input,
        arguments->values[OPTION_SOUPS] != NULL ? census_of(parameters).soups : UINT64_MAX, error);
    viv_collection_close(collection);
    VIV_TRY(status);
    json_integer_set(json_object_get(parameters, "soups"), (json_int_t)json_array_size(soups));
    return json_object_set(parameters, "patterns", soups) == 0 ? VIV_OK : VIV_FAIL_MEMORY(error);
}

/* Leaves the options as the parameters are to have them: without the defaults. */
static int read_source(cli_arguments *arguments) {
    char **values = arguments->values;
    int symmetry = 1;
    CLI_TRY(cli_read_choice(values[OPTION_SYMMETRY], "--symmetry", symmetry_name, &symmetry));
    if (symmetry == 0 && arguments->input == NULL) {
        arguments->input = "-";
    }
    if (arguments->input != NULL && (values[OPTION_ROOT] || values[OPTION_SEED] ||
                                     (values[OPTION_SYMMETRY] && symmetry != 0))) {
        return CLI_FAIL(EXIT_USAGE, "soups that are read take no --seed, --root or --symmetry");
    }
    if (values[OPTION_ROOT] != NULL && values[OPTION_SEED] != NULL) {
        return CLI_FAIL(EXIT_USAGE, "--root and --seed both pick the soups, so give only one");
    }
    if (values[OPTION_ROOT] != NULL && !is_root(values[OPTION_ROOT])) {
        return CLI_FAIL(EXIT_USAGE, "--root takes 1 to %d letters, digits and signs of %s",
                        LONGEST_ROOT, ROOT_SIGNS);
    }
    values[OPTION_SYMMETRY] = symmetry > 1 ? (char *)symmetry_name(symmetry) : NULL;
    return EXIT_DONE;
}

static int set_rule(json_t *parameters, viv_rule rule, const cli_arguments *arguments) {
    char text[VIV_RULE_TEXT_SIZE];
    viv_error error;
    if (viv_rule_equal(rule, viv_rule_life())) {
        return EXIT_DONE;
    }
    if (arguments->values[OPTION_REAGENTS_OUT] != NULL) {
        return CLI_FAIL(EXIT_USAGE, REAGENTS_NEED_LIFE);
    }
    /* This refuses a rule that has no spelling of its own, while it is still known. */
    viv_counter *counter = NULL;
    CLI_TRY(cli_check(viv_counter_open(&counter, (viv_census){0},
                                       &(viv_census_options){.rule = &rule}, NULL, &error),
                      &error));
    viv_counter_free(counter);
    json_t *spelling = json_string(viv_rule_text(rule, (viv_grid){0}, text));
    return json_object_set_new(parameters, "rule", spelling) == 0
               ? EXIT_DONE
               : CLI_FAIL(EXIT_FAILED, "out of memory");
}

static int act(const cli_arguments *given) {
    cli_arguments arguments = *given;
    cli_setting wanted;
    CLI_TRY(read_source(&arguments));
    CLI_TRY(cli_read_setting(&arguments, &wanted));
    if (wanted.grid.kind != VIV_GRID_PLANE) {
        return CLI_FAIL(EXIT_FAILED, "a census runs only on the plane");
    }
    wanted.rule = wanted.has_rule ? plain_rule(wanted.rule) : viv_rule_life();
    arguments.values[OPTION_RULE] = NULL; /* what all searches share takes only B3/S23 */

    json_auto_t *parameters = NULL;
    search_setting setting;
    LOCAL_PLAN(plan);
    viv_error error;
    const viv_limits *limits = &setting.results.machine.limits;
    CLI_TRY(search_read_parameters(&parameters, census_kind.parameters, soups_command.options,
                                   &arguments));
    CLI_TRY(search_read_setting(&setting, &arguments));
    if (arguments.input != NULL) {
        CLI_TRY(cli_check(read_soups(parameters, &arguments, &wanted, limits, &error), &error));
    }
    CLI_TRY(set_rule(parameters, wanted.rule, &arguments));
    CLI_TRY(cli_check(census_kind.plan(&plan, parameters, limits, &error), &error));
    /* This is refused before a store is made. */
    if (setting.engine == VIV_SEARCH_CUDA) {
        const census_request *request = plan.search;
        viv_worker_options worker = {setting.engine, .limits = *limits};
        CLI_TRY(cli_check(viv_census_check(request->census, &request->options, &worker, &error),
                          &error));
    }
    return search_run(&plan, &setting);
}

static const struct poptOption OPTIONS[] = {
    CLI_VALUE(OPTION_SOUPS, "soups", 0, "N",
              "how many: 1000, 1e6 or 2^30 (default: 1e5, or all of INPUT)"),
    CLI_VALUE(OPTION_SEED, "seed", 0, "S", "picks the soups (default: 1)"),
    CLI_VALUE(OPTION_ROOT, "root", 0, "TEXT", "run Catagolue's soups for this seed prefix"),
    CLI_VALUE(OPTION_SYMMETRY, "symmetry", 0, "NAME",
              "C1 (the default), C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, "
              "D4_+4, D4_x1, D4_x4, D8_1, D8_4, 8x32, 4x64, 2x128, 1x256 or stdin"),
    CLI_VALUE(OPTION_RULE, "rule", 0, "RULE", "an isotropic rule of two states (default: B3/S23)"),
    CLI_GROUP(search_result_options, "Results:"),
    CLI_GROUP(search_ash_options, NULL),
    CLI_GROUP(search_store_options, "Running:"),
    CLI_GROUP(search_run_options, NULL),
    CLI_GROUP(cli_common_options, "General:"),
    POPT_TABLEEND};

const cli_command soups_command = {
    .name = "search soups",
    .summary = "Count the objects that random soups leave, or those of INPUT",
    .usage = "[INPUT] [OPTION...]",
    .examples = "  vivace search soups --soups 1e4\n"
                "  vivace search soups --soups 1000 --symmetry D8_1 --root k_abc\n"
                "  vivace search soups --soups 1e4 --seed 7 --reagents-out ash.tsv\n"
                "  vivace search soups --soups 2e4 --shard 1/2 --db first-half.db\n",
    .options = OPTIONS,
    .inputs = CLI_ONE_INPUT,
    .act = act};
