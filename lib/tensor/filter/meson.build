lib_sources += files(
  'api.c',
  'device.c',
  'device_bilateral.c',
  'device_fused.c',
  'device_median.c',
  'device_runs.c',
  'reference.c',
  'windows.c',
)
lib_sources += embed_kernel.process(kernel_folder / 'tensor/filter_rectangle.cl')
