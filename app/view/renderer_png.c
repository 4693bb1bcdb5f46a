/* Encodes the renderer's picture as a PNG. The web page has no libpng, and leaves this file out. */
#include "base/error.h"
#include "view/renderer.h"

#include <png.h>
#include <stdlib.h>

viv_status renderer_encode_png(renderer *self, void **png, size_t *size, viv_error *error) {
    pixel_rect screen = renderer_screen(self);
    const uint8_t *pixels = NULL;
    VIV_TRY(renderer_read(self, &pixels, error));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)screen.width,
                       .height = (png_uint_32)screen.height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    *size = PNG_IMAGE_PNG_SIZE_MAX(image);
    *png = malloc(*size);
    if (*png == NULL ||
        !png_image_write_to_memory(&image, *png, size, 0, pixels, -4 * screen.width, NULL)) {
        free(*png);
        return VIV_FAIL_MEMORY(error);
    }
    return VIV_OK;
}
