/* `auto` on the plane beside the best engine, in counted work, which no clock affects. */
#include "engine/auto/auto.h"
#include "support/twins.h"

static const double LONG_AGO = 1e-9;
static const viv_rule LIFE_34 = {3 << 3, 3 << 3};

static double work_of(const viv_universe *universe) {
    return (double)viv_universe_work(universe);
}

static const viv_auto *inside(const viv_universe *universe) {
    return universe->backend.engine;
}

static twins start_run(viv_rule rule, viv_engine best, uint64_t generations, viv_limits limits) {
    return start_twins(
        rule, best, (viv_universe_options){.expected_generations = generations, .limits = limits});
}

static void add_soup(twins both, int64_t side) {
    viv_random random = {.seed = 5};
    edit_at_random(both, &random, (viv_rect){0, 0, side, side}, VIV_BLIT_SET);
}

/* The witness must be the best engine for the run. */
static void finish_near_the_best(twins both, uint64_t generations) {
    advance(both.subject, generations);
    advance(both.witness, generations);
    assert_in_range((uint64_t)work_of(both.subject), 1,
                    (uint64_t)(1.25 * work_of(both.witness) + 2e7));
    assert_twins_agree(both);
    end_twins(both);
}

TEST(chaos_loses_little_to_hashlife) {
    twins both = start_run(LIFE_34, VIV_ENGINE_DENSE, 6000, (viv_limits){0});
    add_soup(both, 600);
    finish_near_the_best(both, 6000);
}

TEST(a_soup_loses_little_as_it_calms) {
    twins both = start_run(viv_rule_life(), VIV_ENGINE_SPARSE, 8000, (viv_limits){0});
    add_soup(both, 1200);
    finish_near_the_best(both, 8000);
}

TEST(guns_lose_little_to_a_stepper) {
    twins both = start_run(viv_rule_life(), VIV_ENGINE_HASH, 3000000, (viv_limits){0});
    for (int64_t i = 0; i < 12; i++) {
        add_object(both, "gosper-gun", 301 * i, -97 * i, VIV_IDENTITY);
    }
    finish_near_the_best(both, 3000000);
}

/* A move of this pattern costs more than all the steps so far, so no share of those pays for it.
 * The spacefiller is Hartmut Holzwart's. */
TEST(a_spacefiller_is_not_taken_for_a_soup) {
    static const char text[] =
        "20b3o3b3o$19bo2bo3bo2bo$4o18bo3bo18b4o$o3bo17bo3bo17bo3bo$o8bo12bo3bo"
        "12bo8bo$bo2bo2b2o2bo25bo2b2o2bo2bo$6bo5bo7b3o3b3o7bo5bo$6bo5bo8bo5bo8b"
        "o5bo$6bo5bo8b7o8bo5bo$bo2bo2b2o2bo2b2o4bo7bo4b2o2bo2b2o2bo2bo$o8bo3b2o"
        "4b11o4b2o3bo8bo$o3bo9b2o17b2o9bo3bo$4o11b19o11b4o$16bobo11bobo$19b11o$"
        "19bo9bo$20b9o$24bo$20b3o3b3o$22bo3bo2$21b3ob3o$21b3ob3o$20bob2ob2obo$"
        "20b3o3b3o$21bo5bo!";
    viv_pattern *cells = NULL;
    twins both;
    assert_ok(viv_read_text(&cells, text, sizeof text - 1, "spacefiller", NULL, &test_error));
    assert_ok(viv_universe_from_pattern(&both.subject, cells, NULL, &test_error));
    assert_ok(viv_universe_from_pattern(&both.witness, cells,
                                        &(viv_universe_options){VIV_ENGINE_HASH}, &test_error));
    viv_pattern_free(cells);
    finish_near_the_best(both, 20000);
}

/* The blocks above this soup make it start on HashLife. */
TEST(hashlife_gives_up_the_lead_to_chaos) {
    const uint64_t goal = 6000;
    viv_random random = {.seed = 7};
    viv_bitmap drawn = random_bitmap(&random, (viv_rect){0, 0, 2048, 2048});
    for (size_t i = 0; i < 1600 * drawn.stride; i++) {
        drawn.words[i] = i / drawn.stride % 64 < 2 ? 3 : 0;
    }
    viv_pattern *cells = NULL;
    twins both;
    assert_ok(viv_pattern_from_bitmap(&cells, &drawn, NULL, &test_error));
    assert_ok(viv_universe_from_pattern(
        &both.subject, cells, &(viv_universe_options){.expected_generations = goal}, &test_error));
    assert_ok(viv_universe_from_pattern(&both.witness, cells,
                                        &(viv_universe_options){VIV_ENGINE_SPARSE}, &test_error));
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_HASH);
    advance(both.subject, goal);
    assert_int_not_equal(viv_universe_engine(both.subject), VIV_ENGINE_HASH);
    viv_pattern_free(cells);
    viv_bitmap_free(&drawn);
    advance(both.witness, goal);
    assert_true(work_of(both.subject) < 3 * work_of(both.witness));
    assert_twins_agree(both);
    end_twins(both);
}

TEST(deadlines_do_not_change_the_run) {
    const uint64_t goal = 200000;
    twins hurried = start_run(viv_rule_life(), VIV_ENGINE_HASH, goal, (viv_limits){0});
    twins calm = start_run(viv_rule_life(), VIV_ENGINE_HASH, goal, (viv_limits){0});
    add_soup(hurried, 300);
    add_soup(calm, 300);
    advance(calm.subject, goal);
    for (uint64_t at = 0; at < goal; at = viv_universe_generation(hurried.subject)) {
        assert_ok(viv_universe_step(hurried.subject, goal - at, LONG_AGO, &test_error));
    }
    assert_int_equal(viv_universe_engine(hurried.subject), viv_universe_engine(calm.subject));
    assert_in_range((uint64_t)(100 * work_of(hurried.subject) / work_of(calm.subject)), 90, 110);
    assert_twins_agree(hurried);
    end_twins(hurried);
    end_twins(calm);
}

TEST(an_edit_reaches_whichever_engine_leads_next) {
    viv_random random = {.seed = 6};
    twins both = start_run(viv_rule_life(), VIV_ENGINE_SPARSE, 0, (viv_limits){0});
    add_soup(both, 400);
    int edits_with_a_rival = 0;
    for (int i = 0; i < 150; i++) {
        advance(both.subject, (uint64_t)viv_random_between(&random, 1, 100));
        if (inside(both.subject)->rival != NULL || i % 16 == 0) {
            edits_with_a_rival += inside(both.subject)->rival != NULL;
            edit_at_random(both, &random, random_rect(&random, (viv_rect){0, 0, 400, 400}),
                           VIV_BLIT_SET);
        }
    }
    assert_true(edits_with_a_rival > 0);
    assert_twins_agree(both);
    end_twins(both);
}

TEST(two_engines_keep_within_one_budget) {
    for (uint64_t memory = 1 << 20; memory <= 16 << 20; memory *= 4) {
        twins both = start_run(viv_rule_life(), VIV_ENGINE_SPARSE, UINT64_C(1) << 40,
                               (viv_limits){.memory = memory});
        add_soup(both, 400);
        for (int i = 0; i < 100; i++) {
            advance(both.subject, 50);
            const viv_auto *self = inside(both.subject);
            assert_true(viv_auto_bytes(self) <= memory);
        }
        assert_twins_agree(both);
        end_twins(both);
    }
}
