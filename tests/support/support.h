/* cmocka, and what tests of cells have in common. */
#ifndef VIV_TESTS_SUPPORT_H
#define VIV_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <vivace/vivace.h>

#include "base/random.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    EXIT_SKIPPED = 77
};

/* These start the definition of a test. run_listed_tests runs them in the order of their file, and
 * returns the exit code. A program that needs nothing else gets its main from main.c. */
#define TEST(name) TEST_WITH(name, NULL, NULL)
#define TEST_WITH(name, set_up, tear_down)                                                         \
    static void name(void **state);                                                                \
    __attribute__((constructor(1000 + __LINE__))) static void list_##name(void) {                  \
        list_test((struct CMUnitTest)cmocka_unit_test_setup_teardown(name, set_up, tear_down));    \
    }                                                                                              \
    static void name(void **state)
void list_test(struct CMUnitTest test);
int run_listed_tests(CMFixtureFunction set_up, CMFixtureFunction tear_down);

/* cmocka counts a skipped test as passed. With this, a program that has skipped one and failed none
 * exits with EXIT_SKIPPED. */
#undef skip
#define skip() (exit_as_skipped(), _skip(__FILE__, __LINE__))
void exit_as_skipped(void);

/* Pass this to the call inside assert_ok or assert_fails. */
extern viv_error test_error;

#define assert_ok(call) check_status(call, VIV_OK, "", __FILE__, __LINE__)
/* The message must contain `words`. */
#define assert_fails(call, code, words) check_status(call, code, words, __FILE__, __LINE__)
void check_status(viv_status status, viv_status expected, const char *words, const char *file,
                  int line);

void assert_rect_equal(viv_rect found, viv_rect expected);
/* Over `found`'s area. A failure prints `context` and the first wrong cell. */
void assert_cells_equal(const viv_bitmap *found, const viv_bitmap *expected, const char *context);

viv_bitmap dead_bitmap(viv_rect area);
/* Bits past the width are random too. */
viv_bitmap random_bitmap(viv_random *random, viv_rect area);
/* A rectangle that overlaps `around` or lies just outside it. */
viv_rect random_rect(viv_random *random, viv_rect around);
/* Any grid of this kind, with sides of up to `longest`. */
viv_grid random_grid(viv_random *random, viv_grid_kind kind, int64_t longest);
/* A Life-like rule without B0. */
viv_rule random_rule(viv_random *random);
/* Life-like, isotropic, hexagonal, von Neumann, Wolfram or MAP. Nearly half have B0. */
viv_rule random_rule_of_any_family(viv_random *random);

#endif
