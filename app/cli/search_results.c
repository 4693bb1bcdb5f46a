/* Showing what a store holds: as a table, JSON, a page, a stamp collection or one pattern. */
#include "cli/search.h"

#include "base/file.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "jobs/report/gallery.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    TABLE_ROWS = 20,
    STAMP_ROWS = 100,
    PAGE_ROWS = 300,
    MOST_ROWS = 10000,
    /* Without a terminal, the progress of a ranking is printed at these intervals. */
    FIRST_LOG_SECONDS = 3,
    LOG_SECONDS = 60
};

const struct poptOption search_result_options[] = {
    CLI_VALUE(OPTION_OUTPUT, "output", 'o', "FILE",
              "also write a page (.html), or a stamp collection for Golly (.rle or .mc)"),
    CLI_VALUE(OPTION_TOP, "top", 0, "N", "rows to show (default: 20; 300 on a page; 100 stamps)"),
    CLI_VALUE(OPTION_SORT, "sort", 0, "COLUMN",
              "sort the rows by it; -COLUMN puts the highest first"),
    CLI_VALUE(OPTION_FILTER, "filter", 0, "WORDS",
              "keep the rows that match, as in 'block -boat debris<4'"),
    CLI_VALUE(OPTION_MARKS, "marks", 0, "WHERE",
              "mark patterns in LifeHistory: files (default), all or none"),
    POPT_TABLEEND};

const struct poptOption search_find_options[] = {
    CLI_VALUE(OPTION_SPEED, "speed", 0, "SPEED", "list the finds of one velocity, such as 31c/240"),
    CLI_VALUE(OPTION_TRACK, "track", 0, "ROW", "print only that row's track, as RLE"),
    CLI_VALUE(OPTION_COPIES, "copies", 0, "N", "of the reagent in a track (default: 8)"),
    POPT_TABLEEND};

const struct poptOption search_all_option[] = {
    CLI_SWITCH(OPTION_ALL, "all", 0, "also show the results that improve on no other"),
    POPT_TABLEEND};

const struct poptOption search_solution_options[] = {
    CLI_VALUE(OPTION_SOLUTION, "solution", 0, "ROW", "print only that row's solution, as RLE"),
    POPT_TABLEEND};

const struct poptOption search_ash_options[] = {
    CLI_VALUE(OPTION_REAGENTS_OUT, "reagents-out", 0, "FILE",
              "write the commonest ash, for 'search crawlers --reagents'"),
    POPT_TABLEEND};

const struct poptOption search_kind_options[] = {
    CLI_GROUP(search_find_options, "Of a crawler hunt:"),
    CLI_GROUP(search_solution_options, "Of a catalyst search:"),
    CLI_GROUP(search_all_option, "Of either:"), CLI_GROUP(search_ash_options, "Of a census:"),
    POPT_TABLEEND};

/* This also works for files that are not there yet. */
static bool is_one_file(const char *a, const char *b) {
    return a != NULL && b != NULL && (strcmp(a, b) == 0 || viv_same_file(a, b));
}

static bool is_listed(const char *path, const char *list, const char *separators) {
    char item[PATH_MAX];
    for (; list != NULL && *list != '\0'; list += strcspn(list, separators)) {
        list += strspn(list, separators);
        list += strspn(list, " ");
        snprintf(item, sizeof item, "%.*s", (int)strcspn(list, separators), list);
        if (is_one_file(path, item)) {
            return true;
        }
    }
    return false;
}

static bool is_input(const char *path, const cli_arguments *arguments) {
    static const cli_option lists[] = {OPTION_REAGENTS, OPTION_CATALYSTS, OPTION_AREA, OPTION_CLEAR,
                                       OPTION_GIVEN,    OPTION_AT,        OPTION_FIND};
    bool found = is_one_file(path, arguments->input);
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        const char *list = arguments->values[lists[i]];
        found |= is_one_file(path, list) || is_listed(path, list, ",") ||
                 is_listed(path, list, ",:@" CLI_VALUE_SEPARATOR);
    }
    return found;
}

