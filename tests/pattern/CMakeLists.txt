foreach(topic advance algebra bitmap find grid pattern rule rule_table soup states)
  vivace_test_program(test_pattern_${topic} ${topic}.c)
  vivace_test(pattern-${topic} test_pattern_${topic})
endforeach()
