#include "cli/cli.h"
#include "cli/progress.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void interrupt(int signal) {
    (void)signal;
    viv_cancel_request(&cli_interrupt);
}

static void catch_signals(void) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
        struct sigaction before;
        sigaction(stops[i], NULL, &before);
        /* nohup asks for SIGHUP to be ignored. No SA_RESTART, so that a wait for a pipe ends. */
        if (stops[i] != SIGHUP || before.sa_handler != SIG_IGN) {
            sigaction(stops[i], &(struct sigaction){.sa_handler = interrupt}, NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then a write error, which is cleaned up */
}

int main(int argc, char **argv) {
    catch_signals();
    /* Commands get a copy, as they change it for popt. */
    cli_command_line = argv;
    const char **words = calloc((size_t)argc + 1, sizeof *words);
    if (words == NULL) {
        return CLI_FAIL(EXIT_FAILED, "out of memory");
    }
    int code = cli_start(&vivace_command, argc, memcpy(words, argv, (size_t)argc * sizeof *words));
    free(words);
    progress_stop();
    errno = 0;
    if ((fflush(stdout) != 0 || ferror(stdout)) && code == EXIT_DONE) {
        return CLI_FAIL(EXIT_FAILED, "cannot write to standard output: %s",
                        strerror(errno != 0 ? errno : EIO));
    }
    return code;
}
