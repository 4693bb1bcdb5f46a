if(NOT TARGET vivace-view)
  return()
endif()

include(GNUInstallDirs)
# xscreensaver looks only in its own folders, wherever Vivace goes.
set(VIVACE_XSCREENSAVER_PREFIX /usr CACHE PATH "Where xscreensaver is installed")
configure_file(vivace-critters.in vivace-critters @ONLY)
configure_file(vivace-show.service.in vivace-show.service @ONLY)

install(TARGETS vivace vivace-view)
install(FILES search.sbatch show.ini DESTINATION ${CMAKE_INSTALL_DATADIR}/vivace)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/vivace-show.service DESTINATION lib/systemd/system)
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/vivace-critters COMPONENT xscreensaver EXCLUDE_FROM_ALL
  DESTINATION ${VIVACE_XSCREENSAVER_PREFIX}/libexec/xscreensaver)
install(FILES vivace-critters.xml COMPONENT xscreensaver EXCLUDE_FROM_ALL
  DESTINATION ${VIVACE_XSCREENSAVER_PREFIX}/share/xscreensaver/config)
