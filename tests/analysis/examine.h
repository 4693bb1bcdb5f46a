/* Analysing a pattern, and reading the result as text. */
#ifndef VIV_TESTS_EXAMINE_H
#define VIV_TESTS_EXAMINE_H

#include "support/support.h"

typedef struct examined {
    viv_kind kind;
    viv_motion motion;
    uint64_t generations, growth;
    uint64_t population; /* where the analysis left the universe */
    char apgcode[256];
    char census[1024]; /* such as "2 block, 1 glider"; by apgcode where there is no name */
} examined;

/* Frees the pattern. */
examined examine(viv_pattern *pattern, uint64_t most_generations);

#endif
