target_sources(vivace_objects PRIVATE grid.c grid_text.c parse.c rule.c truth.c
  counts.c gate_estimate.c simplest.c text.c
  birth_survival.c generations.c larger_than_life.c map.c marks.c names.c wolfram.c)
target_sources(vivace_objects PRIVATE definition.c larger_than_life_shapes.c states.c)
target_sources(vivace_objects PRIVATE table/builder.c table/find.c table/lines.c table/rule_file.c
  table/table_section.c table/transitions.c table/tree_section.c)
