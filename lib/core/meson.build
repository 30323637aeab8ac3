lib_sources += files(
  'container.c',
  'error.c',
  'file.c',
  'file_type.c',
  'log.c',
  'options.c',
  'output.c',
  'parallel.c',
  'ranks.c',
  'sizes.c',
  'string_list.c',
  'version.c',
)
