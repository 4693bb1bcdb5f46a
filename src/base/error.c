#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

/* Messages quote users' files, whose control characters must not reach a terminal. */
static void replace_control_characters(char *text) {
    for (; *text != '\0'; text++) {
        if ((unsigned char)*text < ' ' || *text == 0x7f) {
            *text = '?';
        }
    }
}

void viv_error_set(viv_error *error, viv_status code, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    replace_control_characters(error->message);
    error->code = code;
}

void viv_error_prefix(viv_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    viv_error cause = *error;
    char context[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    viv_error_set(error, cause.code, "%s: %s", context, cause.message);
}

void viv_cancel_request(viv_cancel *cancel) {
    __atomic_store_n(&cancel->requested, 1, __ATOMIC_RELAXED);
}

bool viv_cancel_requested(const viv_cancel *cancel) {
    return cancel != NULL && __atomic_load_n(&cancel->requested, __ATOMIC_RELAXED) != 0;
}
