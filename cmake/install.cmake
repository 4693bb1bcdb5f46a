# Installs the library, the files by which others find it, and the manual. No file names the prefix,
# so it may be chosen as late as `cmake --install --prefix`, and the tree may be moved.
include(CMakePackageConfigHelpers)

# By name, so that users of the shared library need not have their development packages.
set(static_needs z md m ${CMAKE_DL_LIBS} pthread)
if(TARGET PNG::PNG)
  list(PREPEND static_needs png)
endif()
foreach(need IN LISTS static_needs)
  target_link_libraries(vivace_static INTERFACE $<INSTALL_INTERFACE:${need}>)
endforeach()

set_target_properties(vivace_shared PROPERTIES EXPORT_NAME vivace)
set_target_properties(vivace_static PROPERTIES EXPORT_NAME static)
install(TARGETS vivace_shared vivace_static EXPORT vivace
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/vivace TYPE INCLUDE)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/vivace)
install(EXPORT vivace NAMESPACE vivace:: FILE vivace-config.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(vivace-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/vivace-config-version.cmake DESTINATION ${cmake_folder})

file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN static_needs " -l" static_flags)
configure_file(cmake/vivace.pc.in vivace.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vivace.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
