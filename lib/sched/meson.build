lib_sources += files('build.c', 'granularity.c', 'queue.c', 'sched.c', 'tile.c')
