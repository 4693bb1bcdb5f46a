/* Recording a show as a video that plays however the show ends.
 *
 * A thread hands one frame at a time to ffmpeg, and frames that come meanwhile are dropped. If the
 * encoder dies or the room runs out, that is logged once and the recording is over. */
#ifndef VIV_SHELL_SHOW_RECORDER_H
#define VIV_SHELL_SHOW_RECORDER_H

#include "shell/show/log.h"

#include <vivace/base.h>

typedef struct recorder recorder;

/* Tells whether the path ends in .mp4 or .mkv. */
bool recorder_takes(const char *path);
/* Never overwrites a recording: if show.mp4 is one, this is show-2.mp4, and `quota` bytes are for
 * all of them. A time-lapse reaches the file frame by frame, and any other recording every half
 * second. */
viv_status recorder_start(recorder **self, const char *path, uint64_t quota, int width, int height,
                          bool is_time_lapse, show_log log, viv_error *error);
/* This and recorder_is_ready accept NULL. */
void recorder_stop(recorder *self);

bool recorder_is_ready(recorder *self);
/* Once the recorder is ready, this adds RGBA rows, bottom first. They are shown from `tick`
 * thirtieths of a second into the recording until the next frame, which needs a later tick. */
void recorder_add(recorder *self, const uint8_t *pixels, int64_t tick);

#endif
