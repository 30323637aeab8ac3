test_sources += files('test_folders.c', 'test_search.c', 'test_sets.c', 'test_tracker.c')
