/* A find's wake is what its track really leaves. */
#include "crawlers/find_list.h"

#include "analysis/analyser.h"
#include "search/reaction/small_pattern.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each track was run in bgolly for 72 rounds or more, and the middle third of its wake was counted.
 * The columns are: active, reagent, x, y, period, dx, dy, transform, part, its x and y, the wake's
 * cycles, and its debris. Cycles of 0 mean that it did not repeat, and -1 that the track broke. */
static const char *const ANSWERS[] = {
#include "crawlers/wakes.inc"
};

static const viv_limits LIMITS = {.memory = 1 << 30};

typedef struct answer {
    char active[128], reagent[128], part[128];
    viv_find find;
    int cycles;
    const char *debris;
} answer;

static int32_t next_number(char **rest) {
    return (int32_t)strtol(strsep(rest, " "), NULL, 10);
}

static void read_answer(answer *row, const char *line) {
    char copy[512];
    char *rest = copy;
    viv_reaction *reaction = &row->find.reaction;
    snprintf(copy, sizeof copy, "%s", line);
    row->find = (viv_find){{row->active, row->reagent}, .cycles = VIV_TRACK_CYCLES};
    snprintf(row->active, sizeof row->active, "%s", strsep(&rest, " "));
    snprintf(row->reagent, sizeof row->reagent, "%s", strsep(&rest, " "));
    int32_t *numbers[] = {&reaction->x, &reaction->y, &reaction->period, &reaction->dx,
                          &reaction->dy};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        *numbers[i] = next_number(&rest);
    }
    for (const char *name = strsep(&rest, " ");
         strcmp(viv_symmetry_name(reaction->transform), name) != 0;) {
        reaction->transform++;
    }
    snprintf(row->part, sizeof row->part, "%s", strsep(&rest, " "));
    reaction->part = row->part[0] != '-' ? row->part : NULL;
    reaction->part_x = next_number(&rest);
    reaction->part_y = next_number(&rest);
    row->cycles = next_number(&rest);
    row->debris = line + (rest - copy);
}

static viv_scorer *new_scorer(void) {
    viv_scorer *scorer = NULL;
    assert_ok(viv_scorer_new(&scorer, NULL, &test_error));
    return scorer;
}

static void describe(char text[static 1024], const viv_find *find) {
    FILE *out = fmemopen(text, 1024, "w");
    fprintf(out, "%s", find->clean_fuse ? "nothing" : "");
    for (size_t i = 0; i < find->debris_kinds; i++) {
        fprintf(out, "%s%u %s", i > 0 ? ", " : "", find->debris[i].count, find->debris[i].name);
    }
    fclose(out);
}

TEST(wakes_are_those_of_long_tracks_and_chaos_ranks_last) {
    viv_scorer *scorer = new_scorer();
    int worst_periodic = INT32_MAX;
    int best_chaotic = INT32_MIN;
    for (size_t i = 0; i < COUNT_OF(ANSWERS); i++) {
        answer row;
        char debris[1024];
        read_answer(&row, ANSWERS[i]);
        assert_ok(viv_scorer_run(scorer, &row.find, &test_error));
        describe(debris, &row.find);
        int cycles = row.find.breaks_in != 0 ? -1 : row.find.wake_cycles;
        if (cycles != row.cycles || strcmp(debris, row.debris) != 0) {
            fail_msg("%s: got %d %s", ANSWERS[i], cycles, debris);
        }
        assert_int_equal(row.find.wake, cycles > 0 ? VIV_WAKE_PERIODIC : VIV_WAKE_CHAOTIC);
        if (cycles > 0) {
            worst_periodic = (int)viv_min(worst_periodic, row.find.score);
        } else {
            best_chaotic = (int)viv_max(best_chaotic, row.find.score);
        }
        if (cycles < 0) {
            assert_ok(viv_track_cycles(&row.find.reaction, 64, NULL, &cycles, &test_error));
            assert_int_equal(row.find.breaks_in, cycles + 1);
        }
    }
    assert_true(best_chaotic < worst_periodic);
    viv_scorer_free(scorer);
}

/* In bgolly these repeat after 6, 14 and 5 cycles, which is past what is looked for. In the last,
 * the gliders that feed the track graze its wake long before they reach the crawler. */
TEST(a_wake_that_is_slow_to_repeat_counts_as_chaotic) {
    static const char *const slow[] = {
        "3o$obo$obo! b2o$o2bo$bobo$2bo! -8 -5 17 -7 -6 id - 0 0 6 unsettled",
        "o$obo$3o$2bo! b2o$b2o4$2o$2o! 4 -9 69 23 0 id - 0 0 14 unsettled",
        "o$obo$3o$2bo! 3o50b2o$2bo49b2o$bo52bo! -16 20 156 29 -19 id 3o$2bo$bo! -16 20 5 "
        "unsettled"};
    viv_scorer *scorer = new_scorer();
    for (size_t i = 0; i < COUNT_OF(slow); i++) {
        answer row;
        read_answer(&row, slow[i]);
        assert_ok(viv_scorer_run(scorer, &row.find, &test_error));
        assert_int_equal(row.find.wake, VIV_WAKE_CHAOTIC);
        assert_int_equal(row.find.breaks_in, 0);
    }
    viv_scorer_free(scorer);
}

