/* The gl engine beside a program that uses GL itself. Each test starts in a new context. */
#include "gpu/gl_context.h"
#include "gpu/gl_pass.h"
#include "support/checked.h"
#include "support/checked_states.h"
#include "support/device.h"

static const viv_grid GRID = {VIV_GRID_TORUS, 101, 43};
static const viv_universe_options BORROWED = {.engine = VIV_ENGINE_GL, .borrow_gl_context = true};
static viv_gl_context callers;

static int open_context(void **state) {
    return viv_gl_open(&callers, (viv_gl_options){0}, &test_error) != VIV_OK ||
           viv_gl_enter(&callers, &test_error) != VIV_OK;
}

/* Fails if a GL error is waiting. */
static int close_context(void **state) {
    viv_status status = viv_gl_leave(&callers, VIV_OK, &test_error);
    viv_gl_close(&callers);
    return status != VIV_OK;
}

#define TEST_IN_NEW_CONTEXT(name) TEST_WITH(name, open_context, close_context)

static GLuint new_program(const char *declarations, const char *main_function) {
    const char *pieces[] = {"#version 300 es\nprecision highp float;", declarations, main_function};
    GLuint program = 0;
    assert_ok(viv_gl_program_new(&callers.gl, &program, pieces, COUNT_OF(pieces), &test_error));
    return program;
}

static viv_gl_target new_target(int64_t width, int64_t height) {
    viv_gl_target target = {0};
    assert_ok(viv_gl_target_new(&callers.gl, &target, GL_RGBA8, width, height, &test_error));
    return target;
}

static void bind_new_buffer(GLenum kind) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(kind, buffer);
    glBufferData(kind, 64, NULL, GL_STREAM_COPY);
}

static void start_transform_feedback(void) {
    GLuint program = new_program("", "void main() {}");
    glTransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"}, GL_SEPARATE_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 64, NULL, GL_STREAM_COPY);
    glBeginTransformFeedback(GL_POINTS);
}

/* clang-format off */
static const GLenum SWITCHES[] = {
    GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_RASTERIZER_DISCARD, GL_SCISSOR_TEST,
    GL_STENCIL_TEST, GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE};
static const GLenum PIXEL_STORES[] = {
    GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};
static const GLenum OTHER_STATE[] = {
    GL_ACTIVE_TEXTURE, GL_ARRAY_BUFFER_BINDING, GL_COLOR_WRITEMASK, GL_CURRENT_PROGRAM,
    GL_DRAW_FRAMEBUFFER_BINDING, GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_READ_FRAMEBUFFER_BINDING, GL_SAMPLER_BINDING, GL_SCISSOR_BOX, GL_TEXTURE_BINDING_2D,
    GL_TRANSFORM_FEEDBACK_ACTIVE, GL_TRANSFORM_FEEDBACK_PAUSED, GL_VERTEX_ARRAY_BINDING,
    GL_VIEWPORT};
/* clang-format on */

/* Nothing would be drawn, uploaded or read back as it should. */
static void set_awkward_state(void) {
    viv_gl_target drawn = new_target(4, 4);
    new_target(2, 2);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn.framebuffer);
    GLuint filtering = 0;
    glGenSamplers(1, &filtering);
    glBindSampler(0, filtering);
    glBindSampler(1, filtering);
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, drawn.texture);
    glEnableVertexAttribArray(0);
    bind_new_buffer(GL_ARRAY_BUFFER);
    bind_new_buffer(GL_PIXEL_PACK_BUFFER);
    bind_new_buffer(GL_PIXEL_UNPACK_BUFFER);
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        glEnable(SWITCHES[i]);
    }
    for (size_t i = 0; i < COUNT_OF(PIXEL_STORES); i++) {
        glPixelStorei(PIXEL_STORES[i], 8 >> i % 3);
    }
    glBlendFunc(GL_ZERO, GL_ONE);
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    glSampleCoverage(0, GL_FALSE);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glScissor(1, 1, 1, 1);
    glViewport(1, 2, 3, 4);
    start_transform_feedback();
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

typedef struct seen_state {
    GLboolean switches[COUNT_OF(SWITCHES)];
    GLint pixel_stores[COUNT_OF(PIXEL_STORES)], other[COUNT_OF(OTHER_STATE)][4];
    GLint units[4][2];
} seen_state;

static seen_state look(void) {
    seen_state seen = {0};
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++) {
        seen.switches[i] = glIsEnabled(SWITCHES[i]);
    }
    for (size_t i = 0; i < COUNT_OF(PIXEL_STORES); i++) {
        glGetIntegerv(PIXEL_STORES[i], &seen.pixel_stores[i]);
    }
    for (size_t i = 0; i < COUNT_OF(OTHER_STATE); i++) {
        glGetIntegerv(OTHER_STATE[i], seen.other[i]);
    }
    GLint unit = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &unit);
    for (GLenum i = 0; i < COUNT_OF(seen.units); i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &seen.units[i][0]);
        glGetIntegerv(GL_SAMPLER_BINDING, &seen.units[i][1]);
    }
    glActiveTexture((GLenum)unit);
    return seen;
}

static void assert_untouched(const seen_state *before) {
    assert_ptr_equal(eglGetCurrentContext(), callers.binding.context);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    seen_state now = look();
    assert_memory_equal(now.switches, before->switches, sizeof now.switches);
    assert_memory_equal(now.pixel_stores, before->pixel_stores, sizeof now.pixel_stores);
    assert_memory_equal(now.other, before->other, sizeof now.other);
    assert_memory_equal(now.units, before->units, sizeof now.units);
}