static int check_output(const char *path, const cli_arguments *arguments) {
    if (is_one_file(path, arguments->values[OPTION_DB])) {
        return CLI_FAIL(EXIT_FAILED, "%s is the store, and is not written over", path);
    }
    if (is_input(path, arguments)) {
        return CLI_FAIL(EXIT_FAILED, "%s is an input, and is not written over", path);
    }
    return path != NULL ? cli_check_writable(path) : EXIT_DONE;
}

int search_read_machine(viv_universe_options *machine, const cli_arguments *arguments) {
    cli_arguments without_engine = *arguments;
    without_engine.values[OPTION_ENGINE] = NULL; /* searches have other engines */
    CLI_TRY(cli_universe_options(&without_engine, machine));
    if (machine->limits.memory < LEAST_SEARCH_MEMORY) {
        cli_say("--memory is raised to %d MiB, the least that a search needs",
                LEAST_SEARCH_MEMORY >> 20);
        machine->limits.memory = machine->limits.shared->size = LEAST_SEARCH_MEMORY;
    }
    return EXIT_DONE;
}

static bool is_selecting(const search_results *results) {
    char *const *values = results->arguments->values;
    return values[OPTION_SORT] != NULL || values[OPTION_FILTER] != NULL;
}

enum {
    MARKS_IN_FILES,
    MARKS_IN_ALL,
    MARKS_IN_NONE,
    MARKS_CHOICES
};

static const char *marks_name(int choice) {
    static const char *const names[MARKS_CHOICES + 1] = {"files", "all", "none"};
    return names[choice];
}

int search_results_open(search_results *results, const cli_arguments *arguments) {
    char *const *values = arguments->values;
    const char *path = values[OPTION_OUTPUT];
    *results = (search_results){
        .arguments = arguments,
        .as_page = path && (viv_path_ends_in(path, ".html") || viv_path_ends_in(path, ".htm"))};
    CLI_TRY(search_read_machine(&results->machine, arguments));
    CLI_TRY(cli_read_count(values[OPTION_TOP], "--top", 1, MOST_ROWS, &results->top));
    CLI_TRY(cli_read_count(values[OPTION_TRACK], "--track", 1, MOST_ROWS, &results->row));
    CLI_TRY(cli_read_count(values[OPTION_SOLUTION], "--solution", 1, MOST_ROWS, &results->row));
    int marks = MARKS_IN_FILES;
    CLI_TRY(cli_read_choice(values[OPTION_MARKS], "--marks", marks_name, &marks));
    results->marks_files = marks != MARKS_IN_NONE;
    results->marks_printed = marks == MARKS_IN_ALL;
    if (results->row > 0 && values[OPTION_JSON] != NULL) {
        return CLI_FAIL(EXIT_USAGE, "%s prints RLE, so it cannot go with --json",
                        values[OPTION_TRACK] != NULL ? "--track" : "--solution");
    }
    if (is_selecting(results) && values[OPTION_JSON] != NULL && path == NULL) {
        return CLI_FAIL(EXIT_USAGE, "--sort and --filter are for a table or -o; --json prints all");
    }
    if (path != NULL && !results->as_page && !viv_path_ends_in(path, ".rle") &&
        !viv_path_ends_in(path, ".rle.gz") && !viv_path_ends_in(path, ".mc")) {
        return CLI_FAIL(EXIT_USAGE,
                        "-o takes a name that ends in .html, .rle or .mc, not '%s'; a store is "
                        "named by --db, and --json prints to standard output",
                        path);
    }
    if (is_one_file(path, values[OPTION_REAGENTS_OUT])) {
        return CLI_FAIL(EXIT_USAGE, "-o and --reagents-out both name %s", path);
    }
    CLI_TRY(check_output(path, arguments));
    return check_output(values[OPTION_REAGENTS_OUT], arguments);
}

