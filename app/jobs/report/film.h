/* A row's loop as frames for the page, which page.js plays.
 *
 * Frame i shows generation t = i * stride of the period, and by then the window has moved by
 * (dx, dy) * t / period, rounded towards zero. It lists, in reading order, the cells that differ
 * from the frame before as seen through that window. Each is the number of cells since the last,
 * in base 26 with the highest digit first: A to Z for all digits but the last, which is a to z. */
#ifndef VIV_JOBS_REPORT_FILM_H
#define VIV_JOBS_REPORT_FILM_H

#include "jobs/report/gallery.h"

/* Gives {"width", "height", "period", "dx", "dy", "stride", "frames", "marked", "outputs"}. Commas
 * part the frames, and the last two are written as a first frame is. */
viv_status film_record(json_t **film, const gallery_row *row, const viv_limits *limits,
                       viv_error *error);

#endif
