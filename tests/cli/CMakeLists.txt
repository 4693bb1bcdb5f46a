if(NOT TARGET vivace OR CMAKE_CROSSCOMPILING)
  skipped_test(cli "there is no vivace program for this machine")
  return()
endif()

add_library(test_shell STATIC shell.c)
target_link_libraries(test_shell PUBLIC test_support)
target_compile_definitions(test_shell PUBLIC VIVACE_FOLDER="$<TARGET_FILE_DIR:vivace>")
add_dependencies(test_shell vivace)

foreach(name algebra analysis convert each interrupts messages rules run states tables)
  vivace_test(cli-${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR})
endforeach()
# Sanitizers take memory and address space of their own.
if(NOT VIVACE_SANITIZE)
  vivace_test(cli-memory ${CMAKE_CURRENT_SOURCE_DIR}/memory.sh ${PROJECT_BINARY_DIR})
endif()
