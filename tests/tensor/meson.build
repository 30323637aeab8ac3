test_sources += files(
  'tensors.c',
  'test_sparse.c',
)
