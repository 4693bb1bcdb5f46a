#include <vivace/format.h>

#include "base/error.h"
#include "base/file.h"
#include "format/splitter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct viv_collection {
    viv_splitter splitter;
    int own_descriptor; /* or -1 */
    bool has_pattern, has_ended;
    char copies[]; /* the name with its NUL, and then any text */
};

static viv_status open_collection(viv_collection **collection, int descriptor, viv_span text,
                                  const char *name, const viv_limits *limits, viv_error *error) {
    name = name != NULL ? name : "input";
    size_t length = viv_span_length(text);
    viv_collection *made = calloc(1, sizeof *made + strlen(name) + 1 + length);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    char *copy = stpcpy(made->copies, name) + 1;
    viv_span memory = {copy, mempcpy(copy, text.at, length)};
    viv_splitter_open(&made->splitter, descriptor, descriptor < 0 ? memory : (viv_span){0}, limits);
    made->splitter.origin.name = made->copies;
    made->own_descriptor = -1;
    *collection = made;
    return VIV_OK;
}

viv_status viv_collection_open_descriptor(viv_collection **collection, int descriptor,
                                          const char *name, const viv_limits *limits,
                                          viv_error *error) {
    return open_collection(collection, descriptor, viv_span_of(""), name, limits, error);
}

viv_status viv_collection_open_text(viv_collection **collection, const char *text, size_t length,
                                    const char *name, const viv_limits *limits, viv_error *error) {
    viv_span memory = length > 0 ? (viv_span){text, text + length} : viv_span_of("");
    return open_collection(collection, -1, memory, name, limits, error);
}

viv_status viv_collection_open_file(viv_collection **collection, const char *path,
                                    const viv_limits *limits, viv_error *error) {
    int descriptor = -1;
    viv_status status = viv_file_open(path, &descriptor, error);
    if (status != VIV_OK) {
        viv_error_prefix(error, "%s", path);
        return status;
    }
    status = viv_collection_open_descriptor(collection, descriptor, path, limits, error);
    if (status == VIV_OK) {
        (*collection)->own_descriptor = descriptor;
        (*collection)->splitter.origin.path = (*collection)->copies;
    } else {
        close(descriptor);
    }
    return status;
}

/* An empty file is a list of nothing, but text without a pattern is the wrong file. */
static viv_status check_end(const viv_collection *collection, viv_error *error) {
    const viv_splitter *splitter = &collection->splitter;
    const viv_error *failure = &splitter->reader.source.failure;
    if (failure->code != VIV_OK) {
        return VIV_FAIL(error, failure->code, "%s: %s", splitter->origin.name, failure->message);
    }
    if (splitter->has_started && !collection->has_pattern) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "%s: there is no pattern here, only other text",
                        splitter->origin.name);
    }
    return VIV_OK;
}

viv_status viv_collection_next(viv_collection *collection, viv_pattern **pattern,
                               viv_error *error) {
    viv_splitter *splitter = &collection->splitter;
    const viv_limits *limits = &splitter->reader.limits;
    *pattern = NULL;
    if (collection->has_ended) {
        return VIV_OK;
    }
    if (!viv_splitter_next(splitter)) {
        collection->has_ended = true;
        return check_end(collection, error);
    }
    collection->has_pattern = true;
    if (splitter->too_large) {
        viv_status status = viv_account_refuse_pattern(&splitter->account, error);
        viv_error_prefix(error, "%s:%" PRIu64, splitter->origin.name,
                         splitter->origin.pattern_line);
        return status;
    }
    viv_span text = {splitter->text.at, splitter->text.at + splitter->text.count};
    viv_status status = viv_read_part(pattern, text, splitter->origin, limits, error);
    VIV_FREE_LIST(&splitter->text);
    collection->has_ended = status == VIV_ERR_CANCELLED;
    return status;
}

uint64_t viv_collection_line(const viv_collection *collection) {
    return collection->splitter.origin.pattern_line;
}

void viv_collection_close(viv_collection *collection) {
    if (collection == NULL) {
        return;
    }
    viv_splitter_close(&collection->splitter);
    if (collection->own_descriptor >= 0) {
        close(collection->own_descriptor);
    }
    free(collection);
}
