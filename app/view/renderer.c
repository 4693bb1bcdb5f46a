/* The renderer makes two passes. The first gives each texel in view a colour index, from the cells
 * and from its own last result, four texels at a time. The second colours the screen by them. */
#include "view/renderer.h"

#include "base/error.h"
#include "base/number.h"
#include "view/gl.h"
#include "view/palette.h"

#include <stdlib.h>
#include <string.h>

static const char INDICES[] = {
#include "colour_indices.h.inc"
};
static const char CELLS_SHADER[] = {
#include "cells.glsl.inc"
};
static const char SCREEN_SHADER[] = {
#include "screen.glsl.inc"
};

enum {
    CELLS_UNIT,
    FOREGROUND_UNIT,
    BEFORE_UNIT,
    SOURCES = PICTURE_TEXTURE + 1,
    FIRST_GRID_SCALE = 8
};

/* This texture is made again when its size or format changes. */
typedef struct sized_target {
    viv_gl_target target;
    GLenum format;
    int width, height;
} sized_target;

struct renderer {
    GLuint cell_programs[SOURCES], screen_program;
    char *engine_glsl; /* cell_programs[PICTURE_TEXTURE] was made with this. */
    sized_target palette, cells, foreground, indices[2], offscreen;
    int newest;
    camera view; /* of the newest indices */
    int turns;
    uint32_t colours[INDEX_COUNT]; /* undimmed */
    double gain;
    void (*draw_layer)(void *context, int turns);
    void *layer;
    uint8_t *pixels;
    uint32_t *words; /* the indices, read back */
};

viv_status renderer_new(renderer **self, viv_error *error) {
    renderer *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    const char *pieces[] = {"#version 300 es\n", INDICES, SCREEN_SHADER};
    viv_status status = viv_gl_program_new(&LINKED_GL, &made->screen_program, pieces, 3, error);
    if (status != VIV_OK) {
        free(made);
        return status;
    }
    made->gain = 1;
    *self = made;
    return VIV_OK;
}

void renderer_free(renderer *self) {
    if (self == NULL) {
        return;
    }
    sized_target *targets[] = {&self->palette,    &self->cells,      &self->foreground,
                               &self->indices[0], &self->indices[1], &self->offscreen};
    for (size_t i = 0; i < 6; i++) {
        viv_gl_target_free(&LINKED_GL, &targets[i]->target);
    }
    for (int i = 0; i < SOURCES; i++) {
        glDeleteProgram(self->cell_programs[i]);
    }
    glDeleteProgram(self->screen_program);
    free(self->engine_glsl);
    free(self->pixels);
    free(self->words);
    free(self);
}

/* Leaves the texture bound to the active unit. */
static viv_status fit(sized_target *sized, GLenum format, int width, int height, viv_error *error) {
    if (sized->format != format || sized->width != width || sized->height != height) {
        GLint largest = 0;
        glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
        if (width > largest || height > largest) {
            return VIV_FAIL(error, VIV_ERR_LIMIT, "this GL draws at most %d pixels a side",
                            largest);
        }
        viv_gl_target_free(&LINKED_GL, &sized->target);
        *sized = (sized_target){0};
        VIV_TRY(viv_gl_target_new(&LINKED_GL, &sized->target, format, width, height, error));
        *sized = (sized_target){sized->target, format, width, height};
    }
    glBindTexture(GL_TEXTURE_2D, sized->target.texture);
    return VIV_OK;
}

static viv_status upload_bits(sized_target *sized, const viv_bitmap *bits, int rows,
                              viv_error *error) {
    int words = 2 * (int)bits->stride;
    VIV_TRY(fit(sized, GL_R32UI, words, rows, error));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, words, rows, GL_RED_INTEGER, GL_UNSIGNED_INT,
                    bits->words);
    return VIV_OK;
}

static viv_status bind_cells(renderer *self, const picture *frame, viv_error *error) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glActiveTexture(GL_TEXTURE0 + FOREGROUND_UNIT);
    if (frame->has_foreground) {
        VIV_TRY(upload_bits(&self->foreground, &frame->foreground, frame->rows, error));
    }
    glActiveTexture(GL_TEXTURE0 + CELLS_UNIT);
    if (frame->source == PICTURE_BITS) {
        return upload_bits(&self->cells, &frame->cells, frame->rows, error);
    }
    if (frame->source == PICTURE_TEXTURE) {
        glBindTexture(GL_TEXTURE_2D, frame->texture.handle);
        return VIV_OK;
    }
    VIV_TRY(fit(&self->cells, GL_R8UI, frame->columns, frame->rows, error));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, frame->columns, frame->rows, GL_RED_INTEGER,
                    GL_UNSIGNED_BYTE, frame->shades.pixels);
    return VIV_OK;
}

