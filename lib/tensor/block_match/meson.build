lib_sources += files(
  'api.c',
  'device_motion.c',
  'device_stereo.c',
  'device_template.c',
  'reference.c',
  'words.c',
)
lib_sources += embed_kernel.process(kernel_folder / 'tensor/stereo_match.cl')
