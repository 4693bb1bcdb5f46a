target_sources(vivace_objects PRIVATE grid.c grid_text.c parse.c rule.c truth.c
  generations.c isotropic.c larger_than_life.c life_like.c map.c)
