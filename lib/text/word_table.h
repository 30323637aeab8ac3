/* A hash map from strings of bytes to numbers. It has open addressing, and a short word is held in
 * its slot, so that finding it reads one cache line. */
#ifndef TEXT_WORD_TABLE_H
#define TEXT_WORD_TABLE_H

#include "text/text.h"

#define NO_WORD UINT32_MAX
#define AMBIGUOUS_WORD (UINT32_MAX - 1)

/* Start it as {0}. */
typedef struct word_table {
    struct word_slots *slots;
    size_t count;
    bool keeps_old_slots; /* Other threads may be reading them. */
} word_table;

/* NO_WORD if it is not there. */
uint32_t word_table_find(const word_table *words, text_span word);
/* A word that is there already keeps its number. */
clml_status word_table_add(word_table *words, text_span word, uint32_t number, clml_error *error);
/* A word that is there already gets the number AMBIGUOUS_WORD. */
clml_status word_table_add_unique(word_table *words, text_span word, uint32_t number,
                                  clml_error *error);
void word_table_free(word_table *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(word_table, word_table_free)

#endif
