/* Streams of ships that pass each other, beside the sparse engine. */
#include "hash/helpers.h"

typedef struct course {
    const char *ship;
    int x, y; /* the way it goes */
} course;

/* Each symmetry turns a built-in ship onto some course. This finds the one that is wanted. */
static int symmetry_for(course way) {
    int symmetry = 0;
    for (;; symmetry++) {
        assert_true(symmetry < 8);
        viv_universe *universe = hash_universe(viv_rule_life(), (viv_limits){0});
        place(universe, way.ship, 0, 0, symmetry);
        advance(universe, 400);
        viv_rect end = measured(universe).bounds;
        viv_universe_free(universe);
        if ((end.x > 50) - (end.x < -50) == way.x && (end.y > 50) - (end.y < -50) == way.y) {
            return symmetry;
        }
    }
}

static course reversed(course way) {
    return (course){way.ship, -way.x, -way.y};
}

static void add_stream(twins both, viv_random *random, course way, int64_t lane, int ships) {
    int symmetry = symmetry_for(way);
    for (int64_t along = INT64_C(-20) * ships; ships-- > 0;
         along += viv_random_between(random, 15, 65)) {
        add_object(both, way.ship, way.x * along + (way.y != 0 ? lane : 0),
                   way.y * along + (way.y == 0 ? lane : 0), symmetry);
    }
}

static const course COURSES[] = {
    {"glider", 1, 1}, {"glider", -1, 1}, {"lwss", 1, 0}, {"lwss", 0, 1}};

static twins start_streams(viv_rule rule, viv_limits limits) {
    return start_twins(rule, VIV_ENGINE_SPARSE,
                       (viv_universe_options){VIV_ENGINE_HASH, .threads = 1, .limits = limits});
}

static uint64_t tasks_to_pass(course way, int ships) {
    viv_random random = {.seed = 1};
    twins both = start_streams(viv_rule_life(), (viv_limits){0});
    for (int64_t lane = 0; lane < 4; lane++) {
        add_stream(both, &random, lane % 2 ? reversed(way) : way, 70 * lane, ships);
    }
    advance(both.subject, 128 * (uint64_t)ships);
    uint64_t tasks = engine_of(both.subject)->work.tasks;
    /* The sparse engine's work does grow with the square. */
    if (ships <= 256) {
        assert_twins_agree(both);
    }
    end_twins(both);
    return tasks;
}

/* Plain HashLife needs over ten times the work for streams four times as long. */
TEST(work_follows_the_length_of_the_streams) {
    for (size_t i = 0; i < COUNT_OF(COURSES); i++) {
        assert_in_range(tasks_to_pass(COURSES[i], 1024), 1, 7 * tasks_to_pass(COURSES[i], 256));
    }
}

/* Each case has two streams that pass, and something that the shortcut must not overlook. */
TEST(streams_that_meet_something_give_the_same_cells) {
    viv_random random = {.seed = 2};
    const viv_rule high_life = {1 << 3 | 1 << 6, 1 << 2 | 1 << 3};
    uint64_t visits = 0;
    for (int i = 0; i < 64; i++) {
        course way = COURSES[i % 4];
        twins both = start_streams(i % 8 == 0 ? high_life : viv_rule_life(),
                                   (viv_limits){.memory = i % 3 == 0 ? 2 << 20 : 0});
        always_take_shortcuts(both.subject);
        add_stream(both, &random, way, 0, 60);
        add_stream(both, &random, reversed(way), viv_random_between(&random, 64, 200), 60);
        int64_t near = viv_random_between(&random, -14, 14);
        int64_t far = viv_random_between(&random, 1500, 3000);
        int64_t x = way.x * far + (way.y != 0 ? near : 0);
        int64_t y = way.y * far + (way.y == 0 ? near : 0);
        course other = i / 4 % 4 == 0 ? COURSES[(i + 1) % 4] : reversed(way);
        if (i / 4 % 4 == 1) {
            add_object(both, "block", x, y, VIV_IDENTITY);
        } else {
            add_object(both, other.ship, x, y, symmetry_for(other));
        }
        advance(both.subject, 16);
        advance(both.subject, i % 2 ? 8192 : (uint64_t)viv_random_between(&random, 4000, 9000));
        visits += engine_of(both.subject)->descent.workers[0]->streams.visits;
        assert_twins_agree(both);
        end_twins(both);
    }
    assert_true(visits > 0);
}

