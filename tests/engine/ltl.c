/* Larger than Life against a cell-by-cell reference. The reference shares the spellings and
 * shapes with the engines, so those are held to Golly's answers. */
#include "rule/larger_than_life.h"
#include "support/checked_states.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>

static uint8_t next_state(const void *context, const uint8_t *cell, ptrdiff_t stride,
                          uint64_t generation) {
    const viv_ltl_rule *rule = context;
    const bool before = rule->backgrounds[generation % 2];
    const bool after = rule->backgrounds[(generation + 1) % 2];
    int count = 0;
    for (int y = -rule->range; y <= rule->range && *cell <= 1; y++) {
        for (int x = -rule->range; x <= rule->range; x++) {
            int weight = rule->state_weights[cell[y * stride + x] ^ before];
            count += weight != 0 ? weight * viv_ltl_weight(rule, x, y) : 0;
        }
    }
    const int state = *cell ^ before;
    for (int i = 0; state <= 1 && i < rule->counts[state].count; i++) {
        if (count >= rule->counts[state].at[i].first && count <= rule->counts[state].at[i].last) {
            return !after;
        }
    }
    return (uint8_t)((state == 0 ? 0 : (state + 1) % rule->states) ^ after);
}

/* It is good until the next call. */
static reference_rule reference_of(const char *text) {
    static viv_ltl_rule full;
    const viv_rule rule = rule_named(text);
    viv_ltl_expand(rule, &full);
    return (reference_rule){rule, next_state, &full};
}

/* Each call takes the next instruction set that this machine has. */
static viv_universe_options next_options(viv_engine engine) {
    static viv_cpu cpu;
    do {
        cpu = (cpu + 1) % VIV_CPU_COUNT;
    } while (!viv_cpu_available(cpu));
    return (viv_universe_options){engine, cpu, .threads = 1};
}

static void check_rule(const char *text, uint64_t generations, viv_random *random) {
    const reference_rule rule = reference_of(text);
    const int64_t least = 2 * (int64_t)viv_rule_range(rule.rule);
    for (viv_grid_kind kind = VIV_GRID_PLANE; kind <= VIV_GRID_BOX; kind++) {
        viv_grid grid = {kind};
        if (kind != VIV_GRID_PLANE) {
            grid.width = least + viv_random_between(random, 0, 130);
            grid.height = least + viv_random_between(random, 0, 70);
        }
        check_states_on_grid(rule, grid, 40, generations, next_options(VIV_ENGINE_SPARSE));
    }
    if (viv_engine_supports(VIV_ENGINE_HASH, rule.rule, VIV_GRID_PLANE)) {
        check_states_on_grid(rule, (viv_grid){0}, 40, generations, next_options(VIV_ENGINE_HASH));
    }
}

/* Lists about every third count near a share of the most, so that a soup stays lively. */
static char *write_counts(char *text, viv_random *random, char letter, int most) {
    text += sprintf(text, ",%c", letter);
    const int step = 1 + most / 60;
    for (int count = 1; count + step <= most; count += step) {
        if (viv_random_between(random, 0, 2) == 0) {
            text += sprintf(text, "%d-%d,", count, count + step - 1);
        }
    }
    return text - (text[-1] == ',');
}

TEST(every_shape_agrees_with_the_reference) {
    viv_random random = {.seed = 1};
    static const int ranges[] = {2, 5, 9}, states[] = {2, 2, 3, 4, 7, 256};
    for (const char *shape = "MNC2BD+X*#HA3G"; *shape != '\0'; shape++) {
        for (size_t i = 0; i < COUNT_OF(ranges); i++) {
            char text[VIV_RULE_TEXT_SIZE];
            sprintf(text, "R%d,C2,S,B,N%c", ranges[i], *shape);
            const int most = ((const viv_ltl_rule *)reference_of(text).context)->uniform[1] - 1;
            char *end = text + sprintf(text, "R%d,C%d", ranges[i],
                                       states[viv_random_between(&random, 0, 5)]);
            end = write_counts(write_counts(end, &random, 'S', most), &random, 'B', most);
            sprintf(end, ",N%c", *shape);
            check_rule(text, 4, &random);
        }
    }
}

TEST(weights_and_backgrounds_agree_with_the_reference) {
    static const char *const rules[] = {"Bosco",
                                        "R1,C5,S2-3,B3",
                                        "R1,C2,S1,B1-2,NX",
                                        "R2,C0,S2-4,B3,N@c91a35",
                                        "R1,C3,S4-7,B5-6,NW1234091a3,021",
                                        "R1,C2,S20-90,B5-60,NW7f10ff0a850a081088",
                                        "R1,C4,S300-900,B1000-3000,NW7f10ff7f7f7f7f7f88,1f3a",
                                        "R1,C2,S10-20,B24-29,NW123401123,21",
                                        "R2,C2,S1-9,B3-5,NW1111112221120211222111119",
                                        "R2,C0,S3-7,B0-5,9",
                                        "R2,C0,S9-24,B0-5,9",
                                        "R3,C0,M1,S9..25,B0..11,NN",
                                        "R1,C2,S3-9,B0-4,NW1234091a3"};
    viv_random random = {.seed = 2};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        check_rule(rules[i], 11, &random);
    }
}

