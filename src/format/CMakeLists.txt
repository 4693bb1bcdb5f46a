find_package(ZLIB REQUIRED)
set_target_properties(ZLIB::ZLIB PROPERTIES IMPORTED_GLOBAL ON)
target_link_libraries(vivace_internals INTERFACE ZLIB::ZLIB)

target_sources(vivace_objects PRIVATE
  formats.c notes.c pen.c read.c reader.c sink.c source.c span.c wechsler.c write.c writer.c
  rle_cells.c rle_read.c rle_write.c)
