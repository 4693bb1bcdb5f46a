#include "engine/gl/lattice.h"

#include "base/error.h"
#include "base/number.h"

double viv_gl_lattice_bytes(const viv_gl_layout *layout) {
    return 2.0 * (double)layout->width * (double)layout->height * VIV_GL_TEXEL_BYTES;
}

/* Clearing also makes a driver that allocates lazily find the memory now. */
static viv_status new_texture(const viv_gl_api *gl, viv_gl_target *target,
                              const viv_gl_layout *layout, viv_error *error) {
    static const GLuint dead[VIV_GL_TEXEL_COMPONENTS] = {0};
    VIV_TRY(viv_gl_target_new(gl, target, GL_RGBA32UI, layout->width, layout->height, error));
    gl->ClearBufferuiv(GL_COLOR, 0, dead);
    return VIV_OK;
}

viv_status viv_gl_lattice_new(const viv_gl_api *gl, viv_gl_lattice *lattice,
                              const viv_gl_layout *layout, viv_error *error) {
    lattice->layout = *layout;
    VIV_TRY(new_texture(gl, &lattice->cells, layout, error));
    VIV_TRY(new_texture(gl, &lattice->spare, layout, error));
    gl->Finish();
    return viv_gl_take_errors(gl, error);
}

void viv_gl_lattice_free(const viv_gl_api *gl, viv_gl_lattice *lattice) {
    viv_gl_target_free(gl, &lattice->cells);
    viv_gl_target_free(gl, &lattice->spare);
}

/* Writes the grid and `margin` cells all round it. The windows start `reach` cells before it. */
static void run_pass(const viv_gl_api *gl, viv_gl_lattice *lattice, const viv_gl_shader *shader,
                     int64_t reach, int64_t margin) {
    viv_grid grid = lattice->layout.grid;
    bool wraps = grid.kind == VIV_GRID_TORUS;
    gl->UseProgram(shader->program);
    gl->Uniform2i(shader->grid_size, (GLint)grid.width, (GLint)grid.height);
    gl->Uniform2i(shader->origin, (GLint)(wraps ? viv_modulo(-reach, grid.width) : -reach),
                  (GLint)(wraps ? viv_modulo(-reach, grid.height) : -reach));
    viv_gl_target written = lattice->spare;
    viv_gl_pass(gl, lattice->cells, written,
                viv_divide_up(grid.width + 2 * margin, VIV_GL_TEXEL_WIDTH),
                viv_divide_up(grid.height + 2 * margin, VIV_GL_TEXEL_HEIGHT));
    lattice->spare = lattice->cells;
    lattice->cells = written;
}

static void run_round(const viv_gl_api *gl, viv_gl_lattice *lattice, const viv_gl_shaders *shaders,
                      int64_t generations) {
    run_pass(gl, lattice, &shaders->pad, generations, generations);
    for (int64_t margin = generations; margin > 0;) {
        bool many = margin >= VIV_GL_PASS_GENERATIONS;
        int64_t left = margin - (many ? VIV_GL_PASS_GENERATIONS : 1);
        const viv_gl_shader *steps = many ? shaders->step_many : shaders->step_one;
        run_pass(gl, lattice, &steps[shaders->alternates && lattice->odd], margin, left);
        lattice->odd = lattice->odd != ((margin - left) % 2 != 0);
        margin = left;
    }
}

void viv_gl_lattice_step(const viv_gl_api *gl, viv_gl_lattice *lattice,
                         const viv_gl_shaders *shaders, int64_t generations) {
    for (; generations > 0; generations -= lattice->layout.margin) {
        run_round(gl, lattice, shaders, viv_min(generations, lattice->layout.margin));
    }
}
