/* The hash engine on several threads, beside the sparse engine. */
#include "hash/helpers.h"

static const double LONG_AGO = 1e-9;

static twins start_soup(int threads, viv_limits limits) {
    viv_random random = {.seed = (uint64_t)threads};
    twins both =
        start_twins(viv_rule_life(), VIV_ENGINE_SPARSE,
                    (viv_universe_options){VIV_ENGINE_HASH, .threads = threads, .limits = limits});
    edit_at_random(both, &random, (viv_rect){0, 0, 700, 700}, VIV_BLIT_SET);
    engine_of(both.subject)->increment = 256;
    return both;
}

static void compare_and_end(twins both, int threads) {
    assert_int_equal(engine_of(both.subject)->arena.threads, threads);
    assert_twins_agree(both);
    end_twins(both);
}

TEST(any_number_of_threads_gives_the_same_cells) {
    for (int threads = 2; threads <= 8; threads += 3) {
        twins both = start_soup(threads, (viv_limits){0});
        advance(both.subject, 300);
        compare_and_end(both, threads);
    }
}

TEST(threads_go_on_after_collections) {
    twins both = start_soup(3, (viv_limits){0});
    engine_of(both.subject)->collector.limit = 3 << 20;
    advance(both.subject, 700);
    assert_true(engine_of(both.subject)->collector.collections > 1);
    compare_and_end(both, 3);
}

TEST(a_small_budget_takes_fewer_threads) {
    twins both = start_soup(64, (viv_limits){.memory = 20 << 20});
    advance(both.subject, 300);
    compare_and_end(both, 2);
}

/* A descent that is given up must leave no task claimed, or one worker would take it for done. */
TEST(threads_stop_and_start_anywhere) {
    viv_random random = {.seed = 1};
    twins both = start_soup(4, (viv_limits){0});
    const viv_hash *hash = engine_of(both.subject);
    for (int round = 0; round < 6; round++) {
        for (int shared_calls = 0, calls = 0; shared_calls <= round && calls < 1000; calls++) {
            assert_ok(viv_universe_step(both.subject, 1000, LONG_AGO, &test_error));
            shared_calls += hash->descent.worker_count > 1;
        }
        if (round % 2) {
            edit_at_random(both, &random, (viv_rect){900, 900, 9, 9}, VIV_BLIT_SET);
            engine_of(both.subject)->increment = 256;
        } else {
            advance(both.subject, 16);
        }
    }
    advance(both.subject, 256);
    compare_and_end(both, 4);
}

TEST(threads_share_passing_streams) {
    viv_random random = {.seed = 2};
    twins both = start_twins(viv_rule_life(), VIV_ENGINE_SPARSE,
                             (viv_universe_options){VIV_ENGINE_HASH, .threads = 2});
    always_take_shortcuts(both.subject);
    for (int64_t i = 0; i < 1200; i++) {
        int64_t along = i / 4 * 40 + viv_random_between(&random, 0, 25);
        add_object(both, "glider", along + i % 4 * 70, along,
                   i % 2 ? VIV_ROTATE_180 : VIV_IDENTITY);
    }
    advance(both.subject, 16);
    advance(both.subject, 8192);
    assert_true(engine_of(both.subject)->descent.meetings.visits > 0);
    compare_and_end(both, 2);
}
