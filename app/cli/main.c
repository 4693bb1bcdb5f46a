#include "cli/cli.h"
#include "cli/progress.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* After a failed allocation, jansson would go on and leave keys out. */
static void *allocate_or_exit(size_t bytes) {
    void *memory = malloc(bytes);
    if (memory == NULL) {
        cli_say("out of memory");
        fflush(stdout);
        _exit(EXIT_FAILED);
    }
    return memory;
}

int main(int argc, char **argv) {
    cli_catch_signals();
    json_set_alloc_funcs(allocate_or_exit, free);
    /* Commands get a copy, as they change it for popt. */
    cli_command_line = argv;
    const char **words = calloc((size_t)argc + 1, sizeof *words);
    if (words == NULL) {
        return CLI_FAIL(EXIT_FAILED, "out of memory");
    }
    int code = cli_start(&vivace_command, argc, memcpy(words, argv, (size_t)argc * sizeof *words));
    free(words);
    progress_stop();
    return cli_flush(code);
}
