lib_sources += files(
  'codec.c',
  'codec_pnm.c',
  'decode.c',
  'draw.c',
  'encode.c',
  'mask.c',
  'orientation.c',
  'pixels.c',
  'shrink.c',
  'y4m.c',
)

codecs = get_option('codecs')
codecs_dependencies = [
  dependency('libexif', required: codecs, include_type: 'system'),
  dependency('libjpeg', version: '>=2.0', required: codecs, include_type: 'system'), # libjpeg-turbo
  dependency('libpng', version: '>=1.6.32', required: codecs, include_type: 'system'),
]
has_codecs = true
foreach library : codecs_dependencies
  has_codecs = has_codecs and library.found()
endforeach
if has_codecs
  lib_sources += files('codec_jpeg.c', 'codec_png.c', 'exif.c', 'jpeg_set.c', 'png_chunks.c')
  lib_dependencies += codecs_dependencies
else
  lib_sources += files('without_codecs.c')
endif