static bool takes_option(const job_kind *kind, const char *name) {
    const job_parameter *known = kind->report_options;
    while (known->name != NULL && strcmp(known->name, name) != 0) {
        known++;
    }
    return known->name != NULL;
}

/* Reads the kind's own options, and refuses those of other kinds. */
static int read_settings(json_t **settings, const job_kind *kind, const cli_arguments *arguments) {
    for (const struct poptOption *group = search_kind_options; group->arg != NULL; group++) {
        for (const struct poptOption *option = group->arg; option->longName != NULL; option++) {
            if (arguments->values[option->val] != NULL && !takes_option(kind, option->longName)) {
                return CLI_FAIL(EXIT_USAGE, "--%s is for another kind of search, and this is %s",
                                option->longName, kind->noun);
            }
        }
    }
    CLI_TRY(search_read_parameters(settings, kind->report_options, search_kind_options, arguments));
    viv_error error;
    return cli_check(
        kind->check_settings != NULL ? kind->check_settings(*settings, &error) : VIV_OK, &error);
}

static int read_selection(gallery_selection *selection, const job_kind *kind,
                          const cli_arguments *arguments) {
    const char *filter = arguments->values[OPTION_FILTER];
    const char *sort = arguments->values[OPTION_SORT];
    *selection = (gallery_selection){.filter = filter != NULL ? filter : ""};
    json_auto_t *as_json = json_string(selection->filter);
    if (as_json == NULL) {
        return CLI_FAIL(EXIT_USAGE, "--filter takes text in UTF-8");
    }
    viv_error error;
    return sort == NULL || gallery_read_sort(selection, kind->columns, sort, &error) == VIV_OK
               ? EXIT_DONE
               : CLI_FAIL(EXIT_USAGE, "%s", error.message);
}

int search_results_check(const search_results *results, const job_kind *kind) {
    json_auto_t *settings = NULL;
    CLI_TRY(read_selection(&(gallery_selection){0}, kind, results->arguments));
    return read_settings(&settings, kind, results->arguments);
}

typedef struct ranking_progress {
    bool is_logged;
    double start, next_log;
} ranking_progress;

static void show_ranking(void *context, uint64_t done, uint64_t total) {
    ranking_progress *self = context;
    if (done == 1) {
        self->start = viv_now();
        self->next_log = FIRST_LOG_SECONDS;
    }
    if (done == total) {
        progress_hide(); /* JSON is printed next. */
        return;
    }
    double seconds = viv_now() - self->start;
    if (seconds < 1) {
        return;
    }
    char text[128];
    snprintf(text, sizeof text, "ranking: %.1f%% of %s, %.30s left",
             100 * (double)done / (double)total, counted(total, "result", "results").text,
             report_seconds(seconds * (double)(total - done) / (double)done).text);
    if (self->is_logged && seconds >= self->next_log) {
        cli_say("%s", text);
        self->next_log = seconds + LOG_SECONDS;
    }
    progress_show("%s", text);
}

/* A source is one store's results, ready to be shown in several ways. */
typedef struct source {
    const search_results *results;
    job_store *store;
    json_t *settings;
    gallery_selection selection;
    ranking_observer observer;
    /* These are what will be printed, unless that is JSON. */
    gallery table;
    char *pattern;       /* as RLE, or NULL */
    const char *written; /* the first file that has been replaced, or NULL */
} source;

static viv_status check_not_the_store(const source *from, const char *path, viv_error *error) {
    const char *store = from->store->sql.path;
    if (path != NULL && store != NULL && viv_same_file(path, store)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%s is the store, and is not written over", path);
    }
    return VIV_OK;
}

static gallery_request request_for(const source *from) {
    const viv_universe_options *machine = &from->results->machine;
    return (gallery_request){.settings = from->settings,
                             .threads =
                                 machine->threads > 0 ? machine->threads : viv_default_threads(),
                             .limits = machine->limits,
                             .observer = from->observer};
}

