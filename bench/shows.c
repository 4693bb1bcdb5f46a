/* Sharpen beside OpenCV, which is loaded at run time, and the shows' own work for each frame. */
#include "bench.h"

#include "base/random.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    TAPS = 21,
    FRAMES = 20,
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

static void scene_row(const bench_setup *setup, const char *work, const char *name) {
    bench_outcome run =
        bench_run((const char *[]){setup->vivace, "show", name, "--source=test", "--offscreen",
                                   "--size=3360x1080", "--duration=5", "--json", NULL});
    double seconds =
        json_number(run.output, "\"scene_seconds\"") / json_number(run.output, "\"frames\"");
    bench_cost_row(work, seconds * 1e3, 2, 1);
}

void bench_shows(const bench_setup *setup) {
    time_sharpen(setup);
    if (setup->vivace != NULL) {
        bench_heading("A scene's own work for a frame", "milliseconds", "limit");
        scene_row(setup, "critters, 3360x1080", "critters");
        scene_row(setup, "camera, 3360x1080", "camera");
    }
}
