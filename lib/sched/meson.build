lib_sources += files(
  'build.c',
  'granularity.c',
  'model.c',
  'overrides.c',
  'queue.c',
  'sched.c',
  'sync.c',
  'tile.c',
)
