lib_sources += files('encoding.c', 'model.c')
subdir('input')
subdir('model')
