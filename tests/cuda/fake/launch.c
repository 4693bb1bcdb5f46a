/* The fake driver's modules and launches. Whatever fatbin is loaded, the kernels are these. */
#include "cuda/fake/driver.h"
#include "cuda/fake/ptx.h"
#include "cuda/fake/warp.h"

#include "engine/cuda/kernels/generations_pass.h"
#include "engine/cuda/kernels/kernels.cu"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    JUNK = 0xa5
};

typedef void kernel_code(PARAMETERS);

struct CUfunc_st {
    const char *name;
    kernel_code *code;
    fake_search_kernel *search;
    const fake_ptx *ptx;
};

#define ENTRY(enumerator, function) {.name = #function, .code = function},
static struct CUfunc_st engine_kernels[] = {
    VIV_EACH_CUDA_KERNEL(ENTRY){.name = "viv_sieve_run_job", .search = fake_run_sieve},
    {.name = "viv_soups_run_job", .search = fake_run_soups},
    {.name = "viv_trials_run_job", .search = fake_run_trials},
    {0}};
static struct CUfunc_st peer_kernels[] = {{.name = "step"}, {0}};

static struct CUmod_st {
    struct CUfunc_st *kernels;
} engine_module = {engine_kernels}, peer_module = {peer_kernels};

typedef struct ptx_module {
    struct CUmod_st module;
    struct CUfunc_st kernels[2];
    fake_ptx ptx;
} ptx_module;

static struct {
    kernel_code *code;
    const fake_ptx *ptx;
    const void *source;
    void *target;
    viv_cuda_job job;
} launch;

/* A launch may have this much on any GPU. */
static quad shared_memory[(48 << 10) / sizeof(quad)];

viv_word run_circuit(bool odd, const viv_word wires[VIV_FIRST_GATE]) {
    return fake_ptx_run(&launch.ptx->circuits[odd], wires);
}

bool circuits_alternate(void) {
    return launch.ptx->alternates;
}

static void pass_rule(PARAMETERS) {
    if (launch.ptx->kind == FAKE_GENERATIONS) {
        generations_pass(source, target, job, shared_memory);
    } else if (launch.ptx->kind == FAKE_HISTORY) {
        history_pass(source, target, job, false);
    } else {
        rule_pass(source, target, job, launch.ptx->rows);
    }
}

