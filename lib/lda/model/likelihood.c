/* The log-likelihood of the assignments, and the priors that maximize it. With A the sum of the
 * alphas and G the log-gamma function,
 *
 *     ln p = sum_d [G(A) - G(A + n_d) + sum_k (G(alpha_k + n_dk) - G(alpha_k))]
 *          + sum_k [G(V beta) - G(V beta + n_k) + sum_w (G(beta + n_wk) - G(beta))].
 *
 * Minka's fixed-point iteration (2000) fits the priors. It has the same sums, over digamma. */
#include <math.h>

#include "lda/model/histogram.h"
#include "lda/model/model.h"

enum {
    FIT_ROUNDS = 5
};

/* A Gamma(1.001, 1) prior on each alpha, as in MALLET, keeps an empty topic's above 0. */
static const double ALPHA_PRIOR_SHAPE = 1.001;
static const double ALPHA_PRIOR_RATE = 1;

typedef double (*special_function)(double);

static double log_gamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}

static double digamma(double x)
{
    /* The recurrence takes x up to where the asymptotic series is good to 1e-13. */
    double shift = 0;
    while (x < 10) {
        shift += 1 / x;
        x += 1;
    }
    const double r = 1 / (x * x);
    return log(x) - 0.5 / x - shift -
           r * (1.0 / 12 - r * (1.0 / 120 - r * (1.0 / 252 - r * (1.0 / 240 - r / 132))));
}

static double sum_bins(special_function f, const lda_histogram_bin *bins, size_t count,
                       double prior)
{
    const double at_prior = f(prior);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += bins[i].times * (f(prior + bins[i].count) - at_prior);
    }
    return sum;
}

static double sum_row(special_function f, const lda_histogram *histogram, uint32_t row,
                      double prior)
{
    const size_t first = histogram->row_starts[row];
    return sum_bins(f, (const lda_histogram_bin *)histogram->bins.items + first,
                    histogram->row_starts[row + 1] - first, prior);
}

static double sum_lengths(special_function f, const lda_histogram *histogram, const double *alpha)
{
    const double alpha_sum = lda_alpha_sum(alpha, histogram->topics);
    return sum_bins(f, histogram->lengths.items, histogram->lengths.count, alpha_sum);
}

static double sum_topic_sizes(special_function f, const lda_histogram *histogram, double prior)
{
    const double at_prior = f(prior);
    double sum = 0;
    for (uint32_t k = 0; k < histogram->topics; k++) {
        sum += f(prior + (double)histogram->topic_tokens[k]) - at_prior;
    }
    return sum;
}

double lda_log_likelihood(const lda_histogram *histogram, size_t words, const double *alpha,
                          double beta)
{
    double sum = sum_row(log_gamma, histogram, histogram->topics, beta) -
                 sum_topic_sizes(log_gamma, histogram, (double)words * beta) -
                 sum_lengths(log_gamma, histogram, alpha);
    for (uint32_t k = 0; k < histogram->topics; k++) {
        sum += sum_row(log_gamma, histogram, k, alpha[k]);
    }
    return sum;
}

/* Keeps a prior within the sampler's range, at the precision that the sampler uses. That also hides
 * the last bits of the C library's logarithm, which differ between machines. */
static double clamp_prior(double prior, double min)
{
    return fmin(fmax((float)prior, min), LDA_MAX_PRIOR);
}

void lda_fit_priors(const lda_histogram *histogram, size_t words, double *alpha, double *beta)
{
    for (int round = 0; round < FIT_ROUNDS; round++) {
        const double lengths = sum_lengths(digamma, histogram, alpha) + ALPHA_PRIOR_RATE;
        for (uint32_t k = 0; k < histogram->topics; k++) {
            const double counts = sum_row(digamma, histogram, k, alpha[k]);
            alpha[k] =
                clamp_prior((alpha[k] * counts + ALPHA_PRIOR_SHAPE - 1) / lengths, LDA_MIN_ALPHA);
        }
        const double sizes =
            (double)words * sum_topic_sizes(digamma, histogram, (double)words * *beta);
        *beta = clamp_prior(*beta * sum_row(digamma, histogram, histogram->topics, *beta) / sizes,
                            LDA_MIN_BETA);
    }
}
