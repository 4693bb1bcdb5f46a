/* The player under long rules, and under rules whose background alternates. */
#include "play/driver.h"
#include "scene/player/presets.h"

#include <stdio.h>
#include <string.h>

#define MAP_START "MAPARYXfhZofugWaH7oaIDogBZofuh"
#define MAP MAP_START "ogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAA+/A"
#define ALTERNATING "x = 0, y = 0, rule = B026/S1\nb2o$2obo$bo2bo$2b2o!"

PLAYER_TEST(the_menu_offers_every_family) {
    viv_rule rule;
    int count = 0;
    while (preset_rule(count, &rule) != NULL) {
        count++;
    }
    assert_string_equal(preset_rule(count - 1, &rule), "Alternating");
    open_player("o!", USUAL);
    type_keys("mtlife\r");
    assert_shows("B3/S2-i34q");
    type_keys("mW110\r");
    assert_shows("W110");
}

PLAYER_TEST(a_long_rule_can_be_typed_or_pasted_and_its_grid_still_shows) {
    char text[VIV_RULE_TEXT_SIZE];
    open_player("o!", USUAL);
    type_keys("m" MAP);
    assert_shows("AAAAA+/A_");
    type_keys("\r");
    assert_string_equal(viv_rule_text(scene->document.rule, (viv_grid){0}, text), MAP);
    open_player("o!", USUAL);
    snprintf(clipboard, sizeof clipboard, MAP ":T30,20\n");
    type_keys("m");
    press_control('v');
    type_keys("\r");
    assert_string_equal(viv_rule_text(scene->document.rule, (viv_grid){0}, text), MAP);
    assert_shows("MAPARYXfhZofugWaH7oaIDogBZo...AIAAAAA+/A:T30,20");
}

PLAYER_TEST(an_alternating_rule_runs_on_even_generations_at_the_rate_asked_for) {
    open_player(ALTERNATING, (player_options){.rate = 35});
    type_keys("s");
    assert_int_equal(generation(), 1);
    type_keys(" ");
    for (int frame = 0; frame < 100; frame++) {
        pass_time(0.02);
        assert_true(generation() % 2 == 0 || generation() == 1);
        assert_true(player_next_due(scene) > scene->pace.now);
    }
    assert_in_range(generation(), 68, 72);
    assert_shows("35 of 35");
}

PLAYER_TEST(a_deadline_does_not_stop_it_at_an_odd_generation) {
    open_player(ALTERNATING, USUAL);
    type_keys("mtorus:300x300\rr ");
    player_set_rate(scene, RATE_UNLIMITED);
    for (int frame = 1; frame < 200; frame++) {
        player_advance(scene, 100 + frame, viv_now() + 1e-6 * frame);
        assert_int_equal(generation() % 2, 0);
    }
    assert_true(generation() > 0);
}

PLAYER_TEST(a_held_key_shows_an_odd_generation_only_when_it_is_let_go) {
    open_player(ALTERNATING, USUAL);
    type_keys("s");
    for (uint64_t presses = 2; presses <= 7; presses++) {
        pass_time(0.04);
        type_keys("s");
        assert_int_equal(generation(), presses - presses % 2);
    }
    pass_time(0.3);
    assert_int_equal(generation(), 7);
    type_keys("bb");
    assert_int_equal(generation(), 4);
    pass_time(0.3);
    assert_int_equal(generation(), 5);
}

/* Gives the cells without their place. */
static const char *shape_after(const char *keys, char shape[4096]) {
    type_keys(keys);
    pass_time(0.3);
    snprintf(shape, 4096, "%s", strchr(cells(), ' '));
    return shape;
}

PLAYER_TEST(a_copy_means_the_same_in_a_generation_of_the_other_parity) {
    char wanted[4096];
    char pasted[4096];
    for (int is_odd = 0; is_odd < 2; is_odd++) {
        open_player(ALTERNATING, USUAL);
        type_keys(is_odd ? "s" : "");
        press_control('a');
        press_control('c');
        shape_after("sssss", wanted);
        type_keys("c");
        pass_time(0.3);
        type_keys(is_odd ? "" : "s");
        press_control('v');
        drag_cells(LEFT, 0, 0, 0, 0);
        assert_true(population() > 0);
        assert_string_equal(shape_after("ssss", pasted), wanted);
    }
}

PLAYER_TEST(live_cells_stay_live_under_a_new_rule_that_alternates) {
    open_player("2o$2o!", USUAL);
    type_keys("sssmB026/S1\r");
    assert_int_equal(generation(), 2);
    pass_time(0.3);
    type_keys("smB0246/S1\r");
    assert_int_equal(generation(), 3);
}

PLAYER_TEST(a_kept_drawing_and_undo_keep_the_parity) {
    open_player(ALTERNATING, USUAL);
    type_keys("s");
    drag_cells(LEFT, 0, 0, 3, 0);
    type_keys("s");
    press_control('z');
    assert_int_equal(generation(), 1);
    type_keys("ck\r");
    assert_int_equal(generation(), 1);
    assert_shows("B026/S1");
}
