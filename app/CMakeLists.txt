if(PKG_CONFIG_FOUND)
  pkg_check_modules(CLI_LIBRARIES QUIET IMPORTED_TARGET GLOBAL popt jansson stb libexif)
endif()
if(NOT CLI_LIBRARIES_FOUND)
  message(STATUS "Leaving out the vivace program: it needs popt, jansson, stb and libexif "
    "(libpopt-dev, libjansson-dev, libstb-dev, libexif-dev)")
  return()
endif()

add_library(vivace_scene STATIC
  scene/camera.c scene/clipboard.c scene/controls.c scene/edit.c scene/files.c scene/film.c
  scene/help.c scene/history.c scene/overlay.c scene/pace.c scene/panel.c scene/picture.c
  scene/player.c scene/remote.c scene/status.c scene/timeline.c
  scene/show/critters.c scene/show/cursor.c scene/show/flash.c scene/show/gardener.c
  scene/show/portrait.c scene/show/show.c scene/show/stage.c scene/show/stand_in.c)
target_include_directories(vivace_scene PUBLIC .)
target_link_libraries(vivace_scene PUBLIC vivace_static vivace_internals)

# The parts of the shells that need no SDL or GL.
add_library(vivace_media STATIC shell/child.c shell/photo.c shell/video.c
  shell/show/album.c shell/show/feed.c shell/show/recorder.c shell/show/webcam.c)
target_link_libraries(vivace_media PUBLIC vivace_scene PkgConfig::CLI_LIBRARIES)

add_library(vivace_commands OBJECT
  shell/terminal.c shell/terminal_keys.c shell/terminal_screen.c
  cli/binarize.c cli/describe.c cli/input.c cli/main.c cli/options.c cli/output.c cli/pictures.c
  cli/plot.c cli/progress.c cli/report.c cli/rescue.c cli/timing.c
  cli/bench.c cli/convert.c cli/doctor.c cli/info.c cli/play.c cli/render.c cli/run.c cli/show.c)
target_link_libraries(vivace_commands PUBLIC vivace_media)

add_executable(vivace cli/handover.c)
target_link_libraries(vivace PRIVATE vivace_commands)
set_target_properties(vivace PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The window and the pictures are a program of their own, so that vivace needs no SDL or GL.
pkg_check_modules(VIEW_LIBRARIES QUIET IMPORTED_TARGET GLOBAL sdl2 glesv2 libpng inih x11)
find_file(VIVACE_FONT DejaVuSansMono.ttf PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF)
if(NOT (VIEW_LIBRARIES_FOUND AND VIVACE_HAVE_GL AND VIVACE_FONT))
  message(STATUS "Leaving out the window, vivace render and the shows: they need the gl engine, "
    "SDL2, Xlib, libpng, inih and DejaVu (libsdl2-dev, libpng-dev, libinih-dev, fonts-dejavu-core)")
  return()
endif()

add_library(vivace_views STATIC view/lettering.c view/palette.c view/renderer.c view/renderer_png.c
  shell/offscreen.c shell/sdl.c shell/window.c shell/window_events.c
  shell/show/buttons.c shell/show/screen.c shell/show/venue.c shell/x11.c)
vivace_embed_text(vivace_views
  view/cells.glsl view/looks.h view/quad_fragment.glsl view/quad_vertex.glsl view/screen.glsl)
target_compile_definitions(vivace_views PRIVATE VIVACE_FONT="${VIVACE_FONT}")
target_link_libraries(vivace_views PUBLIC vivace_media PkgConfig::VIEW_LIBRARIES)

add_executable(vivace-view cli/show_config.c cli/show_run.c cli/views.c)
target_link_libraries(vivace-view PRIVATE vivace_commands vivace_views)
set_target_properties(vivace-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(vivace vivace-view)
