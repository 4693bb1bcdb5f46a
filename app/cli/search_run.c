/* Running a search from the command line: its store, its messages, and its end. */
#include "cli/input.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/search_ranks.h"
#include "jobs/report/gallery.h"
#include "jobs/run/coordinator.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Without --db, a search moves from memory to a file of its own once it has run this long. */
static const double SECONDS_IN_MEMORY = 3;
/* That file is kept afterwards if the search took this long. */
static const double SECONDS_WORTH_KEEPING = 60;
/* Without a terminal, as in a log or under mpirun, progress is printed at these intervals. */
static const double FIRST_LOG_SECONDS = 10;
static const double LOG_SECONDS = 60;

const struct poptOption search_store_options[] = {
    CLI_VALUE(OPTION_DB, "db", 0, "FILE", "keep the work here, and go on from what it has"),
    POPT_TABLEEND};

const struct poptOption search_run_options[] = {
    CLI_VALUE(OPTION_SHARD, "shard", 0, "I/N", "run only part I of N, from 1, to merge later"),
    CLI_VALUE(OPTION_ENGINE, "engine", 0, "NAME", "auto (the default), cpu or cuda"),
    CLI_VALUE(OPTION_CPU, "cpu", 0, "SET", "an instruction set that 'vivace doctor' lists"),
    CLI_VALUE(OPTION_THREADS, "threads", 0, "N", "N threads in each rank (default: one a core)"),
    {"rule", 0, POPT_ARG_STRING | POPT_ARGFLAG_DOC_HIDDEN, NULL, OPTION_RULE, NULL, NULL},
    {"grid", 0, POPT_ARG_STRING | POPT_ARGFLAG_DOC_HIDDEN, NULL, OPTION_GRID, NULL, NULL},
    POPT_TABLEEND};

const struct poptOption search_resume_options[] = {
    CLI_GROUP(search_result_options, "Results:"), CLI_GROUP(search_kind_options, NULL),
    CLI_GROUP(search_run_options, "Running:"), CLI_GROUP(cli_common_options, "General:"),
    POPT_TABLEEND};

static const char *engine_name(int index) {
    return (const char *[]){"auto", "cpu", "cuda", NULL}[index];
}

static int read_shard(const char *text, job_shard *shard) {
    *shard = WHOLE_SEARCH;
    if (text == NULL) {
        return EXIT_DONE;
    }
    char *end = NULL;
    shard->number = strtoull(text, &end, 10);
    shard->count = *end == '/' ? strtoull(end + 1, &end, 10) : 0;
    if (*end != '\0' || shard->number < 1 || shard->number > shard->count ||
        shard->count > MOST_SHARDS) {
        return CLI_FAIL(
            EXIT_USAGE,
            "--shard takes I/N, such as 2/8, with I from 1 to N and N up to %d, not '%s'",
            MOST_SHARDS, text);
    }
    return EXIT_DONE;
}

int search_read_setting(search_setting *setting, const cli_arguments *arguments) {
    cli_setting asked;
    CLI_TRY(cli_read_setting(arguments, &asked));
    if ((asked.has_rule && !viv_rule_equal(asked.rule, viv_rule_life())) ||
        asked.grid.kind != VIV_GRID_PLANE) {
        return CLI_FAIL(
            EXIT_FAILED,
            "searches run only B3/S23, on the plane, but 'search soups' takes other rules");
    }
    int engine = VIV_SEARCH_AUTO;
    *setting = (search_setting){0};
    CLI_TRY(cli_read_choice(arguments->values[OPTION_ENGINE], "--engine", engine_name, &engine));
    setting->engine = (viv_search_engine)engine;
    if (arguments->values[OPTION_DB] != NULL && arguments->values[OPTION_DB][0] == '\0') {
        return CLI_FAIL(EXIT_USAGE, "--db takes the name of a file");
    }
    CLI_TRY(read_shard(arguments->values[OPTION_SHARD], &setting->shard));
    ranks_warn_of_copies(setting->shard);
    return search_results_open(&setting->results, arguments);
}

