/* Snapshots and recordings, and what goes wrong with them. */
#include "show/driver.h"

#include "shell/show/recorder.h"
#include "shell/show/snapshot_folder.h"

#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

enum {
    SIDE = 64,
    AMPLE = 1 << 30 /* bytes */
};

#define COUNT_FRAMES "ffprobe -v error -count_frames -show_entries stream=nb_read_frames "

static const uint8_t PIXELS[SIDE * SIDE * 4];

static void assert_names(const char *wildcards, int count) {
    assert_int_equal(fnmatch(wildcards, file_names("kept"), 0), 0);
    assert_int_equal(count_words(file_names("kept")), count);
}

SHOW_TEST(the_quota_deletes_only_the_oldest_of_its_own) {
    snapshot_folder pictures = {"kept", 3500, note, false};
    assert_prints("mkdir kept", "");
    assert_prints("truncate -s 9999 kept/holiday.png kept/vivace-00000001-20200101-000000-best.png",
                  "");
    assert_prints("ln -s holiday.png kept/vivace-00000002-20990101-000000.png", "");
    for (int i = 0; i < 10; i++) {
        snapshot_folder_add(&pictures, PIXELS, 1000);
    }
    assert_names("holiday.png *-00000001-* *-00000002-* *-00000010-* *-00000011-* *-00000012-*", 6);
    snapshot_folder_add(&pictures, PIXELS, 4000);
    expect_note("past the quota");
}

SHOW_TEST(a_full_disk_is_logged_once) {
    snapshot_folder pictures = {"kept", 1 << 20, note, false};
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max});
    for (int i = 0; i < 5; i++) {
        snapshot_folder_add(&pictures, PIXELS, 1000);
    }
    setrlimit(RLIMIT_FSIZE, &before);
    expect_note("no snapshot was kept");
    snapshot_folder_add(&pictures, PIXELS, 1000);
    assert_names("vivace-00000001-*", 1);
}

/* Stops early at the first line in the log. */
static void record(const char *path, int frames) {
    recorder *film = NULL;
    assert_ok(recorder_start(&film, path, AMPLE, SIDE, SIDE, true, note, &test_error));
    for (int before = notes, frame = 0; frame < frames && notes == before; frame++) {
        AWAIT(recorder_is_ready(film) || notes != before, "the recorder is stuck");
        if (notes == before) {
            recorder_add(film, PIXELS, frame);
        }
    }
    recorder_stop(film);
    assert_false(has_children());
}

SHOW_TEST(a_recording_has_every_frame_and_overwrites_nothing) {
    record("-y:%d.mp4", 7);
    record("-y:%d.mp4", 12);
    expect_note("this recording is -y:%d-2.mp4");
    record("a.mkv", 3);
    assert_prints(COUNT_FRAMES "./*d.mp4", "frames=7\n");
    assert_prints(COUNT_FRAMES "./*2.mp4", "frames=12\n");
    assert_prints(COUNT_FRAMES "a.mkv", "frames=3\n");
}

SHOW_TEST(dropped_frames_do_not_shorten_a_recording) {
    static const int ticks[] = {0, 3, 6, 90, 93, 600};
    for (int is_mp4 = 0; is_mp4 < 2; is_mp4++) {
        const char *path = is_mp4 ? "a.mp4" : "a.mkv";
        char command[100];
        recorder *film = NULL;
        assert_ok(recorder_start(&film, path, AMPLE, SIDE, SIDE, false, note, &test_error));
        for (size_t i = 0; i < COUNT_OF(ticks); i++) {
            AWAIT(recorder_is_ready(film), "the recorder is stuck");
            recorder_add(film, PIXELS, ticks[i]);
        }
        recorder_stop(film);
        snprintf(command, sizeof command,
                 "ffprobe -v error -show_entries packet=pts_time -of default=nk=1:nw=1 %s", path);
        assert_prints(command, "0.000000\n0.100000\n0.200000\n3.000000\n3.100000\n20.000000\n");
    }
}

