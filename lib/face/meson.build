lib_sources += files(
  'batch.c',
  'cascade.c',
  'cascade_read.c',
  'cascade_tidy.c',
  'cascade_xml.c',
  'clusters.c',
  'estimate.c',
  'group.c',
  'hit_grid.c',
)
lib_sources += custom_target(
  'default_cascade',
  input: '../../data/cascades/haarcascade_frontalface_alt2.xml',
  output: 'default_cascade.c',
  command: [embed, 'face_default_cascade', '@INPUT@', '@OUTPUT@'],
)
lib_dependencies += dependency('expat')
lib_sources += files(
  'detector.c',
  'device.c',
  'input.c',
  'levels.c',
  'plan.c',
  'program.c',
  'reference.c',
  'spread.c',
  'tables.c',
  'tracker.c',
  'unroll.c',
  'worker.c',
)
lib_sources += face_kernels
