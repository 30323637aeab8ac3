lib_sources += files(
  'build.c',
  'ceilings.c',
  'granularity.c',
  'model.c',
  'overrides.c',
  'queue.c',
  'sched.c',
  'sync.c',
  'tile.c',
)
lib_sources += ceiling_kernels
