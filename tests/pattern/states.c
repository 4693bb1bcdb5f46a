/* The pattern algebra on cells with more states, against the same done cell by cell. */
#include "support/checked_states.h"

#include "pattern/isometry.h"
#include "pattern/marks.h"
#include "pattern/states.h"

#include <string.h>

enum {
    TRIALS = 48
};

static const viv_rect FIELD = {-170, -170, 341, 341};
static const char *const RULES[] = {"LifeHistory", "LifeSuper", "/2/256"};

static viv_pattern *random_pattern(viv_random *random, viv_rule rule) {
    viv_states cells =
        random_states(random, random_rect(random, (viv_rect){-40, -40, 80, 80}), rule);
    viv_pattern *pattern = NULL;
    assert_ok(viv_pattern_from_states(&pattern, &cells, &(viv_header){rule}, &test_error));
    viv_states_free(&cells);
    return pattern;
}

static viv_states field_of(const viv_pattern *pattern) {
    viv_states cells;
    assert_ok(viv_states_new(&cells, FIELD, &test_error));
    assert_true(viv_rect_contains(FIELD, viv_pattern_extent(pattern)));
    viv_pattern_read_states(pattern, &cells);
    return cells;
}

static viv_pattern *read_text(const char *text) {
    viv_pattern *pattern = NULL;
    assert_ok(viv_read_text(&pattern, text, strlen(text), "test", NULL, &test_error));
    return pattern;
}

static uint8_t combined_state(uint8_t a, uint8_t b, viv_operation operation, bool has_marks) {
    bool first = viv_state_is_live(a, has_marks);
    bool second = viv_state_is_live(b, has_marks);
    bool lives =
        (bool[]){first || second, first && second, first && !second, first != second}[operation];
    bool adds = operation == VIV_UNION || operation == VIV_XOR;
    return first ? (lives ? a : 0) : lives || (adds && a == 0) ? b : a;
}

TEST(set_operations_keep_states) {
    viv_random random = {.seed = 1};
    for (int trial = 0; trial < TRIALS; trial++) {
        viv_rule rule = rule_named(RULES[trial % 3]);
        viv_operation operation = (viv_operation)(trial % 4);
        viv_pattern *first = random_pattern(&random, rule);
        viv_pattern *second = random_pattern(&random, rule);
        viv_pattern *combined = NULL;
        viv_states a = field_of(first);
        viv_states b = field_of(second);
        for (size_t i = 0; i < a.stride * (size_t)FIELD.height; i++) {
            a.cells[i] = combined_state(a.cells[i], b.cells[i], operation,
                                        viv_rule_marks(rule) != VIV_NO_MARKS);
        }
        assert_ok(viv_pattern_combine(&combined, first, second, operation, NULL, &test_error));
        assert_pattern_states(combined, &a, RULES[trial % 3]);
        viv_pattern_free(combined);
        viv_pattern_free(first);
        viv_pattern_free(second);
        viv_states_free(&a);
        viv_states_free(&b);
    }
}

TEST(symmetries_and_crops_keep_states) {
    viv_random random = {.seed = 2};
    for (int trial = 0; trial < TRIALS; trial++) {
        viv_isometry map = {(viv_symmetry)(trial % VIV_SYMMETRY_COUNT)};
        viv_rect area = random_rect(&random, (viv_rect){-40, -40, 80, 80});
        viv_pattern *pattern = random_pattern(&random, rule_named(RULES[trial % 3]));
        viv_pattern *cropped = NULL;
        viv_pattern *turned = NULL;
        viv_states before = field_of(pattern);
        viv_states after = field_of(pattern);
        for (int64_t y = FIELD.y; y < FIELD.y + FIELD.height; y++) {
            for (int64_t x = FIELD.x; x < FIELD.x + FIELD.width; x++) {
                viv_point to = viv_isometry_apply(map, (viv_point){x, y});
                bool is_kept = viv_rect_contains(area, (viv_rect){x, y, 1, 1});
                *viv_state_at(&after, to.x, to.y) = is_kept ? *viv_state_at(&before, x, y) : 0;
            }
        }
        assert_ok(viv_pattern_crop(&cropped, pattern, area, NULL, &test_error));
        assert_ok(viv_pattern_transform(&turned, cropped, map.symmetry, NULL, &test_error));
        assert_pattern_states(turned, &after, RULES[trial % 3]);
        viv_pattern_free(pattern);
        viv_pattern_free(cropped);
        viv_pattern_free(turned);
        viv_states_free(&before);
        viv_states_free(&after);
    }
}

TEST(equality_and_hashes_see_states) {
    static const char *const texts[] = {"#r /2/9\nAB!",
                                        "#r /2/9\nBA!",
                                        "#r /2/9\n2A!",
                                        "#r /2/9\nAH!",
                                        "#r LifeHistory\nA.B!",
                                        "#r LifeHistory\nA2.B!",
                                        "o!"};
    for (size_t i = 0; i < COUNT_OF(texts) * COUNT_OF(texts); i++) {
        viv_pattern *first = read_text(texts[i / COUNT_OF(texts)]);
        viv_pattern *second = read_text(texts[i % COUNT_OF(texts)]);
        viv_pattern *moved = NULL;
        bool equal = false;
        uint64_t hashes[2];
        assert_ok(viv_pattern_equal(&equal, first, second, NULL, &test_error));
        assert_int_equal(equal, i / COUNT_OF(texts) == i % COUNT_OF(texts));
        assert_ok(viv_pattern_move(&moved, second, -1001, 77, &test_error));
        assert_ok(viv_pattern_hash(&hashes[0], first, NULL, &test_error));
        assert_ok(viv_pattern_hash(&hashes[1], moved, NULL, &test_error));
        assert_int_equal(hashes[0] == hashes[1], equal);
        viv_pattern_free(first);
        viv_pattern_free(second);
        viv_pattern_free(moved);
    }
}

TEST(a_rule_need_have_only_the_states_that_are_left) {
    viv_pattern *pattern = read_text("#r /2/9\nABH!");
    viv_pattern *cropped = NULL;
    viv_pattern *changed = NULL;
    assert_fails(
        viv_pattern_on_grid(&changed, pattern, rule_named("/2/3"), (viv_grid){0}, &test_error),
        VIV_ERR_ARGUMENT, "state 8");
    assert_ok(viv_pattern_crop(&cropped, pattern, (viv_rect){0, 0, 2, 1}, NULL, &test_error));
    assert_ok(
        viv_pattern_on_grid(&changed, cropped, rule_named("/2/3"), (viv_grid){0}, &test_error));
    assert_pattern_states(changed, &(viv_states){{0, 0, 2, 1}, 2, (uint8_t[]){1, 2}},
                          "fewer states");
    viv_pattern_free(pattern);
    viv_pattern_free(cropped);
    viv_pattern_free(changed);
}

TEST(only_state_6_is_a_boundary) {
    const viv_header header = {rule_named("LifeSuper")};
    for (uint8_t value = 0; value < 26; value++) {
        viv_pattern *pattern = NULL;
        bool has_boundary = false;
        viv_states cells = {{0, 0, 4, 1}, 4, (uint8_t[]){2, 4, 22, value}};
        assert_ok(viv_pattern_from_states(&pattern, &cells, &header, &test_error));
        assert_ok(viv_pattern_has_boundary(&has_boundary, pattern, NULL, &test_error));
        assert_int_equal(has_boundary, value == 6);
        viv_pattern_free(pattern);
    }
}
