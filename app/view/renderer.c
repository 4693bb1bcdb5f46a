/* Two passes. The first gives each texel in view a look, from the cells and from its own last
 * result, four at a time. The second colours the screen by them. See looks.h. */
#include "view/renderer.h"

#include "base/error.h"
#include "base/number.h"
#include "view/gl.h"
#include "view/palette.h"

#include <stdlib.h>
#include <string.h>

static const char LOOKS[] = {
#include "looks.h.inc"
};
static const char CELLS_SHADER[] = {
#include "cells.glsl.inc"
};
static const char SCREEN_SHADER[] = {
#include "screen.glsl.inc"
};

enum {
    CELLS_UNIT,
    GHOST_UNIT,
    BEFORE_UNIT,
    SOURCES = PICTURE_TEXTURE + 1,
    FIRST_GRID_SCALE = 8
};

/* A texture that is made again when its size or format changes. */
typedef struct sized_target {
    viv_gl_target target;
    GLenum format;
    int width, height;
} sized_target;

struct renderer {
    GLuint cell_programs[SOURCES], screen_program;
    char *engine_glsl; /* that cell_programs[PICTURE_TEXTURE] was made with */
    sized_target palette, cells, ghost, looks[2], offscreen;
    int newest;
    camera view;                  /* of the newest looks */
    uint32_t colours[LOOK_COUNT]; /* undimmed */
    double gain;
    uint8_t *pixels;
    uint32_t *words; /* the looks, read back */
};

viv_status renderer_new(renderer **painter, viv_error *error) {
    renderer *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    const char *pieces[] = {"#version 300 es\n", LOOKS, SCREEN_SHADER};
    viv_status status = viv_gl_program_new(&LINKED_GL, &made->screen_program, pieces, 3, error);
    if (status != VIV_OK) {
        free(made);
        return status;
    }
    made->gain = 1;
    *painter = made;
    return VIV_OK;
}

void renderer_free(renderer *painter) {
    if (painter == NULL) {
        return;
    }
    sized_target *targets[] = {&painter->palette,  &painter->cells,    &painter->ghost,
                               &painter->looks[0], &painter->looks[1], &painter->offscreen};
    for (size_t i = 0; i < 6; i++) {
        viv_gl_target_free(&LINKED_GL, &targets[i]->target);
    }
    for (int i = 0; i < SOURCES; i++) {
        glDeleteProgram(painter->cell_programs[i]);
    }
    glDeleteProgram(painter->screen_program);
    free(painter->engine_glsl);
    free(painter->pixels);
    free(painter->words);
    free(painter);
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

static viv_status bind_cells(renderer *painter, const picture *frame, viv_error *error) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glActiveTexture(GL_TEXTURE0 + GHOST_UNIT);
    if (frame->has_ghost) {
        VIV_TRY(upload_bits(&painter->ghost, &frame->ghost, frame->rows, error));
    }
    glActiveTexture(GL_TEXTURE0 + CELLS_UNIT);
    if (frame->source == PICTURE_BITS) {
        return upload_bits(&painter->cells, &frame->cells, frame->rows, error);
    }
    if (frame->source == PICTURE_TEXTURE) {
        glBindTexture(GL_TEXTURE_2D, frame->texture.handle);
        return VIV_OK;
    }
    VIV_TRY(fit(&painter->cells, GL_R8UI, frame->columns, frame->rows, error));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, frame->columns, frame->rows, GL_RED_INTEGER,
                    GL_UNSIGNED_BYTE, frame->shades.pixels);
    return VIV_OK;
}

static viv_status use_cell_program(renderer *painter, const picture *frame, GLuint *used,
                                   viv_error *error) {
    static const char *const openings[SOURCES] = {"#version 300 es\n#define BITS\n",
                                                  "#version 300 es\n#define SHADES\n",
                                                  "#version 300 es\n#define ENGINE\n"};
    GLuint *program = &painter->cell_programs[frame->source];
    const char *engine = frame->source == PICTURE_TEXTURE ? frame->texture.glsl : "";
    if (engine[0] != '\0' &&
        (painter->engine_glsl == NULL || strcmp(engine, painter->engine_glsl) != 0)) {
        glDeleteProgram(*program);
        *program = 0;
        free(painter->engine_glsl);
        painter->engine_glsl = strdup(engine);
    }
    if (*program == 0) {
        const char *pieces[] = {openings[frame->source], LOOKS, engine, CELLS_SHADER};
        VIV_TRY(viv_gl_program_new(&LINKED_GL, program, pieces, 4, error));
    }
    glUseProgram(*program);
    *used = *program;
    return VIV_OK;
}

/* Far enough to be off any screen, and near enough for a shader's integers. */
static GLint near_enough(viv_i128 distance) {
    const GLint far = 1 << 30;
    return distance > far ? far : distance < -far ? -far : (GLint)distance;
}

static GLint texels_between(int64_t from, int64_t to, int level) {
    return near_enough(((viv_i128)to - from) >> level);
}

