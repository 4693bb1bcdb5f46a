/* Units of the census against viv_analyse, soup by soup. */
#include "census/oracle.h"

#include <vivace/census.h>

#include "search/census/constellation.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROWS = 1000,
    LONGEST_CODE = 128
};

typedef struct table {
    size_t count;
    uint64_t soups;
    struct row {
        viv_ash_kind kind;
        char code[LONGEST_CODE];
        uint64_t count, sample;
    } rows[MOST_ROWS];
} table;

static struct row *row_of(table *rows, viv_ash_kind kind, const char *code) {
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->rows[i].kind == kind && strcmp(rows->rows[i].code, code) == 0) {
            return &rows->rows[i];
        }
    }
    assert_true(rows->count < MOST_ROWS);
    struct row *added = &rows->rows[rows->count++];
    added->kind = kind;
    snprintf(added->code, sizeof added->code, "%s", code);
    return added;
}

static viv_status add_row(void *rows, const viv_ash_row *more, viv_error *error) {
    struct row *row = row_of(rows, more->kind, more->code);
    row->sample = row->count == 0 ? more->sample : row->sample;
    row->count += more->count;
    return VIV_OK;
}

static table *run_unit(viv_counter *counter, uint64_t unit) {
    table *rows = calloc(1, sizeof *rows);
    assert_ok(viv_counter_run(counter, unit, add_row, rows, &rows->soups, &test_error));
    return rows;
}

static table *counted(viv_census census, uint64_t unit) {
    viv_counter *counter = NULL;
    assert_ok(viv_counter_new(&counter, census, NULL, &test_error));
    table *rows = run_unit(counter, unit);
    viv_counter_free(counter);
    return rows;
}

/* Checks the census's last unit, and says how often it found the code. */
static uint64_t checked_count(viv_census census, viv_ash_kind kind, const char *code) {
    table *found = counted(census, viv_census_units(census) - 1);
    table *expected = calloc(1, sizeof *expected);
    for (uint64_t index = census.soups - found->soups; index < census.soups; index++) {
        viv_soup soup = viv_census_soup(census, index);
        viv_bitmap cells = cells_of_soup(soup);
        viv_analysis analysis = analysis_of(&cells);
        for (size_t i = 0; i < analysis.census_rows; i++) {
            viv_census_row row = analysis.census[i];
            add_row(expected, &(viv_ash_row){VIV_ASH_OBJECT, row.apgcode, row.count, index}, NULL);
        }
        if (!analysis.has_census) {
            char name[LONGEST_CODE];
            snprintf(name, sizeof name, "%s_%" PRIu64, viv_kind_name(analysis.kind), soup.seed);
            add_row(expected, &(viv_ash_row){VIV_ASH_UNSETTLED, name, 1, index}, NULL);
        }
        viv_analysis_free(&analysis);
        viv_bitmap_free(&cells);
    }
    size_t compared = 0;
    for (const struct row *row = found->rows; row < found->rows + found->count; row++) {
        if (row->kind != VIV_ASH_CONSTELLATION) {
            assert_int_equal(row->count, row_of(expected, row->kind, row->code)->count);
            assert_int_equal(row->sample, row_of(expected, row->kind, row->code)->sample);
            compared++;
        }
    }
    assert_int_equal(compared, expected->count);
    uint64_t count = row_of(found, kind, code)->count;
    free(found);
    free(expected);
    return count;
}

static table *counted_with(viv_census census, viv_census_options options, uint64_t first) {
    viv_counter *counter = NULL;
    table *rows = calloc(1, sizeof *rows);
    assert_ok(viv_counter_open(&counter, census, &options, NULL, &test_error));
    assert_ok(
        viv_counter_run_soups(counter, first, census.soups - first, add_row, rows, &test_error));
    viv_counter_free(counter);
    return rows;
}

static viv_rule rule_named(const char *text) {
    viv_rule rule;
    viv_grid grid;
    assert_ok(viv_rule_parse(text, &rule, &grid, &test_error));
    return rule;
}

