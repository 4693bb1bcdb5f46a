#include "shell/show/frame_source.h"

#include "base/error.h"
#include "scene/show/test_scene.h"
#include "shell/photo.h"
#include "shell/show/webcam.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const double RETRY_SECONDS = 2, START_SECONDS = 10, STALL_SECONDS = 3;
/* A decoder that is stuck in a driver takes longer to die, and is reaped later. */
static const double DYING_SECONDS = 0.02;
static const double SHORTEST_LOOP_SECONDS = 0.5;
static const double LONGEST_DRAIN_SECONDS = 0.01;

enum {
    LARGEST_STILL = 1 << 26, /* bytes */
    MARGIN = 0               /* This grey pads a frame, whose own greys are all above it. */
};

viv_status frame_source_open(frame_source *source, const frame_source_options *options, int width,
                             int height, viv_error *error) {
    const char *name = options->source != NULL ? options->source : "";
    struct stat facts;
    *source = (frame_source){.options = *options, .frames = -1, .deadline = -INFINITY};
    source->is_test =
        strcmp(name, "test") == 0 && (stat(name, &facts) != 0 || S_ISDIR(facts.st_mode));
    snprintf(source->path, sizeof source->path, "%s", name);
    VIV_TRY(viv_image_new(&source->newest, width, height, error));
    return viv_image_new(&source->arriving, width, height, error);
}

static void stop_decoder(frame_source *source) {
    close(source->frames);
    source->frames = -1;
    child_kill(&source->decoder);
    child_reap(&source->decoder, DYING_SECONDS, NULL);
}

void frame_source_close(frame_source *source) {
    stop_decoder(source);
    child_reap(&source->decoder, 1, NULL);
    viv_image_free(&source->newest);
    viv_image_free(&source->arriving);
}

/* Frames come at one size with a margin, so that a source may change its own at any time. */
static viv_status start_decoder(frame_source *source, int input, const char *const *reading,
                                viv_error *error) {
    char filter[256];
    int width = source->newest.width;
    int height = source->newest.height;
    snprintf(filter, sizeof filter,
             "scale='max(1,min(%d,%d*dar))':'max(1,min(%d,%d/dar))':flags=area,"
             "format=yuvj444p,lut='max(val,1)',pad=%d:%d:-1:-1,extractplanes=y",
             width, height, height, width, width, height);
    /* More threads would each hold a frame back. A playlist must not reach the network. */
    /* clang-format off */
    const char *arguments[48] = {
        "ffmpeg", "-v", "error", "-nostdin", "-filter_threads", "1", "-threads", "1",
        "-protocol_whitelist", "file"};
    const char *writing[] = {
        "-map", "0:v:0", "-vf", filter, "-fps_mode", "passthrough", "-threads", "1",
        "-flush_packets", "1", "-f", "rawvideo", "pipe:1", NULL};
    /* clang-format on */
    const char **end = arguments;
    for (; *end != NULL || *reading != NULL; end++) {
        *end = *end != NULL ? *end : *reading++;
    }
    memcpy(end, writing, sizeof writing);
    source->arrived = 0;
    source->first_frame = NAN;
    return child_start(&source->decoder, arguments, CHILD_DECODES, input, &source->frames, error);
}

static viv_status start_camera(frame_source *source, int input, const webcam *found,
                               viv_error *error) {
    const frame_source_options *options = &source->options;
    bool exact = options->camera_width != 0;
    const webcam_mode *mode =
        webcam_choose(found, exact ? options->camera_width : source->newest.width,
                      exact ? options->camera_height : source->newest.height, exact);
    webcam_make_stable(options->devices, source->path);
    if (mode == NULL && exact) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%s has no %dx%d mode; see --list-cameras",
                        source->path, options->camera_width, options->camera_height);
    }
    char size[32] = "";
    if (mode != NULL) {
        snprintf(size, sizeof size, "%dx%d", mode->width, mode->height);
    }
    /* The driver picks the rate nearest to 30. Without a mode, the first six words are left out. */
    /* clang-format off */
    const char *reading[] = {
        "-input_format", mode != NULL ? mode->format : "", "-video_size", size, "-framerate", "30",
        "-fflags", "nobuffer", "-f", "v4l2", "-i", "/dev/stdin", NULL};
    /* clang-format on */
    return start_decoder(source, input, reading + (mode != NULL ? 0 : 6), error);
}

/* Gives false for a file that may have several frames: a GIF, or JPEGs end to end. */
static bool read_still(frame_source *source, int input) {
    viv_limits limits = {.memory = viv_default_memory()};
    viv_image photo = {0};
    const char *ending = strrchr(source->path, '.');
    char start[4] = "";
    if (pread(input, start, 3, 0) != 3 || strcmp(start, "GIF") == 0 ||
        (ending != NULL && strncasecmp(ending, ".mjp", 4) == 0) ||
        photo_read(&photo, input, &limits, NULL) != VIV_OK) {
        return false;
    }
    viv_rect room = {0, 0, source->newest.width, source->newest.height};
    source->shown = viv_image_part(&source->newest, viv_image_fit(&photo, room));
    viv_image_resample(&source->shown, &photo, false);
    viv_image_free(&photo);
    return true;
}

