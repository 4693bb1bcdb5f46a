/* Rule tables on every engine and grid, and what only long runs of rules with more states reach. */
#include "rule/table/rule_file.h"
#include "support/checked_states.h"
#include "support/twins.h"

#include <stdio.h>

static const viv_engine ENGINES[] = {VIV_ENGINE_AUTO, VIV_ENGINE_SPARSE, VIV_ENGINE_HASH};

static uint8_t next_by_tree(const void *tree, const uint8_t *cell, ptrdiff_t stride,
                            uint64_t generation) {
    uint8_t block[VIV_BLOCK_CELLS];
    for (int i = 0; i < VIV_BLOCK_CELLS; i++) {
        block[i] = cell[(i / 3 - 1) * stride + i % 3 - 1];
    }
    return viv_rule_tree_next(tree, block);
}

/* A cell copies one neighbour if another is in some state. That has no symmetry, and keeps all the
 * states in use. */
static reference_rule random_table(viv_random *random, const char *shape, int neighbours,
                                   int states) {
    char text[4096];
    char *end = text + sprintf(text,
                               "@RULE Random\n@TABLE\nn_states:%d\nneighborhood:%s\n"
                               "symmetries:none\nvar v0={0",
                               states, shape);
    for (int state = 1; state < states; state++) {
        end += sprintf(end, ",%d", state);
    }
    end += sprintf(end, "}\n");
    for (int i = 1; i <= neighbours; i++) {
        end += sprintf(end, "var v%d={v0}\n", i);
    }
    for (int tested = 0; tested <= neighbours; tested++) {
        for (int i = 0; i <= neighbours; i++) {
            end += i == tested ? sprintf(end, "%d,", 1 + i % 2) : sprintf(end, "v%d,", i);
        }
        int copied = (tested + (int)viv_random_between(random, 1, neighbours)) % (neighbours + 1);
        end += tested % 3 == 2 ? sprintf(end, "1\n") : sprintf(end, "v%d\n", copied);
    }
    reference_rule table = {.next_state = next_by_tree};
    bool has_rule = false;
    viv_rule_file file = {"Random", {text, end}};
    assert_ok(viv_rule_of_file(&file, &table.rule, &has_rule, &test_error));
    table.context = viv_rule_tree_of(&table.rule);
    return table;
}

TEST(tables_agree_with_the_reference) {
    static const struct {
        const char *shape;
        int neighbours, states;
    } forms[] = {{"Moore", 8, 3},       {"Moore", 8, 6},     {"vonNeumann", 4, 4},
                 {"vonNeumann", 4, 19}, {"hexagonal", 6, 5}, {"oneDimensional", 2, 256}};
    viv_random random = {.seed = 1};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        reference_rule rule =
            random_table(&random, forms[i].shape, forms[i].neighbours, forms[i].states);
        for (viv_grid_kind kind = 0; kind <= (i == 0 ? VIV_GRID_STRIP : VIV_GRID_BOX); kind++) {
            viv_grid grid =
                kind == VIV_GRID_PLANE ? (viv_grid){0} : random_grid(&random, kind, 140);
            for (size_t k = 0; k < COUNT_OF(ENGINES); k++) {
                check_states_on_grid(rule, grid, 70, 24, (viv_universe_options){ENGINES[k]});
            }
        }
    }
}

static viv_universe *open_soup(const char *rule, viv_universe_options options) {
    viv_universe *universe = empty_plane(rule_named(rule), options);
    viv_random random = {.seed = 7};
    viv_states cells = random_states(&random, (viv_rect){-50, 1000, 120, 90}, rule_named(rule));
    assert_ok(viv_universe_blit_states(universe, &cells, VIV_BLIT_SET, &test_error));
    viv_states_free(&cells);
    return universe;
}

static viv_pattern *snapshot_of(viv_universe *universe) {
    viv_pattern *cells = NULL;
    assert_ok(viv_universe_snapshot(universe, &cells, &test_error));
    return cells;
}

/* Runs the soup on the stepper for as long as the universe has run, and frees the universe. */
static void assert_like_the_stepper(viv_universe *universe, const char *rule) {
    viv_universe *witness = open_soup(rule, (viv_universe_options){VIV_ENGINE_SPARSE});
    advance(witness, viv_universe_generation(universe));
    viv_pattern *expected = snapshot_of(witness);
    viv_states found;
    assert_ok(viv_states_new(&found, viv_pattern_extent(expected), &test_error));
    assert_ok(viv_universe_read_states(universe, &found, &test_error));
    assert_pattern_states(expected, &found, rule);
    assert_int_equal(measured(universe).population.low, measured(witness).population.low);
    viv_states_free(&found);
    viv_pattern_free(expected);
    viv_universe_free(witness);
    viv_universe_free(universe);
}

static const char *const SOUP_RULES[] = {"LifeSuper", "LifeHistory", "345/2/4", "WireWorld"};

TEST(hashlife_collects_garbage_within_a_small_budget) {
    for (size_t i = 0; i < COUNT_OF(SOUP_RULES); i++) {
        viv_budget budget = {.size = 2 << 20};
        viv_universe *universe = open_soup(
            SOUP_RULES[i], (viv_universe_options){VIV_ENGINE_HASH, .limits.shared = &budget});
        advance(universe, 601);
        assert_like_the_stepper(universe, SOUP_RULES[i]);
        assert_int_equal(budget.used, 0);
    }
}

