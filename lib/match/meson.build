lib_sources += files(
  'api.c',
  'device/device.c',
  'estimate.c',
  'model/descriptors.c',
  'model/homography.c',
  'model/plane_map.c',
  'model/plausible.c',
  'reference/reference.c',
)
lib_sources += embed_kernel.process(
  kernel_folder / 'match/match_merge.cl',
  kernel_folder / 'match/match_tensor.cl',
  kernel_folder / 'match/match_tiles.cl',
)
