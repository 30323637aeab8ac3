test_sources += files(
  'test_library.c',
  'test_repeats.c',
  'test_replacing.c',
  'test_terminal.c',
  'test_unfinished.c',
)
