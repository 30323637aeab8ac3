/* What a text holds besides words: HTML's tags and entities, and web and mail addresses. */
#ifndef LDA_IO_MARKUP_H
#define LDA_IO_MARKUP_H

#include "text/text.h"

/* Decodes the entities, and then blanks tags, comments, scripts and styles. If `text` may have any,
 * it becomes a copy in `room`, an array of char. False if memory is out. */
bool markup_remove(text_span *text, array *room);

/* The first address in a run without white space. If there is none, it is empty and at the end. */
text_span markup_find_address(text_span run);

#endif
