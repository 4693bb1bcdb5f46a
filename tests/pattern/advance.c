/* The calls of advance.h and editing.h. python/tests/ tries them further, through the module. */
#include "support/support.h"

#include "pattern/local.h"

#include <stdlib.h>

static const viv_universe_options SMALL = {.threads = 2, .limits.memory = 1 << 28};

static void assert_same(const viv_pattern *found, const viv_pattern *expected) {
    bool equal = false;
    assert_ok(viv_pattern_equal(&equal, found, expected, NULL, &test_error));
    assert_true(equal);
}

TEST(every_instruction_set_advances_as_an_engine_does) {
    viv_random random = {1};
    for (int round = 0; round < 140; round++) {
        const int64_t side = round % 2 == 0 ? 3 + round % 7 : 1 + round / 2;
        viv_bitmap cells = random_bitmap(&random, (viv_rect){-round, round, side, 1 + side % 9});
        VIV_LOCAL_PATTERN(start);
        VIV_LOCAL_PATTERN(expected);
        const uint64_t generations = 1 + (uint64_t)(round * round) % 301;
        viv_universe_options options = SMALL;
        options.engine = VIV_ENGINE_SPARSE;
        assert_ok(viv_pattern_from_bitmap(&start, &cells, NULL, &test_error));
        assert_ok(viv_pattern_advance(&expected, start, generations, &options, &test_error));
        for (options = SMALL; options.cpu < VIV_CPU_COUNT; options.cpu++) {
            VIV_LOCAL_PATTERN(later);
            if (viv_cpu_available(options.cpu)) {
                assert_ok(viv_pattern_advance(&later, start, generations, &options, &test_error));
                assert_same(later, expected);
                assert_int_equal(viv_pattern_header(later)->generation, generations);
            }
        }
        viv_bitmap_free(&cells);
    }
}

TEST(a_batch_is_advanced_and_analysed) {
    VIV_LOCAL_PATTERN(glider);
    VIV_LOCAL_PATTERN(moved);
    viv_pattern *later[3];
    viv_analysis analyses[3];
    viv_measure lasts[3];
    assert_ok(viv_builtin(&glider, "glider", &test_error));
    const viv_pattern *const all[] = {glider, glider, glider};
    viv_motion motion;
    char *code = NULL;
    assert_ok(viv_pattern_motion(&motion, glider, 0, NULL, &test_error));
    assert_ok(viv_pattern_apgcode(&code, glider, motion, NULL, &test_error));
    assert_ok(viv_pattern_move(&moved, glider, 25 * motion.dx, 25 * motion.dy, &test_error));
    assert_fails(viv_advance_all(later, all, 3, UINT64_MAX, &SMALL, &test_error), VIV_ERR_LIMIT,
                 "pattern ");
    assert_ok(viv_advance_all(later, all, 3, 100, &SMALL, &test_error));
    assert_ok(viv_analyse_all(analyses, lasts, all, 3, &SMALL, NULL, &test_error));
    for (int i = 0; i < 3; i++) {
        assert_same(later[i], moved);
        assert_string_equal(analyses[i].apgcode, code);
        viv_pattern_free(later[i]);
        viv_analysis_free(&analyses[i]);
    }
    free(code);
}

TEST(cells_are_set_and_split_with_their_states) {
    const viv_header header = {viv_rule_with_marks(viv_rule_life(), VIV_HISTORY)};
    const viv_point cells[] = {{0, 0}, {1, 1}, {900, -70}, {0, 0}, {5, 5}};
    const viv_point steps[] = {{1, 1}, {-1, -1}};
    VIV_LOCAL_PATTERN(empty);
    VIV_LOCAL_PATTERN(edited);
    VIV_LOCAL_PATTERN(halo);
    VIV_LOCAL_PATTERN(reached);
    uint8_t states[5];
    assert_ok(viv_pattern_from_cells(&empty, NULL, 0, &header, NULL, &test_error));
    assert_ok(viv_pattern_from_cells(&halo, steps, 2, NULL, NULL, &test_error));
    assert_ok(viv_pattern_set_cells(&edited, empty, cells, 5, (uint8_t[]){5, 1, 1, 3, 4}, NULL,
                                    &test_error));
    viv_pattern_get_cells(edited, cells, 5, states);
    assert_memory_equal(states, ((uint8_t[]){3, 1, 1, 3, 4}), 5);

    viv_pattern **parts = NULL;
    size_t count = 0;
    assert_ok(viv_pattern_components(&parts, &count, edited, halo, NULL, &test_error));
    assert_int_equal(count, 2);
    viv_pattern_get_cells(parts[1], cells, 5, states);
    assert_memory_equal(states, ((uint8_t[]){3, 1, 0, 3, 0}), 5);
    assert_ok(viv_pattern_component(&reached, edited, halo, halo, NULL, &test_error));
    assert_rect_equal(viv_pattern_bounds(reached), (viv_rect){0, 0, 2, 2});
    viv_pattern_free(parts[0]);
    viv_pattern_free(parts[1]);
    free(parts);
}
