#include "view/glow.h"

#include "base/error.h"
#include "base/number.h"

static const char INDICES[] = {
#include "colour_indices.h.inc"
};
static const char SHADER[] = {
#include "glow.glsl.inc"
};

enum {
    GATHER,
    GATHER_STATES,
    BLUR
};

static viv_status use_program(glow *self, int pass, viv_error *error) {
    static const char *const openings[] = {"#define GATHER\n", "#define GATHER\n#define STATES\n",
                                           ""};
    const char *pieces[] = {"#version 300 es\n", openings[pass], INDICES, SHADER};
    if (self->programs[pass] == 0) {
        VIV_TRY(viv_gl_program_new(&LINKED_GL, &self->programs[pass], pieces, 4, error));
    }
    glUseProgram(self->programs[pass]);
    return VIV_OK;
}

static viv_status fit_smooth(sized_target *sized, int width, int height, viv_error *error) {
    VIV_TRY(sized_target_fit(sized, GL_RGBA8, width, height, error));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return VIV_OK;
}

viv_status glow_update(glow *self, const picture *frame, viv_gl_target indices,
                       viv_gl_target palette, viv_gl_target states, viv_error *error) {
    /* Small cells need a glow that is several cells wide, to be seen. */
    self->side = frame->view.scale >= 8 ? 1 : frame->view.scale >= 2 ? 2 : 4;
    int width = (int)viv_divide_up(frame->columns, self->side);
    int height = (int)viv_divide_up(frame->rows, self->side);
    int gather = frame->has_states ? GATHER_STATES : GATHER;
    glActiveTexture(GL_TEXTURE2);
    glBindTexture(GL_TEXTURE_2D, states.texture);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, palette.texture);
    glActiveTexture(GL_TEXTURE0);
    VIV_TRY(fit_smooth(&self->gathered, width, height, error));
    VIV_TRY(fit_smooth(&self->blurred, width, height, error));
    VIV_TRY(use_program(self, gather, error));
    glUniform1i(glGetUniformLocation(self->programs[gather], "palette"), 1);
    glUniform1i(glGetUniformLocation(self->programs[gather], "states"), 2);
    glUniform1i(glGetUniformLocation(self->programs[gather], "side"), self->side);
    viv_gl_pass(&LINKED_GL, indices, self->gathered.target, width, height);
    VIV_TRY(use_program(self, BLUR, error));
    glUniform1f(glGetUniformLocation(self->programs[BLUR], "slant"),
                frame->view.hexagonal ? 0.5F : 0);
    viv_gl_pass(&LINKED_GL, self->gathered.target, self->blurred.target, width, height);
    return VIV_OK;
}

void glow_free(glow *self) {
    glDeleteProgram(self->programs[GATHER]);
    glDeleteProgram(self->programs[GATHER_STATES]);
    glDeleteProgram(self->programs[BLUR]);
    sized_target_free(&self->gathered);
    sized_target_free(&self->blurred);
}
