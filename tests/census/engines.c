/* test_census_engines cuda|emulated [--required]: a GPU gives the CPU's census. */
#include "census/oracle.h"

#include "search/census/gpu/counter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const viv_worker_options ON_THE_CPU = {.engine = VIV_SEARCH_CPU};
static const viv_worker_options ON_A_GPU = {.engine = VIV_SEARCH_CUDA};
static const viv_census CENSUS = {1000000, 1};
static bool is_emulated;

static bool is_lifespan(const viv_ash_row *row) {
    return row->kind == VIV_ASH_METHUSELAH || row->kind == VIV_ASH_DIEHARD;
}

static viv_status keep_row(void *rows, const viv_ash_row *row, viv_error *error) {
    return viv_ash_rows_add(rows, *row, error);
}

static viv_ash_rows rows_of(viv_counter *counter, uint64_t first, uint64_t count) {
    viv_ash_rows rows = {0};
    assert_ok(viv_counter_run_soups(counter, first, count, keep_row, &rows, &test_error));
    return rows;
}

static viv_counter *counter_for(const viv_census_options *options,
                                const viv_worker_options *worker) {
    viv_counter *counter = NULL;
    assert_ok(viv_counter_open(&counter, CENSUS, options, worker, &test_error));
    return counter;
}

static void assert_same_rows(viv_counter *gpu, viv_counter *cpu, uint64_t first, uint64_t count) {
    viv_ash_rows found = rows_of(gpu, first, count);
    viv_ash_rows expected = rows_of(cpu, first, count);
    assert_int_equal(found.count, expected.count);
    for (size_t i = 0; i < found.count; i++) {
        assert_int_equal(found.at[i].kind, expected.at[i].kind);
        if (!is_lifespan(&found.at[i])) {
            assert_string_equal(found.at[i].code, expected.at[i].code);
            assert_int_equal(found.at[i].count, expected.at[i].count);
            assert_int_equal(found.at[i].sample, expected.at[i].sample);
        }
    }
    viv_ash_rows_free(&found);
    viv_ash_rows_free(&expected);
}

static void compare(viv_census_options options, uint64_t count) {
    viv_counter *gpu = counter_for(&options, &ON_A_GPU);
    viv_counter *cpu = counter_for(&options, &ON_THE_CPU);
    assert_non_null(viv_counter_gpu(gpu));
    assert_null(viv_counter_gpu(cpu));
    assert_same_rows(gpu, cpu, 100, count);
    viv_counter_free(gpu);
    viv_counter_free(cpu);
}

TEST(ordinary_soups_give_the_same_rows) {
    compare((viv_census_options){0}, is_emulated ? 60 : 200000);
}

TEST(soups_of_other_shapes_give_the_same_rows) {
    if (is_emulated) {
        compare((viv_census_options){.symmetry = "D8_1", .root = "k_abc"}, 4);
        compare((viv_census_options){.symmetry = "1x256"}, 4);
        return;
    }
    for (int i = 1; viv_soup_symmetry_name(i) != NULL; i++) {
        compare((viv_census_options){.symmetry = viv_soup_symmetry_name(i), .root = "k_abc"}, 5000);
    }
}

/* Gives the rows of one soup, without those of anything that is handed back. */
static viv_ash_rows rows_on_the_card(viv_gpu_counter *card, uint64_t index) {
    viv_tally tally = viv_tally_new(viv_rule_life());
    viv_soup_numbers left = {0};
    viv_ash_rows rows = {0};
    assert_ok(viv_gpu_counter_run(card, index, 1, &tally, &left, &test_error));
    assert_ok(viv_tally_visit(&tally, true, keep_row, &rows, &test_error));
    assert_int_equal(left.count, rows.count == 0);
    viv_tally_free(&tally);
    VIV_FREE_LIST(&left);
    return rows;
}

static void assert_bounds_lifespan(const viv_ash_row *row) {
    viv_bitmap cells = cells_of_soup(viv_census_soup(CENSUS, row->sample));
    viv_analysis analysis = analysis_of(&cells);
    uint64_t slack = row->kind == VIV_ASH_DIEHARD ? 16 : 500;
    assert_in_range(row->count, analysis.generations, analysis.generations + slack);
    viv_analysis_free(&analysis);
    viv_bitmap_free(&cells);
}

TEST(the_card_counts_ships_and_pulsars_and_hands_back_the_rest) {
    static const struct {
        uint64_t soup;
        const char *code;
        bool is_handed_back;
    } soups[] = {{325, "xs4_33"},        /* it nears the edge of the field */
                 {230, "xq4_153", true}, /* two gliders fly too close together to be lifted */
                 {56, "xq4_6frc"},       {6115, "xq4_27dee6"},   {6422, "xq4_27deee6"},
                 {1601, "xp3_"},         {51816, "xp15_", true}, {161, "161"} /* a diehard */};
    viv_soups maker;
    viv_gpu_counter *card = NULL;
    assert_ok(viv_soups_start(&maker, CENSUS, NULL, &test_error));
    assert_ok(viv_gpu_counter_open(&card, &maker, &ON_A_GPU, &test_error));
    viv_counter *gpu = counter_for(NULL, &ON_A_GPU);
    viv_counter *cpu = counter_for(NULL, &ON_THE_CPU);
    for (size_t i = 0; i < COUNT_OF(soups); i++) {
        viv_ash_rows rows = rows_on_the_card(card, soups[i].soup);
        assert_int_equal(rows.count == 0, soups[i].is_handed_back);
        for (size_t k = 0; k < rows.count; k++) {
            if (is_lifespan(&rows.at[k])) {
                assert_bounds_lifespan(&rows.at[k]);
            }
        }
        viv_ash_rows_free(&rows);

        rows = rows_of(cpu, soups[i].soup, 1);
        bool has_code = false;
        for (size_t k = 0; k < rows.count; k++) {
            has_code |= strncmp(rows.at[k].code, soups[i].code, strlen(soups[i].code)) == 0;
        }
        assert_true(has_code);
        viv_ash_rows_free(&rows);
        assert_same_rows(gpu, cpu, soups[i].soup, 1);
    }
    viv_counter_free(gpu);
    viv_counter_free(cpu);
    viv_gpu_counter_free(card);
    viv_soups_free(&maker);
}

int main(int argc, char **argv) {
    is_emulated = argc > 1 && strcmp(argv[1], "emulated") == 0;
    viv_counter *counter = NULL;
    if (viv_counter_open(&counter, CENSUS, NULL, &ON_A_GPU, &test_error) != VIV_OK) {
        printf("Skipped: %s\n", test_error.message);
        bool is_required = is_emulated || argc > 2;
        return is_required || strstr(test_error.message, "self-check") ? EXIT_FAILURE
                                                                       : EXIT_SKIPPED;
    }
    printf("On %s\n", viv_counter_gpu(counter));
    viv_counter_free(counter);
    return run_listed_tests(NULL, NULL);
}
