/* The gl engine in contexts of its own: what the suite for all engines leaves out. */
#include "engine/engine.h"
#include "engine/gl/layout.h"
#include "gpu/gl_context.h"
#include "support/checked.h"
#include "support/device.h"
#include "support/reference.h"

#include <pthread.h>
#include <stdio.h>

static const viv_universe_options OWN = {.engine = VIV_ENGINE_GL};

/* This context is open all along, on the device that the engine takes. */
static viv_gl_context probe;

/* Every cell counts: it flips each of its eight neighbours. */
static const viv_rule REPLICATOR = {0xaa, 0xaa};

TEST(every_overhang_of_a_texel) {
    for (int i = 0; i < 2 * VIV_GL_TEXEL_WIDTH; i++) {
        viv_grid grid = {i % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX, 9 + i / 2, 3 + i / 2};
        checked both = checked_soup(REPLICATOR, grid, OWN);
        for (uint64_t generations = 1; generations <= 35; generations++) {
            checked_edit(&both, (viv_rect){-2, -1, 3, 2}, (viv_blit_mode)(generations % 3));
            checked_step(&both, generations);
            checked_compare(&both);
        }
        checked_free(&both);
    }
}

/* These have no symmetry between left and right, and the second has two circuits. The steps start
 * passes of one generation and of four on each parity. The third is hard for llvmpipe to compile.
 */
TEST(lopsided_rules_run_from_either_parity) {
    static const char *const rules[] = {"B2o3m56/S2om4oH", "B0134/S1245H",
                                        "MAPcCLaR2+hprsOwm4vH14vNQ"};
    for (size_t i = 0; i < 2 * COUNT_OF(rules); i++) {
        viv_rule rule;
        viv_grid grid;
        assert_ok(viv_rule_parse(rules[i / 2], &rule, &grid, &test_error));
        checked both =
            checked_soup(rule, (viv_grid){i % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX, 70, 41}, OWN);
        for (uint64_t generations = 1; generations <= 11; generations++) {
            checked_step(&both, generations);
            checked_compare(&both);
        }
        checked_free(&both);
    }
}

TEST(edits_that_span_bands) {
    checked both = checked_soup(viv_rule_life(), (viv_grid){VIV_GRID_BOX, 3100, 2900}, OWN);
    checked_edit(&both, (viv_rect){-1549, -1447, 3097, 2891}, VIV_BLIT_SET);
    checked_edit(&both, (viv_rect){-1540, -1450, 3200, 2900}, VIV_BLIT_CLEAR);
    checked_compare(&both);
    checked_free(&both);
}

TEST(the_longest_grids_run_and_longer_ones_are_refused) {
    int64_t widest = probe.longest_side * VIV_GL_TEXEL_WIDTH - 48;
    int64_t tallest = probe.longest_side * VIV_GL_TEXEL_HEIGHT - 40;
    for (int tall = 0; tall < 2; tall++) {
        viv_grid grid = {VIV_GRID_TORUS, tall ? 3 : widest, tall ? tallest : 3};
        checked both = checked_soup(REPLICATOR, grid, OWN);
        checked_step(&both, 1);
        checked_step(&both, 16); /* the whole margin, in one round */
        checked_compare(&both);
        checked_free(&both);

        grid.width += !tall;
        grid.height += tall;
        char words[128];
        snprintf(words, sizeof words,
                 "a %dx%d torus is too large for the gl engine, as the texture limit of %d",
                 (int)grid.width, (int)grid.height, (int)probe.longest_side);
        viv_universe *universe = NULL;
        assert_fails(viv_universe_new(&universe, REPLICATOR, grid, &OWN, &test_error),
                     VIV_ERR_LIMIT, words);
        assert_null(universe);
    }
}

TEST(a_large_grid_takes_little_over_two_bits_a_cell) {
    const int64_t side = 65536;
    viv_gl_layout layout;
    assert_ok(
        viv_gl_layout_of(&layout, (viv_grid){VIV_GRID_TORUS, side, side}, 16384, &test_error));
    assert_in_range(2 * layout.width * layout.height * VIV_GL_TEXEL_BYTES * 8, 2 * side * side,
                    21 * side * side / 10);
}

