/* Generations and History as bit planes: the layouts, short cuts and moves that the small, short
 * runs of states.c do not reach. */
#include "base/cpu.h"
#include "engine/universe.h"
#include "support/checked_states.h"
#include "support/twins.h"

#include <string.h>

static const char MARKED_GUN[] = /* Gosper's gun, with every mark and a boundary cell far off. */
    "x = 36, y = 12, rule = LifeHistory\n24.A$22.A.A$12.2A6.2A12.2E$11.A3.A4.2A12.2C$2E8.A5.A3.2A$"
    "2C8.A3.A.2A4.A.A$10.A5.A7.A$11.A3.A$12.2A3$F3.2D.B18.3D!";

static viv_universe *universe_of(const char *text, viv_universe_options options) {
    viv_pattern *cells = NULL;
    viv_universe *universe = NULL;
    assert_ok(viv_read_text(&cells, text, strlen(text), "text", NULL, &test_error));
    assert_ok(viv_universe_from_pattern(&universe, cells, &options, &test_error));
    viv_pattern_free(cells);
    return universe;
}

static twins soups(const char *rule, viv_grid grid, int64_t side, viv_engine subject,
                   viv_engine witness) {
    const viv_soup soup = {.width = side, .height = side, .seed = 3, .density = 0.4};
    twins both;
    assert_ok(viv_universe_from_soup(&both.subject, &soup, rule_named(rule), grid,
                                     &(viv_universe_options){subject, .threads = 2}, &test_error));
    assert_ok(viv_universe_from_soup(&both.witness, &soup, rule_named(rule), grid,
                                     &(viv_universe_options){witness}, &test_error));
    return both;
}

TEST(every_instruction_set_agrees_with_the_reference) {
    static const char *const rules[] = {"345/2/6", "23/3/40", "LifeHistory", "B2/S34HHistory"};
    for (viv_cpu cpu = VIV_CPU_AUTO + 1; cpu < VIV_CPU_COUNT; cpu++) {
        for (size_t i = 0; i < 2 * COUNT_OF(rules) && viv_cpu_available(cpu); i++) {
            check_states_on_grid(
                (reference_rule){rule_named(rules[i / 2])},
                (viv_grid){i % 4 < 2 ? VIV_GRID_TORUS : VIV_GRID_BOX, 170, 150}, 0, 20,
                (viv_universe_options){i % 2 ? VIV_ENGINE_SPARSE : VIV_ENGINE_DENSE, .cpu = cpu});
        }
    }
}

TEST(slabs_strips_and_long_rows_agree_with_the_reference) {
    static const viv_grid grids[] = {{VIV_GRID_TORUS, 70, 4200},
                                     {VIV_GRID_BOX, 65, 4301},
                                     {VIV_GRID_TORUS, 16400, 5},
                                     {VIV_GRID_BOX, 6, 16411},
                                     {VIV_GRID_BOX, 9000, 21}};
    for (size_t i = 0; i < 2 * COUNT_OF(grids); i++) {
        check_states_on_grid((reference_rule){rule_named(i % 2 ? "LifeHistory" : "345/2/5")},
                             grids[i / 2], 0, 28,
                             (viv_universe_options){VIV_ENGINE_DENSE, .threads = 3});
    }
}

TEST(tiles_sleep_wake_and_are_freed_as_the_reference_says) {
    static const char *const rules[] = {"LifeHistory", "23/3/30", "B2n3/S23-qHistory"};
    const viv_rect area = {-80, -80, 160, 160};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        checked_states both = checked_states_new((reference_rule){rule_named(rules[i])},
                                                 (viv_grid){VIV_GRID_TORUS, 160, 160}, area,
                                                 (viv_universe_options){VIV_ENGINE_SPARSE});
        for (int edit = 0; edit < 12; edit++) {
            viv_rect part = viv_rect_intersect(random_rect(&both.random, area), area);
            checked_states_edit(&both, part, edit % 3 == 2 ? VIV_BLIT_CLEAR : VIV_BLIT_OR);
            if (edit % 4 == 3) {
                checked_states_edit_bitmap(&both, area, VIV_BLIT_SET);
            }
            checked_states_step(&both, (uint64_t)viv_random_between(&both.random, 30, 90));
            checked_states_compare(&both);
        }
        checked_states_free(&both);
    }
}

TEST(threads_share_the_tiles) {
    twins both = soups("345/2/4", (viv_grid){0}, 1500, VIV_ENGINE_SPARSE, VIV_ENGINE_DENSE);
    advance(both.subject, 203);
    assert_twins_agree(both);
    end_twins(both);
}

TEST(a_torus_that_calms_down_moves_to_sparse_and_jumps_its_cycles) {
    const viv_grid torus = {VIV_GRID_TORUS, 600, 600};
    twins both = soups("3458/37/16", torus, 600, VIV_ENGINE_AUTO, VIV_ENGINE_DENSE);
    advance(both.subject, 5000);
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_SPARSE);
    assert_twins_agree(both);
    advance(both.subject, UINT64_C(1) << 50);
    end_twins(both);
}

