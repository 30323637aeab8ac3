test_sources += files(
  'test_cascade.c',
)
