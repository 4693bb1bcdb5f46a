#include "view/quad_batch.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

static const char PLACING[] = {
#include "quad_placing.glsl.inc"
};

viv_status quad_batch_open(quad_batch *self, const char *vertices, const char *fragments,
                           viv_error *error) {
    char *whole = NULL;
    if (asprintf(&whole, "%s%s", PLACING, vertices) < 0) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_status status =
        viv_gl_program_with_vertices(&LINKED_GL, &self->program, whole, &fragments, 1, error);
    free(whole);
    VIV_TRY(status);
    glGenVertexArrays(1, &self->vertex_array);
    glGenBuffers(1, &self->buffer);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    for (GLuint i = 0; i < 3; i++) {
        size_t offset = 4 * sizeof(float) * i;
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, QUAD_BYTES, (void *)offset); // NOLINT
        glVertexAttribDivisor(i, 1);
    }
    glBindVertexArray(0);
    return VIV_OK;
}

void quad_batch_close(quad_batch *self) {
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->buffer);
}

void quad_batch_draw(const quad_batch *self, const void *quads, int count, int width, int height,
                     int turns) {
    static const float cosines[] = {1, 0, -1, 0};
    if (count == 0) {
        return;
    }
    glUseProgram(self->program);
    glUniform2f(glGetUniformLocation(self->program, "screen"), (float)width, (float)height);
    glUniform2f(glGetUniformLocation(self->program, "turn"), cosines[turns % 4],
                cosines[(turns + 3) % 4]);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)count * QUAD_BYTES, quads, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
}
