test_sources += files('test_pixels.c')
