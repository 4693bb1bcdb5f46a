/* The settler against viv_analyse and the sparse engine. An argument multiplies the random cases.
 */
#include "census/oracle.h"

#include "analysis/motion.h"
#include "analysis/stored_names.h"
#include "search/census/soups.h"
#include "search/settle/settle.h"

#include <stdlib.h>
#include <string.h>

enum {
    LIMIT = 100000
};

static viv_settler *settler;
static viv_rule rule;
static uint64_t effort = 1;

static void use_rule(const char *text) {
    viv_settler_free(settler);
    assert_ok(viv_rule_parse(text, &rule, &(viv_grid){0}, &test_error));
    assert_ok(viv_settler_for_rule(&settler, rule, NULL, &test_error));
}

static void assert_in_place(const viv_bitmap *cells, const viv_remains *remains) {
    viv_universe *universe = universe_under(rule, cells);
    viv_measure measure;
    assert_ok(viv_universe_step(universe, remains->generation, VIV_NO_DEADLINE, &test_error));
    assert_ok(viv_universe_measure(universe, &measure, &test_error));
    uint64_t population = 0;
    for (size_t i = 0; i < remains->count; i++) {
        viv_object object = remains->objects[i];
        viv_bitmap there = dead_bitmap(object.box);
        assert_ok(viv_universe_read(universe, &there, &test_error));
        for (size_t k = 0; k < object.form->cells.count; k++) {
            viv_point cell = object.form->cells.at[k];
            assert_true(viv_bitmap_get(&there, object.box.x + cell.x, object.box.y + cell.y));
        }
        population += object.form->cells.count;
        viv_bitmap_free(&there);
    }
    assert_int_equal(population, measure.population.low);
    assert_int_equal(population, remains->population);
    viv_universe_free(universe);
}

static size_t count_of(const viv_remains *remains, const char *apgcode) {
    size_t count = 0;
    for (size_t i = 0; i < remains->count; i++) {
        count += strcmp(remains->objects[i].form->apgcode, apgcode) == 0;
    }
    return count;
}

static void check(const viv_bitmap *cells, const viv_remains *remains) {
    viv_analysis analysis = analysis_under(rule, cells);
    assert_int_equal(remains->grows, analysis.trend == VIV_TREND_LINEAR);
    assert_int_equal(remains->settled, analysis.has_census);
    size_t total = 0;
    for (size_t i = 0; i < analysis.census_rows; i++) {
        assert_int_equal(count_of(remains, analysis.census[i].apgcode), analysis.census[i].count);
        total += analysis.census[i].count;
    }
    assert_int_equal(remains->count, total);
    if (remains->settled) {
        assert_in_range(remains->lifespan, analysis.generations, remains->generation);
        assert_in_place(cells, remains);
    }
    viv_analysis_free(&analysis);
}

/* Settles the cells, under B3/S23 in both ways, and frees them. */
static viv_remains checked(viv_bitmap cells) {
    viv_remains remains;
    if (viv_rule_equal(rule, viv_rule_life())) {
        assert_ok(viv_settle_within(settler, &cells, LIMIT, NULL, &remains, &test_error));
        check(&cells, &remains);
    }
    assert_ok(viv_settle(settler, &cells, LIMIT, &remains, &test_error));
    check(&cells, &remains);
    viv_bitmap_free(&cells);
    return remains;
}

TEST(soups_leave_what_analysis_finds) {
    for (uint64_t seed = 0; seed < 100 * effort; seed++) {
        checked(cells_of_soup((viv_soup){16, 16, seed, 0.5}));
    }
}

TEST(common_patterns_do_too) {
    for (size_t i = 0; viv_stored_name(i) != NULL; i++) {
        checked(cells_of_text(viv_stored_name(i)));
    }
    assert_int_equal(checked(dead_bitmap((viv_rect){5, 5, 70, 3})).count, 0);
}

static void drop(viv_bitmap *cells, const char *name, viv_point at, uint64_t symmetry) {
    viv_bitmap piece = cells_of_text(name);
    for (int64_t y = 0; y < piece.area.height; y++) {
        for (int64_t x = 0; x < piece.area.width; x++) {
            if (viv_bitmap_get(&piece, piece.area.x + x, piece.area.y + y)) {
                viv_bitmap_set(cells, at.x + (symmetry & 4 ? y : x) * (symmetry & 1 ? -1 : 1),
                               at.y + (symmetry & 4 ? x : y) * (symmetry & 2 ? -1 : 1), true);
            }
        }
    }
    viv_bitmap_free(&piece);
}

