lib_sources += files('pipeline.c')
