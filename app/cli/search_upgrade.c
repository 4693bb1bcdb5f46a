/* What a command says while it upgrades a store of an older format, or runs its work again. */
#include "cli/progress.h"
#include "cli/search.h"
#include "jobs/report/gallery.h"

#include <unistd.h>

/* Without a terminal, progress is printed at this interval. */
static const double LOG_SECONDS = 60;
/* An upgrade that is over sooner than this, and changes no file, is not worth a message. */
static const double SILENT_SECONDS = 2;

/* Tells whether it is time to say what is going on, which is said once. */
static bool starts_speaking(search_upgrade *self) {
    if (self->has_spoken || (self->is_copy && viv_now() <= self->last_said + SILENT_SECONDS)) {
        return false;
    }
    self->has_spoken = true;
    self->last_said = viv_now();
    return !self->is_quiet;
}

static void show_share(search_upgrade *self, uint64_t done, uint64_t total, const char *what) {
    double percent = 100 * (double)done / (double)total;
    if (viv_now() > self->last_said + LOG_SECONDS && !self->is_quiet && !isatty(STDERR_FILENO)) {
        cli_say("%.1f%% of %s", percent, what);
        self->last_said = viv_now();
    }
    progress_show("%.1f%% of %s", percent, what);
}

static void tell(void *context, uint64_t done, uint64_t total) {
    search_upgrade *self = context;
    if (starts_speaking(self)) {
        cli_say(self->is_copy
                    ? "%s has an older format, so a copy of its finds is being scored again; "
                      "'vivace search merge DB -o DB' upgrades a store for good"
                    : "%s has an older format, and is being upgraded by scoring its finds again",
                self->path);
    }
    show_share(self, done, total, "the finds are scored again");
}

static void tell_rerun(void *context, const char *reason, uint64_t done, uint64_t total) {
    search_upgrade *self = context;
    if (starts_speaking(self)) {
        cli_say("%s %s, so %s run again", self->path, reason,
                counted(total, "soup is", "soups are").text);
    }
    show_share(self, done, total, "those soups are run again");
}

void search_upgrade_start(search_upgrade *upgrade, const char *path, bool is_copy,
                          const viv_universe_options *machine, const cli_arguments *arguments) {
    *upgrade = (search_upgrade){
        .request = {.threads = machine->threads > 0 ? machine->threads : viv_default_threads(),
                    .cpu = machine->cpu,
                    .limits = machine->limits,
                    .tell = tell,
                    .tell_rerun = tell_rerun,
                    .context = upgrade},
        .path = path,
        .is_copy = is_copy,
        .is_quiet = arguments->values[OPTION_QUIET] != NULL,
        .last_said = viv_now()};
}