TEST(a_step_goes_on_after_deadlines_and_a_cancel) {
    for (size_t i = 0; i < COUNT_OF(ENGINES); i++) {
        viv_cancel cancel = {0};
        viv_universe *universe =
            open_soup("LifeSuper", (viv_universe_options){ENGINES[i], .limits.cancel = &cancel});
        assert_ok(viv_universe_step(universe, 100000, viv_now(), &test_error));
        assert_in_range(viv_universe_generation(universe), 0, 300);
        viv_cancel_request(&cancel);
        assert_fails(viv_universe_step(universe, 9, VIV_NO_DEADLINE, &test_error),
                     VIV_ERR_CANCELLED, "");
        cancel = (viv_cancel){0};
        for (uint64_t now = 0; now < 300; now = viv_universe_generation(universe)) {
            assert_ok(viv_universe_step(universe, 300 - now, viv_now(), &test_error));
        }
        assert_like_the_stepper(universe, "LifeSuper");
    }
}

TEST(cells_that_outgrow_the_budget_stay_whole) {
    for (size_t i = 0; i < COUNT_OF(ENGINES); i++) {
        viv_universe *universe = open_soup(
            "B34/S34Super", (viv_universe_options){ENGINES[i], .limits.memory = 400 << 10});
        assert_fails(viv_universe_step(universe, 100000, VIV_NO_DEADLINE, &test_error),
                     VIV_ERR_MEMORY, "budget");
        assert_like_the_stepper(universe, "B34/S34Super");
    }
}

TEST(threads_share_a_descent) {
    for (size_t i = 0; i < COUNT_OF(SOUP_RULES); i++) {
        viv_universe *universe =
            open_soup(SOUP_RULES[i], (viv_universe_options){VIV_ENGINE_HASH, .threads = 3});
        advance(universe, 300);
        assert_like_the_stepper(universe, SOUP_RULES[i]);
    }
}

/* Under Super, a glider in state 9 leaves an envelope in state 10, and needs a byte a cell. */
static const struct {
    const char *rule;
    uint8_t state;
} GLIDERS[] = {{"LifeHistory", 1}, {"LifeSuper", 9}};

static viv_universe *open_glider(size_t index, int64_t x, viv_universe_options options) {
    const uint8_t on = GLIDERS[index].state;
    uint8_t cells[] = {0, on, 0, 0, 0, on, on, on, on};
    viv_universe *universe = empty_plane(rule_named(GLIDERS[index].rule), options);
    assert_ok(viv_universe_blit_states(universe, &(viv_states){{x, 0, 3, 3}, 3, cells},
                                       VIV_BLIT_SET, &test_error));
    return universe;
}

/* The envelope of a glider has far more cells than fit in memory, unless its nodes are shared. */
TEST(a_huge_step_is_saved_and_loaded_with_shared_nodes) {
    const int64_t far = INT64_C(1) << 50;
    for (size_t i = 0; i < 2 * COUNT_OF(GLIDERS); i++) {
        viv_universe *universe =
            open_glider(i / 2, 0,
                        (viv_universe_options){i % 2 ? VIV_ENGINE_HASH : VIV_ENGINE_AUTO,
                                               .limits.memory = 64 << 20});
        for (int half = 0; half < 2; half++) {
            advance(universe, 2 * (uint64_t)far);
            viv_pattern *cells = snapshot_of(universe);
            assert_ok(viv_universe_load(universe, cells, &test_error));
            viv_pattern_free(cells);
        }
        assert_rect_equal(measured(universe).bounds, (viv_rect){far, far, 3, 3});
        uint8_t trail = 0;
        viv_states cell = {{far / 3, far / 3, 1, 1}, 1, &trail};
        assert_ok(viv_universe_read_states(universe, &cell, &test_error));
        assert_int_equal(trail, GLIDERS[i / 2].state + 1);
        viv_universe_free(universe);
    }
}

TEST(a_step_stops_before_a_cell_leaves_the_plane) {
    for (size_t i = 0; i < 2 * COUNT_OF(ENGINES); i++) {
        viv_universe *universe =
            open_glider(i % 2, VIV_MAX_COORDINATE - 102, (viv_universe_options){ENGINES[i / 2]});
        assert_fails(viv_universe_step(universe, 1 << 20, VIV_NO_DEADLINE, &test_error),
                     VIV_ERR_LIMIT, "");
        assert_in_range(viv_universe_generation(universe), 400, 403);
        assert_int_equal(measured(universe).population.low, 5);
        viv_universe_free(universe);
    }
}

/* A cell is born past the edge and dies again, so only its mark would be left there. */
TEST(a_mark_cannot_leave_the_plane) {
    viv_universe *universe =
        empty_plane(rule_named("B3/SHistory"), (viv_universe_options){VIV_ENGINE_HASH});
    uint8_t cells[] = {1, 1, 1};
    assert_ok(viv_universe_blit_states(universe,
                                       &(viv_states){{VIV_MAX_COORDINATE, 0, 1, 3}, 1, cells},
                                       VIV_BLIT_SET, &test_error));
    assert_fails(viv_universe_step(universe, 8, VIV_NO_DEADLINE, &test_error), VIV_ERR_LIMIT, "");
    assert_int_equal(viv_universe_generation(universe), 0);
    viv_universe_free(universe);
}
