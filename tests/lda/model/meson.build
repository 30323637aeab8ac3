test_sources += files(
  'small_models.c',
  'test_apply.c',
  'test_held_out.c',
  'test_mallet_outputs.c',
  'test_query.c',
  'test_store.c',
)
