#include "gpu/gl_context.h"

#include "base/error.h"
#include "base/number.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool starts_with(const char *text, const char *start) {
    return text != NULL && strncmp(text, start, strlen(start)) == 0;
}

bool viv_gl_may_have_gpu(void) {
    /* NVIDIA's driver, and WSL's, work without a render node. */
    bool found = access("/dev/nvidiactl", F_OK) == 0 || access("/dev/dxg", F_OK) == 0;
    DIR *nodes = opendir("/dev/dri");
    if (nodes != NULL) {
        for (const struct dirent *node; !found && (node = readdir(nodes)) != NULL;) {
            found = starts_with(node->d_name, "renderD");
        }
        closedir(nodes);
    }
    return found;
}

bool viv_gl_is_software(const char *renderer) {
    static const char *const names[] = {"llvmpipe",    "softpipe", "swrast",
                                        "SwiftShader", "Software", "Basic Render"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcasestr(renderer, names[i]) != NULL) {
            return true;
        }
    }
    return false;
}

viv_status viv_gl_enter(viv_gl_context *context, viv_error *error) {
    const viv_gl_api *gl = &context->gl;
    if (!context->borrowed) {
        return viv_egl_bind(&context->egl, &context->binding, &context->callers_binding, error);
    }
    /* EGL does not know a context that came from GLX, but that context answers GL calls. */
    if (context->egl.GetCurrentContext() != context->binding.context ||
        gl->GetString(GL_VERSION) == NULL) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "the borrowed GL context is not current on this thread");
    }
    viv_gl_take_errors(gl, NULL); /* or the caller's errors would pass for ours */
    viv_gl_state_save(gl, &context->callers_state, context->last_unit + 1);
    gl->BindVertexArray(context->vertex_array);
    return VIV_OK;
}

viv_status viv_gl_leave(viv_gl_context *context, viv_status status, viv_error *error) {
    viv_status reported = viv_gl_take_errors(&context->gl, status == VIV_OK ? error : NULL);
    if (context->borrowed) {
        viv_gl_state_restore(&context->gl, &context->callers_state);
    } else {
        viv_egl_unbind(&context->egl, &context->callers_binding);
    }
    return status != VIV_OK ? status : reported;
}

/* Learns what the context runs on, and readies it for drawing. */
static viv_status prepare(viv_gl_context *context, viv_error *error) {
    const viv_gl_api *gl = &context->gl;
    VIV_TRY(viv_gl_enter(context, error));
    const char *renderer = (const char *)gl->GetString(GL_RENDERER);
    snprintf(context->renderer, sizeof context->renderer, "%s", renderer ? renderer : "GL ES");
    context->software = viv_gl_is_software(context->renderer);

    GLint texture = 0;
    GLint viewport[2] = {0};
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    context->longest_side = viv_min(texture, viv_min(viewport[0], viewport[1]));

    gl->GenVertexArrays(1, &context->vertex_array);
    gl->BindVertexArray(context->vertex_array);
    return viv_gl_leave(context, VIV_OK, error);
}

static viv_status borrow(viv_gl_context *context, viv_error *error) {
    const char *version = (const char *)context->gl.GetString(GL_VERSION);
    if (!starts_with(version, "OpenGL ES 3.")) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "a GL ES 3 context must be current to be borrowed, but this thread has %s",
                        version != NULL ? version : "none");
    }
    context->binding.context = context->egl.GetCurrentContext();
    return prepare(context, error);
}

/* Takes the first GPU that works, or else the last display. `problem` tells of the first that did
 * not work. */
static viv_status create(viv_gl_context *context, viv_error *problem) {
    EGLDisplay displays[VIV_EGL_MOST_DISPLAYS];
    int count = viv_egl_list_displays(&context->egl, displays);
    if (count == 0) {
        return VIV_FAIL(problem, VIV_ERR_DEVICE,
                        "EGL has no driver that works without a window (libegl-mesa0 and "
                        "libgl1-mesa-dri on Debian)");
    }
    bool works = false;
    for (int i = 0; i < count && (!works || context->software); i++) {
        viv_error *first = problem->code == VIV_OK ? problem : NULL;
        viv_egl_destroy(&context->egl, &context->binding);
        works = viv_egl_create(&context->egl, displays[i], &context->binding, first) == VIV_OK &&
                prepare(context, first) == VIV_OK;
    }
    return works ? VIV_OK : problem->code;
}

static viv_status open_parts(viv_gl_context *context, viv_gl_options wanted, viv_error *error) {
    VIV_TRY(viv_egl_load(&context->egl, error));
    VIV_TRY(viv_gl_api_load(&context->gl, context->egl.GetProcAddress, error));
    viv_error problem = {0};
    viv_status status = wanted.borrow ? borrow(context, &problem) : create(context, &problem);
    if (status == VIV_OK && !(wanted.only_gpu && context->software)) {
        return VIV_OK;
    }
    /* If a GPU failed, its reason helps more than the news that only software was left. */
    return problem.code != VIV_OK ? VIV_FAIL(error, problem.code, "%s", problem.message)
                                  : VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                                             "%s is software, not a GPU", context->renderer);
}

viv_status viv_gl_open(viv_gl_context *context, viv_gl_options wanted, viv_error *error) {
    *context = (viv_gl_context){.borrowed = wanted.borrow, .last_unit = wanted.last_unit};
    viv_status status = open_parts(context, wanted, error);
    if (status != VIV_OK) {
        viv_gl_close(context);
    }
    return status;
}

void viv_gl_close(viv_gl_context *context) {
    if (!context->borrowed) {
        viv_egl_destroy(&context->egl, &context->binding);
    } else if (context->vertex_array != 0 && viv_gl_enter(context, NULL) == VIV_OK) {
        context->gl.DeleteVertexArrays(1, &context->vertex_array);
        viv_gl_leave(context, VIV_OK, NULL);
    }
    viv_egl_unload(&context->egl);
    *context = (viv_gl_context){0};
}
