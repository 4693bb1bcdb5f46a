/* The library's calls: each format out and in, and each thing that an engine does. */
#include "growth.h"

#include <stdlib.h>

enum {
    SCREEN_WIDTH = 1680,
    SCREEN_HEIGHT = 1050,
    EDITS = 100
};

static void time_format(const subject *input, viv_write_options options) {
    const char *name = viv_format_name(options.format);
    const char *packing = options.gzip ? ", gzipped" : "";
    viv_error error;
    viv_pattern *copy = NULL;
    char *text = NULL;
    size_t length = 0;
    growth_start_lap();
    GROWTH_DO(viv_write_text(input->pattern, &options, &text, &length, &error));
    growth_lap("write %s%s", name, packing);
    GROWTH_DO(viv_read_text(&copy, text, length, name, NULL, &error));
    growth_lap("read %s%s", name, packing);
    viv_pattern_free(copy);
    free(text);
}

void growth_time_formats(const subject *input) {
    for (viv_format format = VIV_FORMAT_RLE; format < VIV_FORMAT_COUNT; format++) {
        bool fills_area = format == VIV_FORMAT_PLAINTEXT || format == VIV_FORMAT_PNG;
        if (format != VIV_FORMAT_APGCODE && !(fills_area && input->is_wide)) {
            time_format(input, (viv_write_options){.format = format});
        }
    }
    time_format(input, (viv_write_options){.format = VIV_FORMAT_RLE, .gzip = true});
}

/* Each view follows a step, as on a screen. */
static void time_views(viv_universe *universe, viv_rect bounds, const char *engine) {
    static uint8_t pixels[SCREEN_WIDTH * SCREEN_HEIGHT];
    static const int levels[] = {1, 3, 4, 8};
    viv_error error;
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        viv_shading view = {bounds.x, bounds.y, levels[i], SCREEN_WIDTH, SCREEN_HEIGHT, pixels};
        GROWTH_DO(viv_universe_step(universe, 1, VIV_NO_DEADLINE, &error));
        growth_start_lap();
        GROWTH_DO(viv_universe_shade(universe, &view, &error));
        growth_lap("%s: shade a screen at 1:%d", engine, 1 << levels[i]);
    }
}

void growth_time_engine(const subject *input, viv_engine engine) {
    const char *name = viv_engine_name(engine);
    viv_rect bounds = viv_pattern_bounds(input->pattern);
    viv_error error;
    viv_universe *universe = NULL;
    viv_pattern *snapshot = NULL;
    viv_measure measure;
    viv_bitmap screen;
    GROWTH_DO(viv_bitmap_new(&screen, (viv_rect){bounds.x, bounds.y, SCREEN_WIDTH, SCREEN_HEIGHT},
                             &error));
    growth_start_lap();
    GROWTH_DO(viv_universe_from_pattern(&universe, input->pattern,
                                        &(viv_universe_options){.engine = engine, .threads = 1},
                                        &error));
    growth_lap("%s: load", name);
    GROWTH_DO(viv_universe_step(universe, 19, VIV_NO_DEADLINE, &error));
    growth_lap("%s: step 19", name);
    GROWTH_DO(viv_universe_measure(universe, &measure, &error));
    growth_lap("%s: count", name);
    GROWTH_DO(viv_universe_snapshot(universe, &snapshot, &error));
    growth_lap("%s: snapshot", name);
    GROWTH_DO(viv_universe_read(universe, &screen, &error));
    growth_lap("%s: read a screen", name);
    time_views(universe, bounds, name);
    for (int64_t i = 0; i < EDITS; i++) {
        viv_rect cell = {bounds.x + bounds.width * i / EDITS, bounds.y + bounds.height * i / EDITS,
                         1, 1};
        GROWTH_DO(viv_universe_blit(universe, &(viv_bitmap){cell, 1, &(uint64_t){1}}, VIV_BLIT_OR,
                                    &error));
    }
    growth_lap("%s: set %d cells", name, EDITS);
    viv_universe_free(universe);
    viv_pattern_free(snapshot);
    viv_bitmap_free(&screen);
}
