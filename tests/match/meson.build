test_sources += files(
  'matching.c',
  'scenes.c',
  'test_batches.c',
  'test_fundamental.c',
  'test_homography.c',
  'test_matcher.c',
  'test_pairs.c',
  'test_photo_pairs.c',
  'test_verifier.c',
)