typedef struct search {
    const job_plan *plan;
    const search_setting *setting;
    bool quiet, is_shard, is_half_upgraded;
    job_store store;
    char own_file[PATH_MAX]; /* made for lack of --db, or "" */
    uint64_t units, left;    /* of the shard; `left` at the start */
    job_progress progress;
    double next_log;
} search;

static viv_status move_to(search *self, const char *folder, viv_error *error) {
    char *name = self->own_file;
    snprintf(name, PATH_MAX, "%s%svivace-search-XXXXXX.db", folder, folder[0] != '\0' ? "/" : "");
    int descriptor = mkstemps(name, strlen(".db"));
    viv_status status = descriptor < 0
                            ? VIV_FAIL(error, VIV_ERR_IO, "%s: %s", name, strerror(errno))
                            : store_move(&self->store, name, error);
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (descriptor >= 0 && status != VIV_OK) {
        unlink(name);
    }
    name[status == VIV_OK ? strlen(name) : 0] = '\0';
    return status;
}

/* The file goes in the working folder, where the user will find it. Failing that it goes in the
 * spare folder, which outlasts a restart. */
static viv_status move_to_file(search *self, viv_error *error) {
    if (move_to(self, "", error) == VIV_OK || move_to(self, cli_spare_folder(), NULL) == VIV_OK) {
        return VIV_OK;
    }
    viv_error_prefix(error, "there is nowhere to keep the work, so give --db");
    return error->code;
}

static void show_progress(search *self, const job_progress *progress) {
    uint64_t done = self->units - self->left + progress->units;
    char text[128];
    int length =
        snprintf(text, sizeof text, "%.1f%% of %s", 100 * (double)done / (double)self->units,
                 counted(self->units, "unit", "units").text);
    if (progress->units > 0) {
        double left = progress->seconds * (double)(self->units - done) / (double)progress->units;
        snprintf(text + length, sizeof text - (size_t)length, ", %.30s left",
                 report_seconds(left).text);
    }
    if (progress->seconds >= self->next_log && !self->quiet && !isatty(STDERR_FILENO)) {
        cli_say("%s", text);
        self->next_log = progress->seconds + LOG_SECONDS;
    }
    progress_show("%s", text);
}

static viv_status keep_in_file(search *self, viv_error *error) {
    signal(SIGPIPE, SIG_IGN); /* A reader that goes away must not leave the file behind. */
    VIV_TRY(move_to_file(self, error));
    if (!self->quiet) {
        cli_say("keeping the work in %s", self->own_file);
    }
    return VIV_OK;
}

static viv_status tick(void *context, const job_progress *progress, viv_error *error) {
    search *self = context;
    if (self->store.sql.path == NULL &&
        (progress->seconds > SECONDS_IN_MEMORY || store_outgrows_memory(&self->store))) {
        VIV_TRY(keep_in_file(self, error));
    }
    show_progress(self, progress);
    return VIV_OK;
}

static void say_size(const search *self) {
    const job_plan *plan = self->plan;
    job_shard shard = self->setting->shard;
    sqlite3_str *text = sqlite3_str_new(NULL);
    if (plan->is_estimate) {
        sqlite3_str_appendf(text, "about %s %s", report_large((double)plan->trials).text,
                            plan->kind->trials);
    } else {
        sqlite3_str_appendall(text,
                              counted(plan->trials, plan->kind->trial, plan->kind->trials).text);
    }
    sqlite3_str_appendf(text, "%s, in %s", plan->detail,
                        counted(description_units(plan->description), "unit", "units").text);
    if (shard.count > 1) {
        sqlite3_str_appendf(text, "; shard %d/%d has %,llu", (int)shard.number, (int)shard.count,
                            (sqlite3_uint64)self->units);
    }
    if (self->left < self->units) {
        sqlite3_str_appendf(text, "; %,llu done already",
                            (sqlite3_uint64)(self->units - self->left));
    }
    if (sqlite3_str_errcode(text) == SQLITE_OK) {
        cli_say("%s", sqlite3_str_value(text));
    }
    sqlite3_free(sqlite3_str_finish(text));
}

