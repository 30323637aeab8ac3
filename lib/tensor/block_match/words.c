#include "tensor/block_match/words.h"

/* x86 has an instruction for this. */
const char WORDS_PAIR_PRODUCTS[] =
    "#ifdef __AVX512BW__\n"
    "typedef short short32 __attribute__((vector_size(64)));\n"
    "#endif\n"
    "SCHED_INLINE vuint add_words(vuint sum, vuint a, vuint b) {\n"
    "#if defined(__AVX512BW__) && TENSOR_LANES == 16\n"
    "    return sum + as_uint16(__builtin_ia32_pmaddwd512(__builtin_astype(a, short32),\n"
    "                                                     __builtin_astype(b, short32)));\n"
    "#elif defined(__AVX2__) && TENSOR_LANES == 8\n"
    "    return sum + as_uint8(__builtin_ia32_pmaddwd256(as_short16(a), as_short16(b)));\n"
    "#else\n"
    "    return sum + (a & 0xFFFFU) * (b & 0xFFFFU) + (a >> 16) * (b >> 16);\n"
    "#endif\n"
    "}\n";

/* NVIDIA's GPUs have one for each of these. `term` is what it adds for the bytes x and y. */
#define ADD_QUADS(instruction, term)                                                            \
    "SCHED_INLINE vuint add_words(vuint sum, vuint a, vuint b) {\n"                             \
    "#if SCHED_PTX >= 61\n"                                                                     \
    "    uint sums[TENSOR_LANES], as[TENSOR_LANES], bs[TENSOR_LANES];\n"                        \
    "    store_lanes(sum, sums); store_lanes(a, as); store_lanes(b, bs);\n"                     \
    "#pragma unroll\n"                                                                          \
    "    for (uint i = 0; i < TENSOR_LANES; i++) { " instruction "(sums[i], as[i], bs[i]); }\n" \
    "    return load_lanes(sums);\n"                                                            \
    "#else\n"                                                                                   \
    "#pragma unroll\n"                                                                          \
    "    for (uint shift = 0; shift < 32; shift += 8) {\n"                                      \
    "        const vuint x = a >> shift & 255U, y = b >> shift & 255U;\n"                       \
    "        sum += " term ";\n"                                                                \
    "    }\n"                                                                                   \
    "    return sum;\n"                                                                         \
    "#endif\n"                                                                                  \
    "}\n"

const char WORDS_QUAD_PRODUCTS[] = ADD_QUADS("PTX_DP4A", "x * y");
const char WORDS_QUAD_DIFFERENCES[] = ADD_QUADS("PTX_SAD4", "x > y ? x - y : y - x");

clml_status words_pack(const clml_operand *first, size_t axis, size_t count,
                       const clml_shape *shape, clml_tensor **out, clml_error *error)
{
    const clml_tensor_info *info = &first->tensor->info;
    const clml_dtype dtype = info->dtype == CLML_DTYPE_UINT8 ? CLML_DTYPE_UINT32 : info->dtype;
    clml_inner_product pack = {
        .parallel_axes = shape->rank,
        .results = {{.name = "word", .dtype = dtype}},
        .strategy = {.post = count == 1   ? "word = a;"
                             : count == 2 ? "word = a | b << 16;"
                                          : "word = a | b << 8 | c << 16 | d << 24;",
                     .flags = CLML_STRATEGY_VECTORS},
    };
    for (size_t j = 0; j < shape->rank; j++) {
        pack.sizes[j] = shape->sides[j];
    }
    static const char *const names[] = {"a", "b", "c", "d"};
    for (size_t i = 0; i < count; i++) {
        pack.inputs[i] = *first;
        pack.inputs[i].name = names[i];
        pack.inputs[i].dtype = dtype;
        pack.inputs[i].index[axis].offset += (int64_t)i;
    }
    return ranged_run(info->engine, &pack, out, "tensor.block_words", error);
}
