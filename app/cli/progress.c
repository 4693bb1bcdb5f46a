#include "cli/progress.h"

#include <vivace/base.h>

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 68,
    TICK_NANOSECONDS = 200000000,
    SECOND_NANOSECONDS = 1000000000
};

/* A thread draws the line, since reading or writing a file is one long call. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t stop;
    pthread_t thread;
    bool running;
    int drawn; /* characters on the terminal */
    char text[LONGEST_LINE + 1];
} line = {.lock = PTHREAD_MUTEX_INITIALIZER, .stop = PTHREAD_COND_INITIALIZER};

static void wipe(void) {
    if (line.drawn > 0) {
        fprintf(stderr, "\r%*s\r", line.drawn, "");
        line.drawn = 0;
    }
}

static void *draw(void *unused) {
    double start = viv_now();
    pthread_mutex_lock(&line.lock);
    while (line.running) {
        double seconds = viv_now() - start;
        if (seconds >= 1 && line.text[0] != '\0') {
            wipe();
            line.drawn = fprintf(stderr, "[%.0f s] %s", seconds, line.text);
        }
        struct timespec tick;
        clock_gettime(CLOCK_REALTIME, &tick);
        tick.tv_nsec += TICK_NANOSECONDS;
        tick.tv_sec += tick.tv_nsec / SECOND_NANOSECONDS;
        tick.tv_nsec %= SECOND_NANOSECONDS;
        pthread_cond_timedwait(&line.stop, &line.lock, &tick);
    }
    pthread_mutex_unlock(&line.lock);
    return unused;
}

void progress_start(void) {
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    /* Signals must reach the main thread, to end its waits. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_mutex_lock(&line.lock);
    line.running = pthread_create(&line.thread, NULL, draw, NULL) == 0;
    pthread_mutex_unlock(&line.lock);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void progress_stop(void) {
    if (!line.running) {
        return;
    }
    pthread_mutex_lock(&line.lock);
    line.running = false;
    wipe();
    pthread_cond_signal(&line.stop);
    pthread_mutex_unlock(&line.lock);
    pthread_join(line.thread, NULL);
}

void progress_show(const char *format, ...) {
    if (!line.running) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&line.lock);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    pthread_mutex_unlock(&line.lock);
    va_end(arguments);
}

void progress_hide(void) {
    pthread_mutex_lock(&line.lock);
    line.text[0] = '\0';
    wipe();
    pthread_mutex_unlock(&line.lock);
}
