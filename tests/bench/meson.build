test_sources += files('test_bench.c')
test_programs += clml_bench
