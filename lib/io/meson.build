lib_sources += files(
  'codec.c',
  'cell.c',
  'codec_jpeg.c',
  'codec_png.c',
  'codec_pnm.c',
  'decode.c',
  'encode.c',
  'orientation.c',
  'pixels.c',
  'shrink.c',
  'sniff.c',
  'table.c',
  'table_records.c',
  'text.c',
  'word_table.c',
)
lib_dependencies += [
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('icu-uc', include_type: 'system'),
  dependency('libexif', include_type: 'system'),
  dependency('libjpeg', version: '>=2.0', include_type: 'system'), # libjpeg-turbo
  dependency('libpng', version: '>=1.6.32', include_type: 'system'),
  dependency('zlib'),
]
