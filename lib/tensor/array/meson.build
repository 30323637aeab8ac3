lib_sources += files('axes.c', 'expression.c', 'views.c')
