test_sources += files(
  'tensors.c',
  'test_block_match.c',
  'test_array.c',
  'test_sparse.c',
  'test_files.c',
)
