/* Runs the player on a worker, so that no call into the library holds up the shell.
 *
 * Each call that takes an error waits for the worker, so the two threads take turns, and between
 * those calls the shell may read `scene`. While the worker is late, `meanwhile` is called about 60
 * times a second. It should post any input, and draw `held` if that is stale. */
#ifndef VIV_SHELL_PLAYER_THREAD_H
#define VIV_SHELL_PLAYER_THREAD_H

#include "base/list.h"
#include "scene/player/held_frame.h"
#include "shell/worker.h"

typedef struct player_request {
    enum {
        REQUEST_INPUT,
        REQUEST_RESIZE,
        REQUEST_OPEN_FILE,
        REQUEST_DROP_TEXT,
        REQUEST_PAUSE
    } kind;
    input_event event;
    int width, height;
    overlay_metrics metrics;
    char *text; /* the path or the dropped text, from malloc */
} player_request;

typedef VIV_LIST(player_request) request_list;

/* Fill in the first four fields, and start the rest at zero. */
typedef struct player_thread {
    const viv_cancel *stop; /* Once this is requested, `cancel` stays requested too. */
    viv_cancel *cancel;     /* the token in the player's limits */
    viv_status (*meanwhile)(void *context, viv_error *error);
    void *context;

    worker *worker; /* The host's functions run there, and can call back. */
    player *scene;
    held_frame held;
    request_list waiting;
    double began, late;  /* when the work for this frame began, and when `meanwhile` is next due */
    bool is_busy;        /* The sign is up, and Esc stops the work. */
    bool is_cancellable; /* The worker has a job that may be given up. */
} player_thread;

/* As player_new. A player that borrows the GL context has to stay on the caller's thread. Close it
 * even if this fails. */
viv_status player_thread_open(player_thread *self, const player_options *options,
                              const player_host *host, int width, int height,
                              overlay_metrics metrics, viv_error *error);
void player_thread_close(player_thread *self);

/* Takes the request over, and queues it. `held` follows it at once. */
viv_status player_thread_post(player_thread *self, player_request request, viv_error *error);

/* A shell loops over these three. The first is as player_advance. */
viv_status player_thread_advance(player_thread *self, double now, double deadline,
                                 viv_error *error);
/* Hands the player what has been posted so far, in order. */
viv_status player_thread_handle(player_thread *self, viv_error *error);
/* Gives the player's next picture, or NULL if it has nothing new, and brings `held` up to date. */
viv_status player_thread_frame(player_thread *self, const picture **frame, viv_error *error);

#endif
