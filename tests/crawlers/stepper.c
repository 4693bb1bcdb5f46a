/* The wakes' stepper gives the cells that plain stepping does, and shows every ship. */
#include "crawlers/find_list.h"

#include "base/cpu.h"
#include "search/reaction/small_pattern.h"
#include "search/wake/ships.h"

static const viv_limits LIMITS = {.memory = 1 << 30};

static viv_stepper *new_stepper(viv_cpu cpu) {
    viv_stepper *stepper = NULL;
    viv_universe_options options = {.cpu = cpu, .limits = LIMITS};
    assert_ok(viv_cpu_resolve(&options.cpu, &test_error));
    assert_ok(viv_stepper_new(&stepper, &options, &test_error));
    return stepper;
}

static void run(viv_cells *cells, int generations) {
    VIV_LOCAL_CELLS(next);
    for (int i = 0; i < generations; i++) {
        assert_ok(viv_cells_step(&next, cells, viv_rule_life(), &test_error));
        viv_cells_swap(&next, cells);
    }
}

static void add(viv_stepper *stepper, viv_cells *expected, const char *rle, viv_point at) {
    VIV_LOCAL_CELLS(more);
    VIV_LOCAL_CELLS(both);
    assert_ok(viv_cells_of_rle(&more, rle, at, &LIMITS, &test_error));
    assert_ok(viv_stepper_add(stepper, &more, (viv_point){0}, &test_error));
    assert_ok(viv_cells_union(&both, expected, &more, &test_error));
    viv_cells_swap(expected, &both);
}

static void step(viv_stepper *stepper, viv_cells *expected, int generations) {
    VIV_LOCAL_CELLS(found);
    run(expected, generations);
    assert_ok(viv_stepper_step(stepper, generations, &test_error));
    assert_ok(viv_stepper_read(stepper, (viv_point){0}, &found, &test_error));
    assert_int_equal(found.count, expected->count);
    assert_memory_equal(found.at, expected->at, found.count * sizeof *found.at);
}

/* Steps of every length take the R-pentomino's gliders off the sheet. A start near an edge soon
 * outgrows it. */
TEST(it_is_exact_at_any_generation) {
    const int64_t far = VIV_STEPPER_REACH - 10;
    const viv_point centres[] = {{0, 0}, {far, 0}, {-far, 0}, {0, far + 30}, {0, -far - 30}};
    for (size_t i = 0; i < 2 * COUNT_OF(centres); i++) {
        VIV_LOCAL_CELLS(expected);
        viv_stepper *stepper = new_stepper(i % 2 ? VIV_CPU_AUTO : VIV_CPU_PORTABLE);
        viv_stepper_clear(stepper, centres[i / 2]);
        add(stepper, &expected, "b2o$2o$bo!", (viv_point){0});
        for (int generations = 1; generations < 50; generations++) {
            step(stepper, &expected, generations);
        }
        viv_stepper_free(stepper);
    }
}

TEST(cells_may_be_added_on_a_lifted_glider_or_in_its_way) {
    viv_stepper *stepper = new_stepper(VIV_CPU_AUTO);
    for (int place = 0; place < 400; place++) {
        VIV_LOCAL_CELLS(expected);
        viv_stepper_clear(stepper, (viv_point){place % 7, 0});
        add(stepper, &expected, "bo$2bo$3o!", (viv_point){0});
        step(stepper, &expected, 40 + place % 3);
        add(stepper, &expected, "2o$2o!", (viv_point){4 + place % 20, 4 + place / 20});
        step(stepper, &expected, 1);
        step(stepper, &expected, 60);
    }
    viv_stepper_free(stepper);
}

/* One bitmap of them would take 125 GB. */
TEST(cells_that_are_far_apart_take_little_memory) {
    VIV_LOCAL_CELLS(expected);
    viv_stepper *stepper = new_stepper(VIV_CPU_AUTO);
    add(stepper, &expected, "3o60b3o1000000$1000000b3o!", (viv_point){-7, 3});
    step(stepper, &expected, 3);
    viv_stepper_free(stepper);
}

static void check_ship(viv_stepper *stepper, viv_analyser *analyser, const viv_cells *ship,
                       viv_point centre) {
    viv_view view = {0};
    viv_bodies ships = {0};
    viv_stepper_clear(stepper, centre);
    assert_ok(viv_stepper_add(stepper, ship, (viv_point){0}, &test_error));
    for (int generation = 0; generation < 48; generation++) {
        assert_ok(viv_stepper_step(stepper, 1, &test_error));
        assert_ok(viv_stepper_look(stepper, (viv_point){0}, &view, &test_error));
        assert_ok(viv_take_ships(analyser, &view, &ships, &test_error));
        assert_int_equal(ships.count, 1);
        assert_int_equal(view.cells.count, 0);
        assert_int_equal(view.changes.count, 0);
    }
    viv_view_free(&view);
    VIV_FREE_LIST(&ships);
}

/* Each crosses from one strip or tile to the next, on the sheet and off it. */
TEST(a_ship_is_seen_in_every_phase_and_heading) {
    static const char *const ships[] = {"bo$2bo$3o!", "bo2bo$o$o3bo$4o!", "3bo$bo3bo$o$o4bo$5o!",
                                        "3b2o$bo4bo$o$o5bo$6o!"};
    static const viv_point centres[] = {{-3, -3}, {9, 9}, {5000, 0}};
    viv_stepper *stepper = new_stepper(VIV_CPU_AUTO);
    viv_analyser analyser;
    viv_analyser_start(&analyser, viv_rule_life(), 0, &(viv_universe_options){.limits = LIMITS});
    for (size_t i = 0; i < COUNT_OF(ships) * VIV_SYMMETRY_COUNT; i++) {
        VIV_LOCAL_CELLS(ship);
        VIV_LOCAL_CELLS(turned);
        assert_ok(viv_cells_of_rle(&ship, ships[i / VIV_SYMMETRY_COUNT], (viv_point){0}, &LIMITS,
                                   &test_error));
        assert_ok(viv_cells_turn(&turned, &ship, i % VIV_SYMMETRY_COUNT, &test_error));
        for (size_t k = 0; k < COUNT_OF(centres); k++) {
            check_ship(stepper, &analyser, &turned, centres[k]);
        }
    }
    viv_analyser_free(&analyser);
    viv_stepper_free(stepper);
}
