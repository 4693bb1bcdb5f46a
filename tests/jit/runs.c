/* When a universe makes machine code, and what it does if it may not. The linker sends the
 * library's calls of mmap and mprotect through this file. */
#include "engine/universe.h"
#include "support/checked.h"

#include <errno.h>
#include <sys/mman.h>

static const char TLIFE[] = "B3/S2-i34q";
static const viv_engine ENGINES[] = {VIV_ENGINE_DENSE, VIV_ENGINE_SPARSE, VIV_ENGINE_HASH};

static bool forbids_code;
static int loads;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(mmap) __real_mmap, __wrap_mmap;
__typeof__(mprotect) __real_mprotect, __wrap_mprotect;

void *__wrap_mmap(void *start, size_t bytes, int protection, int flags, int file, off_t offset) {
    assert_false(protection & PROT_EXEC);
    return __real_mmap(start, bytes, protection, flags, file, offset);
}

int __wrap_mprotect(void *start, size_t bytes, int protection) {
    if (protection & PROT_EXEC) {
        assert_false(protection & PROT_WRITE);
        loads++;
        if (forbids_code) {
            errno = EACCES;
            return -1;
        }
    }
    return __real_mprotect(start, bytes, protection);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static checked start_soup(const char *rule_text, viv_engine engine, bool forbidden) {
    viv_rule rule;
    viv_grid plane;
    assert_ok(viv_rule_parse(rule_text, &rule, &plane, &test_error));
    forbids_code = forbidden;
    loads = 0;
    checked both = checked_new(rule, plane, (viv_rect){-50, -50, 200, 180},
                               (viv_universe_options){.engine = engine, .threads = 1});
    checked_edit(&both, (viv_rect){0, 0, 100, 80}, VIV_BLIT_SET);
    return both;
}

static void finish(checked *both) {
    checked_step(both, 21);
    checked_compare(both);
    checked_free(both);
}

TEST(a_system_that_forbids_new_code_gets_the_same_cells) {
    for (size_t i = 0; i < COUNT_OF(ENGINES); i++) {
        checked both = start_soup("B02ik/S1e3-a", ENGINES[i], true);
        finish(&both);
        assert_true(loads > 0);
    }
}

TEST(life_compiles_nothing) {
    for (size_t i = 0; i < COUNT_OF(ENGINES); i++) {
        checked both = start_soup("B3/S23", ENGINES[i], false);
        finish(&both);
        assert_int_equal(loads, 0);
    }
}

TEST(a_short_run_keeps_its_first_circuit) {
    for (size_t i = 0; i < COUNT_OF(ENGINES); i++) {
        checked both = start_soup(TLIFE, ENGINES[i], false);
        finish(&both);
        assert_int_equal(loads, 1);
    }
}

/* The work is only claimed, so that the reference can follow. */
TEST(a_long_run_goes_on_with_a_better_circuit) {
    const uint64_t a_second = 1000000000;
    for (size_t i = 0; i < COUNT_OF(ENGINES); i++) {
        checked both = start_soup("B2ek3-ajny4ajqr5a/S02ack3ackny4aq5y", ENGINES[i], false);
        checked_step(&both, 11);
        viv_rule_code_note_work(both.universe->backend.own_code, a_second);
        assert_int_equal(loads, 2);
        finish(&both);
    }
}