static void run_amid_awkward_state(viv_universe_options options) {
    set_awkward_state();
    seen_state before = look();
    checked both = checked_soup(viv_rule_life(), GRID, options);
    assert_untouched(&before);
    checked_step(&both, 23);
    assert_untouched(&before);
    checked_edit(&both, (viv_rect){-20, -9, 50, 11}, VIV_BLIT_OR);
    assert_untouched(&before);
    checked_compare(&both);
    assert_untouched(&before);
    checked_free(&both);
    assert_untouched(&before);
    glEndTransformFeedback();
}

TEST_IN_NEW_CONTEXT(the_callers_state_neither_matters_nor_changes) {
    run_amid_awkward_state(BORROWED);
}

TEST_IN_NEW_CONTEXT(the_texture_units_of_other_planes_are_put_back) {
    set_awkward_state();
    seen_state before = look();
    check_states_on_grid((reference_rule){rule_named("LifeHistory")}, GRID, 0, 24, BORROWED);
    assert_untouched(&before);
    glEndTransformFeedback();
}

TEST_IN_NEW_CONTEXT(a_universe_with_its_own_context_gives_the_callers_back) {
    eglBindAPI(EGL_OPENGL_API);
    EGLenum api = eglQueryAPI();
    run_amid_awkward_state((viv_universe_options){.engine = VIV_ENGINE_GL});
    assert_int_equal(eglQueryAPI(), api);
    eglBindAPI(EGL_OPENGL_ES_API);
}

TEST_IN_NEW_CONTEXT(the_callers_errors_are_not_the_engines) {
    checked both = checked_soup(viv_rule_life(), GRID, BORROWED);
    glEnable(GL_RGBA);
    checked_step(&both, 2);
    checked_compare(&both);
    checked_free(&both);
}

TEST_IN_NEW_CONTEXT(the_accessor_draws_the_cells) {
    enum {
        BORDER = 20
    };
    checked both = checked_soup(viv_rule_life(), GRID, BORROWED);
    viv_texture texture;
    assert_ok(viv_universe_texture(both.universe, &texture, &test_error));
    GLuint program =
        new_program(texture.glsl,
                    "uniform highp usampler2D life; uniform int border; out vec4 color;"
                    "void main() { color = vec4(viv_cell(life, ivec2(gl_FragCoord) - border)); }");
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "border"), BORDER);
    viv_rect area = both.expected.area;
    viv_rect view = {area.x - BORDER, area.y - BORDER, area.width + BORDER + BORDER,
                     area.height + BORDER + BORDER};
    viv_gl_target screen = new_target(view.width, view.height);
    for (uint64_t frame = 0; frame < 4; frame++) {
        checked_step(&both, 3 * frame);
        checked_edit(&both, (viv_rect){(int64_t)frame, 0, 9, 9}, VIV_BLIT_OR);
        assert_ok(viv_universe_texture(both.universe, &texture, &test_error));
        viv_gl_pass(&callers.gl, (viv_gl_target){.texture = texture.handle}, screen, view.width,
                    view.height);
        for (int y = 0; y < view.height; y++) {
            for (int x = 0; x < view.width; x++) {
                uint8_t pixel[4];
                glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
                assert_int_equal(pixel[0],
                                 255 * viv_bitmap_get(&both.expected, view.x + x, view.y + y));
            }
        }
    }
    checked_free(&both);
    assert_false(glIsTexture(texture.handle));
}

TEST_IN_NEW_CONTEXT(the_context_must_be_current) {
    checked both = checked_soup(viv_rule_life(), GRID, BORROWED);
    assert_ok(viv_gl_leave(&callers, VIV_OK, &test_error));
    assert_fails(viv_universe_step(both.universe, 1, VIV_NO_DEADLINE, &test_error),
                 VIV_ERR_ARGUMENT, "not current");
    viv_universe *universe = NULL;
    assert_fails(viv_universe_new(&universe, viv_rule_life(), GRID, &BORROWED, &test_error),
                 VIV_ERR_ARGUMENT, "this thread has none");

    viv_gl_context another;
    assert_ok(viv_gl_open(&another, (viv_gl_options){0}, &test_error));
    assert_ok(viv_gl_enter(&another, &test_error));
    assert_fails(viv_universe_read(both.universe, &both.expected, &test_error), VIV_ERR_ARGUMENT,
                 "not current");
    assert_ok(viv_gl_leave(&another, VIV_OK, &test_error));
    viv_gl_close(&another);

    assert_ok(viv_gl_enter(&callers, &test_error));
    checked_step(&both, 5);
    checked_compare(&both);
    checked_free(&both);
}

/* Taking the texture away stands in for a driver that fails. */
TEST_IN_NEW_CONTEXT(after_a_gl_error_no_cells_come_out) {
    checked both = checked_soup(viv_rule_life(), GRID, BORROWED);
    viv_texture texture;
    assert_ok(viv_universe_texture(both.universe, &texture, &test_error));
    glDeleteTextures(1, &texture.handle);
    assert_fails(viv_universe_blit(both.universe, &both.expected, VIV_BLIT_SET, &test_error),
                 VIV_ERR_DEVICE, "the cells are lost: the GL driver reported error");
    assert_fails(viv_universe_read(both.universe, &both.expected, &test_error), VIV_ERR_DEVICE,
                 "the cells are lost");
    checked_free(&both);
}

int main(void) {
    skip_without(VIV_ENGINE_GL, VIV_CPU_AUTO);
    return run_listed_tests(NULL, NULL);
}
