/* The parts of a quick 2^x, for floats of any width. */
#ifndef COMMON_EXP2_CL
#define COMMON_EXP2_CL

/* Adding this rounds x, and leaves the exponent field of its power in the low bits. */
#define EXP2_ROUNDER (0x1.8p23F + 127)

/* The minimax fit to 2^f on [-1/2, 1/2] that is exact at 0. MAD(a, b, c) is a * b + c. */
#define EXP2_NEAR_ZERO(MAD, f)                                                                   \
    MAD(f,                                                                                       \
        MAD(f,                                                                                   \
            MAD(f, MAD(f, MAD(f, 0.00132647261F, 0.00967151299F), 0.0555073358F), 0.240222424F), \
            0.693147004F),                                                                       \
        1.0F)

#endif
