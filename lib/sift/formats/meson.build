lib_sources += files(
  'feature_file.c',
  'fields.c',
  'frames.c',
  'npy.c',
  'npz.c',
  'tsv.c',
)
lib_dependencies += dependency('libzip', version: '>=1.6', include_type: 'system')