/* There are so few soups that each is a candidate for the records. */
static void check_with(const char *rule_text, const char *symmetry) {
    const viv_census census = {12, 2};
    const viv_rule rule = rule_named(rule_text);
    const viv_census_options options = {&rule, symmetry};
    table *found = counted_with(census, options, 0);
    for (uint64_t index = 0; index < census.soups; index++) {
        viv_pattern *soup = NULL;
        viv_universe *universe = NULL;
        viv_analysis analysis;
        assert_ok(viv_census_pattern(&soup, census, &options, index, &test_error));
        assert_ok(viv_universe_from_pattern(&universe, soup, NULL, &test_error));
        assert_ok(viv_analyse(&analysis, universe, NULL, &test_error));
        assert_true(analysis.has_census);
        for (size_t i = 0; i < analysis.census_rows; i++) {
            struct row *row = row_of(found, VIV_ASH_OBJECT, analysis.census[i].apgcode);
            assert_true(row->sample <= index);
            row->count -= analysis.census[i].count;
        }
        char number[24];
        snprintf(number, sizeof number, "%" PRIu64, index);
        viv_ash_kind record = analysis.census_rows > 0 ? VIV_ASH_METHUSELAH : VIV_ASH_DIEHARD;
        assert_true(row_of(found, record, number)->count >= analysis.generations);
        viv_analysis_free(&analysis);
        viv_universe_free(universe);
        viv_pattern_free(soup);
    }
    for (const struct row *row = found->rows; row < found->rows + found->count; row++) {
        assert_true(row->kind != VIV_ASH_OBJECT || row->count == 0);
    }
    free(found);
}

TEST(symmetries_and_rules_give_what_analysis_finds) {
    for (int i = 0; viv_soup_symmetry_name(i) != NULL; i++) {
        check_with("B3/S23", viv_soup_symmetry_name(i));
    }
    check_with("B36/S23", "C1");
    check_with("B3/S2-i34q", "D4_+2");
}

