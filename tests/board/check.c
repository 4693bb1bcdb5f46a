/* Seeded trials, and the comparison of their answers. */
#include "board/trial.h"

#include "base/random.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#define NAME(name) #name,
static const char *const BOARD_NAMES[] = {EACH_BOARD_ANSWER(NAME)};
static const char *const NUMBER_NAMES[] = {EACH_NUMBER_ANSWER(NAME)};

static int between(viv_random *random, int low, int high) {
    return (int)viv_random_between(random, low, high);
}

static uint64_t rotated(uint64_t bits, int by) {
    return bits << (by & 63) | bits >> (-by & 63);
}

/* A rectangle anywhere on the torus, in which `percent` of the cells come alive. */
static void scatter(viv_random *random, uint64_t *rows, int width, int height, int percent) {
    int left = between(random, 0, 63);
    int top = between(random, 0, 63);
    for (int i = 0; i < width * height; i++) {
        rows[(top + i / width) & 63] |= rotated(between(random, 0, 99) < percent, left + i % width);
    }
}

/* Puts a copy of `b` in `a`, and clears the cells around it if asked. */
static void plant(viv_random *random, trial *given, bool bordered) {
    int dx = between(random, 0, 63);
    int dy = between(random, 0, 63);
    for (int y = 0; y < VIV_BOARD_SIDE; y++) {
        uint64_t tall = given->b[(y + 63) & 63] | given->b[y] | given->b[(y + 1) & 63];
        uint64_t clear = tall | rotated(tall, 1) | rotated(tall, -1) | given->known[y];
        given->a[(y + dy) & 63] &= bordered ? ~rotated(clear, dx) : UINT64_MAX;
        given->a[(y + dy) & 63] |= rotated(given->b[y], dx);
    }
}

static void make_trial(trial *given, int index) {
    /* Each of the first trials is a pair of these: empty, full, half full and nearly empty. */
    static const int EXTREMES[][2] = {{0, 0},    {100, 100}, {0, 1},   {50, 0},
                                      {100, 50}, {1, 100},   {50, 50}, {1, 1}};
    viv_random random = {.seed = (uint64_t)index};
    memset(given, 0, sizeof *given);
    given->x = index == 4 ? INT_MIN : index == 6 ? INT_MAX : between(&random, -200, 200);
    given->y = index == 4 ? INT_MAX : index == 6 ? INT_MIN : between(&random, -200, 200);
    if (index < (int)(sizeof EXTREMES / sizeof *EXTREMES)) {
        scatter(&random, given->a, 64, 64, EXTREMES[index][0]);
        scatter(&random, given->b, 64, 64, EXTREMES[index][1]);
        scatter(&random, given->known, 64, 64, 100);
        if (index >= 6) {
            memset(given->a, 0, sizeof given->a);
            plant(&random, given, false);
        }
        return;
    }
    int side = index % 5 == 0 ? 64 : between(&random, 1, 24);
    scatter(&random, given->a, side, side, between(&random, 10, 70));
    bool tall = index % 7 == 0;
    scatter(&random, given->b, between(&random, 1, tall ? 2 : 6),
            between(&random, 1, tall ? 40 : 6), between(&random, 30, 80));
    scatter(&random, given->known, between(&random, 1, 64), between(&random, 1, 64), 2);
    for (int copies = index % 3; copies > 0; copies--) {
        plant(&random, given, between(&random, 0, 3) > 0);
    }
}

static bool same_words(const uint64_t *found, const uint64_t *expected, int count,
                       const char *what) {
    for (int i = 0; i < count; i++) {
        if (found[i] != expected[i]) {
            printf("%s[%d] is %016" PRIx64 ", not %016" PRIx64 "\n", what, i, found[i],
                   expected[i]);
            return false;
        }
    }
    return true;
}

static bool same_answers(const answers *found, const answers *expected, int threads) {
    bool same = true;
    for (int i = 0; i < BOARD_ANSWERS; i++) {
        same &= same_words(found->boards[i], expected->boards[i], VIV_BOARD_SIDE, BOARD_NAMES[i]);
    }
    for (int thread = 0; thread < threads && same; thread++) {
        for (int i = 0; i < NUMBER_ANSWERS; i++) {
            same &= same_words(&found->numbers[thread][i], &expected->numbers[0][i], 1,
                               NUMBER_NAMES[i]);
        }
    }
    return same;
}

bool check_forms(const form *forms, int count, int trials) {
    static trial given;
    static answers expected, found;
    for (int index = 0; index < trials; index++) {
        make_trial(&given, index);
        reference_answers(&given, &expected);
        for (int i = 0; i < count; i++) {
            memset(&found, 0x5a, sizeof found);
            forms[i].answer(&given, &found);
            if (i == 0) {
                expected.numbers[0][HASH] = found.numbers[0][HASH];
            }
            if (!same_answers(&found, &expected, forms[i].threads)) {
                printf("Failed: %s, in trial %d\n", forms[i].name, index);
                return false;
            }
        }
    }
    for (int i = 0; i < count; i++) {
        printf("Passed: %s, in %d trials\n", forms[i].name, trials);
    }
    return true;
}
