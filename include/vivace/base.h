/* What every call shares: errors, cancelling, limits and the clock.
 *
 * A call that can fail returns a viv_status and takes a viv_error last, which may be NULL. It
 * makes nothing when it fails. Option structs may be NULL, and a zero in them means the default. */
#ifndef VIVACE_BASE_H
#define VIVACE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define VIV_API extern "C" __attribute__((visibility("default")))
#else
#define VIV_API __attribute__((visibility("default")))
#endif

typedef enum viv_status {
    VIV_OK = 0,
    VIV_ERR_ARGUMENT,    /* the call makes no sense, such as a pattern larger than its grid */
    VIV_ERR_SYNTAX,      /* a malformed file, rule or grid */
    VIV_ERR_UNSUPPORTED, /* well formed, but not something that Vivace runs or writes */
    VIV_ERR_LIMIT,       /* past a stated limit */
    VIV_ERR_MEMORY,      /* past the memory budget, or out of memory */
    VIV_ERR_IO,          /* a file could not be read or written */
    VIV_ERR_DEVICE,      /* a GPU or an instruction set is missing or faulty */
    VIV_ERR_CANCELLED
} viv_status;

typedef struct viv_error {
    viv_status code;
    char message[1024]; /* one sentence for the user, with no full stop and no line end */
} viv_error;

/* Stops the calls that were given it. Start it at zero, and zero it again to go on. */
typedef struct viv_cancel {
    int requested;
} viv_cancel;

/* Safe to call from another thread or from a signal handler. */
VIV_API void viv_cancel_request(viv_cancel *cancel);
/* False for NULL. */
VIV_API bool viv_cancel_requested(const viv_cancel *cancel);

/* Memory that several universes, patterns and calls share. Set `size`, start the rest at zero, and
 * keep the budget until everything that was made under it has been freed. Any thread may use it. */
typedef struct viv_budget {
    uint64_t size;       /* bytes */
    uint64_t used;       /* the library keeps this up to date */
    uint64_t unreturned; /* private */
} viv_budget;

typedef struct viv_limits {
    /* The bytes that one universe or one call may take. 0 is the size of `shared`, or without that
     * viv_default_memory(). */
    uint64_t memory;
    const viv_cancel *cancel; /* may be NULL */
    viv_budget *shared;       /* may be NULL */
    /* More folders in which a reader may look for a pattern's .rule file. The list ends with NULL,
     * and may be NULL. */
    const char *const *rule_folders;
} viv_limits;

/* Three quarters of the memory of this machine or container. */
VIV_API uint64_t viv_default_memory(void);
/* The cores that this process may use. */
VIV_API int viv_default_threads(void);
/* Seconds on the monotonic clock that deadlines use. */
VIV_API double viv_now(void);
VIV_API const char *viv_version(void);

/* A number of cells, which may pass 2^64. */
typedef struct viv_count {
    uint64_t high, low;
} viv_count;

enum {
    VIV_COUNT_TEXT_SIZE = 40
};

/* Writes the count in decimal and returns `text`. */
VIV_API const char *viv_count_text(viv_count count, char text[VIV_COUNT_TEXT_SIZE]);

#endif