/* CUDA 12.0 reads PTX up to 8.0. Later minor releases read more, which the engine must not need. */
static viv_cu_result load_ptx(viv_cu_module *module, const char *text) {
    ptx_module *made = calloc(1, sizeof *made);
    fake_require(made != NULL, "the host is out of memory");
    fake_ptx_read(&made->ptx, text);
    if (fake_fault.no_compiler || made->ptx.version > 10 * (VIV_CUDA_TOOLKIT - 4)) {
        free(made);
        return fake_fault.no_compiler ? FAKE_NO_COMPILER : FAKE_PTX_TOO_NEW;
    }
    made->kernels[0] =
        (struct CUfunc_st){.name = made->ptx.name, .code = pass_rule, .ptx = &made->ptx};
    made->module.kernels = made->kernels;
    fake_count.compilations++;
    fake_count.modules++;
    *module = &made->module;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuModuleLoadData(viv_cu_module *module, const void *image) {
    FAKE_ENTER(true);
    if (strncmp(image, "//", 2) == 0) {
        return load_ptx(module, image);
    }
    const uint32_t fatbin_magic = 0xba55ed50;
    if ((uintptr_t)image % 8 != 0 || memcmp(image, &fatbin_magic, sizeof fatbin_magic) != 0) {
        return FAKE_INVALID_IMAGE;
    }
    fake_count.modules++;
    *module = &engine_module;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuModuleLoad(viv_cu_module *module, const char *path) {
    FAKE_ENTER(true);
    if (access(path, R_OK) != 0) {
        return FAKE_FILE_NOT_FOUND;
    }
    fake_count.modules++;
    *module = &peer_module;
    return VIV_CU_SUCCESS;
}

viv_cu_result cuModuleUnload(viv_cu_module module) {
    fake_require(module != NULL && fake_count.modules > 0 && fake_count.current_contexts > 0,
                 "only a loaded module can be unloaded, in its context");
    fake_count.modules--;
    if (module->kernels->ptx != NULL) {
        free(module);
    }
    return VIV_CU_SUCCESS;
}

viv_cu_result cuModuleGetFunction(viv_cu_function *function, viv_cu_module module,
                                  const char *name) {
    FAKE_ENTER(true);
    for (struct CUfunc_st *kernel = module->kernels; kernel->name != NULL; kernel++) {
        if (strcmp(kernel->name, name) == 0) {
            *function = kernel;
            return VIV_CU_SUCCESS;
        }
    }
    return FAKE_NOT_FOUND;
}

static void *address_argument(const void *argument, size_t bytes) {
    viv_cu_address address = *(const viv_cu_address *)argument;
    fake_require(address % sizeof(quad) == 0, "kernels need memory that is aligned to 16 bytes");
    return address != 0 ? fake_resolve(address, bytes) : NULL;
}

static void run_thread(void) {
    launch.code(launch.source, launch.target, launch.job);
}

static void run_engine_kernel(viv_cu_function kernel, fake_index blocks, fake_index threads,
                              unsigned shared_bytes, void **arguments) {
    bool is_pass = strstr(kernel->name, "_pass_") != NULL;
    if (kernel->ptx != NULL) {
        fake_count.rule_rows |= (unsigned)kernel->ptx->rows;
    } else {
        fake_count.life_passes |= (unsigned)is_pass << (kernel - engine_kernels);
    }
    fake_require(!is_pass || threads.x * threads.y <= VIV_CUDA_LANES, "mind the launch bounds");
    launch.code = kernel->code;
    launch.ptx = kernel->ptx;
    launch.source = address_argument(arguments[0], 1);
    launch.target = address_argument(arguments[1], 1);
    launch.job = *(const viv_cuda_job *)arguments[2];
    bool shortened = is_pass && fake_fault.most_tiles != 0 && blocks.x > fake_fault.most_tiles;
    unsigned skipped = shortened ? blocks.x - fake_fault.most_tiles : 0;
    memset(shared_memory, JUNK, sizeof shared_memory);
    /* A GPU keeps to no order, so take both. A torus launches in pairs. */
    fake_run_warps(blocks, threads, skipped, fake_count.launches / 2 % 2, run_thread);
    for (size_t i = shared_bytes; i < sizeof shared_memory && kernel->ptx != NULL; i++) {
        fake_require(((unsigned char *)shared_memory)[i] == JUNK,
                     "a kernel must keep to the shared memory of its launch");
    }
    if (is_pass && fake_fault.wrong_cells) {
        *word_at(launch.target, launch.job.layout, 0, 0, 0) ^= 1 << HALO_BITS;
    }
}

/* binary-banter's kernel is not here to run, but its launch must suit it: a warp along y for each
 * word's column and 480 rows, with a column and 16 rows to spare on each side. */
static void check_peer_launch(fake_index blocks, fake_index threads, void **arguments) {
    size_t bytes = sizeof(uint32_t) * ((size_t)blocks.x + 2) * ((size_t)blocks.y * 480 + 32);
    unsigned generations = *(const unsigned *)arguments[2];
    fake_require(threads.x == 1 && threads.y == 32 && generations >= 1 && generations <= 16 &&
                     address_argument(arguments[0], bytes) != address_argument(arguments[1], bytes),
                 "the peer's kernel needs its default settings");
}

viv_cu_result cuLaunchKernel(viv_cu_function kernel, unsigned blocks_x, unsigned blocks_y,
                             unsigned blocks_z, unsigned threads_x, unsigned threads_y,
                             unsigned threads_z, unsigned shared_bytes, viv_cu_stream stream,
                             void **arguments, void **extra) {
    FAKE_ENTER(true);
    fake_require(blocks_z == 1 && threads_z == 1 && !extra, "only flat launches are emulated");
    fake_require(shared_bytes <= sizeof shared_memory, "mind the limit on shared memory");
    fake_check_stream(stream);
    uint64_t block_threads = (uint64_t)threads_x * threads_y;
    fake_require(blocks_x >= 1 && blocks_x <= INT32_MAX && blocks_y >= 1 && blocks_y <= 65535 &&
                     block_threads >= 1 && block_threads <= 1024,
                 "a launch must keep to the limits on blocks and threads");
    fake_index blocks = {blocks_x, blocks_y};
    fake_index threads = {threads_x, threads_y};
    fake_count.launches++;
    if (fake_fault.kernels_crash) {
        fake_crash();
    } else if (kernel->search != NULL) {
        kernel->search(blocks_x, threads_x * threads_y, arguments[0]);
    } else if (kernel->code == NULL) {
        check_peer_launch(blocks, threads, arguments);
    } else {
        run_engine_kernel(kernel, blocks, threads, shared_bytes, arguments);
    }
    return VIV_CU_SUCCESS;
}
