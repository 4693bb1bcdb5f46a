/* The fake driver's devices and contexts. */
#include "cuda/fake/driver.h"

#include <stdio.h>
#include <stdlib.h>

fake_faults fake_fault;
fake_counts fake_count;

static struct CUctx_st { bool crashed; } primary;
static _Thread_local int current_here;

void fake_stop(const char *rule) {
    fprintf(stderr, "fake libcuda: %s\n", rule);
    _Exit(EXIT_FAILURE);
}

viv_cu_result fake_enter(bool needs_context) {
    fake_require(!needs_context || current_here > 0, "this call needs a current context");
    if (++fake_count.calls == fake_fault.failing_call) {
        return FAKE_UNKNOWN;
    }
    return needs_context && primary.crashed ? FAKE_LAUNCH_FAILED : VIV_CU_SUCCESS;
}

void fake_crash(void) {
    primary.crashed = true;
}

viv_cu_result cuDriverGetVersion(int *version) {
    FAKE_ENTER(false);
    *version = fake_fault.driver_version != 0 ? fake_fault.driver_version : 99000;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuGetErrorString(viv_cu_result result, const char **text) {
    *text = result == FAKE_LAUNCH_FAILED     ? "unspecified launch failure"
            : result == FAKE_INVALID_IMAGE   ? "device kernel image is invalid"
            : result == FAKE_NO_COMPILER     ? "PTX JIT compiler library not found"
            : result == FAKE_FILE_NOT_FOUND  ? "file not found"
            : result == VIV_CU_OUT_OF_MEMORY ? "out of memory"
                                             : NULL;
    return *text != NULL ? VIV_CU_SUCCESS : FAKE_UNKNOWN;
}

viv_cu_result cuInit(unsigned flags) {
    FAKE_ENTER(false);
    fake_require(flags == 0, "cuInit takes no flags");
    fake_count.starts++;
    return fake_fault.no_gpu ? VIV_CU_NO_DEVICE : VIV_CU_SUCCESS;
}

viv_cu_result cuDeviceGetCount(int *count) {
    FAKE_ENTER(false);
    fake_require(fake_count.starts > 0 && !fake_fault.no_gpu, "cuInit must succeed first");
    *count = fake_fault.old_gpus + !fake_fault.no_recent_gpu;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuDeviceGet(int *device, int ordinal) {
    FAKE_ENTER(false);
    *device = ordinal;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuDeviceGetName(char *name, int size, int device) {
    FAKE_ENTER(false);
    snprintf(name, (size_t)size, "%s GPU", device < fake_fault.old_gpus ? "Old" : "Emulated");
    return VIV_CU_SUCCESS;
}

viv_cu_result cuDeviceGetAttribute(int *value, unsigned attribute, int device) {
    FAKE_ENTER(false);
    if (attribute == VIV_CU_PROCESSORS) {
        *value = fake_fault.processors != 0 ? fake_fault.processors : 1;
        return VIV_CU_SUCCESS;
    }
    int capability = device < fake_fault.old_gpus ? 61 : 90;
    *value = attribute == VIV_CU_CAPABILITY_MAJOR ? capability / 10 : capability % 10;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuDevicePrimaryCtxRetain(viv_cu_context *context, int device) {
    FAKE_ENTER(false);
    fake_require(device == fake_fault.old_gpus, "only the recent GPU runs the kernels");
    fake_count.contexts++;
    *context = &primary;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuDevicePrimaryCtxRelease_v2(int device) {
    fake_require(device == fake_fault.old_gpus && fake_count.contexts > 0,
                 "only a retained context can be released");
    if (--fake_count.contexts == 0) {
        fake_require(
            fake_count.bytes == 0 && fake_count.modules == 0 && fake_count.streams == 0 &&
                fake_count.current_contexts == 0,
            "memory, modules and streams must be freed, and the context popped, before it goes");
        primary.crashed = false;
    }
    return VIV_CU_SUCCESS;
}

viv_cu_result cuCtxPushCurrent_v2(viv_cu_context context) {
    fake_require(context == &primary && fake_count.contexts > 0, "the context must be retained");
    current_here++;
    fake_count.current_contexts++;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuCtxPopCurrent_v2(viv_cu_context *context) {
    fake_require(current_here > 0, "only a current context can be popped");
    current_here--;
    fake_count.current_contexts--;
    *context = &primary;
    return VIV_CU_SUCCESS;
}

static struct CUstream_st { char unused; } the_stream;

void fake_check_stream(viv_cu_stream stream) {
    fake_require(stream == &the_stream && fake_count.streams > 0,
                 "work must go to a stream that was made");
}

viv_cu_result cuStreamCreate(viv_cu_stream *stream, unsigned flags) {
    FAKE_ENTER(true);
    fake_require(flags == VIV_CU_STREAM_NON_BLOCKING,
                 "only streams that do not block are emulated");
    fake_count.streams++;
    *stream = &the_stream;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuStreamDestroy_v2(viv_cu_stream stream) {
    fake_require(fake_count.current_contexts > 0, "destroying needs a current context");
    fake_check_stream(stream);
    fake_count.streams--;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuStreamSynchronize(viv_cu_stream stream) {
    fake_check_stream(stream);
    return fake_enter(true);
}
