#include "gpu/cuda.h"

#include "base/budget.h"
#include "base/error.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIELD(name, suffix, parameters) viv_cu_result(*name) parameters;
typedef struct driver_api {
    VIV_EACH_CU_FUNCTION(FIELD)
} driver_api;

enum {
    MOST_MODULES = 2
};

struct viv_cuda {
    void *library;
    driver_api api;
    viv_cu_result result; /* of the last call */
    int device, processors;
    viv_cu_context context;
    viv_cu_stream stream;
    viv_cu_module modules[MOST_MODULES];
    int module_count;
    char name[256];
};

static bool succeeds(viv_cuda *cuda, viv_cu_result result) {
    cuda->result = result;
    return result == VIV_CU_SUCCESS;
}

static bool leave_context(viv_cuda *cuda, viv_cu_result result) {
    viv_cu_context left;
    viv_cu_result popped = cuda->api.cuCtxPopCurrent(&left);
    return succeeds(cuda, result != VIV_CU_SUCCESS ? result : popped);
}

/* These yield true if the driver's function succeeds. */
#define CALL(cuda, function, ...) succeeds(cuda, (cuda)->api.function(__VA_ARGS__))
#define CALL_IN_CONTEXT(cuda, function, ...)                                                       \
    (CALL(cuda, cuCtxPushCurrent, (cuda)->context) &&                                              \
     leave_context(cuda, (cuda)->api.function(__VA_ARGS__)))

/* Explains the last call's result, unless it `succeeded`. */
static viv_status report(const viv_cuda *cuda, bool succeeded, const char *action,
                         viv_error *error) {
    if (succeeded) {
        return VIV_OK;
    }
    const char *reason = NULL;
    cuda->api.cuGetErrorString(cuda->result, &reason);
    return VIV_FAIL(error, cuda->result == VIV_CU_OUT_OF_MEMORY ? VIV_ERR_MEMORY : VIV_ERR_DEVICE,
                    "%s could not %s: %s (CUDA error %u)",
                    cuda->name[0] != '\0' ? cuda->name : "the NVIDIA driver", action,
                    reason != NULL ? reason : "no reason was given", cuda->result);
}

bool viv_cuda_may_exist(void) {
    /* A server may have only the second path until the driver first runs. The third is WSL's. */
    static const char *const signs[] = {"/dev/nvidiactl", "/proc/driver/nvidia", "/dev/dxg"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (access(signs[i], F_OK) == 0) {
            return true;
        }
    }
    /* A program that has loaded a driver may reach a GPU some other way, as over a network. */
    void *loaded = dlopen(VIV_CU_LIBRARY, RTLD_LAZY | RTLD_NOLOAD);
    if (loaded != NULL) {
        dlclose(loaded);
    }
    return loaded != NULL;
}

/* Returns the name of a function that the driver lacks, or NULL. */
static const char *find_functions(viv_cuda *cuda) {
#define SYMBOL(name, suffix, parameters) {#name #suffix, offsetof(driver_api, name)},
    static const struct {
        const char *name;
        size_t offset;
    } symbols[] = {VIV_EACH_CU_FUNCTION(SYMBOL)};
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        void *address = dlsym(cuda->library, symbols[i].name);
        if (address == NULL) {
            return symbols[i].name;
        }
        memcpy((char *)&cuda->api + symbols[i].offset, &address, sizeof address);
    }
    return NULL;
}

static viv_status check_version(viv_cuda *cuda, int toolkit, viv_error *error) {
    int version = 0;
    VIV_TRY(report(cuda, CALL(cuda, cuDriverGetVersion, &version), "tell its version", error));
    if (version / 1000 >= toolkit) {
        return VIV_OK;
    }
    const char *driver = toolkit == 13   ? " (driver 580 or later)"
                         : toolkit == 12 ? " (driver 525 or later)"
                                         : "";
    return VIV_FAIL(error, VIV_ERR_DEVICE,
                    "the NVIDIA driver runs CUDA %d.%d, but this build needs CUDA %d%s",
                    version / 1000, version % 1000 / 10, toolkit, driver);
}

