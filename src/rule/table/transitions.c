/* Turning transitions into a decision tree, as a subset construction makes a finite automaton.
 *
 * A condition is what a transition still asks of the cells that have not been looked at: a set of
 * states for each. An edge says which condition is left if the next cell is in a set. A condition
 * has one edge, or under `permute` one for each different set, so permutations are never listed.
 *
 * A candidate is a condition's number, with an output in its low byte. A node of the tree stands
 * for the list of candidates that can still win, best first. Equal lists are only expanded once. */
#include "rule/table/transitions.h"

#include <stdlib.h>

enum {
    SET_WORDS = VIV_MOST_STATES / 64,
    MOST_CONDITIONS = 1 << 21,
    MOST_KEPT_WORDS = 1 << 24,
    MOST_STEPS = 1 << 28,
    STEPS_FOR_A_LIST = 8,
    EVERY_STATE = 0 /* the number of that set */
};

typedef struct state_set {
    uint64_t words[SET_WORDS];
} state_set;

typedef struct edge {
    uint32_t set, rest;
} edge;

typedef struct condition {
    uint32_t first_edge, edge_count;
    uint32_t last_list; /* the serial number of the last list that it was put in */
    bool always_holds;
} condition;

typedef VIV_LIST(uint32_t) number_list;

typedef struct compiler {
    const viv_transitions *table;
    viv_rule_tree_builder *builder;
    viv_error *error;
    VIV_LIST(state_set) sets;
    number_list set_of_variable;
    VIV_LIST(edge) edges;
    VIV_LIST(condition) conditions;              /* the first asks nothing, as no cells are left */
    number_list candidates[VIV_BLOCK_CELLS + 1]; /* of the node in hand on each level */
    VIV_LIST(uint64_t) keys[VIV_BLOCK_CELLS];
    viv_table set_numbers, condition_numbers, offsets;
    uint32_t serial;
    uint64_t steps;
} compiler;

static viv_status refuse_as_too_complex(const compiler *c) {
    return VIV_FAIL(c->error, VIV_ERR_LIMIT,
                    "the table has too many different cases to be made into a tree");
}

static viv_status number_set(compiler *c, const state_set *set, uint32_t *number) {
    if (viv_table_find(&c->set_numbers, set->words, SET_WORDS, number, sizeof *number)) {
        return VIV_OK;
    }
    *number = (uint32_t)c->sets.count;
    VIV_TRY(VIV_APPEND(&c->sets, *set, c->error));
    return viv_table_add(&c->set_numbers, set->words, SET_WORDS, number, c->error);
}

static viv_status number_sets(compiler *c) {
    state_set every = {{0}};
    for (uint32_t state = 0; state < c->table->states; state++) {
        every.words[state / 64] |= UINT64_C(1) << state % 64;
    }
    uint32_t number = 0;
    VIV_TRY(number_set(c, &every, &number));
    for (size_t i = 0; i < c->table->variables.count; i++) {
        const viv_variable *variable = &c->table->variables.at[i];
        state_set set = {{0}};
        for (uint32_t k = 0; k < variable->count; k++) {
            set.words[variable->values[k] / 64] |= UINT64_C(1) << variable->values[k] % 64;
        }
        VIV_TRY(number_set(c, &set, &number));
        VIV_TRY(VIV_APPEND(&c->set_of_variable, number, c->error));
    }
    return VIV_OK;
}

/* Gives the condition that `count` cells are in these sets. Under `permute` the neighbours' sets
 * must be sorted. */
