/* Cells that touch, in one generation or the next, form an island. A live cell's neighbours are all
 * of its own island, so islands can affect each other in only one way: by crowding a dead cell
 * where some of them alone would give birth. Islands are joined until no such "contact" would. */
#include "analysis/split.h"

#include "base/error.h"
#include "base/list.h"
#include "base/number.h"
#include "rule/counts.h"
#include "rule/rule.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* After this many contacts have been looked at, the best split so far stands. */
    MOST_SEARCHING = 1 << 24
};

/* The islands around a dead cell, one for each live neighbour. */
typedef struct contact {
    size_t islands[8];
    uint16_t blocks[8]; /* the cells of the dead cell's block that each holds */
    int count;
    bool is_odd; /* its time */
} contact;

typedef struct splitter {
    const viv_analysis_setup *setup;
    bool hexagonal;
    viv_truth truths[2]; /* for even and odd times */
    viv_groups cells;    /* of all phases in turn */
    VIV_LIST(contact) contacts;
    size_t fewest_joins, searched;
    size_t *best; /* a copy of `cells.parent` from the split with the fewest joins */
} splitter;

static contact contact_at(splitter *state, const viv_cells *phase, size_t first, viv_point place) {
    contact found = {0};
    for (int64_t y = place.y - 1; y <= place.y + 1; y++) {
        size_t i = viv_cells_seek(phase, (viv_point){place.x - 1, y});
        for (; i < phase->count && phase->at[i].y == y && phase->at[i].x <= place.x + 1; i++) {
            if (phase->at[i].x == place.x && y == place.y) {
                return (contact){0};
            }
            unsigned cell = 1U << (3 * (y - place.y + 1) + phase->at[i].x - place.x + 1);
            if (!state->hexagonal || (cell & viv_neighbourhood_cells(VIV_HEXAGONAL)) != 0) {
                found.blocks[found.count] = (uint16_t)cell;
                found.islands[found.count++] = viv_group_of(&state->cells, first + i);
            }
        }
    }
    return found;
}

/* A dead cell matters only if it has more neighbours than the fewest that give birth. One step of
 * the rule that this gives lists such cells, as it lets nothing survive. */
static viv_rule crowding_rule(const viv_truth *truth) {
    int fewest = 8;
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        if ((block & VIV_BLOCK_CENTRE) == 0 && viv_truth_at(truth, block)) {
            fewest = (int)viv_min(fewest, (int64_t)viv_count_bits(block));
        }
    }
    return (viv_rule){.birth = (uint16_t)(viv_low_bits(9) & ~viv_low_bits(fewest + 1))};
}

static viv_status find_contacts(splitter *state, const viv_cells *phase, size_t first, bool is_odd,
                                viv_rule crowded, viv_error *error) {
    VIV_TRY(viv_check_cancel(state->setup->limits.cancel, error));
    VIV_LOCAL_CELLS(places);
    VIV_TRY(viv_cells_step(&places, phase, crowded, error));
    for (size_t i = 0; i < places.count; i++) {
        VIV_TRY(viv_check_cancel(state->setup->limits.cancel, error));
        contact found = contact_at(state, phase, first, places.at[i]);
        found.is_odd = is_odd;
        bool mixed = false;
        for (int k = 1; k < found.count; k++) {
            mixed |= found.islands[k] != found.islands[0];
        }
        if (mixed) {
            VIV_TRY(VIV_APPEND(&state->contacts, found, error));
        }
    }
    return VIV_OK;
}

/* If some group alone would give birth at the contact, this lists that group and then the others.
 * Otherwise the list is empty. */
static contact groups_to_join(splitter *state, const contact *place) {
    contact groups = {0};
    for (int i = 0; i < place->count; i++) {
        size_t group = viv_group_of(&state->cells, place->islands[i]);
        int k = 0;
        while (k < groups.count && groups.islands[k] != group) {
            k++;
        }
        groups.islands[k] = group;
        groups.count += k == groups.count;
        groups.blocks[k] |= place->blocks[i];
    }
    for (int k = 0; k < groups.count && groups.count > 1; k++) {
        if (viv_truth_at(&state->truths[place->is_odd], groups.blocks[k])) {
            size_t giver = groups.islands[k];
            groups.islands[k] = groups.islands[0];
            groups.islands[0] = giver;
            return groups;
        }
    }
    return (contact){0};
}

/* Makes the joins that leave no choice, and returns a contact that does leave one, if any. */
static contact make_forced_joins(splitter *state, size_t *joins) {
    contact choice = {0};
    for (size_t before = SIZE_MAX; before != *joins;) {
        before = *joins;
        choice = (contact){0};
        state->searched += state->contacts.count + state->cells.count;
        for (size_t i = 0; i < state->contacts.count; i++) {
            contact groups = groups_to_join(state, &state->contacts.at[i]);
            if (groups.count == 2 || (groups.count > 2 && state->searched > MOST_SEARCHING)) {
                viv_groups_join(&state->cells, groups.islands[0], groups.islands[1]);
                ++*joins;
            } else if (groups.count > 2) {
                choice = groups;
            }
        }
    }
    return choice;
}