/* The names are Catagolue's. */
TEST(growth_is_named_and_its_ash_counted) {
    static const struct {
        const char *rule, *soup, *name;
    } cases[] = {
        {"B3/S23", "6bo$4bob2o$4bobo$4bo$2bo$obo!", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"},
        {"B36/S23", "2b3o$bo2bo$o3bo$o2bo$3o!", "zz_REPLICATOR"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        /* A pentadecathlon lies out of the way. */
        char text[128];
        snprintf(text, sizeof text, "%.*s$2002bo4bo$2000b2ob4ob2o$2002bo4bo!",
                 (int)strlen(cases[i].soup) - 1, cases[i].soup);
        const viv_rule rule = rule_named(cases[i].rule);
        const char *const given[] = {"3o!", text};
        table *found =
            counted_with((viv_census){2}, (viv_census_options){&rule, .given = given}, 0);
        assert_int_equal(row_of(found, VIV_ASH_OBJECT, cases[i].name)->count, 1);
        assert_int_equal(row_of(found, VIV_ASH_OBJECT, cases[i].name)->sample, 1);
        assert_int_equal(row_of(found, VIV_ASH_OBJECT, "xp15_4r4z4r4")->count,
                         viv_rule_equal(rule, viv_rule_life()));
        free(found);
    }
}

TEST(a_rule_whose_soups_explode_is_refused) {
    static const struct {
        const char *rule, *reason;
    } cases[] = {{"B2/S", "soups explode under B2/S"},
                 {"B34/S34", "soups explode"},
                 {"B03/S23", "has B0"},
                 {"B2/S34H", "not isotropic"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const viv_rule rule = rule_named(cases[i].rule);
        assert_fails(
            viv_census_check((viv_census){1, 1}, &(viv_census_options){&rule}, NULL, &test_error),
            VIV_ERR_UNSUPPORTED, cases[i].reason);
    }
    const viv_rule calm = rule_named("B3/S2-i34q");
    assert_ok(
        viv_census_check((viv_census){1, 1}, &(viv_census_options){&calm}, NULL, &test_error));
}

TEST(a_unit_holds_what_analysis_finds) {
    viv_census census = {.soups = 12100, .seed = UINT64_MAX};
    assert_int_equal(viv_census_units(census), 4);
    assert_true(checked_count(census, VIV_ASH_CONSTELLATION, "xs8_rr") > 0);
}

TEST(rare_objects_and_switch_engines_are_counted) {
    static const struct {
        viv_census census;
        const char *code;
    } cases[] = {
        {{4, 30}, "xq4_6frc"},       {{6, 293}, "xq4_27dee6"},
        {{8, 285}, "xq4_27deee6"},   {{2, 50}, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"},
        {{2, 2106}, "xp15_4r4z4r4"}, {{4, 8432}, "xp2_2a54"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(checked_count(cases[i].census, VIV_ASH_OBJECT, cases[i].code), 1);
    }
    assert_int_equal(
        checked_count((viv_census){6, 12104}, VIV_ASH_UNSETTLED, "growing_17559155673884773207"),
        1);
}

/* Objects come in groups, which adds to the sampling error. */
TEST(shares_are_the_known_ones) {
    static const struct {
        const char *code;
        double percent;
    } known[] = {{"xs4_33", 30.8874}, {"xp2_7", 28.6852},   {"xs6_696", 16.3679},
                 {"xq4_153", 8.7913}, {"xs7_2596", 4.8289}, {"xs12_g8o653z11", 0.1589}};
    table *found = counted((viv_census){UINT64_C(1) << 40, 1}, 123456789);
    double objects = 0;
    for (size_t i = 0; i < found->count; i++) {
        objects += found->rows[i].kind == VIV_ASH_OBJECT ? (double)found->rows[i].count : 0;
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        double expected = objects * known[i].percent / 100;
        double count = (double)row_of(found, VIV_ASH_OBJECT, known[i].code)->count;
        assert_true(fabs(count - expected) < 5 * sqrt(expected));
    }
    free(found);
}

static viv_status refuse(void *context, const viv_ash_row *row, viv_error *error) {
    *error = (viv_error){VIV_ERR_IO, "disk full"};
    return VIV_ERR_IO;
}

TEST(a_unit_is_the_same_whatever_ran_before) {
    viv_census census = {4100, 3};
    viv_cancel cancel = {0};
    viv_counter *counter = NULL;
    uint64_t soups = 0;
    viv_worker_options options = {.cpu = VIV_CPU_PORTABLE, .limits.cancel = &cancel};
    assert_ok(viv_counter_new(&counter, census, &options, &test_error));
    assert_fails(viv_counter_run(counter, 1, refuse, NULL, &soups, &test_error), VIV_ERR_IO,
                 "full");
    assert_fails(viv_counter_run(counter, 2, refuse, NULL, &soups, &test_error), VIV_ERR_ARGUMENT,
                 "no unit 2");
    viv_cancel_request(&cancel);
    assert_fails(viv_counter_run(counter, 0, refuse, NULL, &soups, &test_error), VIV_ERR_CANCELLED,
                 "");
    cancel = (viv_cancel){0};
    table *again = run_unit(counter, 1);
    table *fresh = counted(census, 1);
    assert_int_equal(fresh->soups, 100);
    assert_memory_equal(again, fresh, sizeof *fresh);
    free(again);
    free(fresh);
    viv_counter_free(counter);
}

static viv_status append_row(void *text, const viv_ash_row *row, viv_error *error) {
    fprintf(text, "%d %s %" PRIu64 " %" PRIu64 "\n", row->kind, row->code, row->count, row->sample);
    return VIV_OK;
}

static char *rows_within(uint64_t memory) {
    char *rows = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&rows, &length);
    viv_counter *counter = NULL;
    assert_ok(viv_counter_open(&counter, (viv_census){6000, 1},
                               &(viv_census_options){.symmetry = "D8_1"},
                               &(viv_worker_options){.limits.memory = memory}, &test_error));
    for (uint64_t first = 0; first < 6000; first += 2000) {
        assert_ok(viv_counter_run_soups(counter, first, 2000, append_row, text, &test_error));
    }
    viv_counter_free(counter);
    fclose(text);
    return rows;
}

/* Within the small budget, a counter forgets its clusters, forms and rows between units. */
TEST(a_unit_is_the_same_in_little_memory) {
    char *roomy = rows_within(0);
    char *tight = rows_within(1 << 20);
    assert_string_equal(tight, roomy);
    free(roomy);
    free(tight);
}

static int by_value(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

TEST(seeds_share_no_soups) {
    static const uint64_t seeds[] = {
        0,         1, 2, 3, 1 << 20, (1 << 20) + 1, UINT64_C(1) << 44, UINT64_C(0x9e3779b97f4a7c15),
        UINT64_MAX};
    static uint64_t soups[COUNT_OF(seeds) * 2000];
    for (size_t i = 0; i < COUNT_OF(soups); i++) {
        uint64_t index = (i % 2000 - 1000) % VIV_CENSUS_MAX_SOUPS; /* the first and the last */
        soups[i] = viv_census_soup((viv_census){VIV_CENSUS_MAX_SOUPS, seeds[i / 2000]}, index).seed;
    }
    qsort(soups, COUNT_OF(soups), sizeof *soups, by_value);
    for (size_t i = 1; i < COUNT_OF(soups); i++) {
        assert_true(soups[i - 1] != soups[i]);
    }
}

TEST(what_cannot_run_is_refused) {
    viv_counter *counter = NULL;
    viv_worker_options cuda = {.engine = VIV_SEARCH_CUDA};
    viv_census_options given = {.given = (const char *[]){"3o!"}};
    assert_fails(viv_counter_open(&counter, (viv_census){1, 1}, &given, &cuda, &test_error),
                 VIV_ERR_UNSUPPORTED, "only soups that it makes");
    assert_fails(viv_census_check((viv_census){1, 1}, &given, &cuda, &test_error),
                 VIV_ERR_UNSUPPORTED, "only soups that it makes");
    assert_fails(viv_counter_new(&counter, (viv_census){UINT64_MAX, 1}, NULL, &test_error),
                 VIV_ERR_LIMIT, "at most");
    assert_int_equal(viv_census_units((viv_census){0, 1}), 0);
}

static viv_status keep_code(void *kept, const viv_constellation *found, viv_error *error) {
    assert_null(*(char **)kept);
    return viv_constellation_code(found, viv_rule_life(), kept, error);
}

TEST(constellations_follow_the_rule) {
    static const struct {
        const char *text;
        bool is_one;
    } cases[] = {
        {"traffic-light", true},
        {"honey-farm", true},
        {"bi-block", true},
        {"b2o$b2o4$2o$2o!", true},                         /* alike, with three rows between */
        {"b2o$b2o5$2o$2o!", false},                        /* four */
        {"bo$obo$obo$bo3$2o$2o!", true},                   /* unlike, with two */
        {"bo$obo$obo$bo4$2o$2o!", false},                  /* three */
        {"3o4$2o$2o!", true},                              /* a blinker reaches a row further */
        {"b2o$o2bo$bobo$2bo3$2o$2o!", false},              /* 11 cells */
        {"2o2b2o2b2o2b2o$2o2b2o2b2o2b2o!", true},          /* four blocks */
        {"2o2b2o2b2o2b2o2b2o$2o2b2o2b2o2b2o2b2o!", false}, /* five */
        {"2o2b2o3bo$2o2b2o2bobo$9bo!", false},             /* a pair with a third neighbour */
        {"block", false},
    };
    viv_settler *settler = NULL;
    assert_ok(viv_settler_new(&settler, NULL, &test_error));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        viv_bitmap cells = cells_of_text(cases[i].text);
        viv_analysis whole = analysis_of(&cells);
        viv_remains remains;
        char *code = NULL;
        assert_non_null(whole.apgcode);
        assert_ok(viv_settle(settler, &cells, 1000, &remains, &test_error));
        assert_ok(viv_each_constellation(&remains, keep_code, &code, &test_error));
        assert_string_equal(code != NULL ? code : "none", cases[i].is_one ? whole.apgcode : "none");
        free(code);
        viv_analysis_free(&whole);
        viv_bitmap_free(&cells);
    }
    viv_settler_free(settler);
}
