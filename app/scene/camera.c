#include "scene/camera.h"

#include "base/number.h"

#include <math.h>

enum {
    FARTHEST_LEVEL = 58,
    BEYOND = 16
};

static int64_t onto_plane(viv_i128 cell) {
    return cell > VIV_MAX_COORDINATE    ? VIV_MAX_COORDINATE
           : cell < -VIV_MAX_COORDINATE ? -VIV_MAX_COORDINATE
                                        : (int64_t)cell;
}

static int64_t cell_at(const camera *view, int64_t first, int64_t pixel) {
    int64_t texel = (pixel - viv_modulo(pixel, view->scale)) / view->scale;
    return onto_plane(first + texel * ((viv_i128)1 << view->level));
}

viv_rect camera_cell_at(const camera *view, int x, int y) {
    return (viv_rect){cell_at(view, view->x, x + view->hidden_x),
                      cell_at(view, view->y, y + view->hidden_y), 1, 1};
}

viv_rect camera_area(const camera *view) {
    return viv_rect_join(camera_cell_at(view, 0, 0),
                         camera_cell_at(view, view->width - 1, view->height - 1));
}

static int pixel_of(const camera *view, viv_i128 cells, int hidden, int size) {
    viv_i128 pixel = (cells >> view->level) * view->scale - hidden;
    return pixel < -BEYOND ? -BEYOND : pixel > size + BEYOND ? size + BEYOND : (int)pixel;
}

pixel_rect camera_pixels_of(const camera *view, viv_rect cells) {
    viv_i128 left = (viv_i128)cells.x - view->x;
    viv_i128 top = (viv_i128)cells.y - view->y;
    viv_i128 round_up = ((viv_i128)1 << view->level) - 1;
    pixel_rect pixels = {.x = pixel_of(view, left, view->hidden_x, view->width),
                         .y = pixel_of(view, top, view->hidden_y, view->height)};
    pixels.width =
        pixel_of(view, left + cells.width + round_up, view->hidden_x, view->width) - pixels.x;
    pixels.height =
        pixel_of(view, top + cells.height + round_up, view->hidden_y, view->height) - pixels.y;
    return pixels;
}

void camera_pan(camera *view, int64_t right, int64_t down) {
    view->x = cell_at(view, view->x, view->hidden_x + right);
    view->y = cell_at(view, view->y, view->hidden_y + down);
    view->hidden_x = (int)viv_modulo(view->hidden_x + right, view->scale);
    view->hidden_y = (int)viv_modulo(view->hidden_y + down, view->scale);
}

/* Puts a cell's top-left corner at a pixel. */
static void pin(camera *view, int64_t cell_x, int64_t cell_y, int x, int y) {
    view->x = cell_x;
    view->y = cell_y;
    view->hidden_x = view->hidden_y = 0;
    camera_pan(view, -x, -y);
}

void camera_zoom(camera *view, int steps, int x, int y) {
    viv_rect cell = camera_cell_at(view, x, y);
    int before = view->scale;
    int within_x = (int)viv_modulo(x + view->hidden_x, before);
    int within_y = (int)viv_modulo(y + view->hidden_y, before);
    for (; steps > 0; steps--) {
        int closer = (int)viv_min(view->scale + (view->scale + 3) / 4, CAMERA_LARGEST_SCALE);
        view->scale = view->level > 0 ? 1 : closer;
        view->level -= view->level > 0;
    }
    for (; steps < 0; steps++) {
        view->level += view->scale == 1 && view->level < FARTHEST_LEVEL;
        view->scale = (int)viv_max(view->scale - (view->scale + 4) / 5, 1);
    }
    pin(view, cell.x, cell.y, x - within_x * view->scale / before,
        y - within_y * view->scale / before);
}

void camera_centre(camera *view, viv_rect cells) {
    /* An odd side has its middle half way through a cell. */
    pin(view, cells.x + cells.width / 2, cells.y + cells.height / 2,
        (view->width - (int)(cells.width % 2) * view->scale) / 2,
        (view->height - (int)(cells.height % 2) * view->scale) / 2);
}

void camera_fit(camera *view, viv_rect cells, double share, int largest_scale) {
    double pixels_a_cell = share * fmin(view->width / fmax((double)cells.width, 1),
                                        view->height / fmax((double)cells.height, 1));
    view->scale = (int)fmax(1, fmin(pixels_a_cell, largest_scale));
    view->level = (int)fmax(0, fmin(ceil(-log2(pixels_a_cell)), FARTHEST_LEVEL));
    camera_centre(view, cells);
}

void camera_resize(camera *view, int width, int height) {
    camera_pan(view, view->width / 2 - width / 2, view->height / 2 - height / 2);
    view->width = width;
    view->height = height;
}