/* The ships start in different parts of the square, on lanes from head-on to just clear. */
TEST(ships_that_graze_each_other_give_the_same_cells) {
    viv_random random = {.seed = 4};
    for (size_t i = 0; i < COUNT_OF(COURSES); i++) {
        const course way = COURSES[i];
        const int symmetries[] = {symmetry_for(way), symmetry_for(reversed(way))};
        for (int trial = 0; trial < 100; trial++) {
            twins both = start_streams(viv_rule_life(), (viv_limits){.memory = 8 << 20});
            always_take_shortcuts(both.subject);
            int64_t x = viv_random_between(&random, 0, 1023);
            int64_t y = viv_random_between(&random, 0, 1023);
            int64_t far = viv_random_between(&random, 100, 600);
            int64_t near = viv_random_between(&random, -9, 9);
            add_object(both, way.ship, x, y, symmetries[0]);
            add_object(both, way.ship, x + way.x * far + (way.y != 0 ? near : 0),
                       y + way.y * far + (way.y == 0 ? near : 0), symmetries[1]);
            /* This one moves the corner of the root, and so the borders of all squares. */
            add_object(both, "block", -5000, -2000, VIV_IDENTITY);
            advance(both.subject, 16);
            engine_of(both.subject)->increment = 2048;
            advance(both.subject, 2048);
            assert_twins_agree(both);
            end_twins(both);
        }
    }
}

/* Gives the population of the root's result, from attempts that may each add so many branches. */
static uint64_t population_by_attempts(uint32_t room, int *attempts) {
    viv_random random = {.seed = 5};
    twins both = start_streams(viv_rule_life(), (viv_limits){0});
    always_take_shortcuts(both.subject);
    add_stream(both, &random, COURSES[0], 0, 20);
    add_stream(both, &random, reversed(COURSES[0]), 100, 20);
    advance(both.subject, 16);
    viv_hash *hash = engine_of(both.subject);
    viv_streams *streams = &hash->descent.workers[0]->streams;
    viv_node_set *branches = &hash->arena.sets[VIV_BRANCHES];
    viv_id result = VIV_UNKNOWN;
    streams->arena = &hash->arena;
    for (*attempts = 0; result == VIV_UNKNOWN; ++*attempts) {
        assert_true(*attempts < 10000);
        assert_ok(viv_hash_grow(hash, &test_error));
        branches->stop = (uint32_t)viv_min(branches->stop, (int64_t)branches->count + room);
        result = viv_streams_advance(streams, hash->root.id, hash->root.level, true);
    }
    viv_node summary;
    assert_int_not_equal(result, 0);
    assert_ok(viv_hash_summarise(hash, result, hash->root.level - 1, &summary, &test_error));
    end_twins(both);
    return (uint64_t)summary.population;
}

TEST(an_attempt_that_runs_out_of_room_remembers_nothing_false) {
    int attempts = 0;
    const uint64_t expected = population_by_attempts(UINT32_MAX, &attempts);
    for (uint32_t room = 1; room < 20; room++) {
        assert_int_equal(population_by_attempts(room, &attempts), expected);
        assert_true(attempts > 10);
    }
}

/* Hints can be wrong in any way. These say that each leaf of a soup is a ship. */
TEST(wrong_headings_cost_only_time) {
    viv_random random = {.seed = 3};
    twins both = start_streams(viv_rule_life(), (viv_limits){0});
    for (int64_t i = 0; i < 40; i++) {
        edit_at_random(both, &random, (viv_rect){70 * i, 70 * i + i % 2 * 300, 8, 8}, VIV_BLIT_SET);
    }
    always_take_shortcuts(both.subject);
    viv_hash *hash = engine_of(both.subject);
    viv_hash_arena *arena = &hash->arena;
    for (viv_id id = 1; id < arena->sets[VIV_BRANCHES].count; id++) {
        for (int i = 0; i < 4; i++) {
            viv_id *child = &viv_branch_at(arena, id)->key.children[i];
            if (*child & VIV_LEAF_FLAG) {
                *child = viv_with_heading(*child, *child % 2 ? VIV_FORWARD : VIV_BACKWARD);
            }
        }
    }
    viv_hash_drop_caches(hash); /* this indexes the changed keys */
    hash->increment = 2048;
    advance(both.subject, 2048);
    assert_true(hash->descent.workers[0]->streams.visits > 0);
    assert_twins_agree(both);
    end_twins(both);
}
