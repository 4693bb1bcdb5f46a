/* Videos through the real ffmpeg, and webcams behind a stand-in for the kernel. */
#include "show/driver.h"

#include "shell/show/webcam.h"

#include <linux/videodev2.h>
#include <poll.h>

/* A usual USB 2 webcam. Every file that starts with "cam" is one, and "cam-ipu" needs setting up.
 */
static const struct {
    uint32_t format, width, height, rate;
} MODES[] = {{V4L2_PIX_FMT_YUYV, 640, 480, 30},
             {V4L2_PIX_FMT_YUYV, 1280, 720, 10},
             {V4L2_PIX_FMT_MJPEG, 640, 480, 30},
             {V4L2_PIX_FMT_MJPEG, 1280, 720, 30}};

int __wrap_ioctl(int descriptor, unsigned long request, void *argument);
int __wrap_ioctl(int descriptor, unsigned long request, void *argument) {
    char start[8] = "";
    if (pread(descriptor, start, 7, 0) < 3 || strncmp(start, "cam", 3) != 0) {
        return -1;
    }
    if (request == VIDIOC_QUERYCAP) {
        uint32_t more = strcmp(start, "cam-ipu") == 0 ? V4L2_CAP_IO_MC : 0;
        *(struct v4l2_capability *)argument = (struct v4l2_capability){
            .card = "Test Cam", .device_caps = V4L2_CAP_VIDEO_CAPTURE | more};
        return 0;
    }
    if (request == VIDIOC_ENUM_FMT) {
        struct v4l2_fmtdesc *format = argument;
        format->pixelformat = format->index == 0 ? V4L2_PIX_FMT_YUYV : V4L2_PIX_FMT_MJPEG;
        return format->index < 2 ? 0 : -1;
    }
    if (request == VIDIOC_ENUM_FRAMESIZES) {
        struct v4l2_frmsizeenum *size = argument;
        size->type = V4L2_FRMSIZE_TYPE_DISCRETE;
        size->discrete = (struct v4l2_frmsize_discrete){MODES[size->index % 2].width,
                                                        MODES[size->index % 2].height};
        return size->index < 2 ? 0 : -1;
    }
    struct v4l2_frmivalenum *interval = argument;
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        if (MODES[i].format == interval->pixel_format && MODES[i].width == interval->width) {
            interval->discrete = (struct v4l2_fract){1, MODES[i].rate};
        }
    }
    return interval->index == 0 ? 0 : -1;
}

static void open_source(frame_source *source, const char *name, int camera_width,
                        int camera_height) {
    notes = 0;
    frame_source_options options = {name, "dev", camera_width, camera_height, note};
    assert_ok(frame_source_open(source, &options, 64, 36, &test_error));
}

/* The second is a metadata node, as each real webcam has. */
static void plug_in(void) {
    assert_prints("mkdir -p dev/v4l/by-id", "");
    put_file("dev/video0", "cam\n");
    put_file("dev/video1", "meta\n");
    assert_int_equal(symlink("../../video0", "dev/v4l/by-id/usb-Test_Cam"), 0);
}

SHOW_TEST(cameras_are_listed_with_their_modes) {
    assert_fails(webcam_list("dev", stdout, &test_error), VIV_ERR_IO, "no camera");
    plug_in();
    FILE *list = fopen("list", "w");
    assert_ok(webcam_list("dev", list, &test_error));
    fclose(list);
    assert_holds("list", "dev/video0: Test Cam\n  --source dev/v4l/by-id/usb-Test_Cam\n");
    assert_holds("list", "--camera-size 1280x720\tyuyv422, 10 frames a second\n");
    assert_prints("wc -l list", "6 list");
}

SHOW_TEST(a_permission_error_names_the_video_group) {
    plug_in();
    assert_prints("chmod 0 dev/video0 dev/video1", "");
    assert_prints("chmod 755 .", "");
    uid_t user = geteuid();
    assert_int_equal(seteuid(user == 0 ? 65534 : user), 0); /* root may open anything */
    viv_status status = webcam_list("dev", stdout, &test_error);
    assert_int_equal(seteuid(user), 0);
    assert_fails(status, VIV_ERR_IO, "video group");
}

SHOW_TEST(mjpeg_is_chosen_where_raw_video_is_slow) {
    frame_source source;
    plug_in();
    fake_ffmpeg("sends-its-input");
    open_source(&source, NULL, 1280, 720);
    await_frame(&source, 0);
    frame_source_close(&source);
    assert_holds("arguments", "-input_format mjpeg -video_size 1280x720");
    open_source(&source, NULL, 640, 480);
    await_frame(&source, 0);
    frame_source_close(&source);
    assert_holds("arguments", "-input_format yuyv422 -video_size 640x480");
    open_source(&source, NULL, 800, 600);
    assert_null(frame_source_take(&source, 0));
    expect_note("has no 800x600 mode");
    frame_source_close(&source);
}

SHOW_TEST(a_replugged_camera_is_found_under_its_new_number) {
    frame_source source;
    plug_in();
    fake_ffmpeg("sends-its-input");
    open_source(&source, "dev/video0", 0, 0);
    assert_memory_equal(await_frame(&source, 0)->pixels, "cam\n", 4);
    assert_prints("rm dev/video0 dev/v4l/by-id/*", "");
    for (int second = 0; second < 60; second++) {
        assert_null(frame_source_take(&source, second));
    }
    expect_note("stalled");
    put_file("dev/video0", "cam-other\n");
    put_file("dev/video2", "cam-same\n");
    assert_int_equal(symlink("../../video2", "dev/v4l/by-id/usb-Test_Cam"), 0);
    assert_memory_equal(await_frame(&source, 70)->pixels, "cam-same", 8);
    expect_note("gives a picture now");
    frame_source_close(&source);
    assert_false(has_children());
}

