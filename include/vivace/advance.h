/* Running a pattern in one call, for programs that try many small ones.
 *
 *     viv_pattern_advance(&later, collision, 256, &options, &error);
 *     viv_pattern_motion(&motion, later, 0, &options, &error);
 *
 * A small pattern needs no universe here, so a call can take a few microseconds. Looking up the
 * default memory takes longer than that, so set `limits.memory` in the options. */
#ifndef VIVACE_ADVANCE_H
#define VIVACE_ADVANCE_H

#include <vivace/analysis.h>

/* The pattern as it is so many generations later. */
VIV_API viv_status viv_pattern_advance(viv_pattern **later, const viv_pattern *pattern,
                                       uint64_t generations, const viv_universe_options *options,
                                       viv_error *error);

/* The period is 0 unless the pattern is a still life, an oscillator or a spaceship that is back
 * within `longest` generations. If that is 0, it gives up after a few seconds' work. An empty
 * pattern has period 1. */
VIV_API viv_status viv_pattern_motion(viv_motion *motion, const viv_pattern *pattern,
                                      uint64_t longest, const viv_universe_options *options,
                                      viv_error *error);
/* The apgcode of a pattern with that motion, on the plane and under a two-state rule of range 1.
 * Release `*apgcode` with free(). */
VIV_API viv_status viv_pattern_apgcode(char **apgcode, const viv_pattern *pattern,
                                       viv_motion motion, const viv_limits *limits,
                                       viv_error *error);
/* What follows the underscore of an apgcode, for the live cells in just this phase. It is the same
 * in each orientation that the rule has. Release `*text` with free(). */
VIV_API viv_status viv_pattern_wechsler(char **text, const viv_pattern *pattern,
                                        const viv_limits *limits, viv_error *error);

/* Does viv_analyse in a universe of its own. `last` gets that universe's measure at the end. */
VIV_API viv_status viv_pattern_analyse(viv_analysis *analysis, viv_measure *last,
                                       const viv_pattern *pattern,
                                       const viv_universe_options *engine,
                                       const viv_analysis_options *options, viv_error *error);

/* These do the same for `count` patterns, and fill arrays of that length. Each of the options'
 * threads takes a pattern at a time, and an equal part of the memory. If a pattern fails, nothing
 * is made, and the message gives its index. */
VIV_API viv_status viv_advance_all(viv_pattern **later, const viv_pattern *const *patterns,
                                   size_t count, uint64_t generations,
                                   const viv_universe_options *options, viv_error *error);
VIV_API viv_status viv_analyse_all(viv_analysis *analyses, viv_measure *lasts,
                                   const viv_pattern *const *patterns, size_t count,
                                   const viv_universe_options *engine,
                                   const viv_analysis_options *options, viv_error *error);

#endif
