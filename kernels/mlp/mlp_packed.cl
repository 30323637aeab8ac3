/* A layer's products on a CPU. */
#include "mlp/epilogue.cl"

#include "common/matmul_packed.cl"
