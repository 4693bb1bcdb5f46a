/* A gzip stream packs or unpacks bytes. In the browser build none opens, as the page does this
 * itself before a reader and after a writer. */
#ifndef VIV_FORMAT_GZIP_H
#define VIV_FORMAT_GZIP_H

#include "base/span.h"

typedef struct viv_gzip viv_gzip;

viv_status viv_gzip_open(viv_gzip **zip, bool packs, viv_error *error);
void viv_gzip_close(viv_gzip *zip);
/* Takes what it can from `input`. `*count` is the room at `output`, and then the bytes put there.
 * When packing, the caller sets `*ends` for the last input. When unpacking, this sets it at the end
 * of each gzip member, after which another may follow. */
viv_status viv_gzip_convert(viv_gzip *zip, viv_span *input, char *output, size_t *count, bool *ends,
                            viv_error *error);

#endif
