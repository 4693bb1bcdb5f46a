/* Sharpen beside OpenCV, which is loaded at run time, and the shows' own work for each frame. */
#include "bench.h"

#include "base/number.h"
#include "base/random.h"
#include "scene/show/framing.h"
#include "scene/show/show.h"
#include "scene/show/test_scene.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    TAPS = 21,
    FRAMES = 20,
    FILM_FRAMES = 12 * SHOW_FRAME_RATE,
    EMPTY_FRAMES = 2 * SHOW_FRAME_RATE,
    CV_8UC1 = 0,
    CV_GAUSSIAN = 2,
    CV_CMP_GE = 2
};

/* OpenCV's C entry points. cvSmooth calls GaussianBlur, with edge pixels repeated. */
typedef struct opencv {
    void (*set_threads)(int count);
    void *(*new_matrix)(int rows, int columns, int type);
    void (*free_matrix)(void **matrix);
    uint8_t *(*pixel)(const void *matrix, int row, int column, int *type);
    void (*smooth)(const void *from, void *to, int kind, int width, int height, double sigma_x,
                   double sigma_y);
    void (*compare)(const void *a, const void *b, void *result, int how);
} opencv;

static bool load(void *library, const char *name, void *function) {
    void *found = library != NULL ? dlsym(library, name) : NULL;
    memcpy(function, &found, sizeof found);
    return found != NULL;
}

static double opencv_seconds(const viv_image *frame) {
    opencv cv;
    void *library = dlopen("libopencv_imgproc.so.406", RTLD_NOW);
    if (!(load(library, "cvSetNumThreads", &cv.set_threads) &&
          load(library, "cvCreateMat", &cv.new_matrix) &&
          load(library, "cvReleaseMat", &cv.free_matrix) && load(library, "cvPtr2D", &cv.pixel) &&
          load(library, "cvSmooth", &cv.smooth) && load(library, "cvCmp", &cv.compare))) {
        return NAN;
    }
    void *grey = cv.new_matrix(HEIGHT, WIDTH, CV_8UC1);
    void *blurred = cv.new_matrix(HEIGHT, WIDTH, CV_8UC1);
    memcpy(cv.pixel(grey, 0, 0, NULL), frame->pixels, (size_t)WIDTH * HEIGHT);
    cv.set_threads(0);
    double best = NAN;
    for (int i = 0; i < FRAMES; i++) {
        double start = viv_now();
        cv.smooth(grey, blurred, CV_GAUSSIAN, TAPS, TAPS, TAPS / 6.0, TAPS / 6.0);
        cv.compare(grey, blurred, blurred, CV_CMP_GE);
        best = fmin(best, viv_now() - start);
    }
    cv.free_matrix(&grey);
    cv.free_matrix(&blurred);
    return best;
}

static void time_sharpen(const bench_setup *setup) {
    viv_error error;
    viv_image frame;
    viv_bitmap cells;
    bench_require(viv_image_new(&frame, WIDTH, HEIGHT, &error), &error);
    bench_require(viv_bitmap_new(&cells, (viv_rect){0, 0, WIDTH, HEIGHT}, &error), &error);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        frame.pixels[i] = (uint8_t)viv_random_at(1, i);
    }
    viv_binarize_options floor_of_zero = {.has_level = true};
    double ours = NAN;
    double peer = NAN;
    for (int round = 0; round < setup->rounds; round++) {
        for (int i = 0; i < FRAMES; i++) {
            double start = viv_now();
            bench_require(viv_binarize(&cells, &frame, NULL, &floor_of_zero, &error), &error);
            ours = fmin(ours, viv_now() - start);
        }
        peer = fmin(peer, opencv_seconds(&frame));
    }
    bench_heading("Picture to cells on one core", "milliseconds", "OpenCV");
    bench_cost_row("sharpen, 1920x1080", ours * 1e3, peer * 1e3, 2);
    viv_bitmap_free(&cells);
    viv_image_free(&frame);
}

static double json_number(const char *line, const char *key) {
    const char *found = strstr(line, key);
    return found != NULL ? strtod(strchr(found, ':') + 1, NULL) : NAN;
}

