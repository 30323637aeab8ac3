test_sources += files('networks.c', 'test_export.c', 'test_import.c', 'test_model.c')

fann = dependency('fann', required: get_option('tests'), include_type: 'system')
if fann.found()
  test_sources += files('test_libfann.c')
  test_dependencies += fann
endif
