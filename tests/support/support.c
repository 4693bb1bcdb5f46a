#include "support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

viv_error test_error;

static struct CMUnitTest tests[256];
static size_t test_count;

void list_test(struct CMUnitTest test) {
    assert_in_range(test_count, 0, COUNT_OF(tests) - 1);
    tests[test_count++] = test;
}

int run_listed_tests(CMFixtureFunction set_up, CMFixtureFunction tear_down) {
    return test_count == 0 ||
           _cmocka_run_group_tests("tests", tests, test_count, set_up, tear_down) != 0;
}

static void replace_success(int code, void *unused) {
    if (code == EXIT_SUCCESS) {
        fflush(NULL);
        _exit(EXIT_SKIPPED);
    }
}

void exit_as_skipped(void) {
    on_exit(replace_success, NULL);
}

void check_status(viv_status status, viv_status expected, const char *words, const char *file,
                  int line) {
    if (status != expected ||
        (status != VIV_OK && (test_error.code != status || !strstr(test_error.message, words)))) {
        print_error("expected status %d \"%s\", but got %d \"%s\"\n", expected, words, status,
                    status == VIV_OK ? "" : test_error.message);
        _fail(file, line);
    }
}

void assert_rect_equal(viv_rect found, viv_rect expected) {
    assert_int_equal(found.x, expected.x);
    assert_int_equal(found.y, expected.y);
    assert_int_equal(found.width, expected.width);
    assert_int_equal(found.height, expected.height);
}

void assert_cells_equal(const viv_bitmap *found, const viv_bitmap *expected, const char *context) {
    viv_rect area = found->area;
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            if (viv_bitmap_get(found, x, y) != viv_bitmap_get(expected, x, y)) {
                fail_msg("%s: the cell at (%" PRId64 ", %" PRId64 ") is wrong", context, x, y);
            }
        }
    }
}

viv_bitmap dead_bitmap(viv_rect area) {
    viv_bitmap bitmap = {0};
    assert_ok(viv_bitmap_new(&bitmap, area, &test_error));
    return bitmap;
}

viv_bitmap random_bitmap(viv_random *random, viv_rect area) {
    viv_bitmap bitmap = dead_bitmap(area);
    for (size_t i = 0; i < bitmap.stride * (size_t)area.height; i++) {
        bitmap.words[i] = viv_random_next(random);
    }
    return bitmap;
}

viv_rect random_rect(viv_random *random, viv_rect around) {
    viv_rect rect;
    rect.x = viv_random_between(random, around.x - 5, around.x + around.width);
    rect.y = viv_random_between(random, around.y - 5, around.y + around.height);
    rect.width = viv_random_between(random, 1, around.x + around.width + 5 - rect.x);
    rect.height = viv_random_between(random, 1, around.y + around.height + 5 - rect.y);
    return rect;
}

viv_grid random_grid(viv_random *random, viv_grid_kind kind, int64_t longest) {
    int64_t side = viv_random_between(random, kind == VIV_GRID_SHIFTED_TORUS ? 2 : 1, longest);
    int64_t other = kind == VIV_GRID_SPHERE ? side
                    : kind >= VIV_GRID_TUBE ? 0
                                            : viv_random_between(random, 1, longest);
    bool sideways = viv_random_next(random) % 2;
    bool is_odd = viv_random_next(random) % 2;
    viv_grid grid = {kind, sideways ? other : side, sideways ? side : other};
    if (kind == VIV_GRID_SHIFTED_TORUS || kind == VIV_GRID_KLEIN_BOTTLE) {
        grid.sideways = sideways;
        grid.shift = kind == VIV_GRID_KLEIN_BOTTLE
                         ? is_odd && side % 2 == 0
                         : viv_random_between(random, 1, side - 1) - is_odd * side;
    }
    return grid;
}

viv_rule random_rule(viv_random *random) {
    uint64_t bits = viv_random_next(random);
    return (viv_rule){.birth = bits & 0x1fe, .survival = bits >> 9 & 0x1ff};
}

static char *write_random_counts(viv_random *random, char *text, const char *const letters[],
                                 int neighbours) {
    for (int count = 0; count <= neighbours; count++) {
        uint64_t bits = viv_random_next(random);
        if (bits >> 63) {
            *text++ = (char)('0' + count);
            const char *own = letters[count < neighbours - count ? count : neighbours - count];
            for (size_t i = 0; own != NULL && own[i] != '\0'; i++) {
                *text = own[i];
                text += bits >> i & 1;
            }
        }
    }
    return text;
}

viv_rule random_rule_of_any_family(viv_random *random) {
    static const struct {
        int neighbours;
        const char *end, *letters[5];
    } counted[] = {{8, ""},
                   {8, "", {"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"}},
                   {6, "H"},
                   {6, "H", {"", "", "omp", "omp"}},
                   {4, "V"}};
    static const size_t map_digits[] = {86, 86, 22, 6};
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[VIV_RULE_TEXT_SIZE] = "MAP";
    size_t kind = viv_random_next(random) % (COUNT_OF(counted) + COUNT_OF(map_digits) + 1);
    if (kind < COUNT_OF(counted)) {
        char *end = text;
        for (int half = 0; half < 2; half++) {
            end = write_random_counts(random, stpcpy(end, half == 0 ? "B" : "/S"),
                                      counted[kind].letters, counted[kind].neighbours);
        }
        stpcpy(end, counted[kind].end);
    } else if (kind - COUNT_OF(counted) < COUNT_OF(map_digits)) {
        for (size_t i = 0; i < map_digits[kind - COUNT_OF(counted)]; i++) {
            text[3 + i] = base64[viv_random_next(random) % 64];
        }
    } else {
        snprintf(text, sizeof text, "W%d", (int)(viv_random_next(random) & 0xfe));
    }
    viv_rule rule;
    viv_grid grid;
    assert_ok(viv_rule_parse(text, &rule, &grid, &test_error));
    return rule;
}
