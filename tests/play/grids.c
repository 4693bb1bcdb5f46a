/* The player on grids that are twisted, or have one endless side. */
#include "play/driver.h"

#define TUBE "#CXRLE Pos=1000,0\nx = 0, y = 0, rule = B3/S23:T0,20\n2o$2o!"

PLAYER_TEST(the_menu_offers_each_grid_and_keeps_a_typed_one) {
    static const char *const picks[][2] = {{"mshifted\r", ":T40+1,30"}, {"mklein\r", ":K40*,30"},
                                           {"mcross\r", ":C40,30"},     {"msphere\r", ":S40"},
                                           {"mtube\r", ":T0,30"},       {"mstrip\r", ":P0,30"}};
    for (size_t i = 0; i < sizeof picks / sizeof *picks; i++) {
        open_player(NULL, USUAL);
        type_keys(picks[i][0]);
        assert_shows(picks[i][1]);
    }
    type_keys("mklein:9x8*\rmklein\r");
    assert_shows(":K9,8*");
    type_keys("msphere:9x8\r");
    assert_shows("must be equal");
}

PLAYER_TEST(fitting_a_tube_shows_the_cells_and_both_edges) {
    open_player(TUBE, USUAL);
    viv_rect seen = camera_area(&scene->viewport.view);
    assert_true(viv_rect_contains(seen, (viv_rect){1000, -11, 2, 22}) && seen.width < 100);
    press_control('a');
    assert_rect_equal(scene->selection.area, (viv_rect){1000, -10, 2, 20});
}

PLAYER_TEST(a_fill_covers_the_part_of_a_tube_that_is_in_view) {
    open_player(TUBE, USUAL);
    viv_rect seen = camera_area(&scene->viewport.view);
    type_keys("r");
    assert_rect_equal(scene->document.measure.bounds, (viv_rect){seen.x, -10, seen.width, 20});
    open_player(NULL,
                (player_options){.has_grid = true, .grid = {VIV_GRID_STRIP, 8, 0}, .seed = 1});
    assert_in_range(population(), 20, 8 * 30 / 2);
}

PLAYER_TEST(a_glider_wraps_round_a_tube_but_a_paste_must_fit_a_klein_bottle) {
    open_player(TUBE, USUAL);
    drag_cells((input_event){.button = BUTTON_LEFT, .holds_g = true}, 1005, 9, 1005, 9);
    assert_int_equal(population(), 9);
    open_player("x = 0, y = 0, rule = B3/S23:K20*,20\n!", USUAL);
    player_paste(scene, "o$o$o!", 6);
    drag_cells(LEFT, 0, 9, 0, 9);
    assert_shows("It must lie inside the grid");
}