TEST(every_shape_gives_the_population_that_bgolly_does) {
    static const struct {
        const char *rule;
        uint64_t population;
    } answers[] = {
        {"R4,C3,S2,4-5,8-11,B3,6-7,12,NM", 1585}, {"R4,C3,S2,4-5,8-11,B3,6-7,12,NN", 1173},
        {"R4,C3,S2,4-5,8-11,B3,6-7,12,NC", 1444}, {"R4,C3,S2,4-5,8-11,B3,6-7,12,N2", 1225},
        {"R4,C3,S2,4-5,8-11,B3,6-7,12,NB", 1677}, {"R4,C3,S2,4-5,8-11,B3,6-7,12,ND", 1830},
        {"R4,C3,S2,4-5,8-11,B3,6-7,12,N+", 623},  {"R4,C3,S2,4-5,8-11,B3,6-7,12,NX", 968},
        {"R4,C3,S2,4-5,8-11,B3,6-7,12,N*", 1471}, {"R4,C3,S2,4-5,8-11,B3,6-7,12,N#", 1180},
        {"R4,C3,S2,4-5,8-11,B3,6-7,12,NH", 1454}, {"R4,C3,S2,4-5,8-11,B3,6-7,12,NA", 1137},
        {"R4,C3,S2,4-5,8-11,B3,6-7,12,N3", 502},  {"R4,C3,S150-260,B140-210,NG", 157}};
    const viv_soup soup = {.width = 20, .height = 17, .seed = 5, .density = 0.5};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        viv_universe *universe = NULL;
        viv_measure found;
        assert_ok(viv_universe_from_soup(&universe, &soup, rule_named(answers[i].rule),
                                         (viv_grid){0}, NULL, &test_error));
        assert_ok(viv_universe_step(universe, 8, VIV_NO_DEADLINE, &test_error));
        assert_ok(viv_universe_measure(universe, &found, &test_error));
        assert_int_equal(found.population.low, answers[i].population);
        viv_universe_free(universe);
    }
}

TEST(symmetries_follow_the_neighbourhood) {
    assert_true(viv_rule_has_symmetry(rule_named("R3,C2,S2,B3,NB"), VIV_FLIP_X));
    assert_true(viv_rule_has_symmetry(rule_named("R3,C2,S2,B3,NH"), VIV_FLIP_X | VIV_FLIP_Y));
    assert_false(viv_rule_has_symmetry(rule_named("R3,C2,S2,B3,NH"), VIV_FLIP_X));
    assert_true(viv_rule_has_symmetry(rule_named("R3,C2,S2,B3,N3"), VIV_SWAP_XY));
    assert_false(viv_rule_has_symmetry(rule_named("R3,C2,S2,B3,N3"), VIV_FLIP_X | VIV_FLIP_Y));
    assert_true(viv_rule_has_symmetry(rule_named("R1,C2,S2,B3,NW121303454"), VIV_FLIP_X));
    assert_false(viv_rule_has_symmetry(rule_named("R1,C2,S2,B3,NW121303454"), VIV_FLIP_Y));
}

/* Each cell copies the one in its neighbourhood's top-left corner. */
TEST(hashlife_follows_cells_at_the_speed_of_light) {
    static const int ranges[] = {1, 2, 5, 8, 16};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        const int range = ranges[i];
        char text[VIV_RULE_TEXT_SIZE];
        sprintf(text, "R%d,C2,S1,B1,N@8%0*d", range, range * (range + 1) - 1, 0);
        viv_universe_options options = next_options(i % 2 ? VIV_ENGINE_HASH : VIV_ENGINE_AUTO);
        options.threads = 2;
        const viv_soup soup = {.width = 90, .height = 70, .density = 0.5};
        viv_universe *universe = NULL;
        assert_ok(viv_universe_from_soup(&universe, &soup, rule_named(text), (viv_grid){0},
                                         &options, &test_error));
        viv_measure before, after;
        const int64_t generations = (INT64_C(1) << 55) + 12345;
        assert_ok(viv_universe_measure(universe, &before, &test_error));
        assert_ok(viv_universe_step(universe, (uint64_t)generations, VIV_NO_DEADLINE, &test_error));
        assert_ok(viv_universe_measure(universe, &after, &test_error));
        assert_int_equal(after.population.low, before.population.low);
        before.bounds.x += range * generations;
        before.bounds.y += range * generations;
        assert_rect_equal(after.bounds, before.bounds);
        assert_fails(viv_universe_step(universe,
                                       (UINT64_C(1) << 62) - viv_universe_generation(universe),
                                       VIV_NO_DEADLINE, &test_error),
                     VIV_ERR_LIMIT, "");
        viv_universe_free(universe);
    }
}

