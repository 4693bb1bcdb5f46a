target_sources(vivace_objects PRIVATE anneal.c circuit.c decompose.c invariants.c network.c
  recipes.c support.c synthesis.c)
