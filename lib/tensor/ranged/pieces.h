/* Computing an operation's outputs in pieces, for several devices or for too little memory.
 *
 * A piece is a box of the parallel axes. Every index is linear in the loop axes, so the piece
 * touches a box of each tensor. Those boxes go to a device, where the piece is an operation too. */
#ifndef TENSOR_RANGED_PIECES_H
#define TENSOR_RANGED_PIECES_H

#include "tensor/ranged/operation.h"

/* Runs an arranged operation: as one piece on the tensors themselves, if that fits and is best. */
clml_status ranged_run_in_pieces(clml_tensor_engine *engine, const ranged_operation *operation,
                                 clml_error *error);

#endif
