lib_sources += files(
  'architecture.c',
  'cache.c',
  'context.c',
  'devices.c',
  'failure.c',
  'launch.c',
  'pinned.c',
  'pool.c',
  'program.c',
  'results.c',
  'startup.c',
  'stats.c',
  'stream.c',
  'tuning.c',
)
lib_dependencies += [dependency('OpenCL'), cc.find_library('dl', required: false)]
