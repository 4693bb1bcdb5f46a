#include "shell/video.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The file is ffmpeg's standard output, so that it never sees, or parses, the user's name for it.
 */
static int spawn_encoder(video *film, video_format format, int input) {
    char size[32];
    char rate[16];
    snprintf(size, sizeof size, "%dx%d", format.width, format.height);
    snprintf(rate, sizeof rate, "%d", format.frames_a_second);
#define READ_FRAMES                                                                                \
    "ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", size, "-r", rate,   \
        "-i", "pipe:0", "-vf"
    /* A palette for each frame streams, where one for all would hold every frame in memory. */
    const char *with_palette = "vflip,split[a][b];[a]palettegen=stats_mode=single[p];"
                               "[b][p]paletteuse=new=1:dither=none";
    const char *gif[] = {READ_FRAMES, with_palette, "-loop", "0", "-f", "gif", "pipe:1", NULL};
    const char *mp4[] = {READ_FRAMES,
                         "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2",
                         "-pix_fmt",
                         "yuv420p",
                         "-crf",
                         "18",
                         "-preset",
                         "veryfast",
                         "-movflags",
                         "+faststart",
                         "-f",
                         "mp4",
                         "file:/dev/stdout",
                         NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, film->file.descriptor, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, film->complaints, STDERR_FILENO);
    int failure = posix_spawnp(&film->encoder, "ffmpeg", &actions, NULL,
                               (char *const *)(format.is_gif ? gif : mp4), environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

viv_status video_start(video *film, const char *path, video_format format, const viv_cancel *cancel,
                       viv_error *error) {
    *film =
        (video){.frame_bytes = (size_t)format.width * (size_t)format.height * 4, .cancel = cancel};
    VIV_TRY(viv_replacement_start(&film->file, path, cancel, error));
    signal(SIGPIPE, SIG_IGN); /* an encoder that dies is then a write error */
    int ends[2] = {-1, -1};
    film->complaints = memfd_create("ffmpeg", MFD_CLOEXEC);
    int failure = film->complaints < 0 || pipe2(ends, O_CLOEXEC) != 0
                      ? errno
                      : spawn_encoder(film, format, ends[0]);
    close(ends[0]);
    film->frames = ends[1];
    if (failure == 0) {
        return VIV_OK;
    }
    close(film->frames);
    close(film->complaints);
    viv_replacement_abandon(&film->file);
    return VIV_FAIL(error, VIV_ERR_DEVICE,
                    "cannot start ffmpeg (%s), which GIF and MP4 need; install the ffmpeg package",
                    strerror(failure));
}

viv_status video_add(video *film, const uint8_t *pixels, viv_error *error) {
    return viv_file_write(film->frames, pixels, film->frame_bytes, film->cancel, error);
}

viv_status video_finish(video *film, viv_status status, viv_error *error) {
    int ending = 0;
    close(film->frames);
    if (status != VIV_OK && status != VIV_ERR_IO) {
        kill(film->encoder, SIGKILL);
    }
    while (waitpid(film->encoder, &ending, 0) < 0 && errno == EINTR) {
        kill(film->encoder, SIGKILL);
    }
    /* Some versions report a full disk and still exit with 0. */
    char complaint[200] = "";
    bool complained = pread(film->complaints, complaint, sizeof complaint - 1, 0) > 0;
    close(film->complaints);
    if (viv_cancel_requested(film->cancel)) {
        status = VIV_FAIL_CANCELLED(error);
    } else if ((status == VIV_OK || status == VIV_ERR_IO) && (ending != 0 || complained)) {
        status = VIV_FAIL(error, VIV_ERR_IO, "ffmpeg failed: %.*s", (int)strcspn(complaint, "\n"),
                          complaint);
    }
    if (status != VIV_OK) {
        viv_replacement_abandon(&film->file);
        return status;
    }
    return viv_replacement_commit(&film->file, error);
}
