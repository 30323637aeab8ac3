lib_sources += files(
  'codec.c',
  'codec_pnm.c',
  'decode.c',
  'draw.c',
  'encode.c',
  'late_library.c',
  'mask.c',
  'orientation.c',
  'pixels.c',
  'samples.c',
  'shrink.c',
  'video_pixels.c',
  'video_reader.c',
  'video_scenes.c',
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

webp = get_option('webp').require(has_codecs, error_message: 'it reads EXIF through the feature codecs')
webp_dependencies = []
has_webp = true
foreach name : ['libwebp', 'libwebpdemux', 'libwebpmux']
  webp_dependencies += dependency(name, version: '>=1.0', required: webp, include_type: 'system')
  has_webp = has_webp and webp_dependencies[-1].found()
endforeach
if has_webp
  lib_sources += files('codec_webp.c')
  lib_dependencies += webp_dependencies
else
  lib_sources += files('without_webp.c')
endif

# These are opened at run time, so the build takes only their headers. A row is the feature, the
# package with its least version, the library's ABI version, and the sources.
late_headers = []
foreach row : [
  ['tiff', 'libtiff-4', '>=4.5', '6', files('codec_tiff.c', 'tiff_job.c')],
  ['heif', 'libheif', '>=1.15', '1', files('codec_heif.c')],
]
  name = row[0]
  library = dependency(row[1], version: row[2], required: get_option(name), include_type: 'system')
  if library.found()
    lib_sources += row[4]
    late_file = (is_macos ? 'lib@0@.@1@.dylib' : 'lib@0@.so.@1@').format(name, row[3])
    late_folder = library.get_variable(pkgconfig: 'libdir', default_value: '/usr/lib')
    late_headers += declare_dependency(
      dependencies: library.partial_dependency(compile_args: true, includes: true),
      compile_args: [
        '-DCLML_@0@_LIBRARY="@1@"'.format(name.to_upper(), late_file),
        '-DCLML_@0@_FOLDER="@1@"'.format(name.to_upper(), late_folder),
      ],
    )
  else
    lib_sources += files('without_@0@.c'.format(name))
  endif
endforeach
