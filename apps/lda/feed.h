/* The tokens or the kept cells of the whole corpus, in order, for rank 0 to write. It gets the
 * other ranks' a block at a time. */
#ifndef LDA_FEED_H
#define LDA_FEED_H

#include <clml/corpus.h>
#include <glib.h>

/* Start it as {.corpus = rank 0's}, take all of one kind, and end it. */
typedef struct feed {
    const clml_corpus *corpus;
    uint64_t own_taken;
    size_t ended_ranks; /* Of the others. */
    GBytes *block;
    const char *next;
    const char *end;
} feed;

uint32_t feed_take_word(feed *from);
/* Valid until the next is taken. */
const char *feed_take_cell(feed *from);
void feed_end(feed *from);

/* What each other rank does meanwhile. */
void feed_give_words(const clml_corpus *corpus);
void feed_give_cells(const clml_corpus *corpus);

#endif
