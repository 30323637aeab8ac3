lib_sources += files('counts.c', 'model.c')
subdir('input')
subdir('model')
