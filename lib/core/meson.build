lib_sources += files(
  'arena.c',
  'atomic_file.c',
  'checksum.c',
  'container.c',
  'error.c',
  'file.c',
  'file_list.c',
  'file_type.c',
  'gather.c',
  'input.c',
  'log.c',
  'memory.c',
  'options.c',
  'output.c',
  'output_csv.c',
  'output_gzip.c',
  'output_number.c',
  'output_rows.c',
  'parallel.c',
  'parallel_append.c',
  'ranks.c',
  'sizes.c',
  'sort.c',
  'string_list.c',
  'terminal.c',
  'version.c',
)
lib_dependencies += dependency('zlib')

isal = dependency('libisal', include_type: 'system', required: get_option('isal'))
if isal.found()
  lib_dependencies += isal
endif
lib_sources += files(isal.found() ? 'gzip_member.c' : 'without_isal.c')
