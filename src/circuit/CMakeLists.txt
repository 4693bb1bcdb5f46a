target_sources(vivace_objects PRIVATE anneal.c circuit.c decompose.c network.c support.c
  synthesis.c)