TEST(grids_as_small_as_twice_the_range_work) {
    const reference_rule rule = reference_of("R3,C3,S10-20,B8-14");
    for (viv_grid_kind kind = VIV_GRID_TORUS; kind <= VIV_GRID_BOX; kind++) {
        for (int64_t side = 6; side <= 8; side++) {
            check_states_on_grid(rule, (viv_grid){kind, side, 14 - side}, 0, 4,
                                 next_options(VIV_ENGINE_AUTO));
        }
    }
}

TEST(threads_share_a_grid_of_several_chunks) {
    viv_universe_options options = next_options(VIV_ENGINE_DENSE);
    options.threads = 3;
    check_states_on_grid(reference_of("R2,C3,S6-9,B7-8"), (viv_grid){VIV_GRID_TORUS, 600, 530}, 0,
                         4, options);
}

TEST(other_grids_are_refused) {
    const viv_rule rule = rule_named("Bosco");
    viv_universe *universe = NULL;
    assert_fails(
        viv_universe_new(&universe, rule, (viv_grid){VIV_GRID_TORUS, 9, 50}, NULL, &test_error),
        VIV_ERR_UNSUPPORTED, "each side needs 10 cells");
    assert_fails(
        viv_universe_new(&universe, rule, (viv_grid){VIV_GRID_SPHERE, 50, 50}, NULL, &test_error),
        VIV_ERR_UNSUPPORTED, "not on a sphere");
}

static viv_universe *growing_universe(viv_universe_options options) {
    viv_universe *universe = NULL;
    const viv_rule rule = rule_named("R20,C2,S300-500,B1-400");
    assert_ok(viv_universe_new(&universe, rule, (viv_grid){0}, &options, &test_error));
    viv_random random = {.seed = 3};
    viv_bitmap seed = random_bitmap(&random, (viv_rect){0, 0, 9, 9});
    assert_ok(viv_universe_blit(universe, &seed, VIV_BLIT_SET, &test_error));
    viv_bitmap_free(&seed);
    return universe;
}

static void assert_caught_up(viv_universe *fresh, viv_universe *ahead) {
    assert_ok(
        viv_universe_step(fresh, viv_universe_generation(ahead), VIV_NO_DEADLINE, &test_error));
    viv_measure found, expected;
    assert_ok(viv_universe_measure(ahead, &found, &test_error));
    assert_ok(viv_universe_measure(fresh, &expected, &test_error));
    assert_int_equal(found.population.low, expected.population.low);
    assert_rect_equal(found.bounds, expected.bounds);
}

TEST(running_out_of_memory_keeps_a_whole_generation) {
    viv_universe *small = growing_universe((viv_universe_options){.limits.memory = 2 << 20});
    viv_universe *large = growing_universe((viv_universe_options){0});
    assert_fails(viv_universe_step(small, 1000, VIV_NO_DEADLINE, &test_error), VIV_ERR_MEMORY, "");
    assert_true(viv_universe_generation(small) > 10);
    assert_caught_up(large, small);
    viv_universe_free(small);
    viv_universe_free(large);
}

static void *cancel_soon(void *cancel) {
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    viv_cancel_request(cancel);
    return NULL;
}

TEST(a_run_goes_on_after_a_cancel_within_a_generation) {
    viv_cancel cancel = {0};
    viv_universe *stopped = growing_universe((viv_universe_options){.limits.cancel = &cancel});
    viv_universe *plain = growing_universe((viv_universe_options){0});
    for (int round = 0; round < 5; round++) {
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, cancel_soon, &cancel), 0);
        const viv_status status = viv_universe_step(stopped, 30, VIV_NO_DEADLINE, NULL);
        assert_true(status == VIV_OK || status == VIV_ERR_CANCELLED);
        assert_int_equal(pthread_join(thread, NULL), 0);
        cancel = (viv_cancel){0};
    }
    assert_ok(viv_universe_step(stopped, 2, VIV_NO_DEADLINE, &test_error));
    assert_caught_up(plain, stopped);
    viv_universe_free(stopped);
    viv_universe_free(plain);
}

TEST(a_deadline_and_a_cancel_stop_an_endless_run) {
    viv_cancel cancel = {0};
    viv_universe *universe = growing_universe((viv_universe_options){.limits.cancel = &cancel});
    assert_ok(viv_universe_step(universe, 1 << 30, viv_now() + 0.01, &test_error));
    assert_in_range(viv_universe_generation(universe), 1, 1 << 20);
    viv_cancel_request(&cancel);
    assert_fails(viv_universe_step(universe, 1 << 30, VIV_NO_DEADLINE, &test_error),
                 VIV_ERR_CANCELLED, "");
    viv_universe_free(universe);
}