static viv_status start_driver(viv_cuda *cuda, int toolkit, viv_error *error) {
    /* The driver starts threads of its own, so its code must outlive dlclose. */
    cuda->library = dlopen(VIV_CU_LIBRARY, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (cuda->library == NULL) {
        return VIV_FAIL(error, VIV_ERR_DEVICE, "no NVIDIA driver could be loaded (%s)", dlerror());
    }
    const char *missing = find_functions(cuda);
    if (cuda->api.cuGetErrorString != NULL) {
        /* The version says more about an old driver than a missing function does. */
        VIV_TRY(check_version(cuda, toolkit, error));
    }
    if (missing != NULL) {
        return VIV_FAIL(error, VIV_ERR_DEVICE, "the NVIDIA driver is too old, as it lacks %s",
                        missing);
    }
    if (!CALL(cuda, cuInit, 0) && cuda->result != VIV_CU_NO_DEVICE) {
        return report(cuda, false, "start", error);
    }
    return VIV_OK;
}

static bool describe_device(viv_cuda *cuda, int ordinal, int *major, int *minor) {
    return CALL(cuda, cuDeviceGet, &cuda->device, ordinal) &&
           CALL(cuda, cuDeviceGetName, cuda->name, (int)sizeof cuda->name - 1, cuda->device) &&
           CALL(cuda, cuDeviceGetAttribute, &cuda->processors, VIV_CU_PROCESSORS, cuda->device) &&
           CALL(cuda, cuDeviceGetAttribute, major, VIV_CU_CAPABILITY_MAJOR, cuda->device) &&
           CALL(cuda, cuDeviceGetAttribute, minor, VIV_CU_CAPABILITY_MINOR, cuda->device);
}

static viv_status open_device(viv_cuda *cuda, viv_cuda_needs needs, viv_error *error) {
    int count = 0;
    if (cuda->result != VIV_CU_NO_DEVICE) {
        VIV_TRY(report(cuda, CALL(cuda, cuDeviceGetCount, &count), "count its GPUs", error));
    }
    if (count == 0) {
        return VIV_FAIL(error, VIV_ERR_DEVICE, "the NVIDIA driver finds no GPU");
    }
    int major = 0;
    int minor = 0;
    int capability = needs.capability;
    unsigned passed = 0;
    for (int ordinal = 0; ordinal < count; ordinal++) {
        VIV_TRY(report(cuda, describe_device(cuda, ordinal, &major, &minor), "be queried", error));
        if (10 * major + minor >= capability && passed++ == needs.which) {
            viv_cu_context context = NULL;
            bool retained = CALL(cuda, cuDevicePrimaryCtxRetain, &context, cuda->device);
            cuda->context = retained ? context : NULL;
            return report(cuda, retained, "be opened", error);
        }
    }
    if (passed > 0) {
        needs.which %= passed;
        return open_device(cuda, needs, error);
    }
    return VIV_FAIL(error, VIV_ERR_DEVICE,
                    "%s has compute capability %d.%d, but this build needs %d.%d or later",
                    cuda->name, major, minor, capability / 10, capability % 10);
}

static viv_status open_stream(viv_cuda *cuda, viv_error *error) {
    viv_cu_stream stream = NULL;
    bool made = CALL_IN_CONTEXT(cuda, cuStreamCreate, &stream, VIV_CU_STREAM_NON_BLOCKING);
    cuda->stream = made ? stream : NULL;
    return report(cuda, made, "be opened", error);
}

viv_status viv_cuda_open(viv_cuda **cuda, viv_cuda_needs needs, viv_error *error) {
    viv_cuda *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_status status = start_driver(made, needs.toolkit, error);
    if (status == VIV_OK) {
        status = open_device(made, needs, error);
    }
    if (status == VIV_OK) {
        status = open_stream(made, error);
    }
    if (status != VIV_OK) {
        viv_cuda_close(made);
        return status;
    }
    *cuda = made;
    return VIV_OK;
}

void viv_cuda_close(viv_cuda *cuda) {
    if (cuda == NULL) {
        return;
    }
    if (cuda->stream != NULL) {
        (void)CALL_IN_CONTEXT(cuda, cuStreamDestroy, cuda->stream);
    }
    for (int i = 0; i < cuda->module_count; i++) {
        (void)CALL_IN_CONTEXT(cuda, cuModuleUnload, cuda->modules[i]);
    }
    if (cuda->context != NULL) {
        cuda->api.cuDevicePrimaryCtxRelease(cuda->device);
    }
    if (cuda->library != NULL) {
        dlclose(cuda->library);
    }
    free(cuda);
}

const char *viv_cuda_name(const viv_cuda *cuda) {
    return cuda->name;
}

int viv_cuda_processors(const viv_cuda *cuda) {
    return cuda->processors;
}

static viv_status keep_module(viv_cuda *cuda, bool loaded, viv_error *error) {
    cuda->module_count += loaded;
    return report(cuda, loaded, "load the kernels", error);
}

viv_status viv_cuda_load(viv_cuda *cuda, const void *image, viv_error *error) {
    viv_cu_module *module = &cuda->modules[cuda->module_count];
    return keep_module(cuda, CALL_IN_CONTEXT(cuda, cuModuleLoadData, module, image), error);
}

viv_status viv_cuda_load_file(viv_cuda *cuda, const char *path, viv_error *error) {
    viv_cu_module *module = &cuda->modules[cuda->module_count];
    return keep_module(cuda, CALL_IN_CONTEXT(cuda, cuModuleLoad, module, path), error);
}

viv_status viv_cuda_find(viv_cuda *cuda, const char *name, viv_cu_function *kernel,
                         viv_error *error) {
    char action[128];
    snprintf(action, sizeof action, "find the kernel %s", name);
    viv_cu_module module = cuda->modules[cuda->module_count - 1];
    bool found = CALL_IN_CONTEXT(cuda, cuModuleGetFunction, kernel, module, name);
    return report(cuda, found, action, error);
}

viv_status viv_cuda_alloc(viv_cuda *cuda, size_t bytes, const char *what, viv_cu_address *address,
                          viv_error *error) {
    size_t unused = 0;
    size_t total = 0;
    bool told = CALL_IN_CONTEXT(cuda, cuMemGetInfo, &unused, &total);
    VIV_TRY(report(cuda, told, "tell its free memory", error));
    if (bytes > unused) {
        char needed[VIV_BYTES_TEXT_SIZE];
        char available[VIV_BYTES_TEXT_SIZE];
        return VIV_FAIL(error, VIV_ERR_MEMORY, "%s needs %s, but %s has %s free", what,
                        viv_bytes_text((double)bytes, needed), cuda->name,
                        viv_bytes_text((double)unused, available));
    }
    char action[128];
    snprintf(action, sizeof action, "allocate %s", what);
    viv_cu_address made = 0;
    VIV_TRY(report(cuda, CALL_IN_CONTEXT(cuda, cuMemAlloc, &made, bytes), action, error));
    viv_status status = report(
        cuda, CALL_IN_CONTEXT(cuda, cuMemsetD8Async, made, 0, bytes, cuda->stream), action, error);
    if (status != VIV_OK) {
        viv_cuda_free(cuda, made);
        return status;
    }
    *address = made;
    return VIV_OK;
}

void viv_cuda_free(viv_cuda *cuda, viv_cu_address address) {
    if (address != 0) {
        (void)CALL_IN_CONTEXT(cuda, cuMemFree, address);
    }
}

viv_status viv_cuda_upload(viv_cuda *cuda, viv_cu_address target, const void *source, size_t bytes,
                           viv_error *error) {
    bool copied = CALL_IN_CONTEXT(cuda, cuMemcpyHtoDAsync, target, source, bytes, cuda->stream) &&
                  CALL_IN_CONTEXT(cuda, cuStreamSynchronize, cuda->stream);
    return report(cuda, copied, "receive data", error);
}

viv_status viv_cuda_download(viv_cuda *cuda, void *target, viv_cu_address source, size_t bytes,
                             viv_error *error) {
    bool copied = CALL_IN_CONTEXT(cuda, cuMemcpyDtoHAsync, target, source, bytes, cuda->stream) &&
                  CALL_IN_CONTEXT(cuda, cuStreamSynchronize, cuda->stream);
    return report(cuda, copied, "return its results", error);
}

viv_status viv_cuda_launch(viv_cuda *cuda, viv_cu_function kernel, viv_cuda_shape shape,
                           void **arguments, viv_error *error) {
    bool started = CALL_IN_CONTEXT(cuda, cuLaunchKernel, kernel, shape.blocks[0], shape.blocks[1],
                                   1, shape.threads[0], shape.threads[1], 1, shape.shared_bytes,
                                   cuda->stream, arguments, NULL);
    return report(cuda, started, "start a kernel", error);
}

viv_status viv_cuda_wait(viv_cuda *cuda, viv_error *error) {
    return report(cuda, CALL_IN_CONTEXT(cuda, cuStreamSynchronize, cuda->stream), "finish its work",
                  error);
}
