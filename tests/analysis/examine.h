/* Analysing a pattern, and reading the result as text. */
#ifndef VIV_TESTS_EXAMINE_H
#define VIV_TESTS_EXAMINE_H

#include "support/support.h"

typedef struct examined {
    viv_kind kind;
    viv_trend trend;
    viv_motion motion;
    uint64_t generations, growth;
    uint64_t population; /* where the analysis left the universe */
    char apgcode[1024];
    char census[1024];         /* such as "2 block, 1 glider"; rarer objects by apgcode */
    char emitters[1024];       /* such as "gun 30 (0, 0): 1 glider SE", joined by "; " */
    viv_motion emitter_motion; /* of the first */
    viv_properties properties;
    viv_gliders gliders;
    viv_located_object first_object; /* without its apgcode */
    const char *limit;
} examined;

/* A built-in name, an apgcode or RLE. */
viv_pattern *pattern_of(const char *input);

/* The rest free the patterns that they are given. */
viv_pattern *turned(viv_pattern *pattern, viv_symmetry symmetry);
viv_pattern *evolved(viv_pattern *pattern, uint64_t generations);
/* The text may end with a grid. */
viv_pattern *with_rule(viv_pattern *pattern, const char *rule);
/* The union, with the second moved. */
viv_pattern *joined(viv_pattern *first, viv_pattern *second, int64_t dx, int64_t dy);

examined examine(viv_pattern *pattern, uint64_t most_generations);
examined examine_with(viv_pattern *pattern, viv_universe_options engine,
                      viv_analysis_options options);

#endif