static void set_uniforms(const renderer *painter, GLuint program, const picture *frame,
                         bool remembers) {
    const camera *view = &frame->view;
    int level = view->level;
    viv_rect grid = viv_grid_area(frame->grid);
    glUniform1i(glGetUniformLocation(program, "cells"), CELLS_UNIT);
    glUniform1i(glGetUniformLocation(program, "ghost"), frame->has_ghost ? GHOST_UNIT : CELLS_UNIT);
    glUniform1i(glGetUniformLocation(program, "before"), BEFORE_UNIT);
    /* Forgetting is looking for the last frame where it is not. */
    glUniform2i(glGetUniformLocation(program, "shift"),
                remembers ? texels_between(painter->view.x, view->x, level)
                          : near_enough(INT64_MAX),
                texels_between(painter->view.y, view->y, level));
    const sized_target *before = &painter->looks[painter->newest];
    glUniform2i(glGetUniformLocation(program, "size"), before->width, before->height);
    glUniform4i(glGetUniformLocation(program, "grid"), texels_between(view->x, grid.x, level),
                texels_between(view->y, grid.y, level),
                texels_between(view->x, grid.x + grid.width - 1, level) + 1,
                texels_between(view->y, grid.y + grid.height - 1, level) + 1);
    glUniform3i(glGetUniformLocation(program, "corner"), texels_between(grid.x, view->x, 0),
                texels_between(grid.y, view->y, 0), (GLint)viv_min(level, 30));
    glUniform1i(glGetUniformLocation(program, "has_ghost"), frame->has_ghost);
    glUniform1i(glGetUniformLocation(program, "tick"), frame->aged);
    glUniform1i(glGetUniformLocation(program, "photo"), frame->is_photo);
}

static void upload_palette(const renderer *painter) {
    uint32_t dimmed[LOOK_COUNT];
    palette_dim(painter->colours, painter->gain, dimmed);
    glBindTexture(GL_TEXTURE_2D, painter->palette.target.texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, LOOK_COUNT, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, dimmed);
}

viv_status renderer_update(renderer *painter, const picture *frame, viv_error *error) {
    sized_target *before = &painter->looks[painter->newest];
    sized_target *after = &painter->looks[!painter->newest];
    bool remembers =
        !frame->restarts && before->width > 0 && painter->view.level == frame->view.level;
    GLuint program = 0;
    palette_fill(frame, painter->colours);
    VIV_TRY(fit(&painter->palette, GL_R32UI, LOOK_COUNT, 1, error));
    VIV_TRY(bind_cells(painter, frame, error));
    VIV_TRY(use_cell_program(painter, frame, &program, error));
    set_uniforms(painter, program, frame, remembers);
    glActiveTexture(GL_TEXTURE0 + BEFORE_UNIT);
    int fours = (int)viv_divide_up(frame->columns, 4);
    VIV_TRY(fit(after, GL_R32UI, fours, frame->rows, error));
    viv_gl_pass(&LINKED_GL, before->target, after->target, fours, frame->rows);
    painter->newest = !painter->newest;
    painter->view = frame->view;
    return viv_gl_take_errors(&LINKED_GL, error);
}

void renderer_draw(renderer *painter, uint32_t framebuffer) {
    const camera *view = &painter->view;
    GLuint program = painter->screen_program;
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "looks"), BEFORE_UNIT);
    glUniform2f(glGetUniformLocation(program, "origin"), (float)-view->hidden_x,
                (float)(view->height + view->hidden_y));
    glUniform1i(glGetUniformLocation(program, "palette"), CELLS_UNIT);
    glUniform2f(glGetUniformLocation(program, "scale"), (float)view->scale,
                view->scale >= FIRST_GRID_SCALE ? 1.0F : 0.0F);
    glActiveTexture(GL_TEXTURE0 + CELLS_UNIT);
    upload_palette(painter);
    glActiveTexture(GL_TEXTURE0 + BEFORE_UNIT);
    viv_gl_pass(&LINKED_GL, painter->looks[painter->newest].target,
                (viv_gl_target){.framebuffer = framebuffer}, view->width, view->height);
}

viv_status renderer_read_light(renderer *painter, viv_image *light, viv_error *error) {
    /* GL ES promises to read integers only as RGBA, so three words in four are padding. */
    const sized_target *looks = &painter->looks[painter->newest];
    size_t fours = (size_t)looks->width * (size_t)looks->height;
    uint32_t *words = realloc(painter->words, fours * 4 * sizeof *words);
    if (words == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    painter->words = words;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, looks->target.framebuffer);
    glReadPixels(0, 0, looks->width, looks->height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, words);
    uint8_t luminance[LOOK_COUNT];
    palette_luminance(painter->colours, luminance);
    *light =
        (viv_image){4 * looks->width, looks->height, 4 * (size_t)looks->width, (uint8_t *)words};
    for (size_t i = 0; i < fours; i++) {
        uint32_t four = words[4 * i];
        for (size_t texel = 0; texel < 4; texel++) {
            light->pixels[4 * i + texel] = luminance[four >> 8 * texel & 255];
        }
    }
    return viv_gl_take_errors(&LINKED_GL, error);
}

void renderer_set_gain(renderer *painter, double gain) {
    painter->gain = gain;
}

viv_status renderer_read(renderer *painter, const uint8_t **pixels, viv_error *error) {
    const camera *view = &painter->view;
    VIV_TRY(fit(&painter->offscreen, GL_RGBA8, view->width, view->height, error));
    uint8_t *room = realloc(painter->pixels, (size_t)view->width * (size_t)view->height * 4);
    if (room == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *pixels = painter->pixels = room;
    renderer_draw(painter, painter->offscreen.target.framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, painter->offscreen.target.framebuffer);
    glReadPixels(0, 0, view->width, view->height, GL_RGBA, GL_UNSIGNED_BYTE, room);
    return viv_gl_take_errors(&LINKED_GL, error);
}

const camera *renderer_view(const renderer *painter) {
    return &painter->view;
}