static viv_status use_cell_program(renderer *self, const picture *frame, GLuint *used,
                                   viv_error *error) {
    static const char *const openings[SOURCES] = {"#version 300 es\n#define BITS\n",
                                                  "#version 300 es\n#define SHADES\n",
                                                  "#version 300 es\n#define ENGINE\n"};
    GLuint *program = &self->cell_programs[frame->source];
    const char *engine = frame->source == PICTURE_TEXTURE ? frame->texture.glsl : "";
    if (engine[0] != '\0' &&
        (self->engine_glsl == NULL || strcmp(engine, self->engine_glsl) != 0)) {
        glDeleteProgram(*program);
        *program = 0;
        free(self->engine_glsl);
        self->engine_glsl = strdup(engine);
    }
    if (*program == 0) {
        const char *pieces[] = {openings[frame->source], INDICES, engine, CELLS_SHADER};
        VIV_TRY(viv_gl_program_new(&LINKED_GL, program, pieces, 4, error));
    }
    glUseProgram(*program);
    *used = *program;
    return VIV_OK;
}

/* Clamps a distance to one that is off any screen, but fits a shader's integers. */
static GLint near_enough(viv_i128 distance) {
    const GLint far = 1 << 30;
    return distance > far ? far : distance < -far ? -far : (GLint)distance;
}

static GLint texels_between(int64_t from, int64_t to, int level) {
    return near_enough(((viv_i128)to - from) >> level);
}

static void set_uniforms(const renderer *self, GLuint program, const picture *frame,
                         bool remembers) {
    const camera *view = &frame->view;
    int level = view->level;
    viv_rect grid = viv_grid_area(frame->grid);
    glUniform1i(glGetUniformLocation(program, "cells"), CELLS_UNIT);
    glUniform1i(glGetUniformLocation(program, "foreground"),
                frame->has_foreground ? FOREGROUND_UNIT : CELLS_UNIT);
    glUniform1i(glGetUniformLocation(program, "before"), BEFORE_UNIT);
    /* To forget the last frame, the shader is told that it lies far off the screen. */
    glUniform2i(glGetUniformLocation(program, "shift"),
                remembers ? texels_between(self->view.x, view->x, level) : near_enough(INT64_MAX),
                texels_between(self->view.y, view->y, level));
    const sized_target *before = &self->indices[self->newest];
    glUniform2i(glGetUniformLocation(program, "size"), before->width, before->height);
    glUniform4i(glGetUniformLocation(program, "grid"), texels_between(view->x, grid.x, level),
                texels_between(view->y, grid.y, level),
                texels_between(view->x, grid.x + grid.width - 1, level) + 1,
                texels_between(view->y, grid.y + grid.height - 1, level) + 1);
    glUniform3i(glGetUniformLocation(program, "corner"), texels_between(grid.x, view->x, 0),
                texels_between(grid.y, view->y, 0), (GLint)viv_min(level, 30));
    glUniform1i(glGetUniformLocation(program, "has_foreground"), frame->has_foreground);
    glUniform1i(glGetUniformLocation(program, "tick"), frame->aged);
    glUniform1i(glGetUniformLocation(program, "photo"), frame->is_photo);
}

static void upload_palette(const renderer *self) {
    uint32_t dimmed[INDEX_COUNT];
    palette_dim(self->colours, self->gain, dimmed);
    glBindTexture(GL_TEXTURE_2D, self->palette.target.texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, INDEX_COUNT, 1, GL_RED_INTEGER, GL_UNSIGNED_INT,
                    dimmed);
}

viv_status renderer_update(renderer *self, const picture *frame, viv_error *error) {
    sized_target *before = &self->indices[self->newest];
    sized_target *after = &self->indices[!self->newest];
    bool remembers = !frame->restarts && before->width > 0 && self->view.level == frame->view.level;
    GLuint program = 0;
    palette_fill(frame, self->colours);
    VIV_TRY(fit(&self->palette, GL_R32UI, INDEX_COUNT, 1, error));
    VIV_TRY(bind_cells(self, frame, error));
    VIV_TRY(use_cell_program(self, frame, &program, error));
    set_uniforms(self, program, frame, remembers);
    glActiveTexture(GL_TEXTURE0 + BEFORE_UNIT);
    int fours = (int)viv_divide_up(frame->columns, 4);
    VIV_TRY(fit(after, GL_R32UI, fours, frame->rows, error));
    viv_gl_pass(&LINKED_GL, before->target, after->target, fours, frame->rows);
    self->newest = !self->newest;
    self->view = frame->view;
    self->turns = frame->turns;
    return viv_gl_take_errors(&LINKED_GL, error);
}

