#include "gpu/gl_state.h"

/* Depth, stencil and multisample state does nothing to a framebuffer that has only a texture, and
 * no alignment can pad rows of 16-byte texels. */
static const GLenum SWITCHES[VIV_GL_SWITCHES] = {GL_BLEND, GL_CULL_FACE, GL_DITHER,
                                                 GL_RASTERIZER_DISCARD, GL_SCISSOR_TEST};
static const GLenum PIXEL_STORES[VIV_GL_PIXEL_STORES] = {
    GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
    GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};

static GLint integer(const viv_gl_api *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

/* Leaves texture unit 0 active. */
static void apply(const viv_gl_api *gl, const viv_gl_state *state) {
    /* A program that was deleted while in use is gone as soon as another is used. */
    gl->UseProgram(gl->IsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    for (int unit = state->units - 1; unit >= 0; unit--) {
        GLuint texture = (GLuint)state->textures[unit];
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        /* The caller may have had our texture bound. Binding a freed name would make a new one. */
        gl->BindTexture(GL_TEXTURE_2D, gl->IsTexture(texture) ? texture : 0);
        gl->BindSampler((GLuint)unit, (GLuint)state->samplers[unit]);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    for (int i = 0; i < VIV_GL_PIXEL_STORES; i++) {
        gl->PixelStorei(PIXEL_STORES[i], state->pixel_stores[i]);
    }
    for (int i = 0; i < VIV_GL_SWITCHES; i++) {
        (state->switches[i] ? gl->Enable : gl->Disable)(SWITCHES[i]);
    }
    const GLint *box = state->viewport;
    gl->Viewport(box[0], box[1], box[2], box[3]);
    const GLboolean *mask = state->color_mask;
    gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
}

void viv_gl_state_save(const viv_gl_api *gl, viv_gl_state *saved, int units) {
    saved->active_texture = integer(gl, GL_ACTIVE_TEXTURE);
    saved->units = units;
    for (int unit = 0; unit < units; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        saved->textures[unit] = integer(gl, GL_TEXTURE_BINDING_2D);
        saved->samplers[unit] = integer(gl, GL_SAMPLER_BINDING);
    }
    saved->program = integer(gl, GL_CURRENT_PROGRAM);
    saved->vertex_array = integer(gl, GL_VERTEX_ARRAY_BINDING);
    saved->draw_framebuffer = integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    saved->read_framebuffer = integer(gl, GL_READ_FRAMEBUFFER_BINDING);
    saved->pack_buffer = integer(gl, GL_PIXEL_PACK_BUFFER_BINDING);
    saved->unpack_buffer = integer(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    for (int i = 0; i < VIV_GL_PIXEL_STORES; i++) {
        saved->pixel_stores[i] = integer(gl, PIXEL_STORES[i]);
    }
    for (int i = 0; i < VIV_GL_SWITCHES; i++) {
        saved->switches[i] = gl->IsEnabled(SWITCHES[i]);
    }
    gl->GetIntegerv(GL_VIEWPORT, saved->viewport);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, saved->color_mask);

    /* The program cannot change during transform feedback. */
    saved->feeding_back =
        integer(gl, GL_TRANSFORM_FEEDBACK_ACTIVE) && !integer(gl, GL_TRANSFORM_FEEDBACK_PAUSED);
    if (saved->feeding_back) {
        gl->PauseTransformFeedback();
    }
    apply(gl, &(viv_gl_state){.units = units, .color_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE}});
}

void viv_gl_state_restore(const viv_gl_api *gl, const viv_gl_state *saved) {
    apply(gl, saved);
    gl->ActiveTexture((GLenum)saved->active_texture);
    if (saved->feeding_back) {
        gl->ResumeTransformFeedback();
    }
}
