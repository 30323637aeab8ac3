test_sources += files('test_tracker.c')