/* Ships that graze, collide far out, or start at the rim; and ash with longer periods. */
TEST(scattered_ships_and_oscillators_do_too) {
    static const char *const pieces[] = {"glider", "glider",  "glider", "glider",        "lwss",
                                         "mwss",   "hwss",    "block",  "blinker",       "pulsar",
                                         "beacon", "beehive", "pi",     "pentadecathlon"};
    viv_random random = {.seed = 7};
    for (uint64_t i = 0; i < 100 * effort; i++) {
        int64_t side = viv_random_between(&random, 30, i % 4 == 0 ? 1040 : 120);
        viv_rect area = {viv_random_between(&random, -1000000, 1000000), -side, side, side};
        viv_bitmap cells = dead_bitmap(area);
        for (int64_t left = viv_random_between(&random, 2, 9); left > 0; left--) {
            viv_point at = {area.x + viv_random_between(&random, 0, side - 1),
                            area.y + viv_random_between(&random, 0, side - 1)};
            uint64_t choice = viv_random_next(&random);
            drop(&cells, pieces[choice / 8 % COUNT_OF(pieces)], at, choice % 8);
        }
        checked(cells);
    }
}

/* The nearest touch, some make a convoy, and some collide beyond the field's edge. */
TEST(pairs_of_ships_do_too) {
    static const char *const ships[] = {"glider", "glider", "lwss", "hwss"};
    viv_random random = {.seed = 8};
    for (uint64_t i = 0; i < 100 * effort; i++) {
        viv_bitmap cells = dead_bitmap((viv_rect){-500, -500, 1000, 1000});
        const char *ship = ships[i % COUNT_OF(ships)];
        viv_point near = {viv_random_between(&random, -9, 9), viv_random_between(&random, -9, 9)};
        if (i % 5 == 0) {
            drop(&cells, "glider", (viv_point){400, -400}, VIV_IDENTITY);
            drop(&cells, "glider", (viv_point){400 + near.x, 400 + near.y}, VIV_FLIP_Y);
        } else {
            drop(&cells, ship, (viv_point){0, 0}, VIV_IDENTITY);
            drop(&cells, ship, near, VIV_IDENTITY);
        }
        checked(cells);
    }
}

TEST(ships_have_their_headings) {
    viv_remains remains = checked(cells_of_text("bo$2bo$3o!"));
    assert_int_equal(remains.count, 1);
    assert_memory_equal(&remains.objects[0].form->motion, (&(viv_motion){4, 1, 1}),
                        sizeof(viv_motion));
}

TEST(the_limit_and_a_cancel_are_kept) {
    viv_bitmap cells = cells_of_text("acorn");
    viv_remains remains;
    assert_ok(viv_settle(settler, &cells, 1000, &remains, &test_error));
    assert_false(remains.settled || remains.grows);
    assert_int_equal(remains.count, 0);

    viv_cancel cancel = {0};
    viv_settler *other = NULL;
    assert_ok(
        viv_settler_new(&other, &(viv_worker_options){.limits.cancel = &cancel}, &test_error));
    viv_cancel_request(&cancel);
    assert_fails(viv_settle(other, &cells, LIMIT, &remains, &test_error), VIV_ERR_CANCELLED, "");
    cancel = (viv_cancel){0};
    assert_ok(viv_settle(other, &cells, LIMIT, &remains, &test_error));
    assert_int_equal(count_of(&remains, "xq4_153"), 13);
    viv_settler_free(other);
    viv_bitmap_free(&cells);
}

TEST(ships_of_long_periods_hit_what_lies_ahead) {
    static const char *const ships[] = {"copperhead", "loafer", "weekender"};
    for (uint64_t i = 0; i < 6 * effort; i++) {
        viv_bitmap cells = dead_bitmap((viv_rect){-300, -300, 600, 600});
        drop(&cells, ships[i % COUNT_OF(ships)], (viv_point){0, 0}, VIV_IDENTITY);
        int64_t far = 200 + 3 * (int64_t)(i % 25);
        const viv_point blocks[] = {{far, 4}, {-far, 4}, {4, far}, {4, -far}};
        for (size_t k = 0; k < COUNT_OF(blocks); k++) {
            drop(&cells, "block", blocks[k], VIV_IDENTITY);
        }
        checked(cells);
    }
}

enum {
    MOST_SOUPS = 100
};

typedef struct soup_batch {
    viv_soups soups;
    bool checks;
    uint64_t digests[MOST_SOUPS]; /* of all that the remains say */
} soup_batch;

static viv_status make_soup(void *context, uint64_t index, viv_bitmap *cells, viv_error *error) {
    return viv_soups_make(&((soup_batch *)context)->soups, index, cells, error);
}

static viv_status take_soup(void *context, uint64_t index, const viv_bitmap *cells,
                            const viv_remains *remains, viv_error *error) {
    (void)error;
    soup_batch *batch = context;
    uint64_t digest = viv_random_at(remains->generation, remains->lifespan);
    for (const viv_object *object = remains->objects; object < remains->objects + remains->count;
         object++) {
        digest = viv_random_at(digest + (uint64_t)object->box.x, (uint64_t)object->box.y);
        for (const char *letter = object->form->apgcode; *letter != 0; letter++) {
            digest = 31 * digest + (uint64_t)*letter;
        }
    }
    assert_int_equal(batch->digests[index], 0);
    batch->digests[index] = digest;
    if (batch->checks && (remains->settled || viv_rule_equal(rule, viv_rule_life()))) {
        check(cells, remains);
    }
    return VIV_OK;
}

