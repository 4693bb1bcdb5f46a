/* The shows under rules with more than two states. */
#include "show/driver.h"

#include "scene/show/torus.h"

#include <string.h>

TEST(the_torus_keeps_states_between_steps_and_takes_edits) {
    static const char *const rules[] = {"Star Wars", "LifeHistory", "WireWorld"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        torus grid;
        viv_rule rule;
        viv_universe *plain = NULL;
        viv_states wanted;
        assert_ok(viv_rule_parse(rules[i], &rule, &(viv_grid){0}, &test_error));
        assert_ok(torus_open(&grid, 70, 30, true, rule, NULL, &test_error));
        torus_disc(&grid, 60, 10, 14, PAINT_SOUP);
        viv_grid shape = {VIV_GRID_TORUS, 70, 30};
        assert_ok(viv_universe_new(&plain, rule, shape, NULL, &test_error));
        assert_ok(viv_states_new(&wanted, viv_grid_area(shape), &test_error));
        memcpy(wanted.cells, grid.states.cells, (size_t)70 * 30);
        for (int step = 1; step < 6; step++) {
            wanted.cells[10 * 70 + 60] = 1;
            viv_bitmap_set(&grid.cells, 60, 10, true);
            assert_ok(viv_universe_blit_states(plain, &wanted, VIV_BLIT_SET, &test_error));
            assert_ok(viv_universe_step(plain, (uint64_t)step, VIV_NO_DEADLINE, &test_error));
            assert_ok(viv_universe_read_states(plain, &wanted, &test_error));
            assert_ok(torus_step(&grid, step, &test_error));
            assert_memory_equal(grid.states.cells, wanted.cells, (size_t)70 * 30);
        }
        assert_non_null(memchr(grid.states.cells, 2, (size_t)70 * 30));
        torus_clear(&grid);
        assert_null(memchr(grid.states.cells, 2, (size_t)70 * 30));
        viv_states_free(&wanted);
        viv_universe_free(plain);
        torus_close(&grid);
    }
}

TEST(the_preview_offers_rules_by_name_and_each_comes_alive) {
    static const char *const names[] = {"Life", "Brian's Brain", "Star Wars", "Bugs", "B36/S23"};
    show_options options = usual_options(false);
    options.previews = true;
    assert_ok(viv_rule_parse("HighLife", &options.rule, &(viv_grid){0}, &test_error));
    driver run = start_show(options, 240, 136);
    select_row(&run, "rule");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        show_press(run.scene, KEY_RIGHT);
        run_seconds(&run, 12, NULL);
        expect_row(&run, "rule", names[i]);
        assert_true(viv_bitmap_population(&run.frame->cells) > 200);
        assert_int_equal(run.frame->has_states, i == 1 || i == 2);
    }
    show_free(run.scene);
}
