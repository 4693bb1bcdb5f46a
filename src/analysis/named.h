/* Telling what a user means by a pattern: a file, a built-in name, an apgcode or RLE. */
#ifndef VIV_ANALYSIS_NAMED_H
#define VIV_ANALYSIS_NAMED_H

#include <vivace/pattern.h>

/* Whether it is an apgcode or RLE. Strict, since a mistyped file name such as "bob" must not run as
 * RLE. */
bool viv_is_pattern_text(const char *text);
/* Sets `*pattern` to NULL if the text is to be opened as a file. */
viv_status viv_read_unless_file(viv_pattern **pattern, const char *text, const viv_limits *limits,
                                viv_error *error);

#endif
