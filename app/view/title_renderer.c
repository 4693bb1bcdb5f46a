#include "view/title_renderer.h"

#include "base/error.h"
#include "base/number.h"
#include "view/quad_batch.h"

#include <pango/pangocairo.h>
#include <stdlib.h>
#include <string.h>

static const char VERTEX_SHADER[] = {
#include "quad_vertex.glsl.inc"
};
static const char FRAGMENT_SHADER[] = {
#include "title_fragment.glsl.inc"
};

static const double MARGIN_SHARE = 0.14; /* of the font's size */
static const double BACKING_OPACITY = 0.88;

struct title_renderer {
    quad_batch batch;
    viv_gl_target letters;
    title shown;
    pixel_rect place; /* of the letters; it has no width if there are none */
    bool lacks_font;
};

viv_status title_renderer_new(title_renderer **self, viv_error *error) {
    title_renderer *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *self = made;
    return VIV_OK;
}

void title_renderer_free(title_renderer *self) {
    if (self != NULL) {
        quad_batch_close(&self->batch);
        viv_gl_target_free(&LINKED_GL, &self->letters);
        free(self);
    }
}

/* Shrinks the font until the text fits. Gives a margin, and the box with two of those on each side.
 */
static int fit(PangoLayout *layout, const title *wanted, PangoRectangle *box) {
    PangoFontDescription *font = pango_font_description_from_string("Sans Bold");
    int margin = 0;
    pango_layout_set_text(layout, wanted->text, -1);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, wanted->place.width * PANGO_SCALE);
    for (int size = (int)viv_max(wanted->size, 1); size > 0; size = size * 9 / 10) {
        pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
        pango_layout_set_font_description(layout, font);
        pango_layout_get_pixel_extents(layout, NULL, box);
        margin = 1 + (int)(MARGIN_SHARE * size);
        if (box->height <= wanted->place.height) {
            break;
        }
    }
    pango_font_description_free(font);
    /* Accents and italics may reach out of the lines. */
    *box = (PangoRectangle){box->x - 2 * margin, box->y - 2 * margin, box->width + 4 * margin,
                            box->height + 4 * margin};
    return margin;
}

static void set_colour(cairo_t *pen, uint32_t colour, double opacity) {
    cairo_set_source_rgba(pen, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                          (colour & 255) / 255.0, opacity);
}

static void paint(cairo_surface_t *surface, PangoLayout *layout, const title *wanted,
                  PangoRectangle box, int margin) {
    cairo_t *pen = cairo_create(surface);
    cairo_translate(pen, -box.x, -box.y);
    /* The backing keeps cells off the letters. A wide line around it rounds its corners. */
    set_colour(pen, wanted->backing, BACKING_OPACITY);
    cairo_set_operator(pen, CAIRO_OPERATOR_SOURCE);
    cairo_set_line_width(pen, 4 * margin);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_rectangle(pen, box.x + 2 * margin, box.y + 3 * margin, box.width - 4 * margin,
                    box.height - 6 * margin);
    cairo_fill_preserve(pen);
    cairo_stroke(pen);
    cairo_set_operator(pen, CAIRO_OPERATOR_OVER);
    set_colour(pen, wanted->colour, 1);
    pango_cairo_show_layout(pen, layout);
    cairo_destroy(pen);
    cairo_surface_flush(surface);
}

static viv_status upload(title_renderer *self, cairo_surface_t *surface, PangoRectangle box,
                         viv_error *error) {
    if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS) {
        return VIV_FAIL_MEMORY(error);
    }
    if (self->batch.program == 0) {
        VIV_TRY(quad_batch_open(&self->batch, VERTEX_SHADER, FRAGMENT_SHADER, error));
    }
    glActiveTexture(GL_TEXTURE0);
    viv_gl_target_free(&LINKED_GL, &self->letters);
    self->letters = (viv_gl_target){0};
    VIV_TRY(viv_gl_target_new(&LINKED_GL, &self->letters, GL_RGBA8, box.width, box.height, error));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, box.width, box.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    cairo_image_surface_get_data(surface));
    pixel_rect room = self->shown.place;
    self->place = (pixel_rect){room.x + box.x, room.y + room.height - box.height - box.y, box.width,
                               box.height};
    return VIV_OK;
}

static bool is_same(const title *a, const title *b) {
    return memcmp(&a->place, &b->place, sizeof a->place) == 0 && a->size == b->size &&
           a->colour == b->colour && a->backing == b->backing && strcmp(a->text, b->text) == 0;
}

viv_status title_renderer_update(title_renderer *self, const title *wanted, viv_error *error) {
    if (is_same(&self->shown, wanted)) {
        return VIV_OK;
    }
    self->shown = *wanted;
    self->place.width = 0;
    self->lacks_font = false;
    if (wanted->text[0] == '\0') {
        return VIV_OK;
    }
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    /* A screen may be turned or filmed, so its subpixels are of no use. */
    cairo_font_options_t *smoothing = cairo_font_options_create();
    cairo_font_options_set_antialias(smoothing, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, smoothing);
    cairo_font_options_destroy(smoothing);
    PangoLayout *layout = pango_layout_new(context);
    PangoRectangle box = {0};
    int margin = fit(layout, wanted, &box);
    self->lacks_font = pango_layout_get_unknown_glyphs_count(layout) > 0;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.width, box.height);
    paint(surface, layout, wanted, box, margin);
    viv_status status = upload(self, surface, box, error);
    cairo_surface_destroy(surface);
    g_object_unref(layout);
    g_object_unref(context);
    return status;
}

bool title_renderer_lacks_font(const title_renderer *self) {
    return self->lacks_font;
}

void title_renderer_draw(const title_renderer *self, int width, int height, int turns) {
    pixel_rect at = self->place;
    float quad[QUAD_BYTES / sizeof(float)] = {(float)at.x, (float)at.y, (float)at.width,
                                              (float)at.height};
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, self->letters.texture);
    quad_batch_draw(&self->batch, quad, at.width > 0, width, height, turns);
}