TEST(universes_take_turns) {
    checked first = checked_soup(viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 130, 70}, OWN);
    checked second = checked_soup(REPLICATOR, (viv_grid){VIV_GRID_BOX, 45, 99}, OWN);
    for (uint64_t turn = 1; turn <= 5; turn++) {
        checked_step(&first, turn);
        checked_step(&second, 7);
        checked_compare(&first);
        checked_compare(&second);
    }
    checked_free(&first);
    checked_step(&second, 3);
    checked_compare(&second);
    checked_free(&second);
}

enum {
    THREAD_STEPS = 20
};

/* Returns the universe if all went well; cmocka's assertions belong to the main thread. */
static void *step_often(void *universe) {
    for (int i = 0; i < THREAD_STEPS; i++) {
        if (viv_universe_step(universe, 1, VIV_NO_DEADLINE, NULL) != VIV_OK) {
            return NULL;
        }
    }
    return universe;
}

TEST(universes_move_between_threads) {
    checked all[3];
    pthread_t threads[COUNT_OF(all)];
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        all[i] = checked_soup(viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 90, 50 + (int)i}, OWN);
        assert_int_equal(pthread_create(&threads[i], NULL, step_often, all[i].universe), 0);
    }
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        void *stepped = NULL;
        assert_int_equal(pthread_join(threads[i], &stepped), 0);
        assert_ptr_equal(stepped, all[i].universe);
        reference_step(&all[i].expected, all[i].rule, true, THREAD_STEPS);
        checked_compare(&all[i]);
        checked_free(&all[i]);
    }
}

TEST(a_long_step_is_queued_in_parts) {
    checked both = checked_soup(viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 40, 30}, OWN);
    checked_step(&both, 3001);
    checked_compare(&both);
    checked_free(&both);

    viv_backend backend;
    viv_engine_setup setup = {viv_compile_rule(viv_rule_life()),
                              {VIV_GRID_TORUS, 8, 8},
                              {VIV_ENGINE_GL, VIV_CPU_PORTABLE, .limits.memory = UINT64_MAX}};
    assert_ok(viv_backend_open(&backend, &viv_gl_engine, &setup, &test_error));
    uint64_t generations = VIV_MAX_GENERATION;
    assert_ok(backend.table->step(backend.engine, &generations, &test_error));
    assert_in_range(generations, 1, 10000);
    viv_backend_close(&backend);
}

TEST(auto_never_takes_software) {
    if (!probe.software) {
        print_message("Skipped: %s is a GPU\n", probe.renderer);
        skip();
    }
    viv_backend backend;
    viv_grid grid = {VIV_GRID_TORUS, 512, 512};
    viv_universe_options options = {.expected_generations = VIV_MAX_GENERATION};
    viv_engine_setup setup = {viv_compile_rule(viv_rule_life()), grid, options};
    assert_int_not_equal(viv_backend_open(&backend, &viv_gl_engine, &setup, &test_error), VIV_OK);
    if (!viv_gl_engine.may_have_gpu()) {
        assert_fails(test_error.code, VIV_ERR_UNSUPPORTED, "is software");
    }
    viv_universe *universe = NULL;
    assert_ok(viv_universe_new(&universe, viv_rule_life(), grid, &options, &test_error));
    assert_int_not_equal(viv_universe_engine(universe), VIV_ENGINE_GL);
    viv_universe_free(universe);
}

TEST(its_texture_is_private) {
    checked both = checked_soup(viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 8, 8}, OWN);
    viv_texture texture;
    assert_fails(viv_universe_texture(both.universe, &texture, &test_error), VIV_ERR_UNSUPPORTED,
                 "borrowed");
    checked_free(&both);
}

int main(void) {
    skip_without(VIV_ENGINE_GL, VIV_CPU_AUTO);
    assert_ok(viv_gl_open(&probe, (viv_gl_options){0}, &test_error));
    int failures = run_listed_tests(NULL, NULL);
    viv_gl_close(&probe);
    return failures;
}
