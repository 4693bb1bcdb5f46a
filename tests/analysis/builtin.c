/* Each built-in pattern does what it is known for. The figures are the Life Lexicon's. */
#include "analysis/examine.h"

#include <string.h>

static viv_pattern *builtin(const char *name) {
    viv_pattern *pattern = NULL;
    assert_ok(viv_builtin(&pattern, name, &test_error));
    return pattern;
}

/* Patterns that are not one periodic object. */
static const struct {
    const char *name;
    viv_kind kind;
    uint64_t generations; /* the lifespan, or a gun's period */
    uint64_t population;  /* at the end, or gained in a period */
    const char *census;   /* how it starts */
} OTHERS[] = {
    {"traffic-light", VIV_KIND_OSCILLATOR, 0, 12, "4 blinker"},
    {"honey-farm", VIV_KIND_STILL_LIFE, 0, 24, "4 beehive"},
    {"blockade", VIV_KIND_STILL_LIFE, 0, 16, "4 block"},
    {"half-blockade", VIV_KIND_STILL_LIFE, 0, 8, "2 block"},
    {"wide-half-blockade", VIV_KIND_STILL_LIFE, 0, 8, "2 block"},
    {"half-traffic-light", VIV_KIND_OSCILLATOR, 0, 6, "2 blinker"},
    {"three-quarter-traffic-light", VIV_KIND_OSCILLATOR, 0, 9, "3 blinker"},
    {"blinker-pair", VIV_KIND_OSCILLATOR, 0, 6, "2 blinker"},
    {"teardrop", VIV_KIND_STILL_LIFE, 0, 12, "2 beehive"},
    {"block-and-hive", VIV_KIND_STILL_LIFE, 0, 10, "1 block, 1 beehive"},
    {"gosper-gun", VIV_KIND_GROWING, 30, 5, "none"},
    {"simkin-gun", VIV_KIND_GROWING, 120, 5, "none"},
    {"r-pentomino", VIV_KIND_METHUSELAH, 1103, 116,
     "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf"},
    {"b-heptomino", VIV_KIND_METHUSELAH, 148, 28, "3 block, 2 glider, 1 ship"},
    {"pi", VIV_KIND_METHUSELAH, 173, 55, "6 block, 5 blinker, 2 pond"},
    {"herschel", VIV_KIND_METHUSELAH, 128, 24, "2 glider, 2 block, 1 ship"},
    {"century", VIV_KIND_METHUSELAH, 103, 15, "3 block, 1 blinker"},
    {"thunderbird", VIV_KIND_METHUSELAH, 243, 46, "4 blinker, 4 beehive, 2 boat"},
    {"diehard", VIV_KIND_METHUSELAH, 130, 0, ""},
    {"switch-engine", VIV_KIND_METHUSELAH, 3911, 842, ""},
    {"acorn", VIV_KIND_METHUSELAH, 5206, 633, "41 blinker, 34 block, 30 beehive, 13 glider"},
    {"rabbits", VIV_KIND_METHUSELAH, 17331, 1744, ""},
    {"lidka", VIV_KIND_METHUSELAH, 29055, 1625, ""},
};

static void each_does_what_it_is_known_for(void **state) {
    size_t count = 0;
    for (const char *name; (name = viv_builtin_name(count)) != NULL; count++) {
        examined found = examine(builtin(name), 0);
        size_t i = 0;
        while (i < COUNT_OF(OTHERS) && strcmp(OTHERS[i].name, name) != 0) {
            i++;
        }
        if (i == COUNT_OF(OTHERS)) { /* then its cells must give Catagolue's code for it */
            const char *known_as = viv_builtin_with_apgcode(found.apgcode);
            assert_string_equal(known_as != NULL ? known_as : found.apgcode, name);
            continue;
        }
        bool grows = found.kind == VIV_KIND_GROWING;
        assert_int_equal(found.kind, OTHERS[i].kind);
        assert_int_equal(grows ? found.motion.period : found.generations, OTHERS[i].generations);
        assert_int_equal(grows ? found.growth : found.population, OTHERS[i].population);
        assert_memory_equal(found.census, OTHERS[i].census, strlen(OTHERS[i].census));
    }
    assert_true(count >= 40);
}

static void common_spellings_work(void **state) {
    static const char *const spellings[][2] = {{"hive", "beehive"},
                                               {"honeyfarm", "honey-farm"},
                                               {"Honey Farm", "honey-farm"},
                                               {"long_boat", "long-boat"},
                                               {"LWSS", "lwss"},
                                               {"R-pentomino", "r-pentomino"},
                                               {"pi-heptomino", "pi"},
                                               {"Gosper glider gun", "gosper-gun"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        viv_pattern *pattern = builtin(spellings[i][0]);
        assert_string_equal(viv_pattern_header(pattern)->name, spellings[i][1]);
        assert_string_equal(viv_builtin_with_cells(pattern), spellings[i][1]);
        viv_pattern_free(pattern);
    }
}

static void a_mistyped_name_gets_a_suggestion(void **state) {
    viv_pattern *pattern = NULL;
    assert_fails(viv_builtin(&pattern, "hershel", &test_error), VIV_ERR_ARGUMENT, "mean herschel?");
    assert_fails(viv_builtin(&pattern, "acron", &test_error), VIV_ERR_ARGUMENT, "mean acorn?");
    assert_fails(viv_builtin(&pattern, "", &test_error), VIV_ERR_ARGUMENT, "no built-in");
    assert_fails(viv_builtin(&pattern, "caterpillar", &test_error), VIV_ERR_ARGUMENT,
                 "caterpillar");
    assert_null(strstr(test_error.message, "did you mean"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_does_what_it_is_known_for),
        cmocka_unit_test(common_spellings_work),
        cmocka_unit_test(a_mistyped_name_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
