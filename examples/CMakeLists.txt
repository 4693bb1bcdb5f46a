# Builds alone too, against an installed Vivace: cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(vivace_examples LANGUAGES C)

if(NOT TARGET vivace::vivace)
  find_package(vivace 0.1 REQUIRED)
endif()
set(VIVACE_LIBRARY vivace::vivace CACHE STRING "What the examples link: that, or vivace::static")

foreach(name step_pattern own_loop wire board_search)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE ${VIVACE_LIBRARY})
endforeach()
