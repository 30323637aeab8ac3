test_sources += files(
  'extracting.c',
  'io/test_feature_files.c',
  'io/test_fields.c',
  'io/test_npz.c',
  'test_acceptance.c',
  'test_batch.c',
  'test_extractor.c',
  'test_stages.c',
  'test_tiles.c',
)
