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
static const char WORD_GATES[] = {
#include "word_gates.h.inc"
};
static const char PLANES[] = {
#include "planes.glsl.inc"
};
static const char CELL[] = {
#include "cell.glsl.inc"
};

enum {
    DEFINES_SIZE = 512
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

int viv_gl_planes_of_pass(const viv_encoding *encoding, unsigned filled,
                          int planes[VIV_MOST_ENGINE_PLANES]) {
    const unsigned rare =
        encoding->is_history ? 1U << VIV_START_PLANE | 1U << VIV_BOUNDARY_PLANE : 0;
    const unsigned wanted = encoding->stepped | ((filled & rare) != 0 ? rare : 0);
    int count = 0;
    for (int plane = 0; plane < encoding->planes; plane++) {
        if (viv_has_plane(wanted, plane)) {
            planes[count++] = plane;
        }
    }
    return count;
}

/* Each plane after the first has the texture unit of its place in the pass. */
static void find_plane_uniforms(const viv_gl_api *gl, viv_gl_shader *shader, int planes) {
    GLint units[VIV_MOST_ENGINE_PLANES];
    for (int i = 1; i < planes; i++) {
        units[i - 1] = i;
    }
    gl->UseProgram(shader->program);
    gl->Uniform1iv(gl->GetUniformLocation(shader->program, "other_planes"), planes - 1, units);
    shader->draw = gl->GetUniformLocation(shader->program, "draw");
}

/* `circuits` is NULL for B3/S23. */
static viv_status compile_step(const viv_gl_api *gl, viv_gl_shader *shader,
                               const viv_engine_setup *setup, const char *circuits, int generations,
                               bool second, viv_error *error) {
    static const char *const names[] = {"even_circuit", "odd_circuit"};
    const viv_encoding encoding = viv_encoding_of(&setup->rule);
    int order[VIV_MOST_ENGINE_PLANES];
    const int planes = viv_gl_planes_of_pass(&encoding, second ? UINT_MAX : 0, order);
    const bool odd = second && setup->rule.alternates;
    char pass[DEFINES_SIZE];
    snprintf(pass, sizeof pass,
             "#define GENERATIONS %d\n#define IS_LIFE %d\n#define ALTERNATES %d\n"
             "#define FIRST %s\n#define SECOND %s\n#define PLANES %d\n",
             generations, circuits == NULL, setup->rule.alternates, names[odd], names[!odd],
             planes);
    char states[DEFINES_SIZE];
    snprintf(states, sizeof states,
             "#define IS_HISTORY %d\n#define FIRST_COUNT %u\n#define NEIGHBOURHOOD %d\n"
             "#define viv_neighbourhood int\n#define VIV_MOORE %d\n#define VIV_VON_NEUMANN %d\n",
             encoding.is_history, encoding.first_count, (int)encoding.neighbourhood, VIV_MOORE,
             VIV_VON_NEUMANN);
    const char *pieces[] = {opening(setup->grid.kind), pass, WORD, CIRCUIT,
                            circuits != NULL ? circuits : "", TEXEL, STEP,
                            /* Two states need none of these three. */
                            states, WORD_GATES, PLANES};
    const int count = sizeof pieces / sizeof *pieces;
    VIV_TRY(compile(gl, shader, pieces, planes > 1 ? count : count - 3, error));
    if (planes > 1) {
        find_plane_uniforms(gl, shader, planes);
    }
    return VIV_OK;
}

static viv_status compile_steps(const viv_gl_api *gl, viv_gl_shaders *shaders,
                                const viv_engine_setup *setup, const char *circuits,
                                viv_error *error) {
    const int kinds = shaders->alternates || setup->rule.family == VIV_FAMILY_HISTORY ? 2 : 1;
    for (int i = 0; i < kinds; i++) {
        VIV_TRY(compile_step(gl, &shaders->step_one[i], setup, circuits, 1, i, error));
        VIV_TRY(compile_step(gl, &shaders->step_many[i], setup, circuits, VIV_GL_PASS_GENERATIONS,
                             i, error));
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
    for (int i = 0; i < 2; i++) {
        gl->DeleteProgram(shaders->step_one[i].program);
        gl->DeleteProgram(shaders->step_many[i].program);
    }
}

char *viv_gl_accessor_new(viv_grid grid) {
    char *glsl = NULL;
    int length = asprintf(&glsl, "\n#define VIV_GRID_SIZE ivec2(%" PRId64 ", %" PRId64 ")\n%s",
                          grid.width, grid.height, CELL);
    return length < 0 ? NULL : glsl;
}
