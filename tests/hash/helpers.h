/* What the hash engine's tests share. */
#ifndef VIV_TESTS_HASH_HELPERS_H
#define VIV_TESTS_HASH_HELPERS_H

#include "engine/hash/hash.h"
#include "support/support.h"

/* A deadline so early that a step does the least that it can. */
#define LONG_AGO 1e-9

viv_rule rule_named(const char *text);
viv_universe *hash_universe(viv_rule rule, viv_limits limits);
viv_hash *engine_of(const viv_universe *universe);

void advance(viv_universe *universe, uint64_t generations);
viv_measure measured(viv_universe *universe);
/* Adds a built-in pattern with its top-left corner there. */
void place(viv_universe *universe, const char *name, int64_t x, int64_t y);

#endif
