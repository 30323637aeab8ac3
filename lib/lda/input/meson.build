lib_sources += files('corpus.c')
