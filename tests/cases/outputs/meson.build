test_sources += files('test_repeats.c')
