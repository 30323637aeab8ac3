test_sources += files(
  'test_banks.c',
  'test_choices.c',
  'test_copy.c',
  'test_partition.c',
  'test_dispatch.c',
  'test_example.c',
  'test_math.c',
  'test_mechanisms.c',
  'test_soft_double.c',
  'test_grid_barrier.c',
  'test_watchdog.c',
)
test_sources += embed_kernel.process(
  'banks_probe.cl',
  'copy_probe.cl',
  'example.cl',
  'math_probe.cl',
  'sched_probe.cl',
)
