#include "engine/gl/board.h"

#include "base/error.h"
#include "base/number.h"

double viv_gl_board_bytes(const viv_gl_layout *layout) {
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

viv_status viv_gl_board_new(const viv_gl_api *gl, viv_gl_board *board, const viv_gl_layout *layout,
                            viv_error *error) {
    board->layout = *layout;
    VIV_TRY(new_texture(gl, &board->cells, layout, error));
    VIV_TRY(new_texture(gl, &board->spare, layout, error));
    gl->Finish();
    return viv_gl_take_errors(gl, error);
}

void viv_gl_board_free(const viv_gl_api *gl, viv_gl_board *board) {
    viv_gl_target_free(gl, &board->cells);
    viv_gl_target_free(gl, &board->spare);
}

/* Writes the grid and `margin` cells all round it. The windows start `reach` cells before it. */
static void run_pass(const viv_gl_api *gl, viv_gl_board *board, const viv_gl_shader *shader,
                     int64_t reach, int64_t margin) {
    viv_grid grid = board->layout.grid;
    bool wraps = grid.kind == VIV_GRID_TORUS;
    gl->UseProgram(shader->program);
    gl->Uniform2i(shader->grid_size, (GLint)grid.width, (GLint)grid.height);
    gl->Uniform2i(shader->origin, (GLint)(wraps ? viv_modulo(-reach, grid.width) : -reach),
                  (GLint)(wraps ? viv_modulo(-reach, grid.height) : -reach));
    viv_gl_target written = board->spare;
    viv_gl_pass(gl, board->cells, written,
                viv_divide_up(grid.width + 2 * margin, VIV_GL_TEXEL_WIDTH),
                viv_divide_up(grid.height + 2 * margin, VIV_GL_TEXEL_HEIGHT));
    board->spare = board->cells;
    board->cells = written;
}

static void run_round(const viv_gl_api *gl, viv_gl_board *board, const viv_gl_shaders *shaders,
                      int64_t generations) {
    run_pass(gl, board, &shaders->unfold, generations, generations);
    for (int64_t margin = generations; margin > 0;) {
        bool many = margin >= VIV_GL_PASS_GENERATIONS;
        int64_t left = margin - (many ? VIV_GL_PASS_GENERATIONS : 1);
        run_pass(gl, board, many ? &shaders->step_many : &shaders->step_one, margin, left);
        margin = left;
    }
}

void viv_gl_board_step(const viv_gl_api *gl, viv_gl_board *board, const viv_gl_shaders *shaders,
                       int64_t generations) {
    for (; generations > 0; generations -= board->layout.margin) {
        run_round(gl, board, shaders, viv_min(generations, board->layout.margin));
    }
}
