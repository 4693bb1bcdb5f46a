# vivace._core, on the stable ABI of CPython 3.11, so that one wheel serves every later version.
find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND AND SKBUILD)
  message(FATAL_ERROR "Python's headers were not found (python3-dev)")
elseif(NOT Python_FOUND)
  message(STATUS "Leaving out the Python module: it needs Python 3.11's headers (python3-dev)")
  return()
endif()

list(APPEND sources analysis.c arrays.c call.c catalysts.c census.c editing.c files.c finds.c hunt.c
  info.c module.c pattern.c search.c universe.c)
list(TRANSFORM sources PREPEND core/)
add_library(vivace_python MODULE ${sources})
target_compile_definitions(vivace_python PRIVATE Py_LIMITED_API=0x030b0000)
target_link_libraries(vivace_python PRIVATE vivace_static Python::Module)
# The library's names stay inside, so a process may also load another version of it.
target_link_options(vivace_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(vivace_python PROPERTIES OUTPUT_NAME _core.abi3 PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/vivace)

if(SKBUILD)
  install(TARGETS vivace_python DESTINATION vivace)
  return()
endif()
# With these links, PYTHONPATH=build/python gives the package as it is in the checkout.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} vivace/*.py)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/vivace)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${module} SYMBOLIC)
endforeach()
