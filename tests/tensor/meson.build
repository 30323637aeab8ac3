test_sources += files(
  'tensors.c',
)
