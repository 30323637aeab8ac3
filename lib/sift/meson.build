lib_sources += files(
  'api.c',
  'device/device.c',
  'device/plan.c',
  'device/program.c',
  'device/tile_geometry.c',
  'device/tile_worker.c',
  'device/tiled.c',
  'device/workspace.c',
  'estimate.c',
  'extraction.c',
  'given.c',
  'io/draw.c',
  'io/feature_file.c',
  'io/fields.c',
  'io/frames.c',
  'io/tsv.c',
  'model/features.c',
  'model/frame.c',
  'model/scales.c',
  'model/select.c',
  'reference/backend.c',
  'reference/describe.c',
  'reference/detect.c',
  'reference/pyramid.c',
)
libzip = dependency('libzip', version: '>=1.6', required: get_option('npz'), include_type: 'system')
lib_dependencies += libzip
lib_sources += libzip.found() ? files('io/npz.c') : files('io/without_npz.c')
lib_sources += embed_kernel.process(
  kernel_folder / 'sift/sift_blur.cl',
  kernel_folder / 'sift/sift_copy.cl',
  kernel_folder / 'sift/sift_describe.cl',
  kernel_folder / 'sift/sift_orient.cl',
  kernel_folder / 'sift/sift_refine.cl',
  kernel_folder / 'sift/sift_search.cl',
  kernel_folder / 'sift/sift_sort.cl',
)
