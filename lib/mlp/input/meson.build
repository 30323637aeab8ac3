lib_sources += files('dataset.c', 'scaling.c')
