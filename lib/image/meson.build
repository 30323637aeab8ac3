lib_sources += files(
  'codec.c',
  'codec_jpeg.c',
  'codec_png.c',
  'codec_pnm.c',
  'decode.c',
  'draw.c',
  'encode.c',
  'exif.c',
  'jpeg_set.c',
  'mask.c',
  'orientation.c',
  'pixels.c',
  'png_chunks.c',
  'shrink.c',
  'y4m.c',
)
lib_dependencies += [
  dependency('libexif', include_type: 'system'),
  dependency('libjpeg', version: '>=2.0', include_type: 'system'), # libjpeg-turbo
  dependency('libpng', version: '>=1.6.32', include_type: 'system'),
]