SHOW_TEST(two_shows_never_share_a_file) {
    recorder *first = NULL;
    assert_ok(recorder_start(&first, "a.mp4", AMPLE, SIDE, SIDE, true, note, &test_error));
    recorder *second = NULL;
    assert_ok(recorder_start(&second, "a.mp4", AMPLE, SIDE, SIDE, true, note, &test_error));
    expect_note("this recording is a-2.mp4");
    recorder_stop(second);
    recorder_stop(first);
}

static uint64_t size_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? (uint64_t)facts.st_size : 0;
}

/* The disk has 200 MB, of which full.mkv uses up `free_bytes`. */
static uint64_t free_bytes = AMPLE;
int __wrap_fstatvfs(int descriptor, struct statvfs *disk);
int __wrap_fstatvfs(int descriptor, struct statvfs *disk) {
    *disk = (struct statvfs){
        .f_frsize = 1, .f_blocks = 200000000, .f_bavail = free_bytes - size_of("full.mkv")};
    return 0;
}

/* Records noise, the largest kind of film, until the recorder ends it. Every frame must play. */
static void record_until(const char *path, uint64_t quota, const char *reason) {
    static uint8_t noise[512 * 512 * 4];
    char command[100];
    char expected[32];
    recorder *film = NULL;
    int frames = 0;
    assert_ok(recorder_start(&film, path, quota, 512, 512, false, note, &test_error));
    for (uint64_t state = 1; frames < 1000; frames++) {
        AWAIT(recorder_is_ready(film) || notes != 0, "the recorder is stuck");
        if (notes != 0) {
            break;
        }
        for (size_t i = 0; i < sizeof noise; i++) {
            state = state * 6364136223846793005U + 1;
            noise[i] = (uint8_t)(state >> 56);
        }
        recorder_add(film, noise, frames);
    }
    assert_false(has_children());
    recorder_stop(film);
    expect_note(reason);
    snprintf(command, sizeof command, COUNT_FRAMES "%s", path);
    snprintf(expected, sizeof expected, "frames=%d\n", frames);
    assert_prints(command, expected);
}

SHOW_TEST(all_parts_of_a_recording_share_its_quota) {
    const uint64_t quota = 20 << 20;
    recorder *film = NULL;
    assert_prints("truncate -s 15M a-2.mp4", "");
    assert_prints("truncate -s 99M a-best.mp4", "");
    record_until("a.mp4", quota, "the quota is reached");
    assert_in_range(size_of("a.mp4"), 1 << 20, 5 << 20);
    assert_fails(recorder_start(&film, "a.mp4", quota, 512, 512, false, note, &test_error),
                 VIV_ERR_LIMIT, "--record-quota");
    assert_string_equal(file_names("."), "a-2.mp4 a-best.mp4 a.mp4 ");
    assert_int_equal(size_of("a-2.mp4"), 15 << 20);
}

SHOW_TEST(a_recording_leaves_a_twentieth_of_the_disk_free) {
    free_bytes = 15000000;
    record_until("full.mkv", AMPLE, "the disk is nearly full");
    assert_in_range(size_of("full.mkv"), 500000, 5000000);
    free_bytes = AMPLE;
}

SHOW_TEST(an_encoder_that_fails_is_logged_once) {
    assert_prints("ln -s /dev/full full.mp4", "");
    record("full.mp4", 100000);
    expect_note("No space left");
    fake_ffmpeg("dies");
    record("dead.mp4", 100000);
    expect_note("ffmpeg died");
}

SHOW_TEST(frames_for_a_stuck_encoder_are_dropped) {
    recorder *film = NULL;
    assert_prints("mkfifo go", "");
    fake_ffmpeg("sticks");
    assert_ok(recorder_start(&film, "a.mp4", AMPLE, 1024, 1024, false, note, &test_error));
    /* This frame is more than a pipe holds, and adding it must not wait for the encoder. */
    static const uint8_t large[1024 * 1024 * 4];
    recorder_add(film, large, 0);
    assert_false(recorder_is_ready(film));
    put_file("go", "\n");
    recorder_stop(film);
}
