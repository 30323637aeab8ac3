lib_sources += files(
  'build.c',
  'entries.c',
  'granularity.c',
  'grid_barrier.c',
  'matmul.c',
  'model.c',
  'multi/dispatch.c',
  'multi/partition.c',
  'multi/pool.c',
  'overrides.c',
  'peak_rates.c',
  'queue.c',
  'sched.c',
  'tile.c',
)
lib_sources += embed_kernel.process(
  kernel_folder / 'sched/sched_peak_rates.cl',
)
