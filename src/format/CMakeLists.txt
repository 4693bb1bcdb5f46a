if(NOT EMSCRIPTEN) # The page has the browser's gzip.
  find_package(ZLIB REQUIRED)
  set_target_properties(ZLIB::ZLIB PROPERTIES IMPORTED_GLOBAL ON)
  target_link_libraries(vivace_internals INTERFACE ZLIB::ZLIB)
  target_compile_definitions(vivace_objects PRIVATE VIV_WITH_ZLIB)
endif()

target_sources(vivace_objects PRIVATE
  detect.c dots.c formats.c gzip.c notes.c pen.c read.c reader.c reader_cells.c sink.c source.c
  wechsler.c write.c writer.c
  collection.c dblife.c header_rule.c inline_rule.c opening.c splitter.c talk.c
  apgcode.c life105.c life106.c macrocell_read.c macrocell_write.c mcell.c plaintext.c
  rle_cells.c rle_read.c rle_write.c)

find_package(PNG QUIET)
if(PNG_FOUND)
  set_target_properties(PNG::PNG PROPERTIES IMPORTED_GLOBAL ON)
  target_link_libraries(vivace_internals INTERFACE PNG::PNG)
  target_compile_definitions(vivace_internals INTERFACE VIV_WITH_PNG)
  target_sources(vivace_objects PRIVATE png_read.c png_write.c)
else()
  message(STATUS "Leaving out PNG: libpng was not found (libpng-dev)")
endif()
