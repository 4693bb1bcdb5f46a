/* Each thread in turn reads a pattern, and then describes it alone. Whichever thread finishes the
 * line that is due prints it, with any later ones that were waiting for it. */
#include "cli/info_each.h"

#include "base/error.h"
#include "base/file.h"
#include "base/pool.h"
#include "base/text.h"
#include "cli/input.h"
#include "cli/progress.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* The lines that may wait for a slow pattern before them. */
    MOST_WAITING = 4096
};

typedef struct batch {
    const cli_arguments *arguments;
    describe_options options;
    cli_setting setting;
    bool shows_progress;

    pthread_mutex_t reading;
    const char *input; /* NULL after the last */
    const char **later_inputs;
    viv_collection *collection; /* NULL until the input is opened */
    uint64_t taken;

    pthread_mutex_t printing;
    pthread_cond_t has_room;
    char *waiting[MOST_WAITING];
    uint64_t printed, bad;
    viv_error failure; /* that stopped the whole batch */
} batch;

typedef struct item {
    uint64_t number;
    const char *input;
    uint64_t line; /* 0 if the input could not be opened */
    viv_pattern *pattern;
    viv_status status;
    viv_error error;
} item;

/* False if the input has ended. */
static bool read_from_input(batch *self, item *next) {
    *next = (item){.number = self->taken, .input = self->input};
    if (self->collection == NULL) {
        next->status = viv_collection_open_input(&self->collection, self->input,
                                                 &self->options.engine.limits, &next->error);
    }
    if (self->collection != NULL) {
        next->status = viv_collection_next(self->collection, &next->pattern, &next->error);
        next->line = viv_collection_line(self->collection);
    }
    bool found = next->status != VIV_OK || next->pattern != NULL;
    if (self->collection == NULL || !found) {
        viv_collection_close(self->collection);
        self->collection = NULL;
        self->input = self->later_inputs != NULL ? *self->later_inputs++ : NULL;
    }
    return found;
}

/* False if there is room for no more lines because the batch has stopped. */
static bool wait_for_room(batch *self) {
    pthread_mutex_lock(&self->printing);
    while (self->failure.code == VIV_OK && self->taken - self->printed == MOST_WAITING) {
        pthread_cond_wait(&self->has_room, &self->printing);
    }
    bool goes_on = self->failure.code == VIV_OK;
    pthread_mutex_unlock(&self->printing);
    return goes_on;
}

static bool take(batch *self, item *next) {
    pthread_mutex_lock(&self->reading);
    bool found = false;
    while (!found && self->input != NULL && wait_for_room(self)) {
        found = read_from_input(self, next);
    }
    self->taken += found;
    if (found && next->pattern != NULL && viv_read_notice(next->pattern) != NULL &&
        self->arguments->values[OPTION_QUIET] == NULL) {
        cli_say("%s", viv_read_notice(next->pattern));
    }
    pthread_mutex_unlock(&self->reading);
    return found;
}

/* File names and the text that errors quote may be in any encoding. */
static json_t *clean_json_string(const char *text) {
    viv_buffer clean = {0};
    bool fits = viv_add_clean_text(&clean, text, strlen(text), NULL) == VIV_OK;
    json_t *string = json_string(fits ? clean.at : "");
    VIV_FREE_LIST(&clean);
    return string;
}

static void print_json(FILE *to, const item *it, const description *subject) {
    json_t *object = json_pack("{so so}", "input", clean_json_string(it->input), "line",
                               it->line != 0 ? json_integer((json_int_t)it->line) : json_null());
    json_object_update_new(object,
                           it->status == VIV_OK
                               ? describe_in_json(subject)
                               : json_pack("{so}", "error", clean_json_string(it->error.message)));
    report_json_line(to, object);
}

static void print_words(FILE *to, const batch *self, const item *it, const description *subject) {
    if (self->arguments->more_inputs != NULL) {
        char name[PATH_MAX];
        snprintf(name, sizeof name, "%s", it->input);
        viv_replace_controls(name);
        fprintf(to, "%s:", name);
    }
    fprintf(to, "%" PRIu64 ": ", it->line);
    if (it->status == VIV_OK) {
        describe_in_a_line(to, subject);
    } else {
        fprintf(to, "error: %s\n", it->error.message);
    }
}

