/* The arithmetic of mlp_tiled.cl: a band of 32 work-items multiplies two panels in local memory.
 *
 * The band is 8 teams of 4 members. A work-item has the sums of ITEM_ROWS rows, which its team
 * decides, and of four columns in every 16, which its place in the team does. That is how tensor
 * cores deliver them, and with plain multiply-adds it has each read serve a whole team or more. */
#ifndef MLP_BAND_CL
#define MLP_BAND_CL

#include "mlp/product.cl"

#define ITEM_ROWS 8
#define ITEM_COLUMNS (BAND_COLUMNS / 4)
#define TEAMS 8

typedef float item_sums[ITEM_ROWS][ITEM_COLUMNS];

/* Without tensor cores, neighbours alternate between sharing rows and sharing columns: local
 * memory serves a four to both in one go. */
SCHED_INLINE uint team(void)
{
    const uint i = sched_item() % MLP_BAND_ITEMS;
    return USES_TF32 ? i / 4 : i / 8 * 2 + i / 2 % 2;
}

SCHED_INLINE uint member(void)
{
    const uint i = sched_item();
    return USES_TF32 ? i % 4 : i / 4 % 2 * 2 + i % 2;
}

/* Where the team's four starts, in every 32 floats of a panel that lies by k. */
SCHED_INLINE uint team_four(void)
{
    return team() / 2 * 4 + team() % 2 * 16;
}

/* The place in the band's block of the work-item's row i, and of its column j. */
SCHED_INLINE uint item_row(uint i)
{
    return A_IS_BY_K ? team_four() + i % 4 + i / 4 * 32 : team() + i * TEAMS;
}

SCHED_INLINE uint item_column(uint j)
{
    return member() * 4 + j % 4 + j / 4 * MLP_BAND_COLUMN_STEP;
}

/* Reads `count` floats, as fours that are `gap` apart. */
SCHED_INLINE void read_fours(local const float *from, uint gap, uint count, float *to)
{
#pragma unroll
    for (uint i = 0; i < count; i += 4) {
        const float4 four = *(local const float4 *)(from + i / 4 * gap);
        to[i] = four.x;
        to[i + 1] = four.y;
        to[i + 2] = four.z;
        to[i + 3] = four.w;
    }
}

#if USES_TF32

#define STEP 8 /* Terms in one instruction. */

/* A work-item's factors for one step: terms t and t + 4 of it, for member t. */
typedef struct factors {
    float rows[2][ITEM_ROWS];
    float columns[2][ITEM_COLUMNS / 2];
} factors;

SCHED_INLINE void read_factors(local const float *a, local const float *b, uint first, factors *out)
{
#pragma unroll
    for (uint n = 0; n < 2; n++) {
        const uint k = first + 4 * n + member();
        read_fours(b + k * B_PITCH + team_four(), 32, ITEM_COLUMNS / 2, out->columns[n]);
        if (A_IS_BY_K) {
            read_fours(a + k * A_PITCH + team_four(), 32, ITEM_ROWS, out->rows[n]);
            continue;
        }
#pragma unroll
        for (uint i = 0; i < ITEM_ROWS; i++) {
            out->rows[n][i] = a[item_row(i) * A_PITCH + k];
        }
    }
}

/* The cores ignore a float's last 13 bits, which would make every product too small. Adding half
 * of their range first rounds to nearest, and is faster than the instruction for that. The
 * maximum keeps a NaN from wrapping round to zero. */
SCHED_INLINE int rounded(float value)
{
    return max(as_int(as_uint(value) + (1 << 12)), as_int(value));
}

/* One instruction multiplies 16 rows by 8 columns. Team g supplies two rows and column g, and its
 * member t receives columns 2t and 2t + 1 of those rows. Which columns of the panel these are is
 * free, and team_four() makes them the ones of item_column(). */
SCHED_INLINE void multiply_factors(const factors *f, item_sums sums)
{
#pragma unroll
    for (uint i = 0; i < ITEM_ROWS; i += 2) {
#pragma unroll
        for (uint c = 0; c < ITEM_COLUMNS / 2; c++) {
            const uint j = c / 4 * 8 + c % 4;
            __asm__("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
                    "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                    : "+f"(sums[i][j]), "+f"(sums[i][j + 4]), "+f"(sums[i + 1][j]),
                      "+f"(sums[i + 1][j + 4])
                    : "r"(rounded(f->rows[0][i])), "r"(rounded(f->rows[0][i + 1])),
                      "r"(rounded(f->rows[1][i])), "r"(rounded(f->rows[1][i + 1])),
                      "r"(rounded(f->columns[0][c])), "r"(rounded(f->columns[1][c])));
        }
    }
}

SCHED_INLINE void multiply_panels(local const float *a, local const float *b, item_sums sums)
{
#pragma unroll
    for (uint first = 0; first < DEPTH; first += STEP) {
        factors own;
        read_factors(a, b, first, &own);
        multiply_factors(&own, sums);
    }
}

#else

SCHED_INLINE void multiply_panels(local const float *a, local const float *b, item_sums sums)
{
#pragma unroll
    for (uint first = 0; first < DEPTH; first += 4) {
        float square[ITEM_ROWS * 4];
        if (!A_IS_BY_K) {
            read_fours(a + item_row(0) * A_PITCH + first, TEAMS * A_PITCH, ITEM_ROWS * 4, square);
        }
#pragma unroll
        for (uint k = 0; k < 4; k++) {
            float columns[ITEM_COLUMNS];
            read_fours(b + (first + k) * B_PITCH + item_column(0), MLP_BAND_COLUMN_STEP,
                       ITEM_COLUMNS, columns);
            if (A_IS_BY_K) {
                read_fours(a + (first + k) * A_PITCH + team_four(), 32, ITEM_ROWS, square);
            }
#pragma unroll
            for (uint i = 0; i < ITEM_ROWS; i++) {
#pragma unroll
                for (uint j = 0; j < ITEM_COLUMNS; j++) {
                    sums[i][j] = mad(square[A_IS_BY_K ? i : 4 * i + k], columns[j], sums[i][j]);
                }
            }
        }
    }
}

#endif

#endif
