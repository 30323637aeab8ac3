lib_sources += files('build.c', 'granularity.c', 'queue.c', 'sched.c', 'sync.c', 'tile.c')
