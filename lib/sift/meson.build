lib_sources += files(
  'cut.c',
  'device.c',
  'estimate.c',
  'extraction.c',
  'extractor.c',
  'features.c',
  'frame.c',
  'given.c',
  'pass.c',
  'piece.c',
  'pieces.c',
  'plan.c',
  'program.c',
  'reference_describe.c',
  'reference_detect.c',
  'reference_pyramid.c',
  'scales.c',
  'select.c',
  'whole.c',
  'worker.c',
)
lib_sources += sift_kernels
subdir('formats')
subdir('match')
