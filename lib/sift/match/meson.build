lib_sources += files(
  'descriptors.c',
  'device.c',
  'homography.c',
  'matcher.c',
  'plane_map.c',
  'plausible.c',
  'reference.c',
)
lib_sources += match_kernels
