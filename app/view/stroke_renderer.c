#include "view/stroke_renderer.h"

#include "base/error.h"
#include "view/quad_batch.h"

#include <stdlib.h>

static const char VERTEX_SHADER[] = {
#include "stroke_vertex.glsl.inc"
};
static const char FRAGMENT_SHADER[] = {
#include "stroke_fragment.glsl.inc"
};

_Static_assert(sizeof(stroke) == QUAD_BYTES, "A stroke goes to GL as it is.");

struct stroke_renderer {
    quad_batch batch;
};

viv_status stroke_renderer_new(stroke_renderer **self, viv_error *error) {
    stroke_renderer *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_status status = quad_batch_open(&made->batch, VERTEX_SHADER, FRAGMENT_SHADER, error);
    if (status != VIV_OK) {
        stroke_renderer_free(made);
        return status;
    }
    *self = made;
    return VIV_OK;
}

void stroke_renderer_free(stroke_renderer *self) {
    if (self != NULL) {
        quad_batch_close(&self->batch);
        free(self);
    }
}

void stroke_renderer_draw(const stroke_renderer *self, const stroke_list *strokes, int width,
                          int height, int turns) {
    quad_batch_draw(&self->batch, strokes->at, (int)strokes->count, width, height, turns);
}
