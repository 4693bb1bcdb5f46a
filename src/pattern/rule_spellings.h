/* Each of these is false for text that is not a Life-like rule in its notation. */
#ifndef VIV_PATTERN_RULE_SPELLINGS_H
#define VIV_PATTERN_RULE_SPELLINGS_H

#include <vivace/rule.h>

/* In lower case, without spaces or a grid: b3/s23, s23/b3, b3s23, 23/3, 23/3/2, b3/23, b3... */
bool viv_read_counts_rule(const char *text, viv_rule *rule);
/* The same for Larger than Life at range 1: r1,c0,m0,s2..3,b3..3,nm. */
bool viv_read_range_rule(const char *text, viv_rule *rule);
/* What follows "MAP", in its own case, with or without a grid. */
bool viv_read_map_rule(const char *digits, viv_rule *rule);

#endif
