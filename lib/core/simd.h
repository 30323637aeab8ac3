/* Host loops that are compiled a second time for wider vectors, and chosen when they run. */
#ifndef CORE_SIMD_H
#define CORE_SIMD_H

/* For a SIMD_FUNCTION's body and all that it calls, so that each copy has its own. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Defines `static void name parameters`, which calls `body`. Both copies give the same bytes, since
 * the compiler may neither fuse nor reorder floating-point operations. */
#ifdef __x86_64__
#define SIMD_FUNCTION(name, body, parameters, arguments)               \
    __attribute__((target("avx2"))) static void name##_avx2 parameters \
    {                                                                  \
        body arguments;                                                \
    }                                                                  \
    static void name parameters                                        \
    {                                                                  \
        if (__builtin_cpu_supports("avx2")) {                          \
            name##_avx2 arguments;                                     \
        } else {                                                       \
            body arguments;                                            \
        }                                                              \
    }
#else
#define SIMD_FUNCTION(name, body, parameters, arguments) \
    static void name parameters                          \
    {                                                    \
        body arguments;                                  \
    }
#endif

#endif
