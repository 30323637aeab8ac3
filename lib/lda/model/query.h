/* The probability estimates that follow from a model's counts. */
#ifndef LDA_MODEL_QUERY_H
#define LDA_MODEL_QUERY_H

#include "lda/model/model.h"

/* The probability in the topic of a word that has `count` tokens there. */
static inline double lda_word_probability(const clml_lda_info *info, uint32_t topic, uint32_t count)
{
    return (count + info->beta) /
           ((double)info->topic_tokens[topic] + (double)info->word_count * info->beta);
}

double lda_alpha_sum(const clml_lda_info *info);

#endif
