/* One trial of every operation. A form's answers must equal those found cell by cell. */
#ifndef VIV_TESTS_BOARD_TRIAL_H
#define VIV_TESTS_BOARD_TRIAL_H

#include <vivace/board_types.h>

#ifdef __cplusplus
extern "C" {
#endif

// clang-format off
#define EACH_BOARD_ANSWER(X)                                                                       \
    X(STORED) X(CLEARED) X(SET_ALIVE) X(SET_DEAD) X(ROW_SET) X(AND) X(OR) X(XOR) X(AND_NOT) X(NOT) \
    X(MOVED) X(TO_COLUMNS) X(FROM_COLUMNS) X(STEPPED) X(STEPPED_FIVE) X(ZOI) X(CONVOLVED)          \
    X(SELF_CONVOLVED) X(INTERACTIONS) X(COUNT_1) X(COUNT_2) X(COUNT_4) X(COUNT_8) X(MATCH_LIVE)    \
    X(MATCH_BORDERED) X(MATCH_WITHIN) X(IDENTITY) X(FLIP_X) X(FLIP_Y) X(ROTATE_180) X(SWAP_XY)     \
    X(ROTATE_90) X(ROTATE_270) X(SWAP_XY_FLIP)

#define EACH_NUMBER_ANSWER(X)                                                                      \
    X(CELL) X(ROW) X(POPULATION) X(HASH) X(IS_EMPTY) X(EQUAL) X(EQUAL_TO_SET) X(LIVE_ROWS)         \
    X(LIVE_COLUMNS) X(HAS_FIRST) X(FIRST_X) X(FIRST_Y) X(LEFT) X(TOP) X(WIDTH) X(HEIGHT)           \
    X(HAS_LIVE) X(HAS_BORDERED) X(HAS_WITHIN) X(HAS_LIVE_SOMEWHERE)
// clang-format on

#define ENUMERATOR(name) name,
enum {
    EACH_BOARD_ANSWER(ENUMERATOR) BOARD_ANSWERS
};
enum {
    EACH_NUMBER_ANSWER(ENUMERATOR) NUMBER_ANSWERS
};

enum {
    TARGETS = 3,
    MOST_THREADS = 32
};

typedef struct trial {
    uint64_t a[VIV_BOARD_SIDE], b[VIV_BOARD_SIDE], known[VIV_BOARD_SIDE]; /* plain rows */
    int x, y;
    /* For the warp form, from the host: `a`; and `b` alone, bordered, and within `known`. */
    viv_board stored;
    viv_target targets[TARGETS];
} trial;

typedef struct answers {
    uint64_t boards[BOARD_ANSWERS][VIV_BOARD_SIDE]; /* plain rows, but for STORED */
    uint64_t numbers[MOST_THREADS][NUMBER_ANSWERS];
} answers;

typedef void form_function(trial *given, answers *found);

typedef struct form {
    const char *name;
    form_function *answer;
    int threads;
} form;

/* Leaves out the hash, which has no plain meaning. */
void reference_answers(const trial *given, answers *expected);
/* Prints the first fault and returns false. It uses no library, so that it runs on any machine. */
bool check_forms(const form *forms, int count, int trials);

#ifdef __cplusplus
}
#endif

#endif
