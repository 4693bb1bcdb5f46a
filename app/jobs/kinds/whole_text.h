/* Reading all of a small text file, as the pattern readers see it: unzipped, out of UTF-16, and
 * with '\n' for every line end. */
#ifndef VIV_JOBS_KINDS_WHOLE_TEXT_H
#define VIV_JOBS_KINDS_WHOLE_TEXT_H

#include "base/list.h"
#include "base/span.h"

/* Reads the descriptor, or else the memory, into an empty buffer, and keeps a NUL after it. It
 * stops soon after `largest` bytes, so the caller can tell that there were more. The buffer must be
 * freed also after a failure, and the message leaves out the file's name. */
viv_status whole_text_read(viv_buffer *text, int descriptor, viv_span memory, size_t largest,
                           const viv_limits *limits, viv_error *error);

#endif
