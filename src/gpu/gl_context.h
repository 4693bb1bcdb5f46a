/* A GL ES 3.0 context to compute in: a headless one of our own, or the caller's.
 *
 * All GL calls go between viv_gl_enter and viv_gl_leave. Outside them the thread has the context
 * and the state that the caller gave it, so the next call may come from another thread. */
#ifndef VIV_GPU_GL_CONTEXT_H
#define VIV_GPU_GL_CONTEXT_H

#include "gpu/egl.h"
#include "gpu/gl_state.h"

typedef struct viv_gl_context {
    viv_gl_api gl;
    char renderer[128];
    bool software;
    int64_t longest_side; /* of a texture that can be drawn to whole */

    bool borrowed;
    int last_unit;
    viv_egl egl;
    viv_egl_binding binding, callers_binding;
    viv_gl_state callers_state;
    GLuint vertex_array; /* empty, so that none of the caller's attributes are fetched */
} viv_gl_context;

/* Returns false if the machine surely has no GPU. It loads no driver. */
bool viv_gl_may_have_gpu(void);
/* Tells software by the name that GL_RENDERER gives. */
bool viv_gl_is_software(const char *renderer);

typedef struct viv_gl_options {
    bool borrow;   /* take the context that is current */
    bool only_gpu; /* software GL is VIV_ERR_UNSUPPORTED */
    int last_unit; /* the last texture unit that will be used */
} viv_gl_options;

viv_status viv_gl_open(viv_gl_context *context, viv_gl_options wanted, viv_error *error);
/* Closing a context again, or one that failed to open, does nothing. */
void viv_gl_close(viv_gl_context *context);

viv_status viv_gl_enter(viv_gl_context *context, viv_error *error);
/* Returns `status`, or if that is VIV_OK, any error that GL reported since viv_gl_enter. */
viv_status viv_gl_leave(viv_gl_context *context, viv_status status, viv_error *error);

#endif
