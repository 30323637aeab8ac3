/* 3x3 matrices of doubles. */
#ifndef MATCH_GEOMETRY_MATRIX3_H
#define MATCH_GEOMETRY_MATRIX3_H

typedef struct matrix3 {
    double m[3][3];
} matrix3;

static inline matrix3 matrix3_multiply(matrix3 p, matrix3 q)
{
    matrix3 product;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
#pragma GCC unroll 3
        for (int j = 0; j < 3; j++) {
            product.m[i][j] = p.m[i][0] * q.m[0][j] + p.m[i][1] * q.m[1][j] + p.m[i][2] * q.m[2][j];
        }
    }
    return product;
}

static inline matrix3 matrix3_transpose(matrix3 p)
{
    return (matrix3){{{p.m[0][0], p.m[1][0], p.m[2][0]},
                      {p.m[0][1], p.m[1][1], p.m[2][1]},
                      {p.m[0][2], p.m[1][2], p.m[2][2]}}};
}

/* The inverse times the determinant. As a projective map, it is the inverse. */
static inline matrix3 matrix3_adjugate(matrix3 p)
{
    matrix3 adjugate;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
#pragma GCC unroll 3
        for (int j = 0; j < 3; j++) {
            const double *u = p.m[(i + 1) % 3];
            const double *v = p.m[(i + 2) % 3];
            adjugate.m[j][i] = u[(j + 1) % 3] * v[(j + 2) % 3] - u[(j + 2) % 3] * v[(j + 1) % 3];
        }
    }
    return adjugate;
}

/* The derivatives of the determinant with respect to the entries. */
static inline matrix3 matrix3_cofactors(matrix3 p)
{
    return matrix3_transpose(matrix3_adjugate(p));
}

/* The sum of the entries' products. */
static inline double matrix3_dot(matrix3 p, matrix3 q)
{
    double sum = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        sum += p.m[i][0] * q.m[i][0] + p.m[i][1] * q.m[i][1] + p.m[i][2] * q.m[i][2];
    }
    return sum;
}

/* p + factor q */
static inline matrix3 matrix3_add_scaled(matrix3 p, double factor, matrix3 q)
{
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        p.m[i / 3][i % 3] += factor * q.m[i / 3][i % 3];
    }
    return p;
}

#endif
