/* The files that describe a search to CatForce (.in) and to LightCone (.toml). */
#ifndef VIV_JOBS_KINDS_CATALYSTS_JOB_FILE_H
#define VIV_JOBS_KINDS_CATALYSTS_JOB_FILE_H

#include "base/span.h"
#include "jobs/kinds/catalysts/request.h"

/* Goes by the name alone. */
bool is_job_file(const char *path);

/* Fills an empty request, which must be freed also after a failure. An error names the file and
 * the line. */
viv_status job_file_read(catalyst_request *request, const char *path, viv_error *error);
/* Does the same with what such a file would hold. */
viv_status job_file_read_text(catalyst_request *request, const char *path, viv_span bytes,
                              viv_error *error);

#endif
