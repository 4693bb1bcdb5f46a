#include "shell/show/webcam.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/videodev2.h>
#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static const double SMOOTH_RATE = 29;

static const struct {
    uint32_t code;
    const char *name;
} FORMATS[] = {
    {V4L2_PIX_FMT_MJPEG, "mjpeg"},  {V4L2_PIX_FMT_JPEG, "mjpeg"},  {V4L2_PIX_FMT_YUYV, "yuyv422"},
    {V4L2_PIX_FMT_UYVY, "uyvy422"}, {V4L2_PIX_FMT_NV12, "nv12"},   {V4L2_PIX_FMT_YUV420, "yuv420p"},
    {V4L2_PIX_FMT_GREY, "gray"},    {V4L2_PIX_FMT_RGB24, "rgb24"}, {V4L2_PIX_FMT_BGR24, "bgr24"}};

viv_status webcam_open(const char *devices, const char *path, int *descriptor, viv_error *error) {
    *descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (*descriptor >= 0) {
        return VIV_OK;
    }
    bool needs_group = errno == EACCES && strncmp(path, devices, strlen(devices)) == 0;
    return VIV_FAIL(error, VIV_ERR_IO, "%s: %s%s", path, strerror(errno),
                    needs_group ? "; join the video group with 'sudo usermod -aG video $USER', and "
                                  "log in again"
                                : "");
}

static void add_mode(webcam *found, int descriptor, size_t format, uint32_t width,
                     uint32_t height) {
    struct v4l2_frmivalenum interval = {
        .pixel_format = FORMATS[format].code, .width = width, .height = height};
    webcam_mode mode = {FORMATS[format].name, (int)width, (int)height, 0};
    for (; ioctl(descriptor, VIDIOC_ENUM_FRAMEINTERVALS, &interval) == 0; interval.index++) {
        /* A range's shortest interval lies where a single one would. */
        mode.rate =
            fmax(mode.rate, interval.discrete.denominator / fmax(interval.discrete.numerator, 1));
    }
    if (found->count < WEBCAM_MOST_MODES) {
        found->modes[found->count++] = mode;
    }
}

static void add_modes(webcam *found, int descriptor, size_t format) {
    static const uint32_t usual[][2] = {{320, 240}, {640, 480}, {1280, 720}, {1920, 1080}};
    struct v4l2_frmsizeenum size = {.pixel_format = FORMATS[format].code};
    for (; ioctl(descriptor, VIDIOC_ENUM_FRAMESIZES, &size) == 0; size.index++) {
        if (size.type == V4L2_FRMSIZE_TYPE_DISCRETE) {
            add_mode(found, descriptor, format, size.discrete.width, size.discrete.height);
            continue;
        }
        for (size_t i = 0; i < sizeof usual / sizeof *usual; i++) {
            if (usual[i][0] >= size.stepwise.min_width && usual[i][0] <= size.stepwise.max_width &&
                usual[i][1] >= size.stepwise.min_height &&
                usual[i][1] <= size.stepwise.max_height) {
                add_mode(found, descriptor, format, usual[i][0], usual[i][1]);
            }
        }
    }
}

bool webcam_describe(int descriptor, webcam *found) {
    struct v4l2_capability facts = {0};
    if (ioctl(descriptor, VIDIOC_QUERYCAP, &facts) != 0 ||
        !(facts.device_caps & V4L2_CAP_VIDEO_CAPTURE)) {
        return false;
    }
    snprintf(found->name, sizeof found->name, "%.32s", (const char *)facts.card);
    found->needs_setup = (facts.device_caps & V4L2_CAP_IO_MC) != 0;
    found->count = 0;
    struct v4l2_fmtdesc offered = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    for (; ioctl(descriptor, VIDIOC_ENUM_FMT, &offered) == 0; offered.index++) {
        for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
            if (FORMATS[i].code == offered.pixelformat) {
                add_modes(found, descriptor, i);
            }
        }
    }
    return true;
}

static void find(glob_t *paths, const char *devices, const char *pattern, int flags) {
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s/%s", devices, pattern);
    glob(whole, flags, NULL, paths);
}