static void say_summary(const search *self, const job_workers *workers) {
    const job_progress *progress = &self->progress;
    char ran_on[sizeof workers->device + 64];
    char handed_back[64] = "";
    snprintf(ran_on, sizeof ran_on, "%d %s%s%s",
             ranks_count() > 1 ? ranks_count() : workers->threads,
             ranks_count() > 1 ? "ranks" : (workers->threads > 1 ? "threads" : "thread"),
             workers->device[0] != '\0' ? " with " : "", workers->device);
    if (self->plan->kind->has_sieve && progress->trials > 0) {
        snprintf(handed_back, sizeof handed_back, "; the sieve handed back %.2f%%",
                 100 * (double)progress->handed_back / (double)progress->trials);
    }
    cli_say("ran %s %s in %s on %s, %s a second%s", report_large((double)progress->trials).text,
            self->plan->kind->trials, report_seconds(progress->seconds).text, ran_on,
            report_large((double)progress->trials / progress->seconds).text, handed_back);
}

static void announce(const char *text) {
    cli_say("%s", text);
}

static viv_status run_units(search *self, const unit_list *units, viv_error *error) {
    job_queue *queue = NULL;
    job_workers workers = {0};
    VIV_TRY(queue_new(&queue, self->store.memory.results, error));
    for (size_t i = 0; i < units->count; i++) {
        queue_offer(queue, units->at[i]);
    }
    queue_close(queue);
    ranks_start(&workers, queue, self->plan, self->setting);
    self->store.announce = self->quiet ? NULL : announce;
    job_observer observer = {tick, self, &cli_interrupt};
    viv_status status = coordinate(queue, &self->store, &observer, &self->progress, error);
    queue_free(queue);
    if (status == VIV_OK && !self->quiet) {
        say_summary(self, &workers);
    }
    return status;
}

/* A store that lacks units has been found writable. A finished one may be read-only. */
static viv_status upgrade_store(search *self, viv_error *error) {
    const search_results *results = &self->setting->results;
    bool is_copy = self->left == 0 && store_check_writable(&self->store, NULL) != VIV_OK;
    search_upgrade upgrade;
    search_upgrade_start(&upgrade, results->arguments->values[OPTION_DB], is_copy,
                         &results->machine, results->arguments);
    viv_status status =
        (is_copy ? store_upgrade_copy : store_upgrade)(&self->store, &upgrade.request, error);
    self->is_half_upgraded = status != VIV_OK && !is_copy;
    return status;
}

static viv_status fill_store(search *self, viv_error *error) {
    job_shard shard = self->setting->shard;
    const search_results *results = &self->setting->results;
    progress_show("checking the store");
    VIV_TRY(store_open_to_run(&self->store, results->arguments->values[OPTION_DB], self->plan,
                              JOB_KINDS, &results->machine.limits, error));
    if (self->is_shard && self->store.sql.path == NULL) {
        VIV_TRY(keep_in_file(self, error)); /* however short it is, as it is to be merged */
    }
    unit_list missing;
    viv_status status = store_missing(&self->store, shard, &missing, error);
    self->units = shard_size(shard, description_units(self->plan->description));
    self->left = missing.units;
    /* A finished store may be read-only, but a shard with no units still records its count. */
    if (status == VIV_OK && (missing.units > 0 || self->units == 0)) {
        status = store_join(&self->store, shard, error);
    }
    if (status == VIV_OK && self->store.format < self->store.kind->format) {
        status = upgrade_store(self, error);
    }
    if (status == VIV_OK && !self->quiet) {
        say_size(self);
    }
    if (status == VIV_OK && missing.units > 0) {
        status = run_units(self, &missing, error);
    }
    VIV_FREE_LIST(&missing);
    return status;
}

