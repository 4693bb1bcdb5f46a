/* A universe: cells that can be stepped, read and edited, on the engine that suits them.
 *
 *     viv_universe *universe;
 *     viv_error error;
 *     if (viv_universe_from_pattern(&universe, pattern, NULL, &error) == VIV_OK) {
 *         viv_universe_step(universe, 1000, VIV_NO_DEADLINE, &error);
 *         viv_universe_read(universe, &bitmap, &error);
 *         viv_universe_free(universe);
 *     }
 *
 * Every engine, instruction set and thread count gives the same cells. Use a universe from one
 * thread at a time; separate universes share nothing. */
#ifndef VIVACE_UNIVERSE_H
#define VIVACE_UNIVERSE_H

#include <vivace/format.h>
#include <vivace/soup.h>

typedef struct viv_universe viv_universe;

typedef enum viv_engine {
    VIV_ENGINE_AUTO,   /* whichever finishes `expected_generations` first; never software GL */
    VIV_ENGINE_DENSE,  /* CPU vectors, on any grid */
    VIV_ENGINE_SPARSE, /* tiles that sleep when they settle, on any grid */
    VIV_ENGINE_HASH,   /* HashLife, on any grid, but slow near an edge */
    VIV_ENGINE_GL,     /* GL ES 3.0, on any grid but the plane */
    VIV_ENGINE_CUDA,   /* NVIDIA GPUs, on any grid but the plane */
    VIV_ENGINE_COUNT
} viv_engine;

/* The CPU's instruction sets. Of those that a machine has, the last is the best. */
typedef enum viv_cpu {
    VIV_CPU_AUTO,
    VIV_CPU_PORTABLE,
    VIV_CPU_NEON,
    VIV_CPU_SSE2,
    VIV_CPU_AVX2,
    VIV_CPU_AVX512,
    VIV_CPU_AVX512_ZEN5, /* best only on AMD's Zen 5 and later, but runs on any AVX-512 */
    VIV_CPU_COUNT
} viv_cpu;

enum {
    VIV_MAX_THREADS = 1024
};

typedef struct viv_universe_options {
    viv_engine engine;
    viv_cpu cpu;
    int threads;                   /* 0 is viv_default_threads(); 1 starts no thread */
    uint64_t expected_generations; /* tells `auto` whether a slow start will pay */
    viv_limits limits;             /* its cancel token and budget must outlive the universe */
    /* For the gl engine: work in the GL ES 3.0 context that is current on the calling thread, which
     * must then be current for every call. See viv_universe_texture. */
    bool borrow_gl_context;
} viv_universe_options;

/* A grid that does not fit the memory budget or the device is refused before it is allocated. On
 * `sparse` and `auto`, only the parts with live cells need to fit. */
VIV_API viv_status viv_universe_new(viv_universe **universe, viv_rule rule, viv_grid grid,
                                    const viv_universe_options *options, viv_error *error);
/* Takes the pattern's cells and header. The pattern may be freed afterwards. */
VIV_API viv_status viv_universe_from_pattern(viv_universe **universe, const viv_pattern *pattern,
                                             const viv_universe_options *options, viv_error *error);
VIV_API viv_status viv_universe_from_soup(viv_universe **universe, const viv_soup *soup,
                                          viv_rule rule, viv_grid grid,
                                          const viv_universe_options *options, viv_error *error);
/* Starts again from the pattern, with the same options. Nothing changes if that fails. */
VIV_API viv_status viv_universe_load(viv_universe *universe, const viv_pattern *pattern,
                                     viv_error *error);
VIV_API void viv_universe_free(viv_universe *universe);

#define VIV_NO_DEADLINE 0.0

/* Advances by `generations`, or by fewer if viv_now() reaches `deadline`, which is no error. Each
 * call makes progress, though HashLife may need several before the generation moves. After a
 * deadline, a cancel or a lack of memory the cells are those of viv_universe_generation(), and
 * stepping can go on. */
VIV_API viv_status viv_universe_step(viv_universe *universe, uint64_t generations, double deadline,
                                     viv_error *error);
