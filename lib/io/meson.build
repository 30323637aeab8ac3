lib_sources += files('pixels.c')
