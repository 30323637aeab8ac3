test_sources += files(
  'io/shares.c',
  'io/test_cells.c',
  'io/test_dataset.c',
  'io/test_dates.c',
  'io/test_numeric_formats.c',
  'io/test_reports.c',
  'io/test_shares.c',
  'model/networks.c',
  'model/test_export.c',
  'model/test_import.c',
  'model/test_model.c',
  'test_acceptance.c',
  'test_evaluation.c',
  'test_gradients.c',
  'test_layered.c',
  'test_predictor.c',
  'test_scaling.c',
  'test_trainer.c',
  'training.c',
)

fann = dependency('fann', required: get_option('tests'), include_type: 'system')
if fann.found()
  test_sources += files('model/test_libfann.c')
  test_dependencies += fann
endif
