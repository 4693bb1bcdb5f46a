# Only the headers are needed: libEGL is loaded at run time.
include(CheckIncludeFiles)
set(CMAKE_REQUIRED_QUIET ON)
if(CMAKE_CROSSCOMPILING)
  message(STATUS "Leaving out the gl engine: this is a cross build")
  return()
endif()
check_include_files("EGL/egl.h;EGL/eglext.h;GLES3/gl3.h" VIVACE_HAVE_GL)
if(NOT VIVACE_HAVE_GL)
  unset(VIVACE_HAVE_GL CACHE) # so that the next run looks again
  message(STATUS "Leaving out the gl engine: the EGL and GL ES headers were not found "
    "(libegl-dev, libgles-dev)")
  return()
endif()

set(gpu ${PROJECT_SOURCE_DIR}/src/gpu)
set(kernel ${PROJECT_SOURCE_DIR}/include/vivace/kernel)
target_sources(vivace_objects PRIVATE
  ${gpu}/egl.c ${gpu}/gl_api.c ${gpu}/gl_context.c ${gpu}/gl_pass.c ${gpu}/gl_state.c
  lattice.c gl.c glsl.c layout.c shaders.c transfer.c)
vivace_embed_text(vivace_objects ${gpu}/gl_cover.glsl ${kernel}/circuit.h ${kernel}/word_glsl.h
  ../planes/word_gates.h cell.glsl pad.glsl planes.glsl step.glsl texel.glsl)
target_compile_definitions(vivace_internals INTERFACE VIV_HAVE_GL)
