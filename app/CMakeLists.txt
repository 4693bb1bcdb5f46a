if(PKG_CONFIG_FOUND)
  pkg_check_modules(CLI_LIBRARIES QUIET IMPORTED_TARGET GLOBAL popt jansson)
endif()
if(NOT CLI_LIBRARIES_FOUND)
  message(STATUS "Leaving out the vivace program: popt or jansson was not found "
    "(libpopt-dev, libjansson-dev)")
  return()
endif()

add_library(vivace_scene STATIC
  scene/camera.c scene/clipboard.c scene/controls.c scene/edit.c scene/files.c scene/film.c
  scene/help.c scene/history.c scene/overlay.c scene/pace.c scene/panel.c scene/picture.c
  scene/player.c scene/status.c scene/timeline.c)
target_include_directories(vivace_scene PUBLIC .)
target_link_libraries(vivace_scene PUBLIC vivace_static vivace_internals)

add_library(vivace_commands OBJECT
  shell/terminal.c shell/terminal_keys.c shell/terminal_screen.c
  cli/describe.c cli/input.c cli/main.c cli/options.c cli/output.c cli/pictures.c cli/plot.c
  cli/progress.c cli/report.c cli/rescue.c cli/timing.c
  cli/bench.c cli/convert.c cli/doctor.c cli/info.c cli/play.c cli/render.c cli/run.c)
target_link_libraries(vivace_commands PUBLIC vivace_scene PkgConfig::CLI_LIBRARIES)

add_executable(vivace cli/handover.c)
target_link_libraries(vivace PRIVATE vivace_commands)
set_target_properties(vivace PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The window and the pictures are a program of their own, so that vivace needs no SDL or GL.
pkg_check_modules(VIEW_LIBRARIES QUIET IMPORTED_TARGET sdl2 glesv2 libpng stb)
find_file(VIVACE_FONT DejaVuSansMono.ttf PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF)
if(NOT (VIEW_LIBRARIES_FOUND AND VIVACE_HAVE_GL AND VIVACE_FONT))
  message(STATUS "Leaving out the window and vivace render: they need the gl engine, SDL2, libpng, "
    "stb and DejaVu (libsdl2-dev, libpng-dev, libstb-dev, fonts-dejavu-core)")
  return()
endif()

add_executable(vivace-view view/lettering.c view/palette.c view/renderer.c
  shell/offscreen.c shell/video.c shell/window.c shell/window_events.c cli/views.c)
vivace_embed_text(vivace-view
  view/cells.glsl view/looks.h view/quad_fragment.glsl view/quad_vertex.glsl view/screen.glsl)
target_compile_definitions(vivace-view PRIVATE VIVACE_FONT="${VIVACE_FONT}")
target_link_libraries(vivace-view PRIVATE vivace_commands PkgConfig::VIEW_LIBRARIES)
set_target_properties(vivace-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(vivace vivace-view)
