lib_sources += files(
  'build.c',
  'ceilings.c',
  'granularity.c',
  'model.c',
  'multi/dispatch.c',
  'multi/partition.c',
  'multi/pool.c',
  'overrides.c',
  'queue.c',
  'sched.c',
  'sync.c',
  'tile.c',
)
lib_sources += embed_kernel.process(
  kernel_folder / 'sched/sched_ceilings.cl',
)
