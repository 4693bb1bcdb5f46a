target_sources(vivace_objects PRIVATE circuit.c synthesis.c)
