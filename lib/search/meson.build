lib_sources += files('candidates.c', 'recognise.c', 'search.c', 'traits.c')
