lib_sources += files(
  'device.c',
  'estimate.c',
  'extractor.c',
  'features.c',
  'frame.c',
  'plan.c',
  'program.c',
  'reference_describe.c',
  'reference_detect.c',
  'reference_pyramid.c',
  'scales.c',
  'select.c',
)
lib_sources += sift_kernels
subdir('formats')
subdir('match')
