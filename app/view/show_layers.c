#include "view/show_layers.h"

#include "base/error.h"
#include "view/overlay_renderer.h"
#include "view/stroke_renderer.h"

#include <stdlib.h>

struct show_layers {
    renderer *cells;
    stroke_renderer *strokes;
    overlay_renderer *text;
    const show *scene;
    overlay items;
};

static void draw_overlay(show_layers *self, void (*fill)(const show *, overlay *)) {
    const picture *frame = show_picture(self->scene);
    self->items.count = 0;
    fill(self->scene, &self->items);
    overlay_renderer_draw(self->text, &self->items, frame->view.width, frame->view.height, 0);
}

static void draw(void *context) {
    show_layers *self = context;
    const picture *frame = show_picture(self->scene);
    stroke_renderer_draw(self->strokes, show_strokes(self->scene), frame->view.width,
                         frame->view.height, 0);
}

viv_status show_layers_new(show_layers **self, renderer *cells, float density, viv_error *error) {
    show_layers *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    made->cells = cells;
    viv_status status = stroke_renderer_new(&made->strokes, error);
    status = status == VIV_OK ? overlay_renderer_new(&made->text, density, error) : status;
    if (status != VIV_OK) {
        show_layers_free(made);
        return status;
    }
    made->items.metrics = overlay_renderer_metrics(made->text);
    *self = made;
    return VIV_OK;
}

void show_layers_free(show_layers *self) {
    if (self != NULL) {
        renderer_set_layer(self->cells, NULL, NULL);
        stroke_renderer_free(self->strokes);
        overlay_renderer_free(self->text);
        free(self);
    }
}

void show_layers_update(show_layers *self, const show *scene) {
    self->scene = scene;
    renderer_set_layer(self->cells, draw, self);
}

void show_layers_draw_preview(show_layers *self) {
    draw_overlay(self, show_caption);
}
