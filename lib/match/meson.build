lib_sources += files(
  'api.c',
  'device/device.c',
  'estimate.c',
  'io/export.c',
  'io/pair_file.c',
  'model/descriptors.c',
  'model/homography.c',
  'model/pair_list.c',
  'model/plane_map.c',
  'model/plausible.c',
  'pairs.c',
  'reference/reference.c',
)
lib_sources += embed_kernel.process(
  kernel_folder / 'match/match_merge.cl',
  kernel_folder / 'match/match_tensor.cl',
  kernel_folder / 'match/match_tiles.cl',
)
