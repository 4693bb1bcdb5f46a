/* Saves a show's settings into its INI file, and leaves all else in the file as it is. */
#include "cli/show.h"

#include "base/error.h"
#include "base/file.h"
#include "base/list.h"
#include "cli/ini_file.h"
#include "scene/show/settings.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct draft {
    const char *path, *section;
    viv_buffer text, trial;
} draft;

/* This is where a text has the value that holds for a show, or else where a new line belongs. */
typedef struct entry {
    const char *section, *key;
    cli_ini_span line; /* the one that is being read */
    bool exists, is_specific;
    size_t start, end;
    setting_text value;
} entry;

static int take(void *context, const char *section, const char *key, const char *value) {
    entry *found = context;
    bool is_own = strcasecmp(section, found->section) == 0;
    bool is_shared = section[0] == '\0' || strcasecmp(section, "show") == 0;
    if (strcasecmp(key, found->key) == 0 && (is_own || (is_shared && !found->is_specific))) {
        found->exists = true;
        found->is_specific = is_own;
        found->start = found->line.start;
        found->end = found->line.end;
        snprintf(found->value, sizeof found->value, "%s", value);
    } else if (is_own && !found->exists) {
        found->start = found->end = found->line.next_line;
    }
    return EXIT_DONE;
}

static viv_status find(const draft *file, const viv_buffer *text, const char *key, entry *found,
                       viv_error *error) {
    *found = (entry){file->section, key, .start = text->count, .end = text->count};
    if (text->count > 0 &&
        (strlen(text->at) != text->count ||
         cli_scan_ini(file->path, text->at, &found->line, take, found) != EXIT_DONE)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%s has a mistake; mend it, and save again",
                        file->path);
    }
    return VIV_OK;
}

/* Makes the trial text, with `spelt` as the key's value. */
static viv_status splice(draft *file, const entry *old, const char *spelt, bool adds_section,
                         viv_error *error) {
    const char *text = file->text.at;
    const char *newline = strstr(text, "\r\n") != NULL ? "\r\n" : "\n";
    bool starts_line = old->start == 0 || text[old->start - 1] == '\n';
    char heading[32] = "";
    char line[2 * sizeof(setting_text)];
    if (adds_section) {
        snprintf(heading, sizeof heading, "%s[%s]%s", old->start > 0 ? newline : "", file->section,
                 newline);
    }
    if (old->exists) {
        snprintf(line, sizeof line, "%s%s", spelt, text[old->end] == ';' ? " " : "");
    } else {
        snprintf(line, sizeof line, "%s%s%s = %s%s", starts_line ? "" : newline, heading, old->key,
                 spelt, newline);
    }
    file->trial.count = 0;
    VIV_TRY(viv_buffer_add(&file->trial, text, old->start, error));
    VIV_TRY(viv_buffer_add(&file->trial, line, strlen(line), error));
    return viv_buffer_add(&file->trial, text + old->end, file->text.count - old->end, error);
}

static bool already_has(const entry *old, const setting *row, const char *value) {
    show_options options = show_default_options(true);
    setting_text theirs;
    if (old->exists && row->kind->read(row, old->value, &options, NULL) != VIV_OK) {
        return strcmp(old->value, value) == 0;
    }
    row->kind->write((setting_value){row, &options, 0}, theirs);
    return strcmp(theirs, value) == 0;
}

/* INI has no escapes, so each way to quote is tried, without a new section and then with one, until
 * the value reads back as it is. */
static viv_status update(draft *file, const setting *row, const show_options *options,
                         viv_error *error) {
    static const char *const quotes[] = {"", "\"", "'"};
    setting_text value;
    entry old;
    row->kind->write((setting_value){row, options, 0}, value);
    VIV_TRY(find(file, &file->text, row->key, &old, error));
    if (already_has(&old, row, value)) {
        return VIV_OK;
    }
    for (int i = value[0] == '\0' || value[0] == '#' ? 2 : 0; i < 6; i++) {
        char spelt[sizeof value + 2];
        entry check;
        snprintf(spelt, sizeof spelt, "%s%s%s", quotes[i / 2], value, quotes[i / 2]);
        VIV_TRY(splice(file, &old, spelt, i % 2 == 1, error));
        VIV_TRY(find(file, &file->trial, row->key, &check, error));
        if ((old.exists || check.is_specific) && strcmp(check.value, value) == 0) {
            file->text.count = 0;
            return viv_buffer_add(&file->text, file->trial.at, file->trial.count, error);
        }
    }
    return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the %s has both kinds of quote and a # or ;",
                    row->key);
}

/* The file is read again, since it may have been edited, or removed, while the show ran. */
static viv_status load(draft *file, viv_error *error) {
    struct stat facts;
    int descriptor = -1;
    VIV_TRY(viv_buffer_add(&file->text, "", 0, error));
    if (stat(file->path, &facts) != 0) {
        return errno == ENOENT ? VIV_OK
                               : VIV_FAIL(error, VIV_ERR_IO, "%s: %s", file->path, strerror(errno));
    }
    viv_status status = S_ISREG(facts.st_mode) ? viv_file_open(file->path, &descriptor, error)
                                               : VIV_FAIL(error, VIV_ERR_IO, "is not a plain file");
    for (size_t count = 1; status == VIV_OK && count > 0;) {
        char piece[4096];
        status = viv_file_read(descriptor, piece, sizeof piece, &count, NULL, error);
        status = status == VIV_OK ? viv_buffer_add(&file->text, piece, count, error) : status;
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (status != VIV_OK) {
        viv_error_prefix(error, "%s", file->path);
    }
    return status;
}

static viv_status fill(const void *context, int descriptor, viv_error *error) {
    const viv_buffer *text = context;
    return viv_file_write(descriptor, text->at, text->count, NULL, error);
}

static viv_status create(char path[PATH_MAX], const viv_buffer *text, viv_error *error) {
    char name[32] = "show.ini";
    for (int number = 2;; number++) {
        bool exists = false;
        VIV_TRY(viv_file_fill(name, fill, text, NULL, &exists, error));
        if (!exists) {
            snprintf(path, PATH_MAX, "%s", name);
            return VIV_OK;
        }
        snprintf(name, sizeof name, "show-%d.ini", number);
    }
}

viv_status cli_save_config(char path[PATH_MAX], const show_options *options, viv_error *error) {
    draft file = {.path = path, .section = options->has_camera ? "camera" : "critters"};
    viv_status status = load(&file, error);
    for (const setting *row = SHOW_SETTINGS; row->key != NULL && status == VIV_OK; row++) {
        if (options->has_camera || row->view >= SEEN_IN_SHOW) {
            status = update(&file, row, options, error);
        }
    }
    if (status == VIV_OK) {
        status = path[0] == '\0' ? create(path, &file.text, error)
                                 : viv_file_replace(path, file.text.at, file.text.count, error);
    }
    VIV_FREE_LIST(&file.text);
    VIV_FREE_LIST(&file.trial);
    return status;
}
