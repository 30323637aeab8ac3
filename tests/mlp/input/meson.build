test_sources += files('test_dataset.c')
