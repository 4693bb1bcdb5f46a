#include "show/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

int notes;
char last_note[2048];

show_options usual_options(bool has_camera) {
    show_options options = show_default_options(has_camera);
    options.scale = 1;
    options.seed = 1;
    options.engine.threads = 1;
    return options;
}

driver start_show(show_options options, int width, int height) {
    driver run = {0};
    assert_ok(show_new(&run.scene, &options, width, height, 0, &test_error));
    run.frame = show_picture(run.scene);
    return run;
}

void run_frames(driver *run, int64_t frames, const viv_image *seen) {
    for (int64_t i = 0; i < frames; i++) {
        run->now = (double)run->frames++ / SHOW_FRAME_RATE;
        if (seen != NULL) {
            assert_ok(show_see(run->scene, seen, run->now, &test_error));
        }
        assert_ok(show_advance(run->scene, run->now, &test_error));
    }
}

/* Gives the panel's item with that text. */
static const overlay_item *panel_item(const driver *run, const char *label) {
    static overlay layer = {.metrics = {1, 1, 0}};
    layer.count = 0;
    show_panel(run->scene, &layer);
    int i = 0;
    while (i < layer.count && strcmp(layer.items[i].text, label) != 0) {
        i++;
    }
    assert_true(i < layer.count);
    return &layer.items[i];
}

void expect_row(const driver *run, const char *label, const char *value) {
    assert_string_equal(panel_item(run, label)[1].text, value);
}

void select_row(const driver *run, const char *label) {
    while (panel_item(run, label)[-1].style != BOX_HIGHLIGHT) {
        assert_true(show_press(run->scene, KEY_DOWN));
    }
}

viv_image grey_image(int width, int height, int grey) {
    viv_image image;
    assert_ok(viv_image_new(&image, width, height, &test_error));
    memset(image.pixels, grey, (size_t)width * (size_t)height);
    return image;
}

const viv_image *await_frame(frame_source *source, double now) {
    const viv_image *frame = NULL;
    AWAIT((frame = frame_source_take(source, now)) != NULL, "no frame came: %s", last_note);
    return frame;
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_note, sizeof last_note, format, arguments);
    va_end(arguments);
    notes++;
}

void expect_note(const char *words) {
    int count = notes;
    notes = 0;
    if (count != 1 || strstr(last_note, words) == NULL) {
        fail_msg("expected one line with \"%s\", but %d ended in \"%s\"", words, count, last_note);
    }
}

void fake_ffmpeg(const char *way) {
    static char path[1 << 14];
    if (path[0] == '\0') {
        snprintf(path, sizeof path, FAKES ":%s", getenv("PATH"));
    }
    setenv("PATH", way != NULL ? path : path + sizeof FAKES, 1);
    setenv("FAKE_FFMPEG", way != NULL ? way : "", 1);
}

int leave_show_folder(void **state) {
    fake_ffmpeg(NULL);
    return leave_folder(state);
}

bool has_children(void) {
    return waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}