static viv_status search(splitter *state, size_t joins, viv_error *error) {
    VIV_TRY(viv_check_cancel(state->setup->limits.cancel, error));
    size_t bytes = state->cells.count * sizeof *state->best;
    contact choice = make_forced_joins(state, &joins);
    if (choice.count == 0 && joins < state->fewest_joins) {
        state->fewest_joins = joins;
        memcpy(state->best, state->cells.parent, bytes);
    }
    if (choice.count == 0 || joins + 1 >= state->fewest_joins) {
        return VIV_OK;
    }
    size_t *before = malloc(bytes);
    if (before == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    memcpy(before, state->cells.parent, bytes);
    viv_status status = VIV_OK;
    for (int k = 1;
         k < choice.count && status == VIV_OK && (k == 1 || state->searched <= MOST_SEARCHING);
         k++) {
        memcpy(state->cells.parent, before, bytes);
        viv_groups_join(&state->cells, choice.islands[0], choice.islands[k]);
        status = search(state, joins + 1, error);
    }
    free(before);
    return status;
}

/* `phases` holds generations 0 to `period`, one after another, from the offsets in `starts`. */
static viv_status join_islands(splitter *state, const viv_cells *phases, const size_t *starts,
                               uint64_t period, viv_error *error) {
    VIV_TRY(viv_groups_new(&state->cells, phases->count, error));
    for (uint64_t t = 0; t < period; t++) {
        viv_cells now = {phases->at + starts[t], starts[t + 1] - starts[t], 0, NULL};
        viv_cells next = {phases->at + starts[t + 1], starts[t + 2] - starts[t + 1], 0, NULL};
        VIV_TRY(viv_check_cancel(state->setup->limits.cancel, error));
        viv_groups_join_near(&state->cells, &now, starts[t], &now, starts[t], 1, state->hexagonal);
        viv_groups_join_near(&state->cells, &now, starts[t], &next, starts[t + 1], 1,
                             state->hexagonal);
    }
    /* The last phase is the first again, perhaps moved, so its cells are in the same order. */
    for (size_t i = 0; i < starts[1]; i++) {
        viv_groups_join(&state->cells, i, starts[period] + i);
    }
    bool several = false;
    for (size_t i = 0; i < starts[1]; i++) {
        several |= viv_group_of(&state->cells, i) != 0;
    }
    viv_rule crowded[2] = {{0}};
    for (int odd = 0; odd < 2 && several; odd++) {
        state->truths[odd] = viv_rule_truth(viv_rule_at(state->setup, odd));
        crowded[odd] = crowding_rule(&state->truths[odd]);
    }
    for (uint64_t t = 0; t < period && several; t++) {
        viv_cells now = {phases->at + starts[t], starts[t + 1] - starts[t], 0, NULL};
        VIV_TRY(find_contacts(state, &now, starts[t], t % 2 == 1, crowded[t % 2], error));
    }
    if (state->contacts.count > 0) {
        state->best = calloc(phases->count + 1, sizeof *state->best);
        VIV_TRY(state->best != NULL ? search(state, 0, error) : VIV_FAIL_MEMORY(error));
        memcpy(state->cells.parent, state->best, phases->count * sizeof *state->best);
    }
    return VIV_OK;
}

static viv_status list_phases(const viv_analysis_setup *setup, const viv_cells *cells,
                              uint64_t period, viv_cells *phases, size_t *starts,
                              viv_error *error) {
    VIV_LOCAL_CELLS(next);
    VIV_TRY(viv_cells_add_all(phases, cells, (viv_point){0}, error));
    for (uint64_t t = 0; t < period; t++) {
        VIV_TRY(viv_check_cancel(setup->limits.cancel, error));
        starts[t + 1] = phases->count;
        viv_cells now = {phases->at + starts[t], starts[t + 1] - starts[t], 0, NULL};
        VIV_TRY(viv_cells_step(&next, &now, viv_rule_at(setup, (int64_t)t), error));
        VIV_TRY(viv_cells_add_all(phases, &next, (viv_point){0}, error));
    }
    starts[period + 1] = phases->count;
    return VIV_OK;
}

viv_status viv_each_object(const viv_analysis_setup *setup, const viv_cells *cells,
                           viv_motion motion, viv_part_visitor *visit, void *context,
                           viv_error *error) {
    viv_cells phases = {0};
    splitter state = {.setup = setup,
                      .hexagonal = viv_rule_neighbourhood(setup->rule) == VIV_HEXAGONAL,
                      .fewest_joins = SIZE_MAX};
    size_t *starts = calloc((size_t)motion.period + 2, sizeof *starts);
    viv_status status = starts != NULL
                            ? list_phases(setup, cells, motion.period, &phases, starts, error)
                            : VIV_FAIL_MEMORY(error);
    if (status == VIV_OK) {
        status = join_islands(&state, &phases, starts, motion.period, error);
    }
    if (status == VIV_OK) {
        status = viv_each_group(&state.cells, cells, visit, context, error);
    }
    free(starts);
    free(state.best);
    VIV_FREE_LIST(&state.contacts);
    viv_groups_free(&state.cells);
    viv_cells_free(&phases);
    return status;
}
