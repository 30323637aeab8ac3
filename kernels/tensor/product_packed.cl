/* Large products of tensors, on a CPU. */
#include "tensor/product_epilogue.cl"

#include "common/matmul_packed.cl"
