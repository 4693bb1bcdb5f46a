#include "gpu/gl_api.h"

#include "base/error.h"

/* GL has one flag for each kind of error, but a lost context may report for ever. */
enum {
    MOST_ERROR_FLAGS = 16
};

static viv_gl_function find(viv_gl_lookup *lookup, const char *name, const char **missing) {
    viv_gl_function function = lookup(name);
    if (function == NULL) {
        *missing = name;
    }
    return function;
}

viv_status viv_gl_api_load(viv_gl_api *gl, viv_gl_lookup *lookup, viv_error *error) {
    const char *missing = NULL;
#define LOAD(name) gl->name = (__typeof__(gl->name))find(lookup, "gl" #name, &missing);
    VIV_EACH_GL_FUNCTION(LOAD)
#undef LOAD
    return missing == NULL ? VIV_OK
                           : VIV_FAIL(error, VIV_ERR_DEVICE, "the GL driver has no %s", missing);
}

viv_status viv_gl_take_errors(const viv_gl_api *gl, viv_error *error) {
    GLenum worst = GL_NO_ERROR;
    for (int i = 0; i < MOST_ERROR_FLAGS; i++) {
        GLenum flag = gl->GetError();
        if (flag == GL_NO_ERROR) {
            break;
        }
        if (worst == GL_NO_ERROR || flag == GL_OUT_OF_MEMORY) {
            worst = flag;
        }
    }
    if (worst == GL_OUT_OF_MEMORY) {
        return VIV_FAIL(error, VIV_ERR_MEMORY, "the GL driver is out of memory");
    }
    return worst == GL_NO_ERROR
               ? VIV_OK
               : VIV_FAIL(error, VIV_ERR_DEVICE, "the GL driver reported error 0x%04x", worst);
}
