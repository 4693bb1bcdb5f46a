cmake_minimum_required(VERSION 3.22)
project(vivace VERSION 0.1.0 LANGUAGES C)

option(VIVACE_WERROR "Treat warnings as errors" OFF)
set(VIVACE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
  -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -fno-semantic-interposition
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(VIVACE_WERROR)
  add_compile_options(-Werror)
endif()
if(VIVACE_SANITIZE)
  add_compile_options(-fsanitize=${VIVACE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${VIVACE_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig)
include(CTest)

add_subdirectory(src)
add_subdirectory(app)
add_subdirectory(bench)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
