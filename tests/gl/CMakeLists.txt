vivace_test(engine-gl test_engine gl)
set(own_tests gl-own-context gl-borrowed-context gl-no-driver)

# A program that lends its context links GL itself, as a user's would.
pkg_check_modules(GLES QUIET IMPORTED_TARGET egl glesv2)
if(VIVACE_HAVE_GL AND GLES_FOUND)
  vivace_test_program(test_gl_own_context own_context.c twins.c)
  vivace_test_program(test_gl_borrowed_context borrowed_context.c twins.c)
  vivace_test_program(test_gl_no_driver no_driver.c)
  target_link_libraries(test_gl_borrowed_context PRIVATE PkgConfig::GLES)
  vivace_test(gl-own-context test_gl_own_context)
  vivace_test(gl-borrowed-context test_gl_borrowed_context)
  vivace_test(gl-no-driver test_gl_no_driver)
else()
  foreach(test IN LISTS own_tests)
    vivace_test(${test} sh -c "echo Skipped: this build has no EGL and GL ES && exit 77")
  endforeach()
endif()

# TSan cannot see the atomics by which llvmpipe's worker threads share fences, so do without them.
if(VIVACE_SANITIZE MATCHES thread)
  set_tests_properties(engine-gl ${own_tests} PROPERTIES ENVIRONMENT LP_NUM_THREADS=0)
endif()
