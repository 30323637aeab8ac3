/* All of the library's inline PTX, for NVIDIA GPUs. Use an instruction only where SCHED_PTX is at
 * least the compute capability in its comment, and keep a portable path beside it.
 *
 * These are macros, so that other devices' compilers never see the assembly. */
#ifndef COMMON_PTX_CL
#define COMMON_PTX_CL

/* Any capability. x becomes 2^x or 1 / x, approximately; subnormal numbers are flushed to zero. */
#define PTX_EXP2(x) __asm__("ex2.approx.ftz.f32 %0, %0;" : "+f"(x))
#define PTX_RECIPROCAL(x) __asm__("rcp.approx.ftz.f32 %0, %0;" : "+f"(x))

/* Any capability. A memory fence for the whole device. */
#define PTX_DEVICE_FENCE() __asm__ volatile("membar.gl;" ::: "memory")

/* Any capability. Reads `value` from the lane whose number is this lane's xor `mask`. */
#define PTX_SHUFFLE_XOR(result, value, mask)                          \
    __asm__ volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" \
                     : "=r"(result)                                   \
                     : "r"(value), "r"(mask))

/* Any capability. Straight-line code, put together from lines of text that each set one of `count`
 * float registers v0, v1 and so on. It can read floats from local memory, and the register
 * `number`. */
#define PTX_TEXT_1(instruction, v, a) instruction ".f32 " #v ", " #a ";\n"
#define PTX_TEXT_2(instruction, v, a, b) instruction ".f32 " #v ", " #a ", " #b ";\n"
#define PTX_TEXT_3(instruction, v, a, b, c) instruction ".f32 " #v ", " #a ", " #b ", " #c ";\n"
#define PTX_TEXT_LOAD(v, index) "ld.volatile.shared.f32 " #v ", [floats + 4 * " #index "];\n"
#define PTX_TEXT_IF_LESS(v, a, b, yes, no) \
    PTX_TEXT_2("setp.lt", less, a, b) PTX_TEXT_3("selp", v, yes, no, less)
#define PTX_RUN_TEXT(result, text, count, v, floats, number)                                   \
    __asm__ volatile("{ .reg .pred less; .reg .u32 floats; .reg .f32 number, v<" #count ">;\n" \
                     "mov.u32 floats, %1; mov.f32 number, %2;\n" text "mov.f32 %0, " #v "; }"  \
                     : "=f"(result)                                                            \
                     : "r"((uint)(size_t)(floats)), "f"(number)                                \
                     : "memory")

/* 6.1. Adds the dot product of the four bytes of a and of b to `sum`. */
#define PTX_DP4A(sum, a, b) __asm__("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b))

/* Any capability. Adds the absolute differences of the four bytes of a and of b to `sum`. */
#define PTX_SAD4(sum, a, b) \
    __asm__("vabsdiff4.u32.u32.u32.add %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b))

/* Any capability. Starts bringing a line of global memory into the L2 cache. */
#define PTX_PREFETCH_L2(from) __asm__ volatile("prefetch.global.L2 [%0];" : : "l"(from))

/* 8.0. An asynchronous copy of `bytes` from global memory to a 32-bit local address, filled up to
 * 16 with zeros. COMMIT closes a batch of copies, and WAIT waits until at most `open` batches are
 * left. */
#define PTX_COPY_ASYNC(to, from, bytes)                                       \
    __asm__ volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 16, %2;" \
                     :                                                        \
                     : "r"(to), "l"(from), "r"(bytes)                         \
                     : "memory")
#define PTX_COPY_PAST_L1_ASYNC(to, from, bytes) /* The same, leaving the L1 cache out. */ \
    __asm__ volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"             \
                     :                                                                    \
                     : "r"(to), "l"(from), "r"(bytes)                                     \
                     : "memory")
#define PTX_COPY_WORD_ASYNC(to, from, bytes) /* The same, filled up to 4. */ \
    __asm__ volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"          \
                     :                                                       \
                     : "r"(to), "l"(from), "r"(bytes)                        \
                     : "memory")
#define PTX_COPY_COMMIT() __asm__ volatile("cp.async.commit_group;" ::: "memory")
#define PTX_COPY_WAIT(open) __asm__ volatile("cp.async.wait_group %0;" : : "n"(open) : "memory")

/* 9.0. Adds a float4 to global memory, without waiting for the result. */
#define PTX_REDUCE_ADD4(to, v)                                                 \
    __asm__ volatile("red.global.add.v4.f32 [%0], {%1, %2, %3, %4};"           \
                     :                                                         \
                     : "l"(to), "f"((v).x), "f"((v).y), "f"((v).z), "f"((v).w) \
                     : "memory")

/* 8.0. Tensor cores: a warp computes D = A B + C, where D has 16 rows and 8 columns.
 *
 * The warp's 32 lanes form 8 MMA groups of 4. Group g supplies rows g and g + 8 of A, and column g
 * of B, a quarter from each of its lanes. Its lane t holds columns 2t and 2t + 1 of those two rows
 * of C and D. The operands are in the order of the PTX manual: d0 and d1 are of row g, as are a0
 * and a2. */
#define MMA_GROUPS 8
#define MMA_GROUP_LANES 4

/* Over 8 terms, whose factors are the bits of TF32 numbers. C is D. */
#define PTX_MMA_TF32(d0, d1, d2, d3, a0, a1, a2, a3, b0, b1)                  \
    __asm__("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "             \
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
            : "+f"(d0), "+f"(d1), "+f"(d2), "+f"(d3)                          \
            : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1))

/* Over 16 terms, whose factors are halves, two in each operand. C is D. */
#define PTX_MMA_HALF(d0, d1, d2, d3, a0, a1, a2, a3, b0, b1)                  \
    __asm__("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "              \
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
            : "+f"(d0), "+f"(d1), "+f"(d2), "+f"(d3)                          \
            : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1))

/* A warp loads four matrices of 8 rows of 16 bytes from local memory. Lane 8n + r gives the address
 * of row r of matrix n. Lane t of MMA group g gets word t of row g in dn. `how` is "", or ".trans"
 * to transpose each matrix of 16-bit numbers first. */
#define PTX_LOAD_MATRICES(how, d0, d1, d2, d3, from)                                           \
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4" how ".shared.b16 {%0, %1, %2, %3}, [%4];" \
                     : "=r"(d0), "=r"(d1), "=r"(d2), "=r"(d3)                                  \
                     : "r"((uint)(size_t)(from))                                               \
                     : "memory")

/* Over 32 terms, whose factors are unsigned bytes, four in each operand. c is a uint4. */
#define PTX_MMA_U8(d0, d1, d2, d3, a0, a1, a2, a3, b0, b1, c)                              \
    __asm__ volatile("mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 "                    \
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};" \
                     : "=r"(d0), "=r"(d1), "=r"(d2), "=r"(d3)                              \
                     : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1), "r"((c).x),   \
                       "r"((c).y), "r"((c).z), "r"((c).w))

#endif
