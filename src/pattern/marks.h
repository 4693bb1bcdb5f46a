/* Taking the live cells of a pattern under a History or Super rule. */
#ifndef VIV_PATTERN_MARKS_H
#define VIV_PATTERN_MARKS_H

#include <vivace/states.h>

/* Gives the live cells under the rule that has no marks. Under other rules it gives a copy. */
viv_status viv_pattern_without_marks(viv_pattern **plain, const viv_pattern *pattern,
                                     viv_error *error);
/* Gives the pattern without its marks if its live cells then run just the same, and else NULL. It
 * also gives NULL if the rule has no marks. */
viv_status viv_pattern_without_passive_marks(viv_pattern **plain, const viv_pattern *pattern,
                                             const viv_limits *limits, viv_error *error);

#endif