static soup_batch settled_batch(viv_settler *chosen, const char *symmetry, viv_census census,
                                bool checks) {
    soup_batch batch = {.checks = checks};
    assert_ok(
        viv_soups_start(&batch.soups, census, &(viv_census_options){&rule, symmetry}, &test_error));
    viv_soup_batch work = {census.soups, LIMIT,     batch.soups.symmetries,
                           make_soup,    take_soup, &batch};
    assert_ok(viv_settle_soups(chosen, &work, &test_error));
    for (uint64_t i = 0; i < census.soups; i++) {
        assert_int_not_equal(batch.digests[i], 0);
    }
    viv_soups_free(&batch.soups);
    return batch;
}

TEST(soups_of_every_symmetry_and_shape_leave_what_analysis_finds) {
    for (uint64_t seed = 0; seed < effort; seed++) {
        for (int i = 0; viv_soup_symmetry_name(i) != NULL; i++) {
            settled_batch(settler, viv_soup_symmetry_name(i), (viv_census){15, seed}, true);
        }
    }
}

TEST(soups_of_other_rules_do_too) {
    static const char *const rules[] = {"B36/S23", "B3/S2-i34q", "B2-a/S12", "B368/S245"};
    static const char *const symmetries[] = {"C1", "C2_2", "D4_+1"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        use_rule(rules[i]);
        for (uint64_t k = 0; k < COUNT_OF(symmetries) * effort; k++) {
            settled_batch(settler, symmetries[k % COUNT_OF(symmetries)], (viv_census){12, k}, true);
        }
    }
    use_rule("B3/S23");
}

TEST(soups_that_explode_are_given_up) {
    static const char *const rules[] = {"B2/S", "B1/S1", "B34/S34", "B3/S12345"};
    viv_bitmap cells = cells_of_soup((viv_soup){16, 16, 1, 0.5});
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        viv_remains remains;
        use_rule(rules[i]);
        assert_ok(viv_settle(settler, &cells, LIMIT, &remains, &test_error));
        assert_true(remains.explodes && !remains.settled);
    }
    viv_bitmap_free(&cells);
    use_rule("B3/S23");
}

TEST(other_kinds_of_rule_are_refused) {
    static const char *const refusals[][2] = {
        {"B03/S23", "B0"}, {"B2/S34H", "isotropic"}, {"345/2/4", "two states"}};
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        viv_rule other;
        viv_settler *refused = NULL;
        assert_ok(viv_rule_parse(refusals[i][0], &other, &(viv_grid){0}, &test_error));
        assert_fails(viv_settler_for_rule(&refused, other, NULL, &test_error), VIV_ERR_UNSUPPORTED,
                     refusals[i][1]);
    }
}

TEST(a_fence_stops_a_mess_but_not_a_ship) {
    const viv_rect fence = {-20, -20, 40, 40};
    for (int is_mess = 0; is_mess < 2; is_mess++) {
        viv_bitmap cells = cells_of_text(is_mess ? "acorn" : "lwss");
        viv_remains remains;
        assert_ok(viv_settle_within(settler, &cells, LIMIT, &fence, &remains, &test_error));
        assert_int_equal(remains.has_spread, is_mess);
        assert_int_equal(remains.settled, !is_mess);
        viv_bitmap_free(&cells);
    }
}

/* So little memory has the clusters forgotten in the middle of a batch. */
TEST(every_instruction_set_gives_the_same_whatever_ran_before) {
    static const char *const cases[][2] = {{"B3/S2-i34q", "C1"}, {"B3/S23", "D4_+2"}};
    const viv_census census = {MOST_SOUPS, 1000};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        use_rule(cases[i][0]);
        soup_batch expected = settled_batch(settler, cases[i][1], census, false);
        for (viv_cpu cpu = VIV_CPU_PORTABLE; cpu < VIV_CPU_COUNT; cpu++) {
            viv_settler *other = NULL;
            viv_worker_options options = {.cpu = cpu, .limits.memory = 48 << 10};
            if (!viv_cpu_available(cpu)) {
                continue;
            }
            assert_ok(viv_settler_for_rule(&other, rule, &options, &test_error));
            for (int again = 0; again < 2; again++) {
                soup_batch found = settled_batch(other, cases[i][1], census, false);
                assert_memory_equal(found.digests, expected.digests, sizeof found.digests);
            }
            viv_settler_free(other);
        }
    }
}

int main(int count, char **arguments) {
    effort = count > 1 ? strtoull(arguments[1], NULL, 10) : 1;
    use_rule("B3/S23");
    int failures = run_listed_tests(NULL, NULL);
    viv_settler_free(settler);
    return failures;
}