TEST(dying_cells_are_not_taken_for_still_ones) {
    const viv_grid torus = {VIV_GRID_TORUS, 600, 600};
    twins both = soups("345/2/256", torus, 600, VIV_ENGINE_AUTO, VIV_ENGINE_DENSE);
    for (int i = 0; i < 8; i++) {
        advance(both.subject, 30);
        assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_DENSE);
    }
    assert_twins_agree(both);
    end_twins(both);
}

TEST(a_marked_gun_moves_to_hashlife_with_its_marks) {
    twins both = {universe_of(MARKED_GUN, (viv_universe_options){0}),
                  universe_of(MARKED_GUN, (viv_universe_options){VIV_ENGINE_SPARSE})};
    advance(both.subject, 30001);
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_HASH);
    assert_twins_agree(both);
    advance(both.subject, UINT64_C(1) << 40);
    end_twins(both);
}

TEST(sparse_refuses_at_once_a_trail_that_cannot_fit) {
    viv_universe *glider =
        universe_of("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!", (viv_universe_options){0});
    viv_pattern *trail = NULL;
    viv_universe *sparse = NULL;
    advance(glider, UINT64_C(1) << 44);
    assert_ok(viv_universe_snapshot(glider, &trail, &test_error));
    assert_fails(viv_universe_from_pattern(&sparse, trail,
                                           &(viv_universe_options){VIV_ENGINE_SPARSE}, &test_error),
                 VIV_ERR_MEMORY, "in the sparse engine, the pattern");
    viv_pattern_free(trail);
    viv_universe_free(glider);
}

TEST(super_runs_as_history_until_an_edit_brings_another_state) {
    const viv_rect area = {-50, -40, 100, 80};
    for (viv_engine engine = VIV_ENGINE_AUTO; engine <= VIV_ENGINE_HASH; engine++) {
        checked_states both = checked_states_new((reference_rule){rule_named("LifeSuper")},
                                                 (viv_grid){VIV_GRID_TORUS, 100, 80}, area,
                                                 (viv_universe_options){engine});
        viv_states marks = random_states(&both.random, area, rule_named("LifeHistory"));
        checked_states_blit(&both, &marks, VIV_BLIT_SET);
        viv_states_free(&marks);
        for (int i = 0; i < 2; i++) {
            checked_states_step(&both, 13);
            checked_states_compare(&both);
            checked_states_reload(&both);
            assert_int_equal(both.universe->admit_states != NULL, i == 0);
            checked_states_edit(&both, (viv_rect){-9, -9, 30, 30}, VIV_BLIT_OR);
        }
        assert_int_equal(viv_universe_generation(both.universe), 26);
        assert_true(viv_rule_equal(viv_universe_header(both.universe).rule, both.rule.rule));
        checked_states_compare(&both);
        checked_states_free(&both);
    }
}

/* Ships run along, across and into what is left of each other's trails. */
TEST(ships_drift_with_their_trails_and_no_other_marks) {
    static const char *const ships[] = {"glider", "lwss"};
    viv_random random = {.seed = 8};
    const viv_rule rule = rule_named("LifeHistory");
    const viv_rect area = {-700, -700, 1400, 1400};
    twins both = start_twins(rule, VIV_ENGINE_DENSE, (viv_universe_options){VIV_ENGINE_SPARSE});
    for (int edit = 0; edit < 40; edit++) {
        for (int i = 0; i < 6; i++) {
            add_object(both, ships[i % 2], 16 * viv_random_between(&random, -30, 30),
                       16 * viv_random_between(&random, -30, 30),
                       (int)viv_random_between(&random, 0, VIV_SYMMETRY_COUNT - 1));
        }
        advance(both.subject, 8 * (uint64_t)viv_random_between(&random, 20, 60));
        assert_twins_agree(both);
        /* This ends trails at the edges of tiles, and in the end clears all. */
        viv_bitmap dead =
            dead_bitmap(edit % 8 == 7 ? (viv_rect){-3000, -3000, 6000, 6000}
                                      : (viv_rect){48 * viv_random_between(&random, -9, 9), area.y,
                                                   96, area.height});
        edit_twins(both, &dead, VIV_BLIT_SET);
        viv_bitmap_free(&dead);
        viv_states marks = random_states(&random,
                                         (viv_rect){viv_random_between(&random, -500, 500),
                                                    viv_random_between(&random, -500, 500), 40, 1},
                                         rule);
        assert_ok(viv_universe_blit_states(both.subject, &marks, VIV_BLIT_OR, &test_error));
        assert_ok(viv_universe_blit_states(both.witness, &marks, VIV_BLIT_OR, &test_error));
        viv_states_free(&marks);
    }
    end_twins(both);
}
