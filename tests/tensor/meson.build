test_sources += files(
  'products.c',
  'tensors.c',
  'test_conv.c',
  'test_matmul.c',
  'test_block_match.c',
  'test_array.c',
  'test_inner_product.c',
  'test_filter.c',
  'test_pieces.c',
  'test_plans.c',
  'test_sparse.c',
  'test_files.c',
)
