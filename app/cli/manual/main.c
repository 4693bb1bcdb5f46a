/* write-manual man|bash|zsh FILE: run by the build, and not installed. */
#include "cli/manual/manual.h"

#include <errno.h>
#include <string.h>

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*write)(void);
    } forms[] = {{"man", manual_write_man}, {"bash", manual_write_bash}, {"zsh", manual_write_zsh}};
    for (size_t i = 0; argc == 3 && i < sizeof forms / sizeof *forms; i++) {
        if (strcmp(argv[1], forms[i].name) != 0) {
            continue;
        }
        if (freopen(argv[2], "w", stdout) != NULL) {
            forms[i].write();
            if (fflush(stdout) == 0 && !ferror(stdout)) {
                return EXIT_DONE;
            }
        }
        return CLI_FAIL(EXIT_FAILED, "cannot write %s: %s", argv[2], strerror(errno));
    }
    return CLI_FAIL(EXIT_USAGE, "usage: write-manual man|bash|zsh FILE");
}
