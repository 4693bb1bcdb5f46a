/* Debian's Emscripten has no zlib, and the browser has its own: the worker unzips a file before the
 * readers see it, and zips after the writers. What is still gzip then counts as corrupt. */
#ifndef VIV_WEB_NO_ZLIB_H
#define VIV_WEB_NO_ZLIB_H

typedef unsigned char Bytef;
typedef unsigned uInt;

typedef struct z_stream {
    Bytef *next_in, *next_out;
    uInt avail_in, avail_out;
} z_stream;

enum {
    Z_OK,
    Z_STREAM_END,
    Z_DATA_ERROR,
    Z_MEM_ERROR,
    Z_BUF_ERROR,
    Z_NO_FLUSH,
    Z_FINISH,
    Z_BEST_SPEED,
    Z_DEFLATED,
    Z_DEFAULT_STRATEGY,
    MAX_WBITS
};

static inline int no_zlib(int result, ...) {
    return result;
}

#define inflateInit2(...) no_zlib(Z_OK, __VA_ARGS__)
#define inflate(...) no_zlib(Z_DATA_ERROR, __VA_ARGS__)
#define inflateReset(...) no_zlib(Z_OK, __VA_ARGS__)
#define inflateEnd(...) no_zlib(Z_OK, __VA_ARGS__)
#define deflateInit2(...) no_zlib(Z_DATA_ERROR, __VA_ARGS__)
#define deflate(...) no_zlib(Z_DATA_ERROR, __VA_ARGS__)
#define deflateEnd(...) no_zlib(Z_OK, __VA_ARGS__)

#endif
