vivace_test(engine-gl test_engine gl)