/* Frees the item's pattern. NULL if there is no memory for the line. */
static char *line_for(const batch *self, item *it) {
    if (it->status == VIV_OK) {
        it->status = cli_apply_setting(&self->setting, &it->pattern, &it->error);
    }
    description subject = {.pattern = it->pattern};
    if (it->status == VIV_OK) {
        it->status = describe_pattern(&subject, &self->options, &it->error);
    }
    char *line = NULL;
    size_t length = 0;
    FILE *to = open_memstream(&line, &length);
    if (to != NULL && self->arguments->values[OPTION_JSON] != NULL) {
        print_json(to, it, &subject);
    } else if (to != NULL) {
        print_words(to, self, it, &subject);
    }
    if (to != NULL && (fclose(to) != 0 || length == 0 || line[length - 1] != '\n')) {
        free(line);
        line = NULL;
    }
    viv_analysis_free(&subject.analysis);
    viv_pattern_free(it->pattern);
    return line;
}

static viv_status print_due_lines(batch *self, viv_error *error) {
    for (char **due; *(due = &self->waiting[self->printed % MOST_WAITING]) != NULL;) {
        progress_hide();
        viv_status status =
            viv_file_write(STDOUT_FILENO, *due, strlen(*due), &cli_interrupt, error);
        if (status != VIV_OK) {
            viv_error_prefix(error, "standard output");
            return status;
        }
        free(*due);
        *due = NULL;
        self->printed++;
    }
    if (self->shows_progress) {
        progress_show("described %" PRIu64 " patterns", self->printed);
    }
    return VIV_OK;
}

static void hand_in(batch *self, const item *it, char *line) {
    pthread_mutex_lock(&self->printing);
    self->waiting[it->number % MOST_WAITING] = line;
    self->bad += it->status != VIV_OK;
    viv_error *failure = &self->failure;
    if (failure->code == VIV_OK && viv_check_cancel(&cli_interrupt, failure) == VIV_OK &&
        (line != NULL ? print_due_lines(self, failure) : VIV_FAIL_MEMORY(failure)) != VIV_OK) {
        viv_cancel_request(&cli_interrupt); /* which stops the other threads' work and waits */
    }
    pthread_cond_signal(&self->has_room);
    pthread_mutex_unlock(&self->printing);
}

static void work(void *context, int index) {
    (void)index;
    /* A reader that goes away, as `head` does, is to end the program whichever thread finds it. */
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_UNBLOCK, &broken_pipe, NULL);
    for (item next; take(context, &next);) {
        char *line = line_for(context, &next);
        hand_in(context, &next, line);
    }
}

static int run(batch *self) {
    viv_universe_options *engine = &self->options.engine;
    int threads = engine->threads != 0 ? engine->threads : viv_default_threads();
    viv_pool *pool = NULL;
    CLI_TRY(cli_check(viv_pool_new(&pool, threads, &self->failure), &self->failure));
    /* With equal shares, no pattern lacks memory because of the one beside it. */
    engine->limits.memory = (engine->limits.memory - 1) / (uint64_t)threads + 1;
    engine->threads = 1;
    viv_pool_run(pool, threads, work, self);
    viv_pool_free(pool);
    viv_collection_close(self->collection);
    for (size_t i = 0; i < MOST_WAITING; i++) {
        free(self->waiting[i]);
    }
    CLI_TRY(cli_check(self->failure.code, &self->failure));
    if (self->bad > 0) {
        return CLI_FAIL(EXIT_FAILED, "%" PRIu64 " of %" PRIu64 " lines %s", self->bad,
                        self->printed, self->bad == 1 ? "is an error" : "are errors");
    }
    return EXIT_DONE;
}

int info_each(const cli_arguments *arguments, const describe_options *options) {
    char *const *values = arguments->values;
    if (values[OPTION_SOUP] || values[OPTION_SEED] || values[OPTION_DENSITY]) {
        return CLI_FAIL(EXIT_USAGE, "--each reads its patterns, so it takes no --soup");
    }
    if (values[OPTION_OBJECTS] && !values[OPTION_JSON]) {
        return CLI_FAIL(EXIT_USAGE,
                        "--objects does not fit in a line, so with --each it needs --json");
    }
    if (arguments->input == NULL) {
        return CLI_FAIL(EXIT_USAGE, "give --each a file of patterns, or - for standard input");
    }
    batch self = {.arguments = arguments,
                  .options = *options,
                  /* A line of progress would get in the way of somebody who types patterns. */
                  .shows_progress = strcmp(arguments->input, "-") != 0 || !isatty(STDIN_FILENO),
                  .reading = PTHREAD_MUTEX_INITIALIZER,
                  .input = arguments->input,
                  .later_inputs = arguments->more_inputs,
                  .printing = PTHREAD_MUTEX_INITIALIZER,
                  .has_room = PTHREAD_COND_INITIALIZER};
    CLI_TRY(cli_read_setting(arguments, &self.setting));
    return run(&self);
}
