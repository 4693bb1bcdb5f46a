/* Reading @TABLE. Like Golly, it ignores what follows a number's digits or a transition's output.
 */
#include "rule/table/sections.h"
#include "rule/table/transitions.h"

#include <inttypes.h>

enum {
    MOST_VARIABLES = 1 << 16,
    MOST_TRANSITIONS = 1 << 21, /* once they are expanded */
    NAME_WORDS = 32,
    MOST_SYMMETRIES = 7
};

typedef struct neighbourhood {
    const char *name;
    uint32_t inputs;
    uint32_t cells[VIV_BLOCK_CELLS];
    viv_ring_symmetry symmetries[MOST_SYMMETRIES];
} neighbourhood;

/* clang-format off */
static const neighbourhood NEIGHBOURHOODS[] = {
    {"vonNeumann", 5, {VIV_CELL_CENTRE, VIV_CELL_N, VIV_CELL_E, VIV_CELL_S, VIV_CELL_W},
     {{"none", 1}, {"permute", 0}, {"reflect_horizontal", 1, true}, {"rotate4", 4},
      {"rotate4reflect", 4, true}}},
    {"Moore", 9, {VIV_CELL_CENTRE, VIV_CELL_N, VIV_CELL_NE, VIV_CELL_E, VIV_CELL_SE, VIV_CELL_S,
                  VIV_CELL_SW, VIV_CELL_W, VIV_CELL_NW},
     {{"none", 1}, {"permute", 0}, {"reflect_horizontal", 1, true}, {"rotate4", 4},
      {"rotate4reflect", 4, true}, {"rotate8", 8}, {"rotate8reflect", 8, true}}},
    {"hexagonal", 7, {VIV_CELL_CENTRE, VIV_CELL_N, VIV_CELL_E, VIV_CELL_SE, VIV_CELL_S, VIV_CELL_W,
                      VIV_CELL_NW},
     {{"none", 1}, {"permute", 0}, {"rotate2", 2}, {"rotate3", 3}, {"rotate6", 6},
      {"rotate6reflect", 6, true}}},
    {"oneDimensional", 3, {VIV_CELL_CENTRE, VIV_CELL_W, VIV_CELL_E},
     {{"none", 1}, {"permute", 0}, {"reflect", 2}}},
};
/* clang-format on */

typedef struct reader {
    viv_transitions table;
    const neighbourhood *shape;
    viv_table numbers; /* of the variables, by name */
    uint64_t bindings; /* of all transitions so far */
} reader;

static viv_status read_states(reader *r, viv_span word, viv_error *error) {
    uint32_t states = 0;
    viv_take_rule_number(&word, &states);
    if (states < 2 || states > VIV_MOST_STATES) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "n_states must be from 2 to 256");
    }
    if (r->table.states != 0 && r->table.states != states) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "n_states was given before");
    }
    for (; r->table.states < states; r->table.states++) {
        viv_variable state = {.count = 1, .values = {(uint8_t)r->table.states}};
        VIV_TRY(VIV_APPEND(&r->table.variables, state, error));
    }
    return VIV_OK;
}

static viv_status read_neighbourhood(reader *r, viv_span word, viv_error *error) {
    if (r->shape != NULL && !viv_span_is(word, r->shape->name)) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "the neighborhood was given before");
    }
    for (size_t i = 0; i < sizeof NEIGHBOURHOODS / sizeof *NEIGHBOURHOODS; i++) {
        if (viv_span_is(word, NEIGHBOURHOODS[i].name)) {
            r->shape = &NEIGHBOURHOODS[i];
            r->table.inputs = r->shape->inputs;
            r->table.cells = r->shape->cells;
            return VIV_OK;
        }
    }
    return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                    "the neighborhood '%.*s' is not vonNeumann, Moore, hexagonal or oneDimensional",
                    VIV_QUOTE(word));
}

