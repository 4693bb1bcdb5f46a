/* Reading `--catalysts`. docs/catalysts.md says what the list may hold. */
#ifndef VIV_JOBS_KINDS_CATALYSTS_CATALYST_LIST_H
#define VIV_JOBS_KINDS_CATALYSTS_CATALYST_LIST_H

#include "base/span.h"
#include "jobs/kinds/catalysts/request.h"

/* The list `default`, with marks on those that reactions often make again. */
extern const char USUAL_WITH_TRANSPARENT[];

/* Replaces the request's list, and sets `only_marked_transparent` if the text marks any. */
viv_status catalyst_list_read(catalyst_request *request, const char *text, const viv_limits *limits,
                              viv_error *error);

/* Whether the text means a built-in catalyst. A file wins over a name. */
bool is_catalyst_name(const char *text);
/* Gives VIV_SYMMETRY_COUNT unless the text is the name of an orientation, such as "rot90". */
viv_symmetry orientation_called(viv_span text);

#endif
