/* The engine in a loop of your own, as in a game: each frame edits, steps, reads and draws. */
#include <vivace/vivace.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    WIDTH = 32,
    HEIGHT = 8,
    LAST_GENERATION = 16
};

static void draw(const viv_bitmap *screen, uint64_t generation) {
    printf("Generation %" PRIu64 "\n", generation);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            putchar(viv_bitmap_get(screen, x, y) ? 'O' : '.');
        }
        putchar('\n');
    }
}

static viv_status play(viv_universe *universe, viv_error *error) {
    uint64_t rows[HEIGHT];
    viv_bitmap screen = {.area = {0, 0, WIDTH, HEIGHT}, .stride = 1, .words = rows};
    uint64_t glider_rows[] = {2, 4, 7};
    viv_bitmap glider = {.area = {0, 0, 3, 3}, .stride = 1, .words = glider_rows};

    for (; viv_universe_generation(universe) < LAST_GENERATION; glider.area.x += 8) {
        /* The deadline ends a step early, so that a large pattern does not hold up the frame. */
        if (viv_universe_blit(universe, &glider, VIV_BLIT_OR, error) ||
            viv_universe_step(universe, 4, viv_now() + 0.25, error) ||
            viv_universe_read(universe, &screen, error)) {
            return error->code;
        }
        draw(&screen, viv_universe_generation(universe));
    }
    return VIV_OK;
}

int main(void) {
    const viv_grid plane = {0};
    const viv_universe_options options = {.threads = 1};
    viv_universe *universe = NULL;
    viv_error error;
    bool failed = viv_universe_new(&universe, viv_rule_life(), plane, &options, &error) ||
                  play(universe, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    }
    viv_universe_free(universe);
    return failed;
}
