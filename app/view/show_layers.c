#include "view/show_layers.h"

#include "base/error.h"
#include "view/overlay_renderer.h"
#include "view/stroke_renderer.h"
#include "view/title_renderer.h"

#include <stdlib.h>

struct show_layers {
    renderer *cells;
    stroke_renderer *strokes;
    title_renderer *titles[SHOW_TITLES];
    overlay_renderer *text;
    const show *scene;
    overlay items;
};

static void draw(void *context, int turns) {
    show_layers *self = context;
    const picture *frame = show_picture(self->scene);
    stroke_renderer_draw(self->strokes, show_strokes(self->scene), frame->view.width,
                         frame->view.height, turns);
    for (int i = 0; i < SHOW_TITLES; i++) {
        title_renderer_draw(self->titles[i], frame->view.width, frame->view.height, turns);
    }
}

viv_status show_layers_new(show_layers **self, renderer *cells, float density, viv_error *error) {
    show_layers *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    made->cells = cells;
    viv_status status = stroke_renderer_new(&made->strokes, error);
    status = status == VIV_OK ? overlay_renderer_new(&made->text, density, error) : status;
    for (int i = 0; i < SHOW_TITLES && status == VIV_OK; i++) {
        status = title_renderer_new(&made->titles[i], error);
    }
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
        for (int i = 0; i < SHOW_TITLES; i++) {
            title_renderer_free(self->titles[i]);
        }
        overlay_renderer_free(self->text);
        free(self);
    }
}

viv_status show_layers_update(show_layers *self, const show *scene, viv_error *error) {
    title titles[SHOW_TITLES];
    show_titles(scene, titles);
    for (int i = 0; i < SHOW_TITLES; i++) {
        VIV_TRY(title_renderer_update(self->titles[i], &titles[i], error));
    }
    self->scene = scene;
    renderer_set_layer(self->cells, draw, self);
    return VIV_OK;
}

bool show_layers_lack_font(const show_layers *self) {
    return title_renderer_lacks_font(self->titles[0]);
}

void show_layers_draw_preview(show_layers *self) {
    const picture *frame = show_picture(self->scene);
    self->items.count = 0;
    show_panel(self->scene, &self->items);
    overlay_renderer_draw(self->text, &self->items, frame->view.width, frame->view.height,
                          frame->turns);
}
