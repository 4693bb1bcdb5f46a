target_sources(vivace-bench PRIVATE board.c)
