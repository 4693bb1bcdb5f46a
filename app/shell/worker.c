#include "shell/worker.h"

#include "base/error.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

typedef enum worker_state {
    IDLE,
    WORKING,
    CALLING_BACK,
    ENDING
} worker_state;

struct worker {
    bool has_thread;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    worker_state state;
    /* This is what the thread whose turn it is should run: a job, or a call back. */
    worker_job *call;
    void *context;
};

static void hand_over(worker *self, worker_state state, worker_job *call, void *context) {
    pthread_mutex_lock(&self->lock);
    self->state = state;
    self->call = call;
    self->context = context;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->changed);
}

static worker_state wait_while(worker *self, worker_state state) {
    pthread_mutex_lock(&self->lock);
    while (self->state == state) {
        pthread_cond_wait(&self->changed, &self->lock);
    }
    state = self->state;
    pthread_mutex_unlock(&self->lock);
    return state;
}

static void *work(void *context) {
    worker *self = context;
    while (wait_while(self, IDLE) != ENDING) {
        self->call(self->context);
        hand_over(self, IDLE, NULL, NULL);
    }
    return NULL;
}

viv_status worker_new(worker **made, bool has_thread, viv_error *error) {
    worker *self = malloc(sizeof *self);
    if (self == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *self = (worker){has_thread, .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    if (has_thread && pthread_create(&self->thread, NULL, work, self) != 0) {
        free(self);
        return VIV_FAIL(error, VIV_ERR_MEMORY, "cannot start a thread");
    }
    *made = self;
    return VIV_OK;
}

void worker_free(worker *self) {
    if (self == NULL) {
        return;
    }
    if (self->has_thread) {
        hand_over(self, ENDING, NULL, NULL);
        pthread_join(self->thread, NULL);
    }
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

void worker_start(worker *self, worker_job *job, void *context) {
    if (self->has_thread) {
        hand_over(self, WORKING, job, context);
    } else {
        job(context);
    }
}

static worker_state wait_while_working(worker *self, double until) {
    struct timespec limit = {(time_t)until, (long)((until - floor(until)) * 1e9)};
    pthread_mutex_lock(&self->lock);
    for (int late = 0; self->state == WORKING && late == 0;) {
        late = pthread_cond_clockwait(&self->changed, &self->lock, CLOCK_MONOTONIC, &limit);
    }
    worker_state state = self->state;
    pthread_mutex_unlock(&self->lock);
    return state;
}

bool worker_wait(worker *self, double until) {
    worker_state state = wait_while_working(self, until);
    for (; state == CALLING_BACK; state = wait_while_working(self, until)) {
        self->call(self->context);
        hand_over(self, WORKING, NULL, NULL);
    }
    return state == IDLE;
}

void worker_call_back(worker *self, worker_job *call, void *context) {
    if (self->has_thread) {
        hand_over(self, CALLING_BACK, call, context);
        wait_while(self, CALLING_BACK);
    } else {
        call(context);
    }
}

void worker_abandon(worker *self) {
    wait_while(self, WORKING);
}
