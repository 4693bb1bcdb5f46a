#include "format/sink.h"

#include "base/budget.h"
#include "base/error.h"
#include "base/file.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_PRINT = 4096
};

viv_status viv_sink_open(viv_sink *sink, const int *descriptor, bool gzip, viv_limits limits,
                         viv_error *error) {
    *sink = (viv_sink){.limits = limits,
                       .to_memory = descriptor == NULL,
                       .descriptor = descriptor != NULL ? *descriptor : -1};
    /* The second half is for zipped bytes. */
    sink->at = sink->buffer = malloc((size_t)VIV_SINK_SIZE * (gzip ? 2 : 1));
    VIV_TRY(gzip ? viv_gzip_open(&sink->zip, true, error) : VIV_OK);
    return sink->buffer == NULL ? VIV_FAIL_MEMORY(error) : VIV_OK;
}

void viv_sink_close(viv_sink *sink) {
    viv_gzip_close(sink->zip);
    free(sink->buffer);
    VIV_FREE_LIST(&sink->memory);
}

static viv_status keep_in_memory(viv_sink *sink, const char *bytes, size_t count) {
    size_t needed = sink->memory.count + count + 1;
    viv_account account = viv_account_of(&sink->limits);
    VIV_TRY(viv_account_check(&account, (double)needed, "the text", &sink->failure));
    return viv_buffer_add(&sink->memory, bytes, count, &sink->failure);
}

static viv_status deliver(viv_sink *sink, const char *bytes, size_t count) {
    return sink->to_memory ? keep_in_memory(sink, bytes, count)
                           : viv_file_write(sink->descriptor, bytes, count, sink->limits.cancel,
                                            &sink->failure);
}

static viv_status empty_buffer(viv_sink *sink, bool is_last) {
    size_t count = (size_t)(sink->at - sink->buffer);
    sink->at = sink->buffer;
    VIV_TRY(viv_sink_check(sink, NULL));
    if (sink->zip == NULL) {
        return deliver(sink, sink->buffer, count);
    }
    char *packed = sink->buffer + VIV_SINK_SIZE;
    viv_span plain = {sink->buffer, sink->buffer + count};
    for (size_t made = VIV_SINK_SIZE; made == VIV_SINK_SIZE;) {
        VIV_TRY(viv_gzip_convert(sink->zip, &plain, packed, &made, &is_last, &sink->failure));
        VIV_TRY(deliver(sink, packed, made));
    }
    return VIV_OK;
}

void viv_sink_flush(viv_sink *sink) {
    empty_buffer(sink, false);
}

viv_status viv_sink_check(viv_sink *sink, viv_error *error) {
    if (sink->failure.code == VIV_OK &&
        viv_check_cancel(sink->limits.cancel, &sink->failure) == VIV_OK) {
        return VIV_OK;
    }
    return VIV_FAIL(error, sink->failure.code, "%s", sink->failure.message);
}

viv_status viv_sink_finish(viv_sink *sink, viv_error *error) {
    empty_buffer(sink, true);
    return viv_sink_check(sink, error);
}

void viv_sink_put(viv_sink *sink, const void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        size_t piece = count - done < VIV_SINK_SIZE ? count - done : VIV_SINK_SIZE;
        sink->at = mempcpy(viv_sink_room(sink, piece), (const char *)bytes + done, piece);
        done += piece;
    }
}

void viv_sink_print(viv_sink *sink, const char *format, ...) {
    char *room = viv_sink_room(sink, LONGEST_PRINT);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(room, LONGEST_PRINT, format, arguments);
    va_end(arguments);
    sink->at = room + strlen(room);
}

char *viv_put_integer(char *text, int64_t value) {
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    *text = '-';
    char *end = text + (value < 0) + 1;
    for (uint64_t power = 10; size >= power; power *= 10) {
        end++;
    }
    text = end;
    do {
        *--text = (char)('0' + size % 10);
        size /= 10;
    } while (size != 0);
    return end;
}
