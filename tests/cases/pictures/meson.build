test_sources += files('test_formats.c')