static viv_status load(gallery *shown, const source *from, uint64_t rows, uint64_t patterns,
                       bool wants_runners_up, viv_error *error) {
    gallery_request request = request_for(from);
    request.rows = rows;
    request.patterns = patterns;
    request.wants_runners_up = wants_runners_up;
    progress_show("picking the best");
    VIV_TRY(from->store->kind->fill_gallery(shown, from->store, &request, error));
    return shown->lacks_memory ? VIV_FAIL_MEMORY(error) : VIV_OK;
}

/* A selection picks from the rows that a page would have, and so gives what the page would show. */
static viv_status load_selected(gallery *shown, const source *from, uint64_t usual,
                                uint64_t patterns, bool wants_runners_up, viv_error *error) {
    uint64_t rows = from->results->top > 0 ? from->results->top : usual;
    if (!is_selecting(from->results)) {
        return load(shown, from, rows, patterns, wants_runners_up, error);
    }
    VIV_TRY(load(shown, from, rows > PAGE_ROWS ? rows : PAGE_ROWS, patterns > 0 ? SIZE_MAX : 0,
                 true, error));
    gallery_select(shown, &from->selection, rows);
    return shown->lacks_memory ? VIV_FAIL_MEMORY(error) : VIV_OK;
}

static viv_status write_file(const source *from, gallery *shown, const char *path,
                             viv_error *error) {
    const search_results *results = from->results;
    VIV_TRY(results->as_page ? load(shown, from, results->top > 0 ? results->top : PAGE_ROWS,
                                    SIZE_MAX, true, error)
                             : load_selected(shown, from, STAMP_ROWS, SIZE_MAX, true, error));
    progress_show("writing");
    viv_limits limits = results->machine.limits;
    if (results->as_page) {
        return gallery_write_page(shown, &from->selection, path, results->marks_files, &limits,
                                  error);
    }
    limits.memory /= 2; /* the rows may have the other half */
    return gallery_write_stamps(shown, path, results->marks_files, &limits, error);
}

static viv_status spell_pattern(source *from, const gallery_row *row, viv_error *error) {
    const search_results *results = from->results;
    return gallery_spell_row(&from->pattern, row, results->marks_printed, &results->machine.limits,
                             error);
}

static viv_status prepare_row(source *from, uint64_t row, viv_error *error) {
    LOCAL_GALLERY(shown);
    VIV_TRY(load(&shown, from, row, row, true, error));
    if (shown.count < row) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "there is no row %" PRIu64 ", but only %zu", row,
                        shown.count);
    }
    return spell_pattern(from, &shown.at[row - 1], error);
}

static bool wants_table(const search_results *results) {
    return results->arguments->values[OPTION_JSON] == NULL && results->row == 0;
}

static bool takes_rows_of_file(const source *from) {
    const search_results *results = from->results;
    return from->store->kind->ranks_slowly && results->arguments->values[OPTION_OUTPUT] != NULL &&
           wants_table(results) && !is_selecting(results);
}

static viv_status prepare_table(source *from, viv_error *error) {
    gallery *table = &from->table;
    bool has_patterns = from->store->kind->row_pattern != NULL;
    if (takes_rows_of_file(from)) {
        while (table->count > (from->results->top > 0 ? from->results->top : TABLE_ROWS)) {
            gallery_free_row(&table->at[--table->count]);
        }
    } else {
        VIV_TRY(load_selected(table, from, TABLE_ROWS, has_patterns, false, error));
    }
    return has_patterns && table->count > 0 ? spell_pattern(from, table->at, error) : VIV_OK;
}

/* Gives 0 for a file or a pipe. As in other programs, COLUMNS comes first. */
static int screen_width(void) {
    const char *given = getenv("COLUMNS");
    long columns = given != NULL ? strtol(given, NULL, 10) : 0;
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return columns > 0 && columns <= USHRT_MAX ? (int)columns : size.ws_col;
}