SHOW_TEST(another_camera_never_stands_in) {
    frame_source source;
    plug_in();
    fake_ffmpeg("sends-its-input");
    open_source(&source, NULL, 0, 0);
    await_frame(&source, 0);
    assert_prints("rm dev/video0 dev/v4l/by-id/*", "");
    put_file("dev/video2", "cam-private\n");
    for (int second = 0; second < 60; second++) {
        assert_null(frame_source_take(&source, second));
        assert_non_null(strstr(source.path, "usb-Test_Cam"));
    }
    frame_source_close(&source);
}

SHOW_TEST(a_node_that_needs_setting_up_is_used_only_if_named) {
    frame_source source;
    plug_in();
    put_file("dev/video0", "cam-ipu\n");
    assert_fails(webcam_list("dev", stdout, &test_error), VIV_ERR_IO, "no camera");
    put_file("dev/video32", "cam-usb\n");
    fake_ffmpeg("sends-its-input");
    open_source(&source, NULL, 0, 0);
    assert_memory_equal(await_frame(&source, 0)->pixels, "cam-usb", 7);
    assert_int_equal(notes, 0);
    frame_source_close(&source);
    open_source(&source, "dev/video0", 0, 0);
    assert_memory_equal(await_frame(&source, 0)->pixels, "cam-ipu", 7);
    frame_source_close(&source);
}

/* Tries a camera, and gives its decoder until the source gives up on it. */
static void fail_to_start(frame_source *source, double *now, bool is_silent) {
    *now += 20;
    AWAIT((assert_null(frame_source_take(source, *now)), source->deadline > *now), "no try began");
    *now += is_silent ? 20 : 0;
    AWAIT((assert_null(frame_source_take(source, *now)), source->frames < 0), "the try goes on");
}

SHOW_TEST(cameras_are_tried_in_turn_until_one_gives_a_picture) {
    frame_source source;
    double now = 0;
    plug_in();
    put_file("dev/video0", "cam-silent\n");
    put_file("dev/video2", "cam-broken\n");
    fake_ffmpeg("sends-its-input");
    open_source(&source, NULL, 0, 0);
    for (int try = 0; try < 4; try++) {
        fail_to_start(&source, &now, try % 2 == 0);
        assert_string_equal(source.path,
                            try % 2 == 0 ? "dev/v4l/by-id/usb-Test_Cam" : "dev/video2");
    }
    expect_note("usb-Test_Cam has stalled");
    put_file("dev/video4", "cam-good\n");
    fail_to_start(&source, &now, false);
    assert_memory_equal(await_frame(&source, now + 20)->pixels, "cam-good", 8);
    expect_note("dev/video4 gives a picture now");
    frame_source_close(&source);
}

SHOW_TEST(a_busy_camera_is_waited_for) {
    frame_source source;
    double now = 0;
    plug_in();
    put_file("dev/video0", "cam-busy\n");
    put_file("dev/video2", "cam-private\n");
    fake_ffmpeg("sends-its-input");
    open_source(&source, NULL, 0, 0);
    fail_to_start(&source, &now, false);
    put_file("dev/video0", "cam-free\n");
    assert_memory_equal(await_frame(&source, now + 20)->pixels, "cam-free", 8);
    frame_source_close(&source);
}

SHOW_TEST(only_the_newest_frame_is_kept) {
    frame_source source;
    put_file("video", "words");
    assert_prints("mkfifo go", "");
    fake_ffmpeg("sends-three");
    open_source(&source, "video", 0, 0);
    assert_null(frame_source_take(&source, 0));
    put_file("go", "\n");
    AWAIT(access("sent", F_OK) == 0, "no frames were sent");
    struct pollfd sent = {source.frames, POLLIN, 0};
    AWAIT((frame_source_wait(&source, 0.001), poll(&sent, 1, 0) == 0), "the frames were not read");
    assert_int_equal(await_frame(&source, 0)->pixels[0], 'c');
    assert_null(frame_source_take(&source, 0));
    frame_source_close(&source);
}

#define BLACK_VIDEO(size)                                                                          \
    "ffmpeg -v error -f lavfi -i color=black:" size ":d=0.5 -c mpeg2video -f mpeg2video - >> "     \
    "video"

SHOW_TEST(a_name_is_only_a_name_and_a_video_may_change_size) {
    static const char *const names[] = {"-i", "concat:a|b", "pipe:0", "%03d.mjpeg"};
    assert_prints(BLACK_VIDEO("64x48"), "");
    assert_prints(BLACK_VIDEO("32x64"), "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(link("video", names[i]), 0);
        frame_source source;
        open_source(&source, names[i], 0, 0);
        const viv_image *frame = await_frame(&source, 0);
        assert_int_equal(frame->height, 36);
        assert_true(frame->width == 48 || frame->width == 18);
        for (int frames = 0; i == 0 && frame->width != 18; frames++) {
            frame = await_frame(&source, 0);
            assert_true(frames < 1000);
        }
        frame_source_close(&source);
    }
}

SHOW_TEST(what_is_not_a_video_is_logged_once) {
    frame_source source;
    put_file("text", "words\n");
    open_source(&source, "text", 0, 0);
    AWAIT((assert_null(frame_source_take(&source, 0)), notes > 0), "nothing was logged");
    expect_note("text has stopped (ffmpeg: ");
    frame_source_close(&source);
}
