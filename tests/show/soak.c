/* test_show_soak [HOURS]: every frame of a long show on a simulated clock, with a fault each few
 * minutes, a photo booth, and an artist at the preview. The clock starts just before 2^32
 * milliseconds. The camera is a named pipe behind cat.
 */
#include "show/driver.h"

#include "scene/show/settings.h"
#include "scene/show/ticker.h"
#include "shell/show/recorder.h"
#include "shell/show/snapshot_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WIDTH = 48,
    HEIGHT = 32,
    MINUTE = 60 * SHOW_FRAME_RATE
};

static const double START = 4294967.296 - 300;
static double hours = 0.5;

typedef struct soak {
    show *scene;
    frame_source source;
    recorder *film;
    snapshot_folder pictures;
    ticker snapshots;
    int camera; /* a descriptor */
    int64_t frames, generations, snapshots_due;
    int64_t held_generations, portraits;
    bool is_counting_down;
} soak;

static int descriptors(void) {
    int count = 0;
    DIR *folder = opendir("/proc/self/fd");
    for (; readdir(folder) != NULL; count++) {
    }
    closedir(folder);
    return count;
}

static void plug_in(soak *run) {
    assert_int_equal(mkfifo("camera", 0600), 0);
    run->camera = open("camera", O_RDWR | O_CLOEXEC | O_NONBLOCK);
}

static void send_frame(const soak *run, int width) {
    uint8_t pixels[HEIGHT][WIDTH] = {{0}};
    for (int y = 0; y < HEIGHT; y++) {
        memset(&pixels[y][(WIDTH - width) / 2], (y + run->frames / 9) % 16 < 8 ? 60 : 200,
               (size_t)width);
    }
    assert_int_equal(write(run->camera, pixels, sizeof pixels), sizeof pixels);
}

static void count_frame(soak *run) {
    title titles[SHOW_TITLES];
    bool has_aged = show_picture(run->scene)->aged;
    show_titles(run->scene, titles);
    run->portraits += run->is_counting_down && titles[1].text[0] == '\0';
    run->is_counting_down = titles[1].text[0] != '\0';
    run->generations += has_aged;
    run->held_generations += !has_aged && run->frames % 2 == 1;
}

/* The camera gives ten frames a second of that width, or none for 0. */
static void play_minutes(soak *run, int minutes, int width) {
    static const uint8_t pixels[WIDTH * HEIGHT * 4];
    for (int i = 0; i < minutes * MINUTE; i++) {
        double now = START + (double)run->frames++ / SHOW_FRAME_RATE;
        bool sends = width > 0 && i % 3 == 0;
        if (run->source.frames < 0) {
            /* A decoder dies in real time, in which simulated minutes could pass. */
            assert_true(child_reap(&run->source.decoder, 60, NULL));
        } else if (sends) {
            send_frame(run, width);
            poll(&(struct pollfd){run->source.frames, POLLIN, 0}, 1, -1);
        }
        const viv_image *seen = frame_source_take(&run->source, now);
        if (seen != NULL) {
            assert_int_equal(seen->width, width);
            assert_ok(show_see(run->scene, seen, now, &test_error));
        }
        assert_ok(show_advance(run->scene, now, &test_error));
        count_frame(run);
        if (i % SHOW_FRAME_RATE == 0 && recorder_is_ready(run->film)) {
            recorder_add(run->film, pixels, run->frames);
        }
        if (ticker_take(&run->snapshots, now) > 0) {
            assert_int_equal(run->frames - 1, run->snapshots_due++ * 5 * MINUTE);
            snapshot_folder_add(&run->pictures, pixels, 1000);
        }
    }
    assert_int_equal(show_has_critters(run->scene), width == 0);
}