static viv_status number_condition(compiler *c, const uint32_t *sets, uint32_t count,
                                   uint32_t *number) {
    uint64_t key[(VIV_BLOCK_CELLS + 1) / 2] = {0};
    const size_t words = count / 2 + 1;
    *number = 0;
    memcpy(key, &count, sizeof count);
    memcpy((char *)key + sizeof count, sets, count * sizeof *sets);
    if (count == 0 || viv_table_find(&c->condition_numbers, key, words, number, sizeof *number)) {
        return VIV_OK;
    }
    edge edges[VIV_BLOCK_CELLS];
    condition made = {.always_holds = true};
    uint32_t choices = c->table->symmetry->turns == 0 && count < c->table->inputs ? count : 1;
    for (uint32_t i = 0; i < choices; i++) {
        if (i > 0 && sets[i] == sets[i - 1]) {
            continue;
        }
        uint32_t others[VIV_BLOCK_CELLS];
        memcpy(others, sets, i * sizeof *sets);
        memcpy(others + i, sets + i + 1, (count - i - 1) * sizeof *sets);
        edge *next = &edges[made.edge_count++];
        next->set = sets[i];
        VIV_TRY(number_condition(c, others, count - 1, &next->rest));
        made.always_holds &= sets[i] == EVERY_STATE && c->conditions.at[next->rest].always_holds;
    }
    if (c->conditions.count == MOST_CONDITIONS) {
        return refuse_as_too_complex(c);
    }
    made.first_edge = (uint32_t)c->edges.count;
    for (uint32_t i = 0; i < made.edge_count; i++) {
        VIV_TRY(VIV_APPEND(&c->edges, edges[i], c->error));
    }
    *number = (uint32_t)c->conditions.count;
    VIV_TRY(VIV_APPEND(&c->conditions, made, c->error));
    return viv_table_add(&c->condition_numbers, key, words, number, c->error);
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Gives the input that an arrangement puts in this one's place. */
static uint32_t arranged(const viv_transitions *table, uint32_t arrangement, uint32_t input) {
    const uint32_t ring = table->inputs - 1;
    const uint32_t turns = table->symmetry->turns;
    if (input == 0 || turns == 0) {
        return input;
    }
    uint32_t place = arrangement < turns ? input - 1 : ring - (input - 1);
    return 1 + (place + arrangement * (ring / turns)) % ring;
}

/* Adds the candidates of a transition whose only variables are unbound inputs. */
static viv_status add_arrangements(compiler *c, const uint32_t *terms) {
    const viv_transitions *table = c->table;
    const uint32_t output = table->variables.at[terms[table->inputs]].values[0];
    for (uint32_t way = 0; way < viv_arrangement_count(table->symmetry); way++) {
        uint32_t sets[VIV_BLOCK_CELLS];
        for (uint32_t i = 0; i < table->inputs; i++) {
            sets[i] = c->set_of_variable.at[terms[arranged(table, way, i)]];
        }
        if (table->symmetry->turns == 0) {
            qsort(sets + 1, table->inputs - 1, sizeof *sets, compare_numbers);
        }
        uint32_t number = 0;
        VIV_TRY(number_condition(c, sets, table->inputs, &number));
        VIV_TRY(VIV_APPEND(&c->candidates[0], number << 8 | output, c->error));
    }
    return VIV_OK;
}

static viv_status add_bindings(compiler *c, viv_transition transition) {
    if (transition.bound_count == 0) {
        return add_arrangements(c, transition.terms);
    }
    const uint32_t slowest = transition.bound[--transition.bound_count];
    const viv_variable *variable = &c->table->variables.at[slowest];
    for (uint32_t k = 0; k < variable->count; k++) {
        viv_transition narrower = transition;
        for (uint32_t i = 0; i <= c->table->inputs; i++) {
            narrower.terms[i] =
                transition.terms[i] == slowest ? variable->values[k] : transition.terms[i];
        }
        VIV_TRY(add_bindings(c, narrower));
    }
    return VIV_OK;
}

/* The last candidates leave a cell as it is, so every list ends with one that always holds. */
static viv_status list_candidates(compiler *c) {
    VIV_TRY(VIV_APPEND(&c->conditions, (condition){.always_holds = true}, c->error));
    for (size_t i = 0; i < c->table->list.count; i++) {
        VIV_TRY(add_bindings(c, c->table->list.at[i]));
    }
    for (uint32_t state = 0; state < c->table->states; state++) {
        uint32_t sets[VIV_BLOCK_CELLS] = {c->set_of_variable.at[state]};
        uint32_t number = 0;
        VIV_TRY(number_condition(c, sets, c->table->inputs, &number));
        VIV_TRY(VIV_APPEND(&c->candidates[0], number << 8 | state, c->error));
    }
    return VIV_OK;
}

static bool has_state(const state_set *set, uint32_t state) {
    return (set->words[state / 64] >> state % 64 & 1) != 0;
}

/* Gives the states for which the level's candidates may not do as they do for the state before. */
static state_set differing_states(compiler *c, uint32_t level) {
    const number_list *list = &c->candidates[level];
    state_set differing = {{0}};
    for (size_t i = 0; i < list->count; i++) {
        const condition *asked = &c->conditions.at[list->at[i] >> 8];
        for (uint32_t k = 0; k < asked->edge_count; k++) {
            const uint64_t *set = c->sets.at[c->edges.at[asked->first_edge + k].set].words;
            for (int word = 0; word < SET_WORDS; word++) {
                differing.words[word] |= (set[word] ^ set[word] << 1) | 1;
            }
        }
        c->steps += asked->edge_count;
    }
    return differing;
}

/* Lists the candidates that are left if the level's cell is in this state. None can win after one
 * that always holds, or after one with the same condition. Room has been reserved. */
static void narrow(compiler *c, uint32_t level, uint32_t state) {
    const number_list *from = &c->candidates[level];
    uint32_t *to = c->candidates[level + 1].at;
    size_t count = 0;
    bool is_decided = false;
    c->serial++;
    c->steps += STEPS_FOR_A_LIST;
    for (size_t i = 0; i < from->count && !is_decided; i++) {
        const condition *asked = &c->conditions.at[from->at[i] >> 8];
        c->steps += asked->edge_count;
        for (uint32_t k = 0; k < asked->edge_count && !is_decided; k++) {
            const edge next = c->edges.at[asked->first_edge + k];
            condition *rest = &c->conditions.at[next.rest];
            if (has_state(&c->sets.at[next.set], state) && rest->last_list != c->serial) {
                rest->last_list = c->serial;
                to[count++] = next.rest << 8 | (uint8_t)from->at[i];
                is_decided = rest->always_holds;
            }
        }
    }
    /* Those just before the last make no difference if they have its output. */
    for (; count > 1 && (uint8_t)to[count - 2] == (uint8_t)to[count - 1]; count--) {
        to[count - 2] = to[count - 1];
    }
    c->candidates[level + 1].count = count;
}

/* Candidates in a row with one output can go in any order. Sorting them makes more lists equal, and
 * under `permute` makes a list the same in whatever order the neighbours came. */
static void sort_runs(compiler *c, number_list *list) {
    for (size_t start = 0, end = 1; start < list->count; start = end++) {
        bool is_sorted = true;
        for (; end < list->count && (uint8_t)list->at[end] == (uint8_t)list->at[start]; end++) {
            is_sorted &= list->at[end - 1] < list->at[end];
        }
        if (!is_sorted) {
            qsort(list->at + start, end - start, sizeof *list->at, compare_numbers);
            c->steps += (end - start) * STEPS_FOR_A_LIST;
        }
    }
}

/* Gives the entry that stands for the level's candidates. A condition belongs to one level, and is
 * not 0 there, so the padded list serves as the key. */
static viv_status entry_for(compiler *c, uint32_t level, uint32_t *entry) {
    number_list *list = &c->candidates[level];
    if (level == c->table->inputs) {
        *entry = (uint8_t)list->at[0];
        return VIV_OK;
    }
    if (c->table->symmetry->turns == 0 && level > 0) {
        sort_runs(c, list);
    }
    const size_t words = (list->count + 1) / 2;
    VIV_TRY(VIV_RESERVE(&c->keys[level], words, c->error));
    uint64_t *key = c->keys[level].at;
    key[words - 1] = 0;
    memcpy(key, list->at, list->count * sizeof *list->at);
    if (viv_table_find(&c->offsets, key, words, entry, sizeof *entry)) {
        return VIV_OK;
    }
    uint32_t entries[VIV_MOST_STATES];
    c->candidates[level + 1].count = 0;
    VIV_TRY(VIV_RESERVE(&c->candidates[level + 1], list->count * VIV_BLOCK_CELLS, c->error));
    const state_set differing = differing_states(c, level);
    c->steps += c->table->states;
    for (uint32_t state = 0; state < c->table->states; state++) {
        if (state > 0 && !has_state(&differing, state)) {
            entries[state] = entries[state - 1];
            continue;
        }
        if (c->steps > MOST_STEPS || c->offsets.entries.count > MOST_KEPT_WORDS) {
            return refuse_as_too_complex(c);
        }
        narrow(c, level, state);
        VIV_TRY(entry_for(c, level + 1, &entries[state]));
    }
    VIV_TRY(viv_rule_tree_add(c->builder, level, entries, entry, c->error));
    return viv_table_add(&c->offsets, key, words, entry, c->error);
}

/* Tells whether the table's own symmetries include this one of the square. */
static bool declares(const viv_transitions *table, viv_symmetry symmetry) {
    for (uint32_t way = 0; way < viv_arrangement_count(table->symmetry); way++) {
        uint32_t matches = 0;
        for (uint32_t i = 0; i < table->inputs; i++) {
            for (uint32_t k = 0; k < table->inputs; k++) {
                matches += table->cells[k] == viv_move_block_cell(table->cells[i], symmetry) &&
                           (table->symmetry->turns == 0 || k == arranged(table, way, i));
            }
        }
        if (matches == table->inputs) {
            return true;
        }
    }
    return false;
}

static viv_status compile(compiler *c) {
    viv_rule_tree_builder *builder = c->builder;
    builder->states = c->table->states;
    builder->depth = c->table->inputs;
    memcpy(builder->cells, c->table->cells, sizeof builder->cells);
    for (int symmetry = 0; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        builder->symmetries |= (unsigned)declares(c->table, (viv_symmetry)symmetry) << symmetry;
    }
    VIV_TRY(number_sets(c));
    VIV_TRY(list_candidates(c));
    return entry_for(c, 0, &builder->root);
}

viv_status viv_compile_transitions(const viv_transitions *table, viv_rule_tree_builder *builder,
                                   viv_error *error) {
    compiler c = {table,
                  builder,
                  error,
                  .set_numbers = viv_table_of(SET_WORDS, sizeof(uint32_t), NULL),
                  .condition_numbers = viv_table_of(0, sizeof(uint32_t), NULL),
                  .offsets = viv_table_of(0, sizeof(uint32_t), NULL)};
    viv_status status = compile(&c);
    VIV_FREE_LIST(&c.sets);
    VIV_FREE_LIST(&c.set_of_variable);
    VIV_FREE_LIST(&c.edges);
    VIV_FREE_LIST(&c.conditions);
    VIV_FREE_LIST(&c.candidates[0]);
    for (size_t level = 0; level < VIV_BLOCK_CELLS; level++) {
        VIV_FREE_LIST(&c.candidates[level + 1]);
        VIV_FREE_LIST(&c.keys[level]);
    }
    viv_table_free(&c.set_numbers);
    viv_table_free(&c.condition_numbers);
    viv_table_free(&c.offsets);
    return status;
}