void webcam_make_stable(const char *devices, char path[PATH_MAX]) {
    struct stat device;
    glob_t links = {0};
    /* A link is the user's own choice, as for two cameras with one serial number. */
    if (lstat(path, &device) != 0 || S_ISLNK(device.st_mode)) {
        return;
    }
    find(&links, devices, "v4l/by-id/*", 0);
    find(&links, devices, "v4l/by-path/*", GLOB_APPEND);
    for (size_t i = 0; i < links.gl_pathc; i++) {
        if (viv_same_file(links.gl_pathv[i], path)) {
            snprintf(path, PATH_MAX, "%s", links.gl_pathv[i]);
            break;
        }
    }
    globfree(&links);
}

static void print(FILE *to, const char *devices, const char *path, const webcam *found) {
    char stable[PATH_MAX];
    snprintf(stable, sizeof stable, "%s", path);
    webcam_make_stable(devices, stable);
    fprintf(to, "%s: %s\n  --source %s\n", path, found->name, stable);
    for (const webcam_mode *mode = found->modes; mode < found->modes + found->count; mode++) {
        fprintf(to, "  --camera-size %dx%d\t%s, %.3g frames a second\n", mode->width, mode->height,
                mode->format, mode->rate);
    }
}

/* Counts the cameras, and prints them unless `to` is NULL. `path` gets the one of that index. */
static viv_status survey(const char *devices, FILE *to, unsigned index, char path[PATH_MAX],
                         unsigned *count, viv_error *error) {
    glob_t paths = {0};
    webcam found;
    viv_status none =
        VIV_FAIL(error, VIV_ERR_IO, "there is no camera; '--source test' stands in for one");
    *count = 0;
    find(&paths, devices, "video[0-9]", 0);
    find(&paths, devices, "video[0-9][0-9]*", GLOB_APPEND);
    for (size_t i = 0; i < paths.gl_pathc && *count <= index; i++) {
        int descriptor = -1;
        if (webcam_open(devices, paths.gl_pathv[i], &descriptor, error) != VIV_OK) {
            continue;
        }
        if (webcam_describe(descriptor, &found) && !found.needs_setup) {
            ++*count;
            snprintf(path, PATH_MAX, "%s", paths.gl_pathv[i]);
            if (to != NULL) {
                print(to, devices, path, &found);
            }
        }
        close(descriptor);
    }
    globfree(&paths);
    return *count > 0 ? VIV_OK : none;
}

viv_status webcam_find(const char *devices, unsigned index, char path[PATH_MAX], viv_error *error) {
    unsigned count = 0;
    VIV_TRY(survey(devices, NULL, index, path, &count, error));
    return count > 0 && count <= index ? survey(devices, NULL, index % count, path, &count, error)
                                       : VIV_OK;
}

viv_status webcam_list(const char *devices, FILE *to, viv_error *error) {
    char last[PATH_MAX];
    unsigned count = 0;
    return survey(devices, to, UINT_MAX, last, &count, error);
}

/* Scores a mode by its rate, then its size, then its format. */
static double merit(const webcam_mode *mode, int width, int height) {
    double fit = fmin((double)width / mode->width, (double)height / mode->height);
    double shown = fit * mode->width * fit * mode->height / width / height; /* of the screen */
    /* The best has enough pixels, with few to spare. */
    double sharpness = fit <= 1 ? 2 + fit : 1 / fit;
    return 1000 * fmin(mode->rate, SMOOTH_RATE) + 10 * (sharpness + 2 * shown) +
           (strcmp(mode->format, "mjpeg") != 0 ? 0.001 : 0);
}

const webcam_mode *webcam_choose(const webcam *found, int width, int height, bool exact) {
    const webcam_mode *best = NULL;
    for (const webcam_mode *mode = found->modes; mode < found->modes + found->count; mode++) {
        if ((!exact || (mode->width == width && mode->height == height)) &&
            (best == NULL || merit(mode, width, height) > merit(best, width, height))) {
            best = mode;
        }
    }
    return best;
}
