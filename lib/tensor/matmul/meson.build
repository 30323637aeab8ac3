lib_sources += files(
  'api.c',
  'device.c',
  'reference.c',
  'tuned.c',
)
lib_sources += embed_kernel.process(
  kernel_folder / 'tensor/product_packed.cl',
  kernel_folder / 'tensor/product_tiled.cl',
)