static void print_prepared(const source *from) {
    if (from->table.title != NULL) {
        gallery_print(&from->table, screen_width(), stdout);
    }
    if (from->table.title != NULL && from->pattern != NULL) {
        const char *noun = from->store->kind->row_pattern;
        printf("\nThe %s of row %s, to paste into Golly; --%s ROW prints another:\n\n", noun,
               from->table.at[0].texts[0], noun);
    }
    if (from->pattern != NULL) {
        fputs(from->pattern, stdout);
    }
}

static viv_status prepare(source *from, viv_error *error) {
    const search_results *results = from->results;
    char *const *values = results->arguments->values;
    VIV_TRY(check_not_the_store(from, values[OPTION_OUTPUT], error));
    VIV_TRY(check_not_the_store(from, values[OPTION_REAGENTS_OUT], error));
    if (wants_table(results)) {
        return takes_rows_of_file(from) ? VIV_OK : prepare_table(from, error);
    }
    /* A table already says that units are missing. JSON and RLE cannot, so a message does. */
    store_state state;
    VIV_TRY(store_read_state(from->store, &state, error));
    if (state.missing > 0) {
        cli_say("%s", state.text);
    }
    return results->row > 0 ? prepare_row(from, results->row, error) : VIV_OK;
}

static viv_status print(const source *from, viv_error *error) {
    progress_hide();
    if (from->results->arguments->values[OPTION_JSON] != NULL) {
        gallery_request request = request_for(from);
        VIV_TRY(from->store->kind->print_json(from->store, &request, stdout, error));
    } else {
        print_prepared(from);
    }
    if (!ferror(stdout) && fflush(stdout) == 0) {
        return VIV_OK;
    }
    VIV_TRY(viv_check_cancel(&cli_interrupt, error));
    return VIV_FAIL(error, VIV_ERR_IO, "cannot write to standard output: %s", strerror(errno));
}

/* Exit code 130 tells a script that no file was replaced, so all that takes time comes before the
 * first file is written. The files come before the printing, whose reader may go away. */
static viv_status show(source *from, viv_error *error) {
    const char *output = from->results->arguments->values[OPTION_OUTPUT];
    const char *reagents = from->results->arguments->values[OPTION_REAGENTS_OUT];
    VIV_TRY(prepare(from, error));
    VIV_TRY(viv_check_cancel(&cli_interrupt, error));
    if (output != NULL) {
        LOCAL_GALLERY(shown);
        bool is_shared = takes_rows_of_file(from);
        VIV_TRY(write_file(from, is_shared ? &from->table : &shown, output, error));
        from->written = output;
        VIV_TRY(is_shared ? prepare_table(from, error) : VIV_OK);
    }
    if (reagents != NULL) {
        VIV_TRY(from->store->kind->write_reagents(from->store, reagents, error));
        from->written = output != NULL ? output : reagents;
    }
    return print(from, error);
}

int search_results_show(const search_results *results, job_store *store) {
    json_auto_t *settings = NULL;
    CLI_TRY(read_settings(&settings, store->kind, results->arguments));
    ranking_progress progress = {.is_logged = results->arguments->values[OPTION_QUIET] == NULL &&
                                              !isatty(STDERR_FILENO)};
    source from = {.results = results,
                   .store = store,
                   .settings = settings,
                   .observer = {show_ranking, &progress}};
    CLI_TRY(read_selection(&from.selection, store->kind, results->arguments));
    viv_error error;
    viv_status status = show(&from, &error);
    if (status == VIV_ERR_CANCELLED && from.written != NULL) {
        status = VIV_FAIL(&error, VIV_ERR_IO, "%s is written, but the printing was interrupted",
                          from.written);
    }
    gallery_free(&from.table);
    free(from.pattern);
    return cli_check(status, &error);
}