/* As in Golly, the last such line counts for the whole table. */
static viv_status read_symmetries(reader *r, viv_span word, viv_error *error) {
    if (r->shape == NULL) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "neighborhood must come before symmetries");
    }
    for (size_t i = 0; i < MOST_SYMMETRIES && r->shape->symmetries[i].name != NULL; i++) {
        if (viv_span_is(word, r->shape->symmetries[i].name)) {
            r->table.symmetry = &r->shape->symmetries[i];
            return VIV_OK;
        }
    }
    return VIV_FAIL(error, VIV_ERR_SYNTAX, "the %s neighborhood has no symmetries called '%.*s'",
                    r->shape->name, VIV_QUOTE(word));
}

static viv_status check_settings(const reader *r, viv_error *error) {
    if (r->table.states == 0 || r->table.symmetry == NULL) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX,
                        "a table must start with n_states, neighborhood and symmetries");
    }
    return VIV_OK;
}

/* Gives the key's length in words, or 0 if the name is too long. */
static size_t key_of(viv_span name, uint64_t key[NAME_WORDS]) {
    size_t words = viv_span_length(name) / sizeof *key + 1;
    if (words > NAME_WORDS) {
        return 0;
    }
    key[words - 1] = 0;
    memcpy(key, name.at, viv_span_length(name));
    return words;
}

static viv_status read_term(const reader *r, viv_span word, uint32_t *term, viv_error *error) {
    uint64_t key[NAME_WORDS];
    size_t words = key_of(word, key);
    if (words > 0 && viv_table_find(&r->numbers, key, words, term, sizeof *term)) {
        return VIV_OK;
    }
    if (!viv_take_rule_number(&(viv_span){word.at, word.end}, term)) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "'%.*s' is not a state or a variable",
                        VIV_QUOTE(word));
    }
    if (*term >= r->table.states) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "there is no state %.*s, as n_states is %" PRIu32,
                        VIV_QUOTE(word), r->table.states);
    }
    return VIV_OK;
}

static viv_status name_variable(reader *r, const viv_variable *variable, viv_error *error) {
    uint64_t key[NAME_WORDS];
    size_t words = key_of(variable->name, key);
    uint32_t number = (uint32_t)r->table.variables.count;
    if (words == 0 || number - r->table.states == MOST_VARIABLES) {
        return VIV_FAIL(error, VIV_ERR_LIMIT,
                        "a table can have %d variables, with names of up to %zu bytes",
                        MOST_VARIABLES, sizeof key - 1);
    }
    VIV_TRY(VIV_APPEND(&r->table.variables, *variable, error));
    void *earlier = viv_table_lookup(&r->numbers, key, words);
    if (earlier == NULL) {
        return viv_table_add(&r->numbers, key, words, &number, error);
    }
    memcpy(earlier, &number, sizeof number);
    return VIV_OK;
}

static viv_status read_variable(reader *r, viv_span line, viv_error *error) {
    viv_variable variable = {0};
    bool has[VIV_MOST_STATES] = {0};
    viv_take_token(&line, "={,}", &variable.name);
    for (viv_span word; viv_take_token(&line, "={,}", &word);) {
        uint32_t term = 0;
        VIV_TRY(read_term(r, word, &term, error));
        const viv_variable *part = &r->table.variables.at[term];
        for (uint32_t i = 0; i < part->count; i++) {
            if (!has[part->values[i]]) {
                has[part->values[i]] = true;
                variable.values[variable.count++] = part->values[i];
            }
        }
    }
    if (variable.count == 0) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "a variable needs states, as in var a={0,1}");
    }
    return name_variable(r, &variable, error);
}

static bool sorts_before(viv_span a, viv_span b) {
    bool is_shorter = viv_span_length(a) < viv_span_length(b);
    int order = memcmp(a.at, b.at, viv_span_length(is_shorter ? a : b));
    return order != 0 ? order < 0 : is_shorter;
}

static uint32_t count_term(const viv_transition *transition, uint32_t end, uint32_t term) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < end; i++) {
        count += transition->terms[i] == term;
    }
    return count;
}

/* Golly expands bound variables in the order of their names. That decides the output where two
 * bindings match in different arrangements. Gives the number of bindings. */
