lib_sources += files(
  'draw.c',
  'npy.c',
  'read.c',
  'write.c',
  has_text ? 'number_table.c' : 'without_text.c',
)
