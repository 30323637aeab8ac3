/* Large products of tensors, on a device with local memory. */
#include "tensor/product_epilogue.cl"

#include "common/matmul_tiled.cl"
