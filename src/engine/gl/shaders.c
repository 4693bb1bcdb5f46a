#include "engine/gl/shaders.h"

#include "base/error.h"
#include "engine/gl/glsl.h"
#include "gpu/gl_pass.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char WORD[] = {
#include "word_glsl.h.inc"
};
static const char CIRCUIT[] = {
#include "circuit.h.inc"
};
static const char TEXEL[] = {
#include "texel.glsl.inc"
};
static const char PAD[] = {
#include "pad.glsl.inc"
};
static const char STEP[] = {
#include "step.glsl.inc"
};
static const char CELL[] = {
#include "cell.glsl.inc"
};

enum {
    DEFINES_SIZE = 256
};

static viv_status compile(const viv_gl_api *gl, viv_gl_shader *shader, const char *const pieces[],
                          int count, viv_error *error) {
    VIV_TRY(viv_gl_program_new(gl, &shader->program, pieces, count, error));
    shader->grid_size = gl->GetUniformLocation(shader->program, "grid_size");
    shader->origin = gl->GetUniformLocation(shader->program, "origin");
    return VIV_OK;
}

static const char *opening(viv_grid_kind kind) {
    return kind == VIV_GRID_BOX ? "#version 300 es\n#define IS_BOX 1\n"
                                : "#version 300 es\n#define IS_BOX 0\n";
}

/* `circuits` is NULL for B3/S23. */
static viv_status compile_step(const viv_gl_api *gl, viv_gl_shader *shader,
                               const viv_engine_setup *setup, const char *circuits, int generations,
                               int odd, viv_error *error) {
    static const char *const names[] = {"even_circuit", "odd_circuit"};
    char pass[DEFINES_SIZE];
    snprintf(pass, sizeof pass,
             "#define GENERATIONS %d\n#define IS_LIFE %d\n#define ALTERNATES %d\n"
             "#define FIRST %s\n#define SECOND %s\n",
             generations, circuits == NULL, setup->rule.alternates, names[odd], names[!odd]);
    const char *pieces[] = {opening(setup->grid.kind),        pass,  WORD, CIRCUIT,
                            circuits != NULL ? circuits : "", TEXEL, STEP};
    return compile(gl, shader, pieces, sizeof pieces / sizeof *pieces, error);
}

static viv_status compile_steps(const viv_gl_api *gl, viv_gl_shaders *shaders,
                                const viv_engine_setup *setup, const char *circuits,
                                viv_error *error) {
    for (int odd = 0; odd <= (int)shaders->alternates; odd++) {
        VIV_TRY(compile_step(gl, &shaders->step_one[odd], setup, circuits, 1, odd, error));
        VIV_TRY(compile_step(gl, &shaders->step_many[odd], setup, circuits, VIV_GL_PASS_GENERATIONS,
                             odd, error));
    }
    return VIV_OK;
}

viv_status viv_gl_shaders_build(const viv_gl_api *gl, viv_gl_shaders *shaders,
                                const viv_engine_setup *setup, viv_error *error) {
    const char *pad[] = {opening(setup->grid.kind), WORD, TEXEL, PAD};
    VIV_TRY(compile(gl, &shaders->pad, pad, sizeof pad / sizeof *pad, error));
    shaders->alternates = setup->rule.alternates;
    char *circuits = NULL;
    viv_status status = setup->rule.is_life ? VIV_OK : viv_gl_glsl_new(&circuits, setup, error);
    if (status == VIV_OK) {
        status = compile_steps(gl, shaders, setup, circuits, error);
    }
    free(circuits);
    return status;
}

void viv_gl_shaders_free(const viv_gl_api *gl, viv_gl_shaders *shaders) {
    gl->DeleteProgram(shaders->pad.program);
    for (int odd = 0; odd < 2; odd++) {
        gl->DeleteProgram(shaders->step_one[odd].program);
        gl->DeleteProgram(shaders->step_many[odd].program);
    }
}

char *viv_gl_accessor_new(viv_grid grid) {
    char *glsl = NULL;
    int length = asprintf(&glsl, "\n#define VIV_GRID_SIZE ivec2(%" PRId64 ", %" PRId64 ")\n%s",
                          grid.width, grid.height, CELL);
    return length < 0 ? NULL : glsl;
}
