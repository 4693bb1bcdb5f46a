/* Reading and writing pattern files.
 *
 * A format is told by its content, gzipped or not, and never by the file's name. A file gives the
 * right cells under its own rule, or is refused with a sentence of the form "name:line: cause".
 * Names, authors and comments come out as UTF-8 without control characters.
 *
 * A format that would lose a pattern's rule, grid or states is refused. Reading and writing stream,
 * so memory follows the cells and not the text, and both stop soon after limits.cancel is
 * requested, even while they wait for a pipe. docs/formats.md says what each format keeps, and the
 * limits. */
#ifndef VIVACE_FORMAT_H
#define VIVACE_FORMAT_H

#include <vivace/pattern.h>

typedef enum viv_format {
    VIV_FORMAT_AUTO = 0, /* by the ending of the file's name, or else RLE */
    VIV_FORMAT_RLE,
    VIV_FORMAT_PLAINTEXT,
    VIV_FORMAT_LIFE_105,
    VIV_FORMAT_LIFE_106,
    VIV_FORMAT_MACROCELL,
    VIV_FORMAT_APGCODE,
    VIV_FORMAT_PNG,
    VIV_FORMAT_COUNT
} viv_format;

/* "auto", "rle", "plaintext", "life105", "life106", "macrocell", "apgcode" or "png". */
VIV_API const char *viv_format_name(viv_format format);
/* Takes those names and the formats' endings, such as "cells" or "mc", in any case. */
VIV_API viv_status viv_format_parse(const char *text, viv_format *format, viv_error *error);

VIV_API viv_status viv_read_file(viv_pattern **pattern, const char *path, const viv_limits *limits,
                                 viv_error *error);
/* Reads to the end, and leaves the descriptor open. `name` is for messages. */
VIV_API viv_status viv_read_descriptor(viv_pattern **pattern, int descriptor, const char *name,
                                       const viv_limits *limits, viv_error *error);
/* `text` is whatever a file may hold, and needs no final NUL. */
VIV_API viv_status viv_read_text(viv_pattern **pattern, const char *text, size_t length,
                                 const char *name, const viv_limits *limits, viv_error *error);
/* NULL, or a line for the user on what the file holds that the pattern does not, such as a second
 * pattern: "name: what". It lives as long as the pattern. Patterns derived from it have none. */
VIV_API const char *viv_read_notice(const viv_pattern *pattern);

/* Many patterns one after another, such as a list of apgcodes or joined RLE files. Only one is in
 * memory at a time. docs/commands.md says where each starts and ends.
 *
 *     viv_pattern *pattern;
 *     viv_status status;
 *     while ((status = viv_collection_next(collection, &pattern, &error)) != VIV_OK || pattern) {
 *         puts(status == VIV_OK ? viv_pattern_header(pattern)->name : error.message);
 *         viv_pattern_free(pattern);
 *     }
 */
typedef struct viv_collection viv_collection;

/* These take what the three calls for one pattern do. The text and the name are copied. The limits'
 * cancel token, budget and rule folders must outlive the collection. */
VIV_API viv_status viv_collection_open_file(viv_collection **collection, const char *path,
                                            const viv_limits *limits, viv_error *error);
VIV_API viv_status viv_collection_open_descriptor(viv_collection **collection, int descriptor,
                                                  const char *name, const viv_limits *limits,
                                                  viv_error *error);
VIV_API viv_status viv_collection_open_text(viv_collection **collection, const char *text,
                                            size_t length, const char *name,
                                            const viv_limits *limits, viv_error *error);
/* Gives the next pattern, or NULL after the last. A bad pattern fails just one call, and the next
 * call goes on after it. A file that cannot be read further, or a cancel, fails one call and ends
 * the collection. */
VIV_API viv_status viv_collection_next(viv_collection *collection, viv_pattern **pattern,
                                       viv_error *error);
/* The line at which the last call's pattern starts, after its comments. Lines count from 1. */
VIV_API uint64_t viv_collection_line(const viv_collection *collection);
VIV_API void viv_collection_close(viv_collection *collection);

typedef struct viv_write_options {
    viv_format format;
    bool gzip; /* a path that ends in .gz is gzipped anyway */
    viv_limits limits;
    /* The pattern's code, such as "xq4_153", which VIV_FORMAT_APGCODE needs: only stepping the
     * pattern can find it. */
    const char *apgcode;
} viv_write_options;

/* The format that viv_write_file would use. Fails for the ending of a format that is not written,
 * unless the options name one. */
VIV_API viv_status viv_output_format(const char *path, const viv_write_options *options,
                                     viv_format *format, viv_error *error);
/* The ending for a file that nobody has named: "rle", or "mc" where RLE would spell out millions of
 * cells that the pattern shares. */
VIV_API const char *viv_fitting_ending(const viv_pattern *pattern);
/* Fails now, before a long run, if the path cannot be written or the format cannot hold the
 * header's rule and grid. A NULL path stands for a descriptor, and a NULL header for Life. */
VIV_API viv_status viv_check_output(const char *path, const viv_write_options *options,
                                    const viv_header *header, viv_error *error);

/* Replaces the file only once the new one is complete and on the disk. Keeps its mode, follows
 * symbolic links, and refuses a read-only file. Devices and pipes are written directly. */
VIV_API viv_status viv_write_file(const viv_pattern *pattern, const char *path,
                                  const viv_write_options *options, viv_error *error);
/* Leaves the descriptor open. `name` is for messages. */
VIV_API viv_status viv_write_descriptor(const viv_pattern *pattern, int descriptor,
                                        const char *name, const viv_write_options *options,
                                        viv_error *error);
/* Release `*text` with free(). A NUL follows its `*length` bytes; `length` may be NULL. */
VIV_API viv_status viv_write_text(const viv_pattern *pattern, const viv_write_options *options,
                                  char **text, size_t *length, viv_error *error);

#endif