/* Maps a pixel of the target, whose y runs up, to one of the view. */
static void set_place(GLuint program, const camera *view, int turns) {
    float left = (float)view->hidden_x;
    float top = (float)view->hidden_y;
    float right = left + (float)view->width;
    float bottom = top + (float)view->height;
    const float columns[4][6] = {{1, 0, 0, -1, left, bottom},
                                 {0, -1, -1, 0, right, bottom},
                                 {-1, 0, 0, 1, right, top},
                                 {0, 1, 1, 0, left, top}};
    glUniformMatrix3x2fv(glGetUniformLocation(program, "place"), 1, GL_FALSE, columns[turns]);
}

void renderer_set_upright(renderer *self) {
    self->turns = 0;
}

void renderer_set_layer(renderer *self, void (*draw)(void *context, int turns), void *context) {
    self->draw_layer = draw;
    self->layer = context;
}

void renderer_draw(renderer *self, uint32_t framebuffer) {
    const camera *view = &self->view;
    pixel_rect screen = renderer_screen(self);
    GLuint program = self->screen_program;
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "indices"), BEFORE_UNIT);
    set_place(program, view, self->turns);
    glUniform1i(glGetUniformLocation(program, "palette"), CELLS_UNIT);
    glUniform2f(glGetUniformLocation(program, "scale"), (float)view->scale,
                view->scale >= FIRST_GRID_SCALE ? 1.0F : 0.0F);
    glActiveTexture(GL_TEXTURE0 + CELLS_UNIT);
    upload_palette(self);
    glActiveTexture(GL_TEXTURE0 + BEFORE_UNIT);
    viv_gl_pass(&LINKED_GL, self->indices[self->newest].target,
                (viv_gl_target){.framebuffer = framebuffer}, screen.width, screen.height);
    if (self->draw_layer != NULL) {
        self->draw_layer(self->layer, self->turns);
    }
}

viv_status renderer_read_light(renderer *self, viv_image *light, viv_error *error) {
    /* GL ES promises to read integers only as RGBA, so three words in four are padding. */
    const sized_target *indices = &self->indices[self->newest];
    size_t fours = (size_t)indices->width * (size_t)indices->height;
    uint32_t *words = realloc(self->words, fours * 4 * sizeof *words);
    if (words == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    self->words = words;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, indices->target.framebuffer);
    glReadPixels(0, 0, indices->width, indices->height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, words);
    uint8_t luminance[INDEX_COUNT];
    palette_luminance(self->colours, luminance);
    *light = (viv_image){4 * indices->width, indices->height, 4 * (size_t)indices->width,
                         (uint8_t *)words};
    for (size_t i = 0; i < fours; i++) {
        uint32_t four = words[4 * i];
        for (size_t texel = 0; texel < 4; texel++) {
            light->pixels[4 * i + texel] = luminance[four >> 8 * texel & 255];
        }
    }
    return viv_gl_take_errors(&LINKED_GL, error);
}

void renderer_set_gain(renderer *self, double gain) {
    self->gain = gain;
}

viv_status renderer_read(renderer *self, const uint8_t **pixels, viv_error *error) {
    pixel_rect screen = renderer_screen(self);
    VIV_TRY(fit(&self->offscreen, GL_RGBA8, screen.width, screen.height, error));
    uint8_t *room = realloc(self->pixels, (size_t)screen.width * (size_t)screen.height * 4);
    if (room == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *pixels = self->pixels = room;
    renderer_draw(self, self->offscreen.target.framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->offscreen.target.framebuffer);
    glReadPixels(0, 0, screen.width, screen.height, GL_RGBA, GL_UNSIGNED_BYTE, room);
    return viv_gl_take_errors(&LINKED_GL, error);
}

pixel_rect renderer_screen(const renderer *self) {
    const camera *view = &self->view;
    return self->turns % 2 == 0 ? (pixel_rect){0, 0, view->width, view->height}
                                : (pixel_rect){0, 0, view->height, view->width};
}
