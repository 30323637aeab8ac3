lib_sources += files(
  'axes.c',
  'blocks.c',
  'copies.c',
  'device.c',
  'elementwise.c',
  'expression.c',
  'hook_text.c',
  'promotion.c',
  'reductions.c',
  'reference.c',
  'streams.c',
  'views.c',
)
lib_sources += embed_kernel.process(kernel_folder / 'tensor/operators.cl')
