/* The C library's allocator. */
#ifndef COMMON_HEAP_H
#define COMMON_HEAP_H

/* For a tool that goes through many large files. glibc would give each one's memory back, and take
 * a fault for every page of the next. */
void heap_reuse_freed_memory(void);

#endif
