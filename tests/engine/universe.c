/* The universe's own work, whatever the engine: arguments, deadlines, cancelling and limits. It
 * uses the shared library, so it also shows that the public calls are exported. */
#include "support/twins.h"

#include <pthread.h>

static const viv_soup SOUP = {512, 512, .seed = 1, .density = 0.5};
static const viv_grid TORUS = {VIV_GRID_TORUS, 512, 512};

/* Frees the universe, once it is shown to match one that ran without a stop. */
static void assert_undisturbed(viv_universe *universe, viv_grid grid) {
    twins both = {universe, life_soup(SOUP, grid, (viv_universe_options){0})};
    assert_twins_agree_on(both, measured(universe).bounds);
    end_twins(both);
}

TEST(a_deadline_stops_a_step_that_can_go_on) {
    viv_universe *universe = life_soup(SOUP, TORUS, (viv_universe_options){0});
    assert_ok(viv_universe_step(universe, 1000, viv_now() - 1, &test_error));
    assert_int_equal(viv_universe_generation(universe), 1);
    assert_ok(viv_universe_step(universe, UINT64_C(1) << 60, viv_now() - 1, &test_error));
    assert_int_equal(viv_universe_generation(universe), 2);
    assert_undisturbed(universe, TORUS);
}

/* The dense engine never jumps, so on any machine only the deadline can end this step. */
TEST(a_deadline_that_passes_during_a_step_stops_it) {
    viv_universe_options dense = {.engine = VIV_ENGINE_DENSE};
    viv_universe *universe = life_soup(SOUP, TORUS, dense);
    const double deadline = viv_now() + 0.005;
    assert_ok(viv_universe_step(universe, UINT64_C(1) << 60, deadline, &test_error));
    assert_true(viv_now() >= deadline);
    assert_true(viv_universe_generation(universe) > 0);
    assert_undisturbed(universe, TORUS);
}

static void *request(void *cancel) {
    viv_cancel_request(cancel);
    return NULL;
}

TEST(another_thread_can_cancel) {
    viv_cancel cancel = {0};
    viv_universe_options dense = {.engine = VIV_ENGINE_DENSE, .limits.cancel = &cancel};
    viv_universe *universe = life_soup(SOUP, TORUS, dense);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, request, &cancel), 0);
    assert_fails(viv_universe_step(universe, UINT64_C(1) << 60, VIV_NO_DEADLINE, &test_error),
                 VIV_ERR_CANCELLED, "interrupted");
    pthread_join(thread, NULL);
    cancel = (viv_cancel){0};
    advance(universe, 10);
    assert_undisturbed(universe, TORUS);
}

TEST(a_plane_that_outgrows_its_budget_keeps_its_cells) {
    viv_universe_options options = {.engine = VIV_ENGINE_DENSE, .limits.memory = 300 << 10};
    viv_universe *universe = life_soup(SOUP, (viv_grid){0}, options);
    assert_fails(viv_universe_step(universe, 100000, VIV_NO_DEADLINE, &test_error), VIV_ERR_MEMORY,
                 "budget is 300 KiB");
    assert_true(viv_universe_generation(universe) > 0);
    assert_undisturbed(universe, (viv_grid){0});
}

static viv_universe *open_glider(int64_t corner, uint64_t generation) {
    viv_pattern *glider = NULL;
    viv_pattern *moved = NULL;
    viv_universe *universe = NULL;
    viv_header header = {.rule = viv_rule_life(), .generation = generation};
    assert_ok(viv_builtin(&glider, "glider", &test_error));
    assert_ok(viv_pattern_derive(&moved, glider, corner, corner, &header, &test_error));
    assert_ok(viv_universe_from_pattern(&universe, moved, NULL, &test_error));
    viv_pattern_free(glider);
    viv_pattern_free(moved);
    return universe;
}

TEST(a_ship_takes_its_memory_along) {
    viv_universe *universe = open_glider(0, 0);
    advance(universe, 400000);
    assert_rect_equal(measured(universe).bounds, (viv_rect){100000, 100000, 3, 3});
    viv_universe_free(universe);
}

TEST(nothing_wraps_round_at_2_to_the_62) {
    viv_universe *universe = open_glider(VIV_MAX_COORDINATE - 100, 0);
    assert_fails(viv_universe_step(universe, 1000, VIV_NO_DEADLINE, &test_error), VIV_ERR_LIMIT,
                 "2^62");
    assert_int_equal(measured(universe).population.low, 5);
    viv_universe_free(universe);

    universe = open_glider(0, VIV_MAX_GENERATION - 4);
    assert_fails(viv_universe_step(universe, 5, VIV_NO_DEADLINE, &test_error), VIV_ERR_LIMIT,
                 "2^62");
    advance(universe, 4);
    viv_universe_free(universe);
}

static viv_status try_new(viv_rule rule, viv_grid grid, viv_universe_options options) {
    viv_universe *universe = NULL;
    viv_status status = viv_universe_new(&universe, rule, grid, &options, &test_error);
    assert_null(universe);
    return status;
}

TEST(bad_arguments_are_refused) {
    viv_rule life = viv_rule_life();
    viv_universe_options plain = {0};
    viv_cpu foreign = viv_cpu_available(VIV_CPU_NEON) ? VIV_CPU_AVX2 : VIV_CPU_NEON;
    assert_fails(try_new(life, (viv_grid){VIV_GRID_BOX, 0, 1}, plain), VIV_ERR_ARGUMENT, "1x1");
    assert_fails(try_new(life, (viv_grid){VIV_GRID_SPHERE, 9, 8}, plain), VIV_ERR_ARGUMENT,
                 "a sphere");
    assert_fails(try_new(life, TORUS, (viv_universe_options){.threads = -1}), VIV_ERR_ARGUMENT,
                 "threads");
    assert_fails(try_new(life, TORUS, (viv_universe_options){.engine = VIV_ENGINE_COUNT}),
                 VIV_ERR_ARGUMENT, "not an engine");
    assert_fails(try_new(life, TORUS, (viv_universe_options){.cpu = foreign}), VIV_ERR_DEVICE,
                 viv_cpu_name(foreign));

    viv_universe *universe = life_soup(SOUP, TORUS, (viv_universe_options){0});
    uint64_t word = 0;
    viv_texture texture;
    assert_fails(viv_universe_read(universe, &(viv_bitmap){{0, 0, 65, 1}, 1, &word}, &test_error),
                 VIV_ERR_ARGUMENT, "stride");
    assert_fails(viv_universe_blit(universe, &(viv_bitmap){{INT64_MAX, 0, 1, 1}, 1, &word},
                                   VIV_BLIT_OR, &test_error),
                 VIV_ERR_LIMIT, "2^62");
    assert_fails(viv_universe_texture(universe, &texture, &test_error), VIV_ERR_UNSUPPORTED,
                 "no texture");
    viv_universe_free(universe);
}

TEST(engines_say_what_they_support) {
    viv_rule life = viv_rule_life();
    for (viv_grid_kind grid = VIV_GRID_PLANE; grid <= VIV_GRID_STRIP + 1; grid++) {
        for (viv_engine engine = VIV_ENGINE_AUTO; engine <= VIV_ENGINE_HASH; engine++) {
            assert_int_equal(viv_engine_supports(engine, life, grid), grid <= VIV_GRID_STRIP);
        }
    }
    assert_true(viv_engine_supports(VIV_ENGINE_AUTO, (viv_rule){1, 0}, VIV_GRID_PLANE));
    assert_false(viv_engine_supports(VIV_ENGINE_COUNT, life, VIV_GRID_PLANE));
}
