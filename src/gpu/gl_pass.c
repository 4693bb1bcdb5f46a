#include "gpu/gl_pass.h"

#include "base/error.h"

#include <string.h>

static const char VERTEX_SHADER[] = {
#include "gl_cover.glsl.inc"
};

enum {
    LOG_SIZE = 400
};

static viv_status fail_with_log(const char *verb, const char *log, viv_error *error) {
    return VIV_FAIL(error, VIV_ERR_DEVICE, "the GL driver could not %s a shader: %.*s", verb,
                    (int)strcspn(log, "\n"), log);
}

static viv_status attach(const viv_gl_api *gl, GLuint program, GLenum stage,
                         const char *const pieces[], int count, viv_error *error) {
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, pieces, NULL);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[LOG_SIZE] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader); /* it lives on until the program goes */
    return compiled ? VIV_OK : fail_with_log("compile", log, error);
}

static viv_status build(const viv_gl_api *gl, GLuint program, const char *vertices,
                        const char *const pieces[], int count, viv_error *error) {
    VIV_TRY(attach(gl, program, GL_VERTEX_SHADER, &vertices, 1, error));
    VIV_TRY(attach(gl, program, GL_FRAGMENT_SHADER, pieces, count, error));
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    char log[LOG_SIZE] = "";
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked ? VIV_OK : fail_with_log("link", log, error);
}

viv_status viv_gl_program_new(const viv_gl_api *gl, GLuint *program, const char *const pieces[],
                              int count, viv_error *error) {
    return viv_gl_program_with_vertices(gl, program, VERTEX_SHADER, pieces, count, error);
}

viv_status viv_gl_program_with_vertices(const viv_gl_api *gl, GLuint *program, const char *vertices,
                                        const char *const pieces[], int count, viv_error *error) {
    *program = gl->CreateProgram();
    viv_status status = build(gl, *program, vertices, pieces, count, error);
    if (status != VIV_OK) {
        gl->DeleteProgram(*program);
        *program = 0;
    }
    return status;
}

viv_status viv_gl_target_new(const viv_gl_api *gl, viv_gl_target *target, GLenum format,
                             int64_t width, int64_t height, viv_error *error) {
    gl->GenTextures(1, &target->texture);
    gl->BindTexture(GL_TEXTURE_2D, target->texture);
    /* With any other filter an integer texture is incomplete, even for texelFetch. */
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexStorage2D(GL_TEXTURE_2D, 1, format, (GLsizei)width, (GLsizei)height);
    VIV_TRY(viv_gl_take_errors(gl, error));

    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture,
                             0);
    GLenum state = gl->CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (state != GL_FRAMEBUFFER_COMPLETE) {
        return VIV_FAIL(error, VIV_ERR_DEVICE,
                        "the GL driver cannot draw to a texture (framebuffer status 0x%04x)",
                        state);
    }
    return VIV_OK;
}

void viv_gl_target_free(const viv_gl_api *gl, viv_gl_target *target) {
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteTextures(1, &target->texture);
    *target = (viv_gl_target){0};
}

void viv_gl_pass(const viv_gl_api *gl, viv_gl_target from, viv_gl_target to, int64_t width,
                 int64_t height) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
    gl->BindTexture(GL_TEXTURE_2D, from.texture);
    gl->Viewport(0, 0, (GLsizei)width, (GLsizei)height);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
}