static uint64_t bind_variables(const viv_transitions *table, viv_transition *transition) {
    const viv_variable *variables = table->variables.at;
    uint64_t bindings = 1;
    for (uint32_t i = 1; i <= table->inputs; i++) {
        uint32_t term = transition->terms[i];
        if (variables[term].count == 1 || count_term(transition, i, term) != 1) {
            continue;
        }
        uint32_t at = transition->bound_count++;
        for (; at > 0 &&
               sorts_before(variables[term].name, variables[transition->bound[at - 1]].name);
             at--) {
            transition->bound[at] = transition->bound[at - 1];
        }
        transition->bound[at] = term;
        bindings *= variables[term].count;
    }
    return bindings;
}

static viv_status check_expansion(const reader *r, viv_error *error) {
    if (r->bindings * viv_arrangement_count(r->table.symmetry) > MOST_TRANSITIONS) {
        return VIV_FAIL(error, VIV_ERR_LIMIT,
                        "bound variables and symmetries make more than %d transitions",
                        MOST_TRANSITIONS);
    }
    return VIV_OK;
}

static viv_status read_transition(reader *r, viv_span line, viv_error *error) {
    viv_transitions *table = &r->table;
    viv_transition transition = {0};
    bool has_bare_digits = table->states <= 10 && table->variables.count == table->states &&
                           memchr(line.at, ',', viv_span_length(line)) == NULL;
    viv_span word = {0};
    for (uint32_t i = 0; i <= table->inputs; i++) {
        if (viv_span_is_empty(word) && !viv_take_token(&line, ",", &word)) {
            return VIV_FAIL(error, VIV_ERR_SYNTAX, "a transition needs %" PRIu32 " entries",
                            table->inputs + 1);
        }
        viv_span term = {word.at, has_bare_digits ? word.at + 1 : word.end};
        VIV_TRY(read_term(r, term, &transition.terms[i], error));
        word.at = term.end;
    }
    uint32_t output = transition.terms[table->inputs];
    if (table->variables.at[output].count > 1 &&
        count_term(&transition, table->inputs, output) == 0) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "the output '%.*s' is not among the inputs",
                        VIV_QUOTE(table->variables.at[output].name));
    }
    r->bindings += bind_variables(table, &transition);
    VIV_TRY(check_expansion(r, error));
    return VIV_APPEND(&table->list, transition, error);
}

static viv_span first_word(viv_span line) {
    viv_span word;
    viv_take_token(&line, "", &word);
    return word;
}

static viv_status read_line(reader *r, viv_span line, viv_error *error) {
    if (viv_take(&line, "n_states:")) {
        return read_states(r, first_word(line), error);
    }
    if (viv_take(&line, "neighborhood:")) {
        return read_neighbourhood(r, first_word(line), error);
    }
    if (viv_take(&line, "symmetries:")) {
        VIV_TRY(read_symmetries(r, first_word(line), error));
        return check_expansion(r, error);
    }
    VIV_TRY(check_settings(r, error));
    return viv_take_word(&line, "var") ? read_variable(r, line, error)
                                       : read_transition(r, line, error);
}

static viv_status read_table(reader *r, viv_rule_lines *lines, viv_rule_tree_builder *builder,
                             viv_error *error) {
    const viv_rule_lines start = *lines;
    for (viv_span line; viv_take_rule_line(lines, &line);) {
        VIV_TRY(read_line(r, line, error));
    }
    *lines = start; /* what fails now is the fault of the whole table */
    VIV_TRY(check_settings(r, error));
    return viv_compile_transitions(&r->table, builder, error);
}

viv_status viv_read_table_section(viv_rule_lines *lines, viv_rule_tree_builder *builder,
                                  viv_error *error) {
    reader r = {.numbers = viv_table_of(0, sizeof(uint32_t), NULL)};
    viv_status status = read_table(&r, lines, builder, error);
    viv_table_free(&r.numbers);
    VIV_FREE_LIST(&r.table.variables);
    VIV_FREE_LIST(&r.table.list);
    return status;
}
