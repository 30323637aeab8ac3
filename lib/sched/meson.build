lib_sources += files(
  'build.c',
  'peak_rates.c',
  'entries.c',
  'granularity.c',
  'matmul.c',
  'model.c',
  'multi/dispatch.c',
  'multi/partition.c',
  'multi/pool.c',
  'overrides.c',
  'queue.c',
  'sched.c',
  'grid_barrier.c',
  'tile.c',
)
lib_sources += embed_kernel.process(
  kernel_folder / 'sched/sched_peak_rates.cl',
)
