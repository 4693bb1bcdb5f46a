#include "gpu/egl.h"

#include "base/error.h"

#include <EGL/eglext.h>
#include <dlfcn.h>
#include <string.h>

static const char LIBRARY[] = "libEGL.so.1";

viv_status viv_egl_load(viv_egl *egl, viv_error *error) {
    /* Drivers leave threads and exit handlers behind, so their code must stay mapped. */
    *egl = (viv_egl){.library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE)};
    if (egl->library == NULL) {
        return VIV_FAIL(error, VIV_ERR_DEVICE, "EGL is not installed (libegl1 on Debian): %s",
                        dlerror());
    }
    bool complete = true;
#define LOAD(name)                                                                                 \
    egl->name = __extension__(__typeof__(egl->name)) dlsym(egl->library, "egl" #name);             \
    complete = complete && egl->name != NULL;
    VIV_EACH_EGL_FUNCTION(LOAD)
#undef LOAD
    return complete ? VIV_OK : VIV_FAIL(error, VIV_ERR_DEVICE, "%s is older than EGL 1.4", LIBRARY);
}

void viv_egl_unload(viv_egl *egl) {
    if (egl->library != NULL) {
        dlclose(egl->library);
        egl->library = NULL;
    }
}

static bool has_extension(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = list; at != NULL && (at = strstr(at, name)) != NULL; at += length) {
        if (at[length] == ' ' || at[length] == '\0') {
            return true;
        }
    }
    return false;
}

static int list_gpus(const viv_egl *egl, EGLDeviceEXT gpus[], int most) {
    PFNEGLQUERYDEVICESEXTPROC list =
        (PFNEGLQUERYDEVICESEXTPROC)egl->GetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)egl->GetProcAddress("eglQueryDeviceStringEXT");
    EGLint devices = 0;
    if (list == NULL || describe == NULL || !list(most, gpus, &devices)) {
        return 0;
    }
    int count = 0;
    for (int i = 0; i < devices; i++) {
        if (!has_extension(describe(gpus[i], EGL_EXTENSIONS), "EGL_MESA_device_software")) {
            gpus[count++] = gpus[i];
        }
    }
    return count;
}

int viv_egl_list_displays(const viv_egl *egl, EGLDisplay displays[VIV_EGL_MOST_DISPLAYS]) {
    const char *extensions = egl->QueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    PFNEGLGETPLATFORMDISPLAYEXTPROC display_of =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)egl->GetProcAddress("eglGetPlatformDisplayEXT");
    if (display_of == NULL) {
        return 0;
    }
    EGLDeviceEXT gpus[VIV_EGL_MOST_DISPLAYS - 1];
    int gpu_count = has_extension(extensions, "EGL_EXT_platform_device")
                        ? list_gpus(egl, gpus, VIV_EGL_MOST_DISPLAYS - 1)
                        : 0;
    int count = 0;
    for (int i = 0; i < gpu_count; i++) {
        displays[count] = display_of(EGL_PLATFORM_DEVICE_EXT, gpus[i], NULL);
        count += displays[count] != EGL_NO_DISPLAY;
    }
    if (has_extension(extensions, "EGL_MESA_platform_surfaceless")) {
        displays[count] = display_of(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
        count += displays[count] != EGL_NO_DISPLAY;
    }
    return count;
}

static viv_status fail(const viv_egl *egl, const char *what, viv_error *error) {
    return VIV_FAIL(error, VIV_ERR_DEVICE, "%s (EGL error 0x%04x)", what,
                    (unsigned)egl->GetError());
}

viv_status viv_egl_create(const viv_egl *egl, EGLDisplay display, viv_egl_binding *made,
                          viv_error *error) {
    static const EGLint needs[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, 0,
                                   EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
    if (!egl->Initialize(display, NULL, NULL)) {
        return fail(egl, "the EGL driver did not start", error);
    }
    EGLConfig config = NULL;
    EGLint configs = 0;
    if (!egl->ChooseConfig(display, needs, &config, 1, &configs) || configs == 0) {
        return VIV_FAIL(error, VIV_ERR_DEVICE, "the EGL driver does not offer GL ES 3.0");
    }
    /* GL and GL ES share a thread's current context, so the bound API matters only here. */
    EGLenum callers_api = egl->QueryAPI();
    egl->BindAPI(EGL_OPENGL_ES_API);
    *made = (viv_egl_binding){.display = display,
                              .context = egl->CreateContext(display, config, NULL, version)};
    viv_status status = made->context != EGL_NO_CONTEXT
                            ? VIV_OK
                            : fail(egl, "the EGL driver gave no GL ES 3.0 context", error);
    egl->BindAPI(callers_api);
    return status;
}

void viv_egl_destroy(const viv_egl *egl, viv_egl_binding *binding) {
    if (binding->context != EGL_NO_CONTEXT) {
        egl->DestroyContext(binding->display, binding->context);
        binding->context = EGL_NO_CONTEXT;
    }
}

viv_status viv_egl_bind(const viv_egl *egl, const viv_egl_binding *binding,
                        viv_egl_binding *previous, viv_error *error) {
    *previous =
        (viv_egl_binding){egl->GetCurrentDisplay(), egl->GetCurrentContext(),
                          egl->GetCurrentSurface(EGL_DRAW), egl->GetCurrentSurface(EGL_READ)};
    if (previous->context == EGL_NO_CONTEXT) {
        previous->display = binding->display; /* releasing a context takes a display too */
    }
    return egl->MakeCurrent(binding->display, binding->draw, binding->read, binding->context)
               ? VIV_OK
               : fail(egl, "an EGL context could not be made current on this thread", error);
}

void viv_egl_unbind(const viv_egl *egl, const viv_egl_binding *previous) {
    egl->MakeCurrent(previous->display, previous->draw, previous->read, previous->context);
}
