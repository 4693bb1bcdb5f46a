#include "shell/show/recorder.h"

#include "base/error.h"
#include "base/file.h"
#include "shell/child.h"
#include "shell/show/recording_file.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double FINISH_SECONDS = 5;

/* What the encoder has yet to write is less than this many raw frames, even of noise. */
enum {
    FRAMES_ON_THE_WAY = 4
};

/* Frames reach ffmpeg as IVF, the simplest stream that gives each its own time. So a frame that is
 * dropped costs the encoder nothing, and does not shorten the recording. It is little-endian. */
typedef struct ivf_header {
    char signature[4];
    uint16_t version, header_bytes;
    char pixel_format[4];
    uint16_t width, height;
    uint32_t ticks, seconds; /* There are that many ticks in that many seconds. */
    uint32_t frames, unused;
} ivf_header;

typedef struct __attribute__((packed)) ivf_frame {
    uint32_t bytes;
    int64_t tick;
    uint8_t pixels[];
} ivf_frame;

typedef enum slot_state {
    SLOT_EMPTY,
    SLOT_FULL,
    SLOT_BROKEN,
    SLOT_NO_ROOM
} slot_state;

struct recorder {
    recording_file file;
    viv_error lack_of_room;
    show_log log;
    child encoder;
    int frames; /* the descriptor of the encoder's input, or -1 once the recording is over */
    pthread_t writer;
    sem_t wake;
    _Atomic slot_state state;
    ivf_frame *slot;
};

bool recorder_takes(const char *path) {
    return viv_path_ends_in(path, ".mp4") || viv_path_ends_in(path, ".mkv");
}

/* Both kinds of file are written in pieces that each play, with nothing left for the end. */
static viv_status start_encoder(recorder *self, int width, int height, bool is_time_lapse,
                                viv_error *error) {
    bool mp4 = viv_path_ends_in(self->file.path, ".mp4");
    /* microseconds for MP4, and milliseconds for Matroska */
    const char *piece = is_time_lapse ? "1" : mp4 ? "500000" : "500";
    /* Cells have hard edges, which suit small transforms. A third of a second of look-ahead finds
     * those that stay, but would hold a time-lapse's frames back. */
    const char *tuning =
        is_time_lapse ? "crf=23:psy=0:8x8dct=0" : "crf=30:psy=0:8x8dct=0:mbtree=1:rc-lookahead=10";
    /* clang-format off */
    const char *arguments[] = {
        "ffmpeg", "-v", "error", "-f", "ivf", "-c:v", "rawvideo", "-probesize", "32",
        "-i", "pipe:0", FFMPEG_FOR_H264, "-fps_mode", "vfr", "-enc_time_base", "1:30",
        "-preset", "veryfast", "-tune", "zerolatency", "-g", "300", "-x264-params", tuning,
        "-flush_packets", "1", mp4 ? "-frag_duration" : "-cluster_time_limit", piece,
        "-movflags", "empty_moov+default_base_moof", "-f", mp4 ? "mp4" : "matroska", "pipe:1", NULL};
    /* clang-format on */
    VIV_TRY(child_start(&self->encoder, arguments, CHILD_ENCODES, self->file.descriptor,
                        &self->frames, error));
    ivf_header header = {
        {'D', 'K', 'I', 'F'}, 0,           sizeof header, {'R', 'G', 'B', 'A'}, (uint16_t)width,
        (uint16_t)height,     .ticks = 30, .seconds = 1};
    /* An encoder that has died already is noticed at the first frame. */
    viv_file_write(self->frames, &header, sizeof header, NULL, NULL);
    return VIV_OK;
}

/* The thread ends when it is woken with nothing to write. */
static void *write_frames(void *context) {
    recorder *self = context;
    for (;;) {
        if (sem_wait(&self->wake) != 0) {
            continue;
        }
        if (self->state != SLOT_FULL) {
            return NULL;
        }
        viv_status status = viv_file_write(self->frames, self->slot,
                                           sizeof *self->slot + self->slot->bytes, NULL, NULL);
        bool has_room = recording_file_check_room(&self->file, &self->lack_of_room) == VIV_OK;
        self->state = status != VIV_OK ? SLOT_BROKEN : has_room ? SLOT_EMPTY : SLOT_NO_ROOM;
    }
}

viv_status recorder_start(recorder **self, const char *path, uint64_t quota, int width, int height,
                          bool is_time_lapse, show_log log, viv_error *error) {
    size_t frame_bytes = (size_t)width * (size_t)height * 4;
    recorder *made = calloc(1, sizeof *made + sizeof *made->slot + frame_bytes);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    made->log = log;
    made->frames = -1;
    made->slot = (ivf_frame *)(made + 1);
    made->slot->bytes = (uint32_t)frame_bytes;
    sem_init(&made->wake, 0, 0);
    viv_status status =
        recording_file_open(&made->file, path, quota, FRAMES_ON_THE_WAY * frame_bytes, error);
    status = status == VIV_OK ? start_encoder(made, width, height, is_time_lapse, error) : status;
    if (status == VIV_OK && pthread_create(&made->writer, NULL, write_frames, made) != 0) {
        child_kill(&made->encoder);
        child_reap(&made->encoder, FINISH_SECONDS, NULL);
        status = VIV_FAIL_MEMORY(error);
    }
    if (status != VIV_OK) {
        close(made->frames);
        close(made->file.descriptor);
        free(made);
        return status;
    }
    if (strcmp(made->file.path, path) != 0) {
        log("%s is kept, and this recording is %s", path, made->file.path);
    }
    *self = made;
    return VIV_OK;
}

static void finish(recorder *self, double patience) {
    for (double give_up = viv_now() + patience; self->state == SLOT_FULL; usleep(1000)) {
        if (viv_now() > give_up) {
            child_kill(&self->encoder);
        }
    }
    sem_post(&self->wake);
    pthread_join(self->writer, NULL);
    close(self->frames);
    self->frames = -1;
    if (!child_reap(&self->encoder, patience, NULL)) {
        child_kill(&self->encoder);
        child_reap(&self->encoder, FINISH_SECONDS, NULL);
    }
    close(self->file.descriptor);
    const char *message =
        self->state == SLOT_NO_ROOM ? self->lack_of_room.message : self->encoder.message;
    if (self->encoder.failed || self->state != SLOT_EMPTY) {
        self->log("%s: the recording has stopped: %s", self->file.path,
                  message[0] != '\0' ? message : "ffmpeg died");
    }
}

void recorder_stop(recorder *self) {
    if (self != NULL && self->frames >= 0) {
        finish(self, FINISH_SECONDS);
    }
    free(self);
}

bool recorder_is_ready(recorder *self) {
    if (self == NULL || self->frames < 0) {
        return false;
    }
    slot_state state = self->state;
    if (state == SLOT_BROKEN || state == SLOT_NO_ROOM) {
        finish(self, state == SLOT_BROKEN ? 0.1 : FINISH_SECONDS);
    }
    return state == SLOT_EMPTY;
}

void recorder_add(recorder *self, const uint8_t *pixels, int64_t tick) {
    self->slot->tick = tick;
    memcpy(self->slot->pixels, pixels, self->slot->bytes);
    self->state = SLOT_FULL;
    sem_post(&self->wake);
}
