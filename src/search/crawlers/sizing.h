/* Keeping units short, so that a kill loses little and a unit's finds fit in a message. */
#ifndef VIV_SEARCH_CRAWLERS_SIZING_H
#define VIV_SEARCH_CRAWLERS_SIZING_H

#include "search/crawlers/hunt.h"
#include "search/crawlers/sheet.h"

/* Sizes them by the options alone, before the first placements are listed. */
void viv_size_units(viv_hunt *hunt);
/* Cuts them smaller if a sample of those placements proves costly. The options are resolved ones,
 * and the two sheets are room to work in. */
viv_status viv_trim_units(viv_hunt *hunt, const viv_worker_options *options, viv_sheet sheets[2],
                          viv_error *error);

#endif
