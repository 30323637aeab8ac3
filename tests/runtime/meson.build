test_sources += files(
  'test_context.c',
  'test_memory.c',
  'test_programs.c',
  'test_startup.c',
  'test_tuning.c',
)
