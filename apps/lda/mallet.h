/* MALLET 2.0.8's output formats. White space in ids and words is percent-encoded. */
#ifndef LDA_MALLET_H
#define LDA_MALLET_H

#include "lda/job.h"

bool mallet_write_topic_keys(const job *work, text_file *file, clml_error *error);
bool mallet_write_doc_topics(const job *work, text_file *file, clml_error *error);
bool mallet_write_word_topic_counts(const job *work, text_file *file, clml_error *error);
/* Needs the training corpus, and a model with its tokens' topics. Other ranks send their words. */
bool mallet_write_state(const job *work, text_file *file, clml_error *error);

#endif
