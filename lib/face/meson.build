lib_sources += files(
  'api.c',
  'detect.c',
  'device/device.c',
  'device/plan.c',
  'device/program.c',
  'device/tables.c',
  'device/tree_parallel.c',
  'device/unroll.c',
  'estimate.c',
  'io/cascade_load.c',
  'io/cascade_read.c',
  'io/cascade_sanitize.c',
  'io/cascade_xml.c',
  'io/edit.c',
  'model/cascade.c',
  'model/choose.c',
  'model/clusters.c',
  'model/group.c',
  'model/hit_grid.c',
  'model/levels.c',
  'model/tracker.c',
  'reference/reference.c',
)
lib_sources += custom_target(
  'default_cascade',
  input: '../../data/cascades/haarcascade_frontalface_alt2.xml',
  output: 'default_cascade.c',
  command: [embed, 'face_default_cascade', '@INPUT@', '@OUTPUT@'],
)
lib_dependencies += dependency('expat')
lib_sources += embed_kernel.process(
  kernel_folder / 'face/face_finish.cl',
  kernel_folder / 'face/face_link.cl',
  kernel_folder / 'face/face_scan.cl',
)
