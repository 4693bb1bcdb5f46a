if(CMAKE_CROSSCOMPILING OR VIVACE_SANITIZE OR NOT TARGET vivace-view)
  skipped_test(docs "the commands need a whole, native build without sanitizers")
  return()
endif()

foreach(part help pages)
  vivace_test(docs-${part} ${CMAKE_CURRENT_SOURCE_DIR}/run-commands ${PROJECT_SOURCE_DIR}
    $<TARGET_FILE:vivace> ${part})
endforeach()