/* Changes every setting but the rate, with a frame after each, and then puts them all back. */
static void tour_the_preview(soak *run) {
    static overlay layer = {.metrics = {1, 1, 0}};
    show_options before = *show_settings(run->scene);
    double now = START + (double)(run->frames - 1) / SHOW_FRAME_RATE;
    assert_ok(show_act(run->scene, SHOW_TOGGLE_PREVIEW, &test_error));
    for (const setting *row = SHOW_SETTINGS; row->key != NULL; row++) {
        if (row->kind == &SETTING_CAPTION) {
            show_press(run->scene, KEY_ENTER);
            show_type(run->scene, "Жизнь");
            show_press(run->scene, KEY_ENTER);
        } else if (strcmp(row->key, "rate") != 0) {
            show_press(run->scene, KEY_RIGHT);
        }
        assert_ok(show_see(run->scene, &run->source.newest, now, &test_error));
        assert_ok(show_advance(run->scene, now, &test_error));
        layer.count = 0;
        show_panel(run->scene, &layer);
        show_press(run->scene, KEY_DOWN);
    }
    assert_int_equal(show_picture(run->scene)->columns, HEIGHT);
    *show_settings(run->scene) = before;
}

/* Life has stood still for that long since the last call. */
static void expect_held(soak *run, double seconds) {
    assert_float_equal((double)run->held_generations / 15, seconds, 0.3);
    run->generations += run->held_generations;
    run->held_generations = 0;
}

static void play_booth(soak *run) {
    show_options *settings = show_settings(run->scene);
    run->portraits = 0;
    settings->feeding = FEED_BOOTH;
    settings->capture.zoom = 2;
    play_minutes(run, 1, WIDTH);
    settings->feeding = FEED_ADD;
    settings->capture.zoom = 1;
    /* A round of the booth takes 21 seconds, of which 4 are held and 2 are lost in waking. */
    assert_int_equal(run->portraits, 3);
    expect_held(run, 3 * 6);
}

static void play_round(soak *run) {
    notes = 0;
    assert_ok(
        recorder_start(&run->film, "dead.mp4", UINT64_MAX, WIDTH, HEIGHT, true, note, &test_error));
    play_minutes(run, 1, WIDTH);
    tour_the_preview(run);
    play_minutes(run, 1, WIDTH);
    expect_held(run, 0);
    play_booth(run);
    play_minutes(run, 1, WIDTH / 2); /* it changes size */
    play_minutes(run, 1, 0);         /* it stalls */
    run->pictures.folder = "/dev/full/kept";
    play_minutes(run, 2, WIDTH);
    run->pictures.folder = "kept";
    close(run->camera); /* it is unplugged */
    unlink("camera");
    play_minutes(run, 1, 0);
    plug_in(run);
    play_minutes(run, 2, WIDTH);
    recorder_stop(run->film);
    assert_int_equal(notes, 6); /* the encoder, the disk, and twice the camera's loss and return */
}

SHOW_TEST(memory_descriptors_and_timers_hold) {
    soak run = {.pictures = {"kept", 2500, note, false}, .snapshots = {START, 300, 0}};
    show_options options = usual_options(true);
    fake_ffmpeg("only-decodes");
    plug_in(&run);
    assert_ok(show_new(&run.scene, &options, WIDTH, HEIGHT, START, &test_error));
    assert_ok(frame_source_open(&run.source, &(frame_source_options){"camera", "dev", 0, 0, note},
                                WIDTH, HEIGHT, &test_error));
    play_round(&run);
    size_t memory = mallinfo2().uordblks;
    int open_files = descriptors();
    while ((double)run.frames < hours * 60 * MINUTE) {
        play_round(&run);
        assert_int_equal(descriptors(), open_files);
        assert_in_range(mallinfo2().uordblks, 0, memory + 1024);
    }
    print_message("%lld frames; %zu bytes in use, from %zu; %d descriptors\n",
                  (long long)run.frames, mallinfo2().uordblks, memory, open_files);
    assert_int_equal(run.generations, run.frames / 2);
    assert_int_equal(run.snapshots_due, run.frames / MINUTE / 5);
    frame_source_close(&run.source);
    show_free(run.scene);
    close(run.camera);
    assert_false(has_children());
    assert_int_equal(count_words(file_names("kept")), 2);
}

int main(int argc, char **argv) {
    /* malloc's cache fills for hours, and counts as memory in use. It is set up before main. */
    if (getenv("GLIBC_TUNABLES") == NULL) {
        setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0", 1);
        execv("/proc/self/exe", argv);
    }
    hours = argc > 1 ? strtod(argv[1], NULL) : hours;
    return run_listed_tests(NULL, NULL);
}
