/* vivace's side of pictures.h. */
#include "cli/pictures.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

__typeof__(window_play) *const cli_window_play = NULL;
__typeof__(offscreen_render) *const cli_offscreen_render = NULL;
__typeof__(cli_run_show) *const cli_show = NULL;

int cli_load_view(void) {
    char self[PATH_MAX] = "";
    char helper[PATH_MAX + sizeof "vivace-view"];
    char *slash = readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? strrchr(self, '/') : NULL;
    snprintf(helper, sizeof helper, "%.*svivace-view", slash != NULL ? (int)(slash - self) + 1 : 0,
             self);
    execv(helper, cli_command_line);
    return CLI_FAIL(EXIT_FAILED,
                    "cannot start %s (%s); it is built when SDL2, GL ES and stb are there, as "
                    "'make' sees to",
                    helper, strerror(errno));
}
