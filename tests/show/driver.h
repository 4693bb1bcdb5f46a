/* Driving a show on a simulated clock, with a pixel a cell. */
#ifndef VIV_TESTS_SHOW_DRIVER_H
#define VIV_TESTS_SHOW_DRIVER_H

#include "play/harness.h"
#include "scene/player/input.h"
#include "scene/show/show.h"
#include "shell/show/frame_source.h"

typedef struct driver {
    show *scene;
    const picture *frame;
    int64_t frames;
    double now;
} driver;

/* The program's defaults. */
show_options usual_options(bool has_camera);
driver start_show(show_options options, int width, int height);
/* `seen` is the camera's picture for each frame, or NULL. */
void run_frames(driver *run, int64_t frames, const viv_image *seen);
#define run_seconds(run, seconds, seen) run_frames(run, (int64_t)((seconds)*SHOW_FRAME_RATE), seen)

/* The preview's panel shows that value beside the label. */
void expect_row(const driver *run, const char *label, const char *value);
/* Presses Down until the preview has selected that row. */
void select_row(const driver *run, const char *label);

viv_image grey_image(int width, int height, int grey);
/* Waits in real time, with the feed's own clock standing at `now`. */
const viv_image *await_frame(frame_source *source, double now);

/* A show_log, and what it has been told. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
extern int notes;
extern char last_note[2048];
/* Exactly one line since the last call, with those words. */
void expect_note(const char *words);

/* Puts bin/ffmpeg first on the PATH until a SHOW_TEST ends. That script lists its ways. */
void fake_ffmpeg(const char *way);
int leave_show_folder(void **state);
#define SHOW_TEST(name) TEST_WITH(name, enter_empty_folder, leave_show_folder)
bool has_children(void);

#endif
