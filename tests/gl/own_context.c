/* The gl engine in contexts of its own: what the suite for all engines leaves out. */
#include "engine/engine.h"
#include "engine/gl/layout.h"
#include "gl/twins.h"
#include "gpu/gl_context.h"
#include "support/reference.h"

#include <pthread.h>
#include <stdio.h>

/* Open all along, on the device that the engine takes. */
static viv_gl_context probe;

/* Every cell counts: it flips each of its eight neighbours. */
static const viv_rule REPLICATOR = {0xaa, 0xaa};

static void every_overhang_of_a_texel(void **state) {
    for (int i = 0; i < 2 * VIV_GL_TEXEL_WIDTH; i++) {
        viv_grid grid = {i % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX, 9 + i / 2, 3 + i / 2};
        twins both = twins_new(REPLICATOR, grid, false);
        for (uint64_t generations = 1; generations <= 35; generations++) {
            twins_edit(&both, (viv_rect){-2, -1, 3, 2}, (viv_blit_mode)(generations % 3));
            twins_step(&both, generations);
            twins_compare(&both);
        }
        twins_free(&both);
    }
}

static void edits_that_span_bands(void **state) {
    twins both = twins_new(viv_rule_life(), (viv_grid){VIV_GRID_BOX, 3100, 2900}, false);
    twins_edit(&both, (viv_rect){-1549, -1447, 3097, 2891}, VIV_BLIT_SET);
    twins_edit(&both, (viv_rect){-1540, -1450, 3200, 2900}, VIV_BLIT_CLEAR);
    twins_compare(&both);
    twins_free(&both);
}

static void the_longest_grids_run_and_longer_ones_are_refused(void **state) {
    int64_t widest = probe.longest_side * VIV_GL_TEXEL_WIDTH - 48;
    int64_t tallest = probe.longest_side * VIV_GL_TEXEL_HEIGHT - 40;
    for (int tall = 0; tall < 2; tall++) {
        viv_grid grid = {VIV_GRID_TORUS, tall ? 3 : widest, tall ? tallest : 3};
        twins both = twins_new(REPLICATOR, grid, false);
        twins_step(&both, 1);
        twins_step(&both, 16); /* the whole margin, in one round */
        twins_compare(&both);
        twins_free(&both);

        grid.width += !tall;
        grid.height += tall;
        char words[128];
        snprintf(words, sizeof words,
                 "a %dx%d torus is too large for the gl engine, as the texture limit of %d",
                 (int)grid.width, (int)grid.height, (int)probe.longest_side);
        viv_universe *universe = NULL;
        viv_universe_options options = {.engine = VIV_ENGINE_GL};
        assert_fails(viv_universe_new(&universe, REPLICATOR, grid, &options, &test_error),
                     VIV_ERR_LIMIT, words);
        assert_null(universe);
    }
}

static void a_large_grid_takes_little_over_two_bits_a_cell(void **state) {
    const int64_t side = 65536;
    viv_gl_layout layout;
    assert_ok(
        viv_gl_layout_of(&layout, (viv_grid){VIV_GRID_TORUS, side, side}, 16384, &test_error));
    assert_in_range(2 * layout.width * layout.height * VIV_GL_TEXEL_BYTES * 8, 2 * side * side,
                    21 * side * side / 10);
}

static void universes_take_turns(void **state) {
    twins first = twins_new(viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 130, 70}, false);
    twins second = twins_new(REPLICATOR, (viv_grid){VIV_GRID_BOX, 45, 99}, false);
    for (uint64_t turn = 1; turn <= 5; turn++) {
        twins_step(&first, turn);
        twins_step(&second, 7);
        twins_compare(&first);
        twins_compare(&second);
    }
    twins_free(&first);
    twins_step(&second, 3);
    twins_compare(&second);
    twins_free(&second);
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

static void universes_move_between_threads(void **state) {
    twins all[3];
    pthread_t threads[COUNT_OF(all)];
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        all[i] = twins_new(viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 90, 50 + (int)i}, false);
        assert_int_equal(pthread_create(&threads[i], NULL, step_often, all[i].universe), 0);
    }
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        void *stepped = NULL;
        assert_int_equal(pthread_join(threads[i], &stepped), 0);
        assert_ptr_equal(stepped, all[i].universe);
        reference_step(&all[i].expected, all[i].rule, true, THREAD_STEPS);
        twins_compare(&all[i]);
        twins_free(&all[i]);
    }
}

static void a_long_step_is_queued_in_parts(void **state) {
    twins both = twins_new(viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 40, 30}, false);
    twins_step(&both, 3001);
    twins_compare(&both);
    twins_free(&both);

    viv_backend backend;
    viv_universe_options options = {
        .engine = VIV_ENGINE_GL, .cpu = VIV_CPU_PORTABLE, .limits.memory = UINT64_MAX};
    assert_ok(viv_backend_open(&backend, viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 8, 8},
                               &options, NULL, &test_error));
    uint64_t generations = VIV_MAX_GENERATION;
    assert_ok(backend.table->step(backend.engine, &generations, &test_error));
    assert_in_range(generations, 1, 10000);
    viv_backend_close(&backend);
}

static void auto_never_takes_software(void **state) {
    if (!probe.software) {
        print_message("%s is a GPU\n", probe.renderer);
        skip();
    }
    void *engine = NULL;
    viv_universe_options options = {.expected_generations = VIV_MAX_GENERATION};
    assert_int_not_equal(viv_gl_engine.open(&engine, &options, &test_error), VIV_OK);
    if (!viv_gl_engine.may_have_gpu()) {
        assert_fails(test_error.code, VIV_ERR_UNSUPPORTED, "is software");
    }
    viv_universe *universe = NULL;
    assert_ok(viv_universe_new(&universe, viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 512, 512},
                               &options, &test_error));
    assert_int_not_equal(viv_universe_engine(universe), VIV_ENGINE_GL);
    viv_universe_free(universe);
}

static void its_texture_is_private(void **state) {
    twins both = twins_new(viv_rule_life(), (viv_grid){VIV_GRID_TORUS, 8, 8}, false);
    viv_texture texture;
    assert_fails(viv_universe_texture(both.universe, &texture, &test_error), VIV_ERR_UNSUPPORTED,
                 "borrowed");
    twins_free(&both);
}

int main(void) {
    if (viv_gl_open(&probe, (viv_gl_wishes){0}, &test_error) != VIV_OK) {
        printf("Skipped: %s\n", test_error.message);
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_overhang_of_a_texel),
        cmocka_unit_test(edits_that_span_bands),
        cmocka_unit_test(the_longest_grids_run_and_longer_ones_are_refused),
        cmocka_unit_test(a_large_grid_takes_little_over_two_bits_a_cell),
        cmocka_unit_test(universes_take_turns),
        cmocka_unit_test(universes_move_between_threads),
        cmocka_unit_test(a_long_step_is_queued_in_parts),
        cmocka_unit_test(auto_never_takes_software),
        cmocka_unit_test(its_texture_is_private),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    viv_gl_close(&probe);
    return failures != 0;
}
