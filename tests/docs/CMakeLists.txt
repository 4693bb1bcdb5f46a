vivace_test(docs-chart sh -c
  "'${PROJECT_SOURCE_DIR}/tools/draw-chart' | cmp - '${PROJECT_SOURCE_DIR}/docs/performance.svg'")

if(CMAKE_CROSSCOMPILING OR VIVACE_SANITIZE OR NOT TARGET vivace-view)
  skipped_test(docs "the commands need a whole, native build without sanitizers")
  return()
endif()

foreach(part help pages)
  vivace_test(docs-${part} ${CMAKE_CURRENT_SOURCE_DIR}/run-commands ${PROJECT_SOURCE_DIR}
    $<TARGET_FILE:vivace> ${part})
endforeach()
