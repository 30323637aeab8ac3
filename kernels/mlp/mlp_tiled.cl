/* A layer's products on a device with local memory. */
#include "mlp/epilogue.cl"

#include "common/matmul_tiled.cl"
