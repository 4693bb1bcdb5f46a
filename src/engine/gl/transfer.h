/* Moving cells between bitmaps and a texture, a band of texels at a time. */
#ifndef VIV_ENGINE_GL_TRANSFER_H
#define VIV_ENGINE_GL_TRANSFER_H

#include "engine/gl/layout.h"
#include "gpu/gl_pass.h"

typedef struct viv_gl_staging {
    viv_rect grid;
    int64_t capacity; /* in texels, of which there is room for a whole row at least */
    uint32_t *texels;
    uint64_t *strip; /* one row of texels as the rows of a bitmap */
} viv_gl_staging;

double viv_gl_staging_bytes(const viv_gl_layout *layout);
/* Free it even if this fails. */
viv_status viv_gl_staging_new(viv_gl_staging *staging, const viv_gl_layout *layout,
                              viv_error *error);
void viv_gl_staging_free(viv_gl_staging *staging);

void viv_gl_read(const viv_gl_api *gl, const viv_gl_staging *staging, viv_gl_target cells,
                 viv_bitmap *bitmap, viv_rect part);
void viv_gl_blit(const viv_gl_api *gl, const viv_gl_staging *staging, viv_gl_target cells,
                 const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode);

#endif
