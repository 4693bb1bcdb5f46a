/* Joined edges and endless sides, where the grid is too large or the run too long for the
 * reference. The suite holds the dense engine against that, so it is the witness here. */
#include "engine/universe.h"
#include "pattern/bits.h"
#include "support/twins.h"

#include <string.h>

static const viv_engine FOR_FEW_CELLS[] = {VIV_ENGINE_AUTO, VIV_ENGINE_SPARSE, VIV_ENGINE_HASH};

static viv_universe *empty_grid(const char *text, viv_engine engine) {
    viv_rule rule;
    viv_grid grid;
    viv_universe *universe = NULL;
    assert_ok(viv_rule_parse(text, &rule, &grid, &test_error));
    assert_ok(viv_universe_new(&universe, rule, grid, &(viv_universe_options){engine, .threads = 1},
                               &test_error));
    return universe;
}

static twins empty_twins(const char *rule, viv_engine engine) {
    return (twins){empty_grid(rule, engine), empty_grid(rule, VIV_ENGINE_DENSE)};
}

TEST(long_edges_move_only_their_live_cells) {
    static const char *const rules[] = {"Life:T20000+77,60", "Life:T60,20000-1",
                                        "Life:K20000*+1,50", "Life:K50,20000*",
                                        "Life:C20000,70",    "Life:C9,17000"};
    viv_random random = {.seed = 1};
    for (size_t i = 0; i < COUNT_OF(rules) * COUNT_OF(FOR_FEW_CELLS); i++) {
        twins both = empty_twins(rules[i % COUNT_OF(rules)], FOR_FEW_CELLS[i / COUNT_OF(rules)]);
        viv_rect area = viv_grid_area(both.subject->grid);
        for (int corner = 0; corner < 4; corner++) {
            viv_rect soup = {area.x + corner % 2 * (area.width - 40),
                             area.y + corner / 2 * (area.height - 40), 40, 40};
            edit_at_random(both, &random, soup, VIV_BLIT_OR);
            advance(both.subject, (uint64_t)viv_random_between(&random, 1, 150));
            assert_twins_agree(both);
        }
        end_twins(both);
    }
}

/* A ship flies far from all edges for most of the time, when no margin is needed. */
TEST(ships_cross_every_edge) {
    static const char *const rules[] = {"Life:T300+70,400", "Life:K300*,333", "Life:K400,300*+1",
                                        "Life:C411,290",    "Life:S350",      "Life:T0,150",
                                        "Life:P150,0"};
    for (size_t i = 0; i < COUNT_OF(rules) * COUNT_OF(FOR_FEW_CELLS); i++) {
        twins both = empty_twins(rules[i % COUNT_OF(rules)], FOR_FEW_CELLS[i / COUNT_OF(rules)]);
        add_object(both, i % 2 ? "glider" : "lwss", 30, -20, (int)(i % VIV_SYMMETRY_COUNT));
        for (int look = 0; look < 3; look++) {
            advance(both.subject, 1501);
            assert_twins_agree(both);
        }
        end_twins(both);
    }
}

/* A glider that goes twice down a Klein bottle is mirrored twice, and so is back in its column. */
TEST(a_huge_grid_costs_only_its_live_cells) {
    for (size_t i = 0; i < COUNT_OF(FOR_FEW_CELLS); i++) {
        viv_universe *universe = empty_grid("Life:K2000000000*,2000000000", FOR_FEW_CELLS[i]);
        place(universe, "glider", 123456789, 0, VIV_IDENTITY);
        viv_measure before = measured(universe);
        advance(universe, VIV_MAX_GRID_SIDE * 2 * 4);
        assert_rect_equal(measured(universe).bounds, before.bounds);
        assert_int_equal(measured(universe).population.low, 5);
        viv_universe_free(universe);
    }
}

TEST(auto_jumps_whole_cycles) {
    const uint64_t period = UINT64_C(30) * 2 * 4; /* the glider's */
    twins both = empty_twins("Life:K30*,30", VIV_ENGINE_AUTO);
    add_object(both, "glider", 0, 0, VIV_IDENTITY);
    advance(both.subject, (period << 40) + 77);
    advance(both.witness, 77);
    assert_rect_equal(measured(both.subject).bounds, measured(both.witness).bounds);
    end_twins(both);

    viv_universe *tube = empty_grid("Life:T0,20", VIV_ENGINE_AUTO);
    place(tube, "pentadecathlon", 0, -5, VIV_IDENTITY);
    viv_rect before = measured(tube).bounds;
    advance(tube, UINT64_C(15) << 32);
    assert_rect_equal(measured(tube).bounds, before);
    viv_universe_free(tube);
}

TEST(margins_are_not_shaded) {
    for (viv_engine engine = VIV_ENGINE_AUTO; engine <= VIV_ENGINE_HASH; engine++) {
        viv_universe *universe = empty_grid("B3/S012345678:C64,64", engine);
        viv_bitmap full = dead_bitmap(viv_grid_area(universe->grid));
        memset(full.words, 0xff, 64 * sizeof *full.words);
        assert_ok(viv_universe_blit(universe, &full, VIV_BLIT_SET, &test_error));
        for (int level = 1; level <= 4; level += 3) {
            uint8_t pixels[64 * 64];
            viv_shading view = {-64, -64, level, 64, 64, pixels};
            advance(universe, 1);
            assert_ok(viv_universe_shade(universe, &view, &test_error));
            int sum = 0;
            for (size_t i = 0; i < sizeof pixels; i++) {
                sum += pixels[i];
            }
            assert_int_equal(sum, 255 * (64 >> level) * (64 >> level));
        }
        viv_bitmap_free(&full);
        viv_universe_free(universe);
    }
}

TEST(an_endless_side_has_limits) {
    for (viv_engine engine = VIV_ENGINE_AUTO; engine <= VIV_ENGINE_HASH; engine++) {
        viv_universe *universe = empty_grid("Life:T20,0", engine);
        place(universe, "glider", 0, VIV_MAX_COORDINATE - 300, VIV_IDENTITY);
        assert_fails(viv_universe_step(universe, 2000, VIV_NO_DEADLINE, &test_error), VIV_ERR_LIMIT,
                     "edge");
        viv_rect bounds = measured(universe).bounds;
        assert_int_equal(bounds.y + bounds.height - 1, VIV_MAX_COORDINATE);

        uint64_t cell = 1;
        assert_fails(viv_universe_blit(universe, &(viv_bitmap){{0, 0, 1, 1}, 1, &cell}, VIV_BLIT_OR,
                                       &test_error),
                     VIV_ERR_LIMIT, "span less than 2000000000");
        assert_rect_equal(measured(universe).bounds, bounds);
        viv_universe_free(universe);
    }

    viv_universe *universe = empty_grid("Life:P0,999", VIV_ENGINE_AUTO);
    place(universe, "block", 0, 0, VIV_IDENTITY);
    place(universe, "glider", VIV_MAX_GRID_SIDE - 50, 0, VIV_IDENTITY);
    assert_fails(viv_universe_step(universe, 1000, VIV_NO_DEADLINE, &test_error), VIV_ERR_LIMIT,
                 "span less than 2000000000");
    assert_int_equal(measured(universe).population.low, 9);
    viv_universe_free(universe);
}
