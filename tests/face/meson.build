test_sources += files(
  'test_cascade.c',
  'test_group.c',
)