static void print_given_options(const struct poptOption *option, const cli_arguments *arguments) {
    for (; option->longName != NULL || option->arg != NULL; option++) {
        if (option->longName == NULL) {
            print_given_options(option->arg, arguments);
        } else if (arguments->values[option->val] != NULL) {
            fprintf(stderr, " --%s", option->longName);
            if ((option->argInfo & POPT_ARG_MASK) != POPT_ARG_NONE) {
                cli_print_word(arguments->values[option->val]);
            }
        }
    }
}

/* Prints the command that goes on from the store, on standard error. It needs none of the search's
 * inputs, which may have come from a pipe. */
static void print_resume(const char *store, const cli_arguments *arguments) {
    fputs("  vivace search resume", stderr);
    cli_print_word(store);
    print_given_options(search_resume_options, arguments);
    fputc('\n', stderr);
}

static void say_how_to_go_on(search *self, viv_status cause) {
    viv_error error;
    if (self->store.sql.path == NULL && cause == VIV_ERR_CANCELLED &&
        move_to_file(self, &error) != VIV_OK) {
        cli_say("%s", error.message);
    }
    if (self->own_file[0] != '\0') {
        cli_arguments again = *self->setting->results.arguments;
        if (cause == VIV_ERR_MEMORY) {
            again.values[OPTION_MEMORY] = NULL;
        }
        cli_say("the work so far is kept; to go on, %srun",
                cause == VIV_ERR_MEMORY ? "where there is more memory, " : "");
        print_resume(self->own_file, &again);
    } else if (self->store.sql.path != NULL) {
        cli_say("the work so far is kept in %s; the same command goes on", self->store.sql.path);
    }
}

/* The store is worth keeping if only the best results were shown, or it is a shard to merge. */
static bool is_worth_keeping(const search *self, int code) {
    char *const *values = self->setting->results.arguments->values;
    bool printed_all = code == EXIT_DONE && values[OPTION_JSON] != NULL &&
                       values[OPTION_SPEED] == NULL &&
                       (!self->plan->kind->json_needs_all || values[OPTION_ALL] != NULL);
    /* If showing the results failed, they can be shown with other options. A reader such as `head`
     * has merely seen enough. */
    struct pollfd output = {STDOUT_FILENO};
    bool has_failed = code != EXIT_DONE &&
                      !(poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0);
    return self->is_shard || has_failed ||
           (!printed_all && self->progress.seconds > SECONDS_WORTH_KEEPING);
}

/* Sets `keeps` if the search's own file is to stay. */
static int run_and_show(search *self, bool *keeps) {
    viv_error error;
    viv_status status = fill_store(self, &error);
    int code = cli_check(status, &error);
    if (status == VIV_OK) {
        code = search_results_show(&self->setting->results, &self->store);
        status = code == EXIT_INTERRUPTED ? VIV_ERR_CANCELLED : VIV_OK;
    }
    if (status != VIV_OK) {
        *keeps = self->progress.units > 0 || self->is_half_upgraded ||
                 (status == VIV_ERR_CANCELLED && self->own_file[0] != '\0');
        if (*keeps) {
            say_how_to_go_on(self, status);
        }
    } else if (self->own_file[0] != '\0' && is_worth_keeping(self, code)) {
        *keeps = true;
        cli_say("all results are kept in %s, for 'vivace search %s'", self->own_file,
                self->is_shard ? "merge" : "report");
    }
    return code;
}

int search_run(const job_plan *plan, const search_setting *setting) {
    CLI_TRY(search_results_check(&setting->results, plan->kind));
    char *const *values = setting->results.arguments->values;
    search self = {.plan = plan,
                   .setting = setting,
                   .quiet = values[OPTION_QUIET] != NULL,
                   .is_shard = values[OPTION_SHARD] != NULL,
                   .next_log = FIRST_LOG_SECONDS};
    bool keeps = false;
    int code = run_and_show(&self, &keeps);
    store_close(&self.store);
    if (!keeps && self.own_file[0] != '\0') {
        unlink(self.own_file);
    }
    return code;
}