static void critters_row(const bench_setup *setup) {
    bench_outcome run =
        bench_run((const char *[]){setup->vivace, "show", "critters", "--offscreen",
                                   "--size=3360x1080", "--duration=5", "--json", NULL});
    double seconds =
        json_number(run.output, "\"scene_seconds\"") / json_number(run.output, "\"frames\"");
    bench_cost_row("critters, 3360x1080", seconds * 1e3, 2, 1);
}

/* The test scene in a third of the light, before bricks, with a cheap camera's noise. The room is
 * empty at first, and then the visitor is suddenly there. */
static void film_dim_room(viv_image *frame, int index) {
    test_scene_draw(frame,
                    index < EMPTY_FRAMES ? 12 : (double)(index - EMPTY_FRAMES) / SHOW_FRAME_RATE);
    uint8_t wall = frame->pixels[0];
    for (int i = 0; i < frame->width * frame->height; i++) {
        int y = i / frame->width;
        bool is_mortar = y % 16 < 2 || (i % frame->width + y / 16 * 20) % 40 < 2;
        int grey = frame->pixels[i] == wall && is_mortar ? 170 : frame->pixels[i];
        uint64_t random = viv_random_at((uint64_t)index, (uint64_t)i);
        frame->pixels[i] = (uint8_t)viv_max(grey / 3 + (int)(random % 9 + random / 9 % 9) - 8, 0);
    }
}

static double cpu_milliseconds(void) {
    return (double)clock() * 1e3 / CLOCKS_PER_SEC;
}

typedef struct camera_costs {
    double mean, worst; /* milliseconds */
    double delay;       /* frames, from the visitor's first to the first that shows them */
} camera_costs;

/* Each frame's time is its best of the rounds, so that the worst is not the machine's doing. */
static camera_costs time_camera(const bench_setup *setup, show_options options) {
    camera_costs costs = {.delay = NAN};
    double times[FILM_FRAMES];
    for (int round = 0; round < setup->rounds; round++) {
        viv_error error;
        show *scene = NULL;
        viv_image frame;
        bench_require(show_new(&scene, &options, WIDTH, HEIGHT, 0, &error), &error);
        const picture *shown = show_picture(scene);
        int width = shown->columns;
        int height = shown->rows;
        framing_source_size(&options.capture, &width, &height);
        bench_require(viv_image_new(&frame, width, height, &error), &error);
        for (int i = 0; i < FILM_FRAMES; i++) {
            double now = (double)i / SHOW_FRAME_RATE;
            film_dim_room(&frame, i);
            double start = cpu_milliseconds();
            bench_require(show_see(scene, &frame, now, &error), &error);
            bench_require(show_advance(scene, now, &error), &error);
            times[i] = fmin(round > 0 ? times[i] : INFINITY, cpu_milliseconds() - start);
            if (i >= EMPTY_FRAMES && viv_bitmap_population(&shown->foreground) > 2000) {
                costs.delay = fmin(costs.delay, i + 1 - EMPTY_FRAMES);
            }
        }
        viv_image_free(&frame);
        show_free(scene);
    }
    /* The first two frames set everything up. */
    for (int i = 2; i < FILM_FRAMES && setup->rounds > 0; i++) {
        costs.mean += times[i] / (FILM_FRAMES - 2);
        costs.worst = fmax(costs.worst, times[i]);
    }
    return costs;
}

static void camera_rows(const bench_setup *setup) {
    show_options options = show_default_options(true);
    camera_costs usual = time_camera(setup, options);
    options.capture.zoom = 1.5;
    camera_costs zoomed = time_camera(setup, options);
    options.capture = (capture_settings){0};
    camera_costs bare = time_camera(setup, options);
    bench_heading("The camera's scene in a dim room, 1920x1080", "milliseconds a frame", "limit");
    bench_cost_row("mean", usual.mean, 3, 1);
    bench_cost_row("worst", usual.worst, 3, 1);
    bench_cost_row("zoom 1.5, mean", zoomed.mean, 3, 1);
    bench_cost_row("no filter or background, mean", bare.mean, 3, 1);
    bench_heading("A visitor's way into the picture", "frames", "limit");
    bench_cost_row("dim room", usual.delay, 3, 1);
}

void bench_shows(const bench_setup *setup) {
    time_sharpen(setup);
    camera_rows(setup);
    if (setup->vivace != NULL) {
        bench_heading("A scene's own work for a frame", "milliseconds", "limit");
        critters_row(setup);
    }
}
