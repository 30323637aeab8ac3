lib_sources += files(
  'constants.c',
  'dtype.c',
  'engine.c',
  'estimate.c',
  'kernel_cache.c',
  'storage.c',
  'strided_copy.c',
  'tensor.c',
)
subdir('ranged')
subdir('array')
subdir('io')
subdir('matmul')
subdir('conv')
subdir('filter')
subdir('block_match')
subdir('sparse')
