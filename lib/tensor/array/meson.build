lib_sources += files('expression.c')
