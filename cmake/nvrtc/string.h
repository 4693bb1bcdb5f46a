/* NVRTC has no C library. Shared headers name this function, but no kernel calls it. */
extern "C" int memcmp(const void *a, const void *b, size_t count);