VIV_API uint64_t viv_universe_generation(const viv_universe *universe);

/* Fills the bitmap with the cells under it. Cells outside the grid are dead. */
VIV_API viv_status viv_universe_read(viv_universe *universe, viv_bitmap *bitmap, viv_error *error);
/* Edits the cells under the bitmap. The part of it outside the grid is ignored. */
VIV_API viv_status viv_universe_blit(viv_universe *universe, const viv_bitmap *bitmap,
                                     viv_blit_mode mode, viv_error *error);

/* A window on the cells, zoomed out so that a pixel covers a square of 2^level cells a side. */
typedef struct viv_shading {
    int64_t x, y; /* the first pixel's top-left cell */
    int level;    /* 0 to 62 */
    int width, height;
    uint8_t *pixels; /* width * height, row by row: the live share of 255, rounded up */
} viv_shading;

/* Fills the pixels, after moving x and y up and left by less than a pixel if that lines them up
 * with the engine's own squares. It takes time that follows the pixels on HashLife, and the tiles
 * in view on sparse. Past level 3 the other engines first take a snapshot, once after each step. */
VIV_API viv_status viv_universe_shade(viv_universe *universe, viv_shading *shading,
                                      viv_error *error);

typedef struct viv_measure {
    viv_count population;
    viv_rect bounds;
} viv_measure;

VIV_API viv_status viv_universe_measure(viv_universe *universe, viv_measure *measure,
                                        viv_error *error);
/* The present generation as a pattern, with the name and comments of the one it started from.
 * Until the next step the universe shares its cells with that pattern, or with the one that it
 * loaded, so a further snapshot costs only what was edited in between. */
VIV_API viv_status viv_universe_snapshot(viv_universe *universe, viv_pattern **pattern,
                                         viv_error *error);

/* These write what a snapshot would hold, as viv_write_file and viv_write_descriptor do. If a
 * snapshot does not fit the memory budget, they copy and write one part of the cells at a time. */
VIV_API viv_status viv_universe_write_file(viv_universe *universe, const char *path,
                                           const viv_write_options *options, viv_error *error);
VIV_API viv_status viv_universe_write_descriptor(viv_universe *universe, int descriptor,
                                                 const char *name, const viv_write_options *options,
                                                 viv_error *error);
/* Fails now, before a long run, if the grid leaves too little of the budget even for that. */
VIV_API viv_status viv_universe_check_writing(const viv_universe *universe, viv_error *error);

/* The engine in use, which `auto` may change in a step or an edit; never VIV_ENGINE_AUTO. */
VIV_API viv_engine viv_universe_engine(const viv_universe *universe);
/* What it runs on, for people: an instruction set or a GPU's name. */
VIV_API const char *viv_universe_device(const viv_universe *universe);
/* Why `auto` passed over a GPU that it found, or NULL. */
VIV_API const char *viv_universe_notice(const viv_universe *universe);

/* The cells as they lie on the GPU, to draw them without reading them back. */
typedef struct viv_texture {
    uint32_t handle; /* a GL texture name, good until the next step or blit */
    /* GLSL ES 3.00 that defines `bool viv_cell(highp usampler2D cells, ivec2 at)`, where (0, 0) is
     * the grid's top-left cell. It is the same for the universe's whole life. */
    const char *glsl;
} viv_texture;

/* Only for a gl universe on a torus or box, in a borrowed context. */
VIV_API viv_status viv_universe_texture(viv_universe *universe, viv_texture *texture,
                                        viv_error *error);

/* True if this build's engine runs the rule on that kind of grid. It may still lack a device. */
VIV_API bool viv_engine_supports(viv_engine engine, viv_rule rule, viv_grid_kind grid);
/* Names as the command line spells them; NULL for a value that is out of range. */
VIV_API const char *viv_engine_name(viv_engine engine);
VIV_API const char *viv_cpu_name(viv_cpu cpu);
/* True if this build and this machine can run it. */
VIV_API bool viv_cpu_available(viv_cpu cpu);

#endif
