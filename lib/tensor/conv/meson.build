lib_sources += files(
  'api.c',
  'device.c',
  'reference.c',
  'sparse.c',
  'winograd.c',
)
lib_sources += embed_kernel.process(
  kernel_folder / 'tensor/conv_activation.cl',
  kernel_folder / 'tensor/conv_sparse.cl',
  kernel_folder / 'tensor/conv_sparse_boxes.cl',
  kernel_folder / 'tensor/winograd.cl',
)
