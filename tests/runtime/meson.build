test_sources += files(
  'test_auto.c',
  'test_choose.c',
  'test_context.c',
  'test_fork.c',
  'test_loader.c',
  'test_memory.c',
  'test_programs.c',
  'test_selftest.c',
  'test_shared.c',
  'test_tuning.c',
)
test_sources += embed_kernel.process('shared_probe.cl')
