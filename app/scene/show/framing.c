#include "scene/show/framing.h"

#include "base/error.h"
#include "base/number.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

enum {
    ONE = 256, /* Places between pixels are counted in these parts. */
    STRIP = 512,
    LARGEST_SOURCE = 2048, /* pixels a side; few cameras have more to give */
};

/* A picture whose pixels may run either way through memory, which turns and mirrors it. */
typedef struct turned {
    const uint8_t *corner;
    ptrdiff_t right, down;
    int width, height;
} turned;

static turned mirror(turned view) {
    view.corner += view.right * (view.width - 1);
    view.right = -view.right;
    return view;
}

static turned turn(const viv_image *frame, int turns, bool mirrors) {
    turned view = {frame->pixels, 1, (ptrdiff_t)frame->stride, frame->width, frame->height};
    for (int i = 0; i < turns; i++) {
        view = mirror((turned){view.corner, view.down, view.right, view.height, view.width});
    }
    return mirrors ? mirror(view) : view;
}

/* Finds what is seen of `count` pixels, of which the shares `before` and `after` are cut. */
static void crop(int count, double before, double after, int64_t *first, int64_t *kept) {
    *first = viv_clamp(lround(count * before), 0, count - 1);
    *kept = viv_clamp(lround(count * (1 - after)) - *first, 1, count - *first);
}

/* Enlarges one axis of the place, and cuts from both ends of the part what then overflows. */
static void zoom_axis(double zoom, int64_t room, int64_t *cells, int64_t *first, int64_t *pixels) {
    double wanted = (double)*cells * zoom;
    *cells = viv_min(lround(wanted), room);
    int64_t kept = viv_clamp(lround((double)(*pixels * *cells) / wanted), 1, *pixels);
    *first += (*pixels - kept) / 2;
    *pixels = kept;
}

framing framing_of(const capture_settings *settings, bool mirrors, const viv_image *frame,
                   viv_rect grid) {
    turned view = turn(frame, settings->turns, mirrors);
    viv_rect part;
    crop(view.width, settings->crop.left, settings->crop.right, &part.x, &part.width);
    crop(view.height, settings->crop.top, settings->crop.bottom, &part.y, &part.height);
    viv_rect place =
        viv_image_fit(&(viv_image){.width = (int)part.width, .height = (int)part.height}, grid);
    double zoom = fmax(settings->zoom, 1);
    zoom_axis(zoom, grid.width, &place.width, &part.x, &part.width);
    zoom_axis(zoom, grid.height, &place.height, &part.y, &part.height);
    place.x = grid.x + (grid.width - place.width) / 2;
    place.y = grid.y + (grid.height - place.height) / 2;
    return (framing){settings->turns, mirrors, part, place};
}

bool framing_equal(const framing *a, const framing *b) {
    return a->turns == b->turns && a->mirrors == b->mirrors &&
           memcmp(&a->part, &b->part, sizeof a->part) == 0 &&
           memcmp(&a->place, &b->place, sizeof a->place) == 0;
}

static void copy(viv_image *to, turned from) {
    for (int y = 0; y < from.height; y++) {
        uint8_t *restrict row = to->pixels + (size_t)y * to->stride;
        const uint8_t *restrict source = from.corner + y * from.down;
        for (int x = 0; x < from.width; x++) {
            row[x] = source[x * from.right];
        }
    }
}

/* Gives the place among `pixels` that lies under the middle of one of `cells`. */
static int place_of(int cell, double pixels_a_cell, int pixels) {
    return (int)viv_clamp((int64_t)(((cell + 0.5) * pixels_a_cell - 0.5) * ONE), 0,
                          (int64_t)(pixels - 1) * ONE);
}

static int between(int first, int second, int share) {
    return first * ONE + (second - first) * share;
}

/* Fills a strip of columns from `left`, whose places are worked out once for all rows. */
static void interpolate_strip(viv_image *to, turned from, int left) {
    struct {
        ptrdiff_t first, second;
        int share;
    } columns[STRIP];
    int count = (int)viv_min(STRIP, to->width - left);
    for (int x = 0; x < count; x++) {
        int place = place_of(left + x, (double)from.width / to->width, from.width);
        columns[x].first = place / ONE * from.right;
        columns[x].second = (place + ONE - 1) / ONE * from.right;
        columns[x].share = place % ONE;
    }
    for (int y = 0; y < to->height; y++) {
        int place = place_of(y, (double)from.height / to->height, from.height);
        const uint8_t *upper = from.corner + place / ONE * from.down;
        const uint8_t *lower = from.corner + (place + ONE - 1) / ONE * from.down;
        uint8_t *restrict row = to->pixels + (size_t)y * to->stride + left;
        for (int x = 0, down = place % ONE; x < count; x++) {
            int above =
                between(upper[columns[x].first], upper[columns[x].second], columns[x].share);
            int below =
                between(lower[columns[x].first], lower[columns[x].second], columns[x].share);
            row[x] =
                (uint8_t)((unsigned)(between(above, below, down) + ONE * ONE / 2) / (ONE * ONE));
        }
    }
}

viv_status framing_apply(const framing *self, const viv_image *frame, viv_image *framed,
                         viv_error *error) {
    turned view = turn(frame, self->turns, self->mirrors);
    view.corner += self->part.x * view.right + self->part.y * view.down;
    view.width = (int)self->part.width;
    view.height = (int)self->part.height;
    if (view.width == framed->width && view.height == framed->height) {
        copy(framed, view);
    } else if (view.width < 2.5 * framed->width) {
        for (int left = 0; left < framed->width; left += STRIP) {
            interpolate_strip(framed, view, left);
        }
    } else {
        /* Interpolation would skip pixels, which a mean does not. */
        viv_image upright;
        VIV_TRY(viv_image_new(&upright, view.width, view.height, error));
        copy(&upright, view);
        viv_image_resample(framed, &upright, false);
        viv_image_free(&upright);
    }
    return VIV_OK;
}

void framing_source_size(const capture_settings *settings, int *width, int *height) {
    double kept = fmin(1 - settings->crop.left - settings->crop.right,
                       1 - settings->crop.top - settings->crop.bottom);
    int factor = 1;
    while (factor * kept < fmax(settings->zoom, 1) &&
           viv_max(*width, *height) * 2 * factor <= LARGEST_SOURCE) {
        factor *= 2;
    }
    bool is_sideways = settings->turns % 2 != 0;
    int across = is_sideways ? *height : *width;
    *height = factor * (is_sideways ? *width : *height);
    *width = factor * across;
}