/* Each has a steady wake for a while. But a ship of its own hits a reagent far ahead, and in bgolly
 * it has broken within 256 cycles. */
TEST(a_track_that_will_break_is_chaotic) {
    static const char *const doomed[] = {
        "o$obo$3o$2bo! b2o$obo$2bo! -20 29 217 10 35 swap_xy - 0 0 -1 unsettled",
        "ob2o$o2bo$3o! 48bobo$48b2o$bo47bo$2bo$3o! -14 -10 237 -2 54 id obo$2o$bo! 34 -10 -1 "
        "unsettled",
        "b2o$2o$bo! 2bo$obo$b2o47$12b2o$12bobo$12bo! -11 -17 169 -36 -9 id 2bo$obo$b2o! -11 -17 -1 "
        "unsettled"};
    viv_scorer *scorer = new_scorer();
    for (size_t i = 0; i < COUNT_OF(doomed); i++) {
        answer row;
        int cycles = 0;
        read_answer(&row, doomed[i]);
        assert_ok(viv_scorer_run(scorer, &row.find, &test_error));
        assert_int_equal(row.find.wake, VIV_WAKE_CHAOTIC);
        assert_ok(viv_track_cycles(&row.find.reaction, 256, NULL, &cycles, &test_error));
        assert_in_range(cycles, 16, 255);
    }
    viv_scorer_free(scorer);
}

static void score_on(viv_cpu cpu, const char *line, char text[static 1024]) {
    viv_scorer *scorer = NULL;
    answer row;
    read_answer(&row, line);
    assert_ok(viv_scorer_new(&scorer, &(viv_worker_options){.cpu = cpu}, &test_error));
    assert_ok(viv_scorer_run(scorer, &row.find, &test_error));
    snprintf(text, 1024, "%d %d %d %d", row.find.score, row.find.wake_cycles, row.find.breaks_in,
             row.find.follower.delay);
    viv_scorer_free(scorer);
}

TEST(the_portable_kernel_gives_the_same_wakes) {
    for (size_t i = 0; i < COUNT_OF(ANSWERS); i += 3) {
        char best[1024];
        char portable[1024];
        score_on(VIV_CPU_AUTO, ANSWERS[i], best);
        score_on(VIV_CPU_PORTABLE, ANSWERS[i], portable);
        assert_string_equal(best, portable);
    }
}

TEST(a_short_track_is_chaotic_and_an_impossible_one_is_refused) {
    viv_scorer *scorer = new_scorer();
    answer row;
    read_answer(&row, ANSWERS[0]);
    row.find.cycles = 3;
    assert_ok(viv_scorer_run(scorer, &row.find, &test_error));
    assert_true(row.find.wake == VIV_WAKE_CHAOTIC && row.find.breaks_in == 4);
    row.find.cycles = VIV_TRACK_CYCLES + 1;
    assert_int_equal(viv_scorer_run(scorer, &row.find, &test_error), VIV_ERR_ARGUMENT);
    row.find.cycles = VIV_TRACK_CYCLES;
    row.find.reaction.dx = INT32_MAX;
    assert_int_equal(viv_scorer_run(scorer, &row.find, &test_error), VIV_ERR_ARGUMENT);
    viv_scorer_free(scorer);
}

/* The first wake has one blinker in two cycles, and the second too few gliders. The third has its
 * reagents, with debris in the way. The last feeds a mirrored follower from both sides. */
TEST(a_wake_gives_back_only_if_it_has_a_reagent_for_every_cycle) {
    static const struct {
        const char *line;
        bool gives_back, has_follower;
    } cases[] = {{"3o$obo$obo! o$o$o! -3 -13 63 1 -17 id - 0 0 2 -", false, false},
                 {"o$obo$3o$2bo! bo$o$3o! 11 -11 71 4 18 swap_xy - 0 0 6 -", false, false},
                 {"o$obo$3o$2bo! 3o3b3o2$4bo$4bo$4bo! -4 -11 117 28 -21 id - 0 0 2 -", true, false},
                 {"o$obo$3o$2bo! bo$b2o$obo! 3 13 110 15 8 swap_xy - 0 0 2 -", true, true}};
    viv_scorer *scorer = new_scorer();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        answer row;
        read_answer(&row, cases[i].line);
        assert_ok(viv_scorer_run(scorer, &row.find, &test_error));
        assert_int_equal(row.find.wake_cycles, row.cycles);
        assert_int_equal(row.find.gives_back, cases[i].gives_back);
        assert_int_equal(row.find.follower.runs, cases[i].has_follower);
    }
    viv_scorer_free(scorer);
}

