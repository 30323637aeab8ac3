lib_sources += files('features.c')
subdir('formats')
subdir('match')
