/* The topics' top words. */
#ifndef LDA_TOPICS_H
#define LDA_TOPICS_H

#include "lda/job.h"

/* A line for each topic, or one line of JSON about the whole model. */
bool topics_write(const job *work, text_file *file, clml_error *error);
/* A row for each top word. */
bool topics_write_csv(const job *work, text_file *file, clml_error *error);

typedef void (*topics_printer)(const job *work, const clml_lda_top_words *top, text_file *file);
bool topics_write_with(const job *work, topics_printer print, text_file *file, clml_error *error);

/* The topic's part of all tokens. */
double topics_share(const clml_lda_model *model, size_t topic);

#endif
