#include "scene/show/exposure.h"

#include "base/number.h"
#include "image/image.h"

#include <math.h>
#include <string.h>

/* Highlights of the first grey need no gain. Darker ones are raised towards the second. */
static const double LIT_ENOUGH = 180, WELL_LIT = 225, MOST_GAIN = 8;
/* Lamps and glints may be brighter than well lit, and so may a quarter of the room. */
static const double HIGHLIGHTS = 0.97, MOST_OF_ROOM = 0.75;

static const double FEW = 0.2, MOST = 0.5; /* shares of the pixels */

/* Gives the grey that a share of the pixels do not pass, or 0 if there are none. */
static int quantile(const int64_t counts[VIV_GREYS], double share) {
    int64_t total = 0;
    for (int grey = 0; grey < VIV_GREYS; grey++) {
        total += counts[grey];
    }
    int grey = 0;
    for (int64_t below = counts[0]; (double)below < share * (double)total; below += counts[grey]) {
        grey++;
    }
    return grey;
}

double exposure_gain(const viv_image *frame, const uint8_t *mask) {
    int64_t room[VIV_GREYS];
    int64_t visitor[VIV_GREYS];
    viv_count_greys(frame, NULL, room);
    bool has_visitor = mask != NULL && viv_count_greys(frame, mask, visitor) > 0;
    int64_t brightest =
        viv_max(quantile(has_visitor ? visitor : room, HIGHLIGHTS), quantile(room, MOST_OF_ROOM));
    double gain = 1 + WELL_LIT / (double)viv_max(brightest, 1) - WELL_LIT / LIT_ENOUGH;
    return fmax(1, fmin(gain, MOST_GAIN));
}

int exposure_threshold(const viv_image *frame, const uint8_t *mask) {
    int64_t counts[VIV_GREYS];
    double noise = viv_image_noise(frame);
    int64_t total = viv_count_greys(frame, mask, counts);
    int level = viv_split_greys(counts, noise);
    if (level == VIV_GREYS) {
        /* A visitor with no contrast is a silhouette. */
        return mask != NULL && total > 0 ? 0 : level;
    }
    /* One split parts shadows from all the rest. A second parts a face from clothes, or from a
     * wall, which is most of a frame in which no visitor is known. */
    memset(counts, 0, (size_t)level * sizeof *counts);
    int upper = viv_split_greys(counts, noise);
    double between = 0;
    for (int grey = level; grey < upper && upper < VIV_GREYS; grey++) {
        between += (double)counts[grey] / (double)total;
    }
    /* The level slides from one to the other, as a jump would make the picture flicker. */
    return level + (int)((upper - level) * fmax(0, fmin((between - FEW) / (MOST - FEW), 1)));
}
