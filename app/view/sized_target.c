#include "view/sized_target.h"

#include "base/error.h"

viv_status sized_target_fit(sized_target *sized, GLenum format, int width, int height,
                            viv_error *error) {
    if (sized->format != format || sized->width != width || sized->height != height) {
        GLint largest = 0;
        glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
        if (width > largest || height > largest) {
            return VIV_FAIL(error, VIV_ERR_LIMIT, "this GL draws at most %d pixels a side",
                            largest);
        }
        sized_target_free(sized);
        VIV_TRY(viv_gl_target_new(&LINKED_GL, &sized->target, format, width, height, error));
        *sized = (sized_target){sized->target, format, width, height};
    }
    glBindTexture(GL_TEXTURE_2D, sized->target.texture);
    return VIV_OK;
}

void sized_target_free(sized_target *sized) {
    viv_gl_target_free(&LINKED_GL, &sized->target);
    *sized = (sized_target){0};
}
