/* What viv_analyse says of some cells, to hold the fast code against. */
#ifndef VIV_TESTS_CENSUS_ORACLE_H
#define VIV_TESTS_CENSUS_ORACLE_H

#include "support/support.h"

viv_bitmap cells_of_soup(viv_soup soup);
/* A built-in name or RLE. */
viv_bitmap cells_of_text(const char *text);
viv_universe *universe_under(viv_rule rule, const viv_bitmap *cells);
viv_analysis analysis_under(viv_rule rule, const viv_bitmap *cells);
/* The same under B3/S23. */
viv_analysis analysis_of(const viv_bitmap *cells);

#endif
