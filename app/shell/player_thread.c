#include "shell/player_thread.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* The work for a frame is late this long after the deadline of its steps. */
static const double GRACE_SECONDS = 0.008;
static const double MEANWHILE_SECONDS = 1.0 / 60;
/* The sign goes up once the work for one frame has taken this long. */
static const double BUSY_SECONDS = 0.3;

static void begin_frame(player_thread *self, double deadline) {
    self->began = viv_now();
    self->late = deadline + GRACE_SECONDS;
}

static void set_busy(player_thread *self, bool is_busy) {
    self->is_busy = is_busy;
    held_frame_set_busy(&self->held, is_busy ? viv_now() - self->began : 0);
}

static bool has_taken_long(const player_thread *self) {
    return viv_now() - self->began >= BUSY_SECONDS;
}

static viv_status run(player_thread *self, worker_job *job, void *context, bool is_cancellable,
                      viv_error *error) {
    viv_status status = VIV_OK;
    self->is_cancellable = is_cancellable;
    worker_start(self->worker, job, context);
    while (!worker_wait(self->worker, self->late)) {
        self->late = viv_now() + MEANWHILE_SECONDS;
        set_busy(self, self->is_busy || has_taken_long(self));
        if (status == VIV_OK) {
            status = self->meanwhile(self->context, error);
        } else {
            viv_cancel_request(self->cancel);
        }
    }
    self->is_cancellable = false;
    /* In this order, a signal is never wiped out. */
    *self->cancel = (viv_cancel){0};
    if (viv_cancel_requested(self->stop)) {
        viv_cancel_request(self->cancel);
    }
    return status;
}

typedef struct opening {
    const player_options *options;
    const player_host *host;
    int width, height;
    overlay_metrics metrics;
    player *scene;
    viv_status status;
    viv_error error;
} opening;

static void open_player(void *context) {
    opening *job = context;
    job->status = player_new(&job->scene, job->options, job->host, job->width, job->height,
                             job->metrics, &job->error);
}

viv_status player_thread_open(player_thread *self, const player_options *options,
                              const player_host *host, int width, int height,
                              overlay_metrics metrics, viv_error *error) {
    opening job = {options, host, width, height, metrics};
    self->held.viewport.view = (camera){width, height, .scale = 1};
    self->held.layer.metrics = metrics;
    VIV_TRY(worker_new(&self->worker, !options->engine.borrow_gl_context, error));
    begin_frame(self, viv_now() + BUSY_SECONDS); /* Before the sign there is nothing to show. */
    viv_status status = run(self, open_player, &job, true, error);
    self->scene = job.scene;
    return job.status == VIV_OK || status != VIV_OK
               ? status
               : VIV_FAIL(error, job.status, "%s", job.error.message);
}

static void free_requests(request_list *requests) {
    for (size_t i = 0; i < requests->count; i++) {
        free(requests->at[i].text);
    }
    VIV_FREE_LIST(requests);
}

void player_thread_close(player_thread *self) {
    worker_free(self->worker);
    player_free(self->scene);
    free_requests(&self->waiting);
}

static void preview(held_frame *held, const player_request *request) {
    if (request->kind == REQUEST_INPUT) {
        held_frame_steer(held, &request->event);
    } else if (request->kind == REQUEST_RESIZE) {
        held_frame_resize(held, request->width, request->height, request->metrics);
    }
}

viv_status player_thread_post(player_thread *self, player_request request, viv_error *error) {
    if (self->is_busy && request.kind == REQUEST_INPUT && request.event.kind == INPUT_KEY &&
        request.event.key == KEY_ESCAPE) {
        if (self->is_cancellable) {
            viv_cancel_request(self->cancel);
        }
        request.kind = REQUEST_PAUSE;
    }
    preview(&self->held, &request);
    viv_status status = VIV_APPEND(&self->waiting, request, error);
    if (status != VIV_OK) {
        free(request.text);
    }
    return status;
}

typedef struct advancing {
    player *scene;
    double now, deadline;
} advancing;

static void advance(void *context) {
    const advancing *job = context;
    player_advance(job->scene, job->now, job->deadline);
}

viv_status player_thread_advance(player_thread *self, double now, double deadline,
                                 viv_error *error) {
    begin_frame(self, deadline);
    return run(self, advance, &(advancing){self->scene, now, deadline}, true, error);
}

typedef struct handling {
    player *scene;
    const viv_cancel *cancel;
    request_list requests;
    size_t done;
} handling;

static void handle_one(player *scene, const player_request *request) {
    switch (request->kind) {
    case REQUEST_INPUT:
        player_handle(scene, &request->event);
        break;
    case REQUEST_RESIZE:
        player_resize(scene, request->width, request->height, request->metrics);
        break;
    case REQUEST_OPEN_FILE:
        player_open_file(scene, request->text);
        break;
    case REQUEST_DROP_TEXT:
        player_drop_text(scene, request->text, strlen(request->text));
        break;
    case REQUEST_PAUSE:
        player_set_running(scene, false);
        break;
    }
}

/* A cancel ends the job, so that the token is cleared before the next request. */
static void handle(void *context) {
    handling *job = context;
    do {
        handle_one(job->scene, &job->requests.at[job->done++]);
    } while (job->done < job->requests.count && !viv_cancel_requested(job->cancel));
}

viv_status player_thread_handle(player_thread *self, viv_error *error) {
    handling job = {self->scene, self->cancel, self->waiting};
    viv_status status = VIV_OK;
    self->waiting = (request_list){0};
    while (status == VIV_OK && job.done < job.requests.count) {
        status = run(self, handle, &job, true, error);
    }
    free_requests(&job.requests);
    return status;
}

typedef struct framing {
    player *scene;
    const picture *frame;
} framing;

static void take_frame(void *context) {
    framing *job = context;
    const overlay *layer = NULL;
    job->frame = player_frame(job->scene, &layer);
}

viv_status player_thread_frame(player_thread *self, const picture **frame, viv_error *error) {
    framing job = {self->scene};
    if (player_is_stale(self->scene)) {
        /* This is not cancelled, as it would leave half a picture. */
        VIV_TRY(run(self, take_frame, &job, false, error));
        held_frame_take(&self->held, self->scene);
        for (size_t i = 0; i < self->waiting.count; i++) {
            preview(&self->held, &self->waiting.at[i]);
        }
    }
    /* Where every frame is slow, the sign stays up and does not blink. */
    set_busy(self, has_taken_long(self) && player_next_due(self->scene) <= viv_now());
    *frame = job.frame;
    return VIV_OK;
}