/* Steps on the sparse engine, which the scorer seldom uses. */
static void run(viv_cells *cells, int64_t generations) {
    VIV_LOCAL_PATTERN(start);
    VIV_LOCAL_PATTERN(end);
    VIV_LOCAL_UNIVERSE(universe);
    viv_analyser maker = {.setup.limits = LIMITS, .header.rule = viv_rule_life()};
    viv_universe_options options = {.engine = VIV_ENGINE_SPARSE, .threads = 1, .limits = LIMITS};
    assert_ok(viv_analyser_pattern(&maker, cells, &start, &test_error));
    assert_ok(viv_universe_from_pattern(&universe, start, &options, &test_error));
    assert_ok(viv_universe_step(universe, (uint64_t)generations, VIV_NO_DEADLINE, &test_error));
    assert_ok(viv_universe_snapshot(universe, &end, &test_error));
    assert_ok(viv_cells_of_pattern(cells, end, &LIMITS, &test_error));
}

static void lay(viv_cells *cells, const viv_reaction *reaction, int copies) {
    VIV_LOCAL_PATTERN(track);
    assert_ok(viv_track_pattern(&track, reaction, copies, &test_error));
    assert_ok(viv_cells_of_pattern(cells, track, &LIMITS, &test_error));
}

static void combine(viv_cells *cells, const viv_cells *other, viv_point shift,
                    viv_operation operation) {
    VIV_LOCAL_CELLS(result);
    assert_ok(viv_cells_combine(&result, cells, other, shift, operation, &test_error));
    viv_cells_swap(cells, &result);
}

static bool holds(const viv_cells *cells, const viv_cells *part, viv_point shift) {
    bool all = true;
    for (size_t i = 0; i < part->count; i++) {
        all &= viv_cells_has_near(cells, viv_point_add(part->at[i], shift), 0);
    }
    return all;
}

static viv_point along(const viv_reaction *reaction, int64_t cycles, int64_t x, int64_t y) {
    return (viv_point){x + cycles * reaction->dx, y + cycles * reaction->dy};
}

/* The track is taken to be steady from this cycle on. Its cycles count from there. */
enum {
    STEADY = 48,
    LATER = 12
};

static void check_ships(const viv_find *find) {
    const viv_reaction *reaction = &find->reaction;
    VIV_LOCAL_CELLS(track);
    lay(&track, reaction, STEADY + LATER);
    run(&track, (int64_t)(STEADY + LATER) * reaction->period);
    for (size_t i = 0; i < find->ship_count; i++) {
        VIV_LOCAL_CELLS(ship);
        const viv_spare_ship *spare = &find->ships[i];
        assert_ok(viv_cells_of_rle(&ship, spare->cells, along(reaction, STEADY, spare->x, spare->y),
                                   &LIMITS, &test_error));
        run(&ship, (int64_t)LATER * reaction->period);
        assert_true(holds(&track, &ship, (viv_point){0}));
    }
}

static void check_follower(const viv_find *find) {
    const viv_reaction *reaction = &find->reaction;
    viv_follower follower = find->follower;
    VIV_LOCAL_CELLS(track);
    VIV_LOCAL_CELLS(active);
    VIV_LOCAL_CELLS(used);
    assert_ok(viv_cells_of_rle(&active, reaction->active, (viv_point){0}, &LIMITS, &test_error));
    lay(&used, reaction, LATER);
    combine(&used, &active, (viv_point){0}, VIV_DIFFERENCE);
    run(&used, (int64_t)LATER * reaction->period);
    lay(&track, reaction, 2 * STEADY);
    run(&track, (int64_t)STEADY * reaction->period + follower.delay);
    combine(&track, &used, along(reaction, STEADY - LATER, follower.x, follower.y), VIV_DIFFERENCE);
    combine(&track, &active, along(reaction, STEADY, follower.x, follower.y), VIV_UNION);
    run(&track, (int64_t)VIV_TRACK_CYCLES * reaction->period);
    assert_true(
        holds(&track, &active, along(reaction, STEADY + VIV_TRACK_CYCLES, follower.x, follower.y)));
}

TEST(ships_and_followers_can_be_rebuilt) {
    viv_scorer *scorer = new_scorer();
    size_t ships = 0;
    int followers = 0;
    for (size_t i = 0; i < COUNT_OF(ANSWERS); i++) {
        answer row;
        read_answer(&row, ANSWERS[i]);
        if (row.cycles != 1) {
            continue;
        }
        assert_ok(viv_scorer_run(scorer, &row.find, &test_error));
        check_ships(&row.find);
        ships += row.find.ship_count;
        if (row.find.follower.runs && row.find.follower.transform == VIV_IDENTITY) {
            check_follower(&row.find);
            followers++;
        }
    }
    assert_true(ships >= 20 && followers >= 6);
    viv_scorer_free(scorer);
}
