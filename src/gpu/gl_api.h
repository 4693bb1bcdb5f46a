/* The GL ES 3.0 functions in use, looked up at run time. All of them are in WebGL2 as well. */
#ifndef VIV_GPU_GL_API_H
#define VIV_GPU_GL_API_H

#include <vivace/base.h>

#include <GLES3/gl3.h>

/* clang-format off */
#define VIV_EACH_GL_FUNCTION(X)                                                                    \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindSampler)               \
    X(BindTexture) X(BindVertexArray) X(CheckFramebufferStatus) X(ClearBufferuiv) X(ColorMask)     \
    X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteFramebuffers) X(DeleteProgram)       \
    X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(Disable) X(DrawArrays)               \
    X(DrawBuffers) X(Enable) X(Finish) X(FramebufferTexture2D) X(GenFramebuffers) X(GenTextures)   \
    X(GenVertexArrays) X(GetBooleanv) X(GetError) X(GetIntegerv) X(GetProgramInfoLog)              \
    X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetUniformLocation)          \
    X(IsEnabled) X(IsProgram) X(IsTexture) X(LinkProgram) X(PauseTransformFeedback) X(PixelStorei) \
    X(ReadPixels) X(ResumeTransformFeedback) X(ShaderSource) X(TexParameteri) X(TexStorage2D)      \
    X(TexSubImage2D) X(Uniform1i) X(Uniform1iv) X(Uniform2i) X(UseProgram) X(Viewport)
/* clang-format on */

typedef struct viv_gl_api {
#define VIV_GL_MEMBER(name) __typeof__(gl##name) *name;
    VIV_EACH_GL_FUNCTION(VIV_GL_MEMBER)
#undef VIV_GL_MEMBER
} viv_gl_api;

typedef void (*viv_gl_function)(void);
typedef viv_gl_function viv_gl_lookup(const char *name);

viv_status viv_gl_api_load(viv_gl_api *gl, viv_gl_lookup *lookup, viv_error *error);

/* Empties the context's error flags, and fails if any was set. */
viv_status viv_gl_take_errors(const viv_gl_api *gl, viv_error *error);

#endif
