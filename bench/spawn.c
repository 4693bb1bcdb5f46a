/* Running and timing another program. */
#include "bench.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

bench_outcome bench_try(const char *const *arguments, double patience) {
    int output = memfd_create("output", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);

    pid_t child = 0;
    int status = -1;
    struct rusage usage = {0};
    double start = viv_now();
    if (posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) ==
        0) {
        struct pollfd ended = {.fd = (int)syscall(SYS_pidfd_open, child, 0), .events = POLLIN};
        if (isfinite(patience) && poll(&ended, 1, (int)(patience * 1000)) == 0) {
            kill(child, SIGKILL);
        }
        close(ended.fd);
        wait4(child, &status, 0, &usage);
    }
    bench_outcome outcome = {.seconds = viv_now() - start,
                             .peak_bytes = (double)usage.ru_maxrss * 1024};
    posix_spawn_file_actions_destroy(&actions);

    off_t tail = lseek(output, 0, SEEK_END) - (off_t)(sizeof outcome.output - 1);
    outcome.succeeded =
        pread(output, outcome.output, sizeof outcome.output - 1, tail > 0 ? tail : 0) >= 0 &&
        status == 0;
    close(output);
    return outcome;
}

bench_outcome bench_run(const char *const *arguments) {
    bench_outcome outcome = bench_try(arguments, INFINITY);
    if (!outcome.succeeded) {
        fprintf(stderr, "%svivace-bench: %s failed\n", outcome.output, arguments[0]);
        exit(EXIT_FAILURE);
    }
    return outcome;
}
