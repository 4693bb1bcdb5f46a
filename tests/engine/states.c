/* The suite for Generations, History and Super. A GPU engine runs all but Super.
 *
 *     test_states ENGINE [SET] */
#include "support/checked_states.h"
#include "support/device.h"

#include <stdio.h>
#include <string.h>

static viv_universe_options under_test;

static void check_rules(const char *const *names, size_t count) {
    viv_random random = {.seed = count};
    size_t cases = 0;
    for (size_t i = 0; i < count; i++) {
        reference_rule rule = {rule_named(names[i])};
        /* The first rule runs on every grid, and the others on the three plain ones. */
        viv_grid_kind last = i == 0 ? VIV_GRID_STRIP : VIV_GRID_BOX;
        for (viv_grid_kind kind = VIV_GRID_PLANE; kind <= last; kind++) {
            viv_grid grid =
                kind == VIV_GRID_PLANE ? (viv_grid){0} : random_grid(&random, kind, 140);
            if (viv_engine_supports(under_test.engine, rule.rule, kind)) {
                under_test.threads = 1 + (int)(cases++ % 2);
                check_states_on_grid(rule, grid, 70, 24, under_test);
            }
        }
    }
    bool is_on_gpu = under_test.engine == VIV_ENGINE_GL || under_test.engine == VIV_ENGINE_CUDA;
    assert_int_equal(cases == 0, is_on_gpu && viv_rule_marks(rule_named(names[0])) == VIV_SUPER);
}

TEST(generations_agree_with_the_reference) {
    static const char *const names[] = {"345/2/4",      "/2/3",   "12-a/2-a3/5", "34/2/9H",
                                        "234/34678/24", "1/1/7V", "23/3/256",    "MAPa+/b9w/17"};
    check_rules(names, COUNT_OF(names));
}

TEST(history_agrees_with_the_reference) {
    static const char *const names[] = {"LifeHistory", "B2-a/S12History", "B2/S34HHistory",
                                        "B13/S012VHistory", "B0123478/S34678History"};
    check_rules(names, COUNT_OF(names));
}

TEST(super_agrees_with_the_reference) {
    static const char *const names[] = {"LifeSuper", "B2/S34HSuper", "B12e/S1cSuper"};
    check_rules(names, COUNT_OF(names));
}

int main(int argc, char **argv) {
    while (argc > 1 && under_test.engine < VIV_ENGINE_COUNT &&
           strcmp(argv[1], viv_engine_name(under_test.engine)) != 0) {
        under_test.engine++;
    }
    while (argc > 2 && under_test.cpu < VIV_CPU_COUNT &&
           strcmp(argv[2], viv_cpu_name(under_test.cpu)) != 0) {
        under_test.cpu++;
    }
    if (argc < 2 || under_test.engine == VIV_ENGINE_COUNT || under_test.cpu == VIV_CPU_COUNT) {
        fputs("usage: test_states ENGINE [SET]\n", stderr);
        return 2;
    }
    skip_without(under_test.engine, under_test.cpu);
    return run_listed_tests(NULL, NULL);
}
