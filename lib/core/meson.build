lib_sources += files(
  'container.c',
  'error.c',
  'file.c',
  'log.c',
  'options.c',
  'output.c',
  'ranks.c',
  'sizes.c',
  'string_list.c',
  'threads.c',
  'version.c',
)
