vivace_test(engine-gl test_engine gl)

# A program that lends its context links GL itself, as a user's would.
pkg_check_modules(GLES QUIET IMPORTED_TARGET egl glesv2)
if(NOT (VIVACE_HAVE_GL AND GLES_FOUND))
  skipped_test(gl "this build has no EGL and GL ES")
  return()
endif()
foreach(name own_context borrowed_context states)
  vivace_test_program(test_gl_${name} ${name}.c)
  vivace_test(gl-${name} test_gl_${name})
endforeach()
vivace_test(gl-no-driver test_no_driver gl "no driver that works without a window (libegl-mesa0")
target_link_libraries(test_gl_borrowed_context PRIVATE PkgConfig::GLES)
