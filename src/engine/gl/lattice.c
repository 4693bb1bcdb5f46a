#include "engine/gl/lattice.h"

#include "base/error.h"
#include "base/number.h"

#include <string.h>

double viv_gl_lattice_bytes(const viv_gl_layout *layout, const viv_encoding *encoding) {
    int stepped[VIV_MOST_ENGINE_PLANES];
    int textures = encoding->planes + viv_gl_planes_of_pass(encoding, UINT_MAX, stepped);
    return textures * (double)layout->width * (double)layout->height * VIV_GL_TEXEL_BYTES;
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
                              const viv_gl_layout *layout, const viv_encoding *encoding,
                              viv_error *error) {
    lattice->layout = *layout;
    for (int plane = 0; plane < encoding->planes; plane++) {
        VIV_TRY(new_texture(gl, &lattice->cells.planes[plane], layout, error));
    }
    int stepped[VIV_MOST_ENGINE_PLANES];
    for (int i = viv_gl_planes_of_pass(encoding, UINT_MAX, stepped); i-- > 0;) {
        VIV_TRY(new_texture(gl, &lattice->spare.planes[stepped[i]], layout, error));
    }
    gl->GenFramebuffers(VIV_GL_MOST_DRAWS, lattice->cells.draws);
    gl->GenFramebuffers(VIV_GL_MOST_DRAWS, lattice->spare.draws);
    gl->Finish();
    return viv_gl_take_errors(gl, error);
}

static void free_textures(const viv_gl_api *gl, viv_gl_textures *textures) {
    gl->DeleteFramebuffers(VIV_GL_MOST_DRAWS, textures->draws);
    for (int plane = 0; plane < VIV_MOST_ENGINE_PLANES; plane++) {
        viv_gl_target_free(gl, &textures->planes[plane]);
    }
    *textures = (viv_gl_textures){0};
}

void viv_gl_lattice_free(const viv_gl_api *gl, viv_gl_lattice *lattice) {
    free_textures(gl, &lattice->cells);
    free_textures(gl, &lattice->spare);
    lattice->stepped_count = 0;
}

static void attach_planes(const viv_gl_api *gl, const viv_gl_lattice *lattice,
                          const viv_gl_textures *textures) {
    static const GLenum attachments[VIV_GL_PLANES_A_DRAW] = {
        GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT3};
    for (int i = 0; i < lattice->stepped_count; i++) {
        int output = i % VIV_GL_PLANES_A_DRAW;
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, textures->draws[i / VIV_GL_PLANES_A_DRAW]);
        gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachments[output], GL_TEXTURE_2D,
                                 textures->planes[lattice->stepped[i]].texture, 0);
        gl->DrawBuffers(output + 1, attachments);
    }
}

/* Gives the texels of the grid and `margin` cells all round it, which the shader is to write. Its
 * windows start `reach` cells before the grid. */
static viv_point use_shader(const viv_gl_api *gl, viv_grid grid, const viv_gl_shader *shader,
                            int64_t reach, int64_t margin) {
    bool wraps = grid.kind == VIV_GRID_TORUS;
    gl->UseProgram(shader->program);
    gl->Uniform2i(shader->grid_size, (GLint)grid.width, (GLint)grid.height);
    gl->Uniform2i(shader->origin, (GLint)(wraps ? viv_modulo(-reach, grid.width) : -reach),
                  (GLint)(wraps ? viv_modulo(-reach, grid.height) : -reach));
    return (viv_point){viv_divide_up(grid.width + 2 * margin, VIV_GL_TEXEL_WIDTH),
                       viv_divide_up(grid.height + 2 * margin, VIV_GL_TEXEL_HEIGHT)};
}

/* Makes the textures that were just written the cells. */
static void swap_textures(viv_gl_lattice *lattice) {
    const viv_gl_textures read = lattice->cells;
    for (int i = 0; i < lattice->stepped_count; i++) {
        int plane = lattice->stepped[i];
        lattice->cells.planes[plane] = lattice->spare.planes[plane];
        lattice->spare.planes[plane] = read.planes[plane];
    }
    memcpy(lattice->cells.draws, lattice->spare.draws, sizeof read.draws);
    memcpy(lattice->spare.draws, read.draws, sizeof read.draws);
}

static void pad(const viv_gl_api *gl, viv_gl_lattice *lattice, const viv_gl_shader *shader,
                int64_t margin) {
    viv_point size = use_shader(gl, lattice->layout.grid, shader, margin, margin);
    for (int i = 0; i < lattice->stepped_count; i++) {
        int plane = lattice->stepped[i];
        viv_gl_pass(gl, lattice->cells.planes[plane], lattice->spare.planes[plane], size.x, size.y);
    }
    swap_textures(lattice);
}

static void run_pass(const viv_gl_api *gl, viv_gl_lattice *lattice, const viv_gl_shader *shader,
                     int64_t reach, int64_t margin) {
    viv_point size = use_shader(gl, lattice->layout.grid, shader, reach, margin);
    for (int i = 1; i < lattice->stepped_count; i++) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)i);
        gl->BindTexture(GL_TEXTURE_2D, lattice->cells.planes[lattice->stepped[i]].texture);
        gl->ActiveTexture(GL_TEXTURE0);
    }
    for (int draw = 0; draw * VIV_GL_PLANES_A_DRAW < lattice->stepped_count; draw++) {
        if (lattice->stepped_count > VIV_GL_PLANES_A_DRAW) {
            gl->Uniform1i(shader->draw, draw);
        }
        viv_gl_pass(gl, lattice->cells.planes[VIV_ACTIVE_PLANE],
                    (viv_gl_target){.framebuffer = lattice->spare.draws[draw]}, size.x, size.y);
    }
    swap_textures(lattice);
}

static void run_round(const viv_gl_api *gl, viv_gl_lattice *lattice, const viv_gl_shaders *shaders,
                      bool has_rare_states, int64_t generations) {
    pad(gl, lattice, &shaders->pad, generations);
    for (int64_t margin = generations; margin > 0;) {
        bool many = margin >= VIV_GL_PASS_GENERATIONS;
        int64_t left = margin - (many ? VIV_GL_PASS_GENERATIONS : 1);
        const viv_gl_shader *steps = many ? shaders->step_many : shaders->step_one;
        bool second = shaders->alternates ? lattice->odd : has_rare_states;
        run_pass(gl, lattice, &steps[second], margin, left);
        lattice->odd = lattice->odd != ((margin - left) % 2 != 0);
        margin = left;
    }
}

void viv_gl_lattice_step(const viv_gl_api *gl, viv_gl_lattice *lattice,
                         const viv_gl_shaders *shaders, const viv_gpu_planes *planes,
                         int64_t generations) {
    int count = viv_gl_planes_of_pass(&planes->encoding, planes->filled, lattice->stepped);
    if (count != lattice->stepped_count) {
        lattice->stepped_count = count;
        attach_planes(gl, lattice, &lattice->cells);
        attach_planes(gl, lattice, &lattice->spare);
    }
    bool has_rare_states = count > viv_count_stepped(&planes->encoding);
    for (; generations > 0; generations -= lattice->layout.margin) {
        run_round(gl, lattice, shaders, has_rare_states,
                  viv_min(generations, lattice->layout.margin));
    }
}
