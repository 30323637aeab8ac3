lib_sources += files(
  'dataset.c',
  'encode.c',
  'fann.c',
  'idx.c',
  'libsvm.c',
  'load.c',
  'roles.c',
  'scaling.c',
  'survey.c',
  'targets.c',
)
