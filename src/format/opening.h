/* Telling from one line that a pattern starts there. */
#ifndef VIV_FORMAT_OPENING_H
#define VIV_FORMAT_OPENING_H

#include <vivace/format.h>

#include "base/span.h"

/* Gives the format that a line such as "#Life 1.05" names, or VIV_FORMAT_AUTO. */
viv_format viv_signature_of(viv_span line);
/* This also accepts Catagolue's codes that hold no cells, so that the reader can refuse them. */
bool viv_is_apgcode(viv_span line);
/* A title is a comment that starts a plaintext or dblife file, such as "!Name: glider". */
bool viv_is_title(viv_span line);
/* Talk may say "x = 3", so this is stricter than the RLE reader. */
bool viv_is_whole_rle_header(viv_span line);
/* Tells whether the line is two-state runs, with a live cell and a '$' or a '!'. */
bool viv_is_rle_runs(viv_span line);
/* An opening is a line that can only start a pattern, and never continue one: a signature, an RLE
 * header, runs of RLE, an apgcode or dblife's moves. */
bool viv_is_opening(viv_span line);
/* Tells whether a line of talk is, or quotes, an opening or a row of cells. */
bool viv_talk_holds_pattern(viv_span line);

#endif
