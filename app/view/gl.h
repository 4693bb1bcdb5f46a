/* The view links GL itself. This lets it use the library's helpers, which take a table. */
#ifndef VIV_VIEW_GL_H
#define VIV_VIEW_GL_H

#include "gpu/gl_pass.h"

#define LINKED_FUNCTION(name) gl##name,
static const viv_gl_api LINKED_GL = {VIV_EACH_GL_FUNCTION(LINKED_FUNCTION)};

#endif