static viv_status start_reading(frame_source *source, int input, viv_error *error) {
    static const char *const looping[] = {"-re", "-stream_loop",    "-1",
                                          "-i",  "file:/dev/stdin", NULL};
    struct stat facts = {0};
    webcam found;
    if (webcam_describe(input, &found)) {
        return start_camera(source, input, &found, error);
    }
    if (fstat(input, &facts) != 0 || !(S_ISREG(facts.st_mode) || S_ISFIFO(facts.st_mode))) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%s is not a camera or a file; see --list-cameras",
                        source->path);
    }
    source->is_file = S_ISREG(facts.st_mode);
    source->is_still = facts.st_size < LARGEST_STILL && read_still(source, input);
    fcntl(input, F_SETFL, 0);
    return source->is_still
               ? VIV_OK
               : start_decoder(source, input, looping + (S_ISFIFO(facts.st_mode) ? 3 : 0), error);
}

/* A camera that works is not replaced, as another may see something private. That holds for one
 * that is only busy, and for a lost one that will be known again by its /v4l/ link. */
static bool needs_another_camera(const frame_source *source) {
    if (source->has_given_picture) {
        return strstr(source->path, "/v4l/") == NULL && access(source->path, F_OK) != 0;
    }
    return strstr(source->decoder.message, strerror(EBUSY)) == NULL;
}

static viv_status start(frame_source *source, viv_error *error) {
    const frame_source_options *options = &source->options;
    int input = -1;
    if (options->source == NULL && needs_another_camera(source)) {
        VIV_TRY(webcam_find(options->devices, source->cameras_tried, source->path, error));
        source->cameras_tried++;
        source->has_given_picture = false;
    }
    source->decoder.message[0] = '\0';
    VIV_TRY(webcam_open(options->devices, source->path, &input, error));
    viv_status status = start_reading(source, input, error);
    close(input);
    return status;
}

static void lose(frame_source *source, const viv_error *cause, double now) {
    if (!source->is_lost) {
        source->options.log("%s; critters take over until there is a picture", cause->message);
    }
    source->is_lost = true;
    source->deadline = now + RETRY_SECONDS;
}

/* Reads what the decoder has sent. Gives false once it has ended. */
static bool drain(frame_source *source) {
    size_t size = (size_t)source->newest.width * (size_t)source->newest.height;
    for (double give_up = viv_now() + LONGEST_DRAIN_SECONDS; viv_now() < give_up;) {
        ssize_t count =
            read(source->frames, source->arriving.pixels + source->arrived, size - source->arrived);
        if (count <= 0) {
            return count < 0;
        }
        source->arrived += (size_t)count;
        if (source->arrived == size) {
            viv_image whole = source->arriving;
            source->arriving = source->newest;
            source->newest = whole;
            source->arrived = 0;
            source->is_fresh = true;
        }
    }
    return true;
}

void frame_source_wait(frame_source *source, double seconds) {
    struct pollfd frames = {source->frames, POLLIN, 0};
    double end = viv_now() + seconds;
    while (seconds > 0) {
        if (poll(&frames, 1, (int)ceil(seconds * 1000)) > 0 && !drain(source)) {
            frames.fd = -1;
        }
        seconds = end - viv_now();
    }
}

/* Narrows a line of `*count` pixels, `step` bytes apart, to those inside the margin. */
static void trim(const uint8_t *line, size_t step, int64_t *first, int64_t *count) {
    while (*count > 1 && line[(size_t)*first * step] == MARGIN) {
        ++*first;
        --*count;
    }
    while (*count > 1 && line[(size_t)(*first + *count - 1) * step] == MARGIN) {
        --*count;
    }
}

static viv_image without_margin(const viv_image *frame) {
    viv_rect inside = {0, 0, frame->width, frame->height};
    trim(frame->pixels + (size_t)(frame->height / 2) * frame->stride, 1, &inside.x, &inside.width);
    trim(frame->pixels + frame->width / 2, frame->stride, &inside.y, &inside.height);
    return viv_image_part(frame, inside);
}

static const viv_image *take_decoded(frame_source *source, double now) {
    bool running = drain(source);
    if (source->is_fresh) {
        source->is_fresh = false;
        source->has_given_picture = true;
        source->cameras_tried = 0;
        source->deadline = now + STALL_SECONDS;
        source->first_frame = fmin(source->first_frame, now);
        source->shown = without_margin(&source->newest);
        return &source->shown;
    }
    /* A file that ffmpeg cannot loop has ended, so it will be started again. */
    if (!running && source->is_file && !isnan(source->first_frame)) {
        stop_decoder(source);
        source->deadline = source->first_frame + SHORTEST_LOOP_SECONDS;
    } else if (!running || now > source->deadline) {
        viv_error cause;
        stop_decoder(source);
        const char *message = source->decoder.message;
        viv_error_set(&cause, VIV_ERR_IO, "%s has %s%s%s%s", source->path,
                      running ? "stalled" : "stopped", message[0] != '\0' ? " (ffmpeg: " : "",
                      message, message[0] != '\0' ? ")" : "");
        lose(source, &cause, now);
    }
    return NULL;
}

const viv_image *frame_source_take(frame_source *source, double now) {
    if (source->is_test) {
        test_scene_draw(&source->newest, now);
        return &source->newest;
    }
    if (!source->is_still && source->frames < 0 && now >= source->deadline &&
        child_reap(&source->decoder, 0, NULL)) {
        viv_error cause;
        source->deadline = now + START_SECONDS;
        if (start(source, &cause) != VIV_OK) {
            stop_decoder(source);
            lose(source, &cause, now);
        }
    }
    const viv_image *frame = source->is_still      ? &source->shown
                             : source->frames >= 0 ? take_decoded(source, now)
                                                   : NULL;
    if (frame != NULL && source->is_lost) {
        source->options.log("%s gives a picture now", source->path);
        source->is_lost = false;
    }
    return frame;
}
