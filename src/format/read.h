/* Reading one pattern that was cut from a file of many. */
#ifndef VIV_FORMAT_READ_H
#define VIV_FORMAT_READ_H

#include <vivace/format.h>

#include "base/span.h"

/* Where a text comes from, for messages and for finding a rule table beside it. */
typedef struct viv_origin {
    const char *name;
    uint64_t lines_before;
    uint64_t pattern_line;       /* is named where no one line is at fault, unless it is 0 */
    const char *path;            /* NULL if the text is not from a file */
    const viv_rule *rule_in_use; /* as in viv_rule_places */
} viv_origin;

viv_status viv_read_part(viv_pattern **pattern, viv_span text, viv_origin origin,
                         const viv_limits *limits, viv_error *error);

#endif
