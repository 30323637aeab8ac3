#include "tensor/kernel_cache.h"

#include <string.h>

const cached_kernel *kernel_cache_find(kernel_cache *cache, const GString *key)
{
    cached_kernel *entry = cache->by_key ? g_hash_table_lookup(cache->by_key, key) : NULL;
    if (entry) {
        g_queue_unlink(&cache->by_use, &entry->link);
        g_queue_push_head_link(&cache->by_use, &entry->link);
    }
    return entry;
}

/* The driver keeps a kernel alive for the launches that are still queued. */
static void drop_oldest(kernel_cache *cache)
{
    cached_kernel *entry = g_queue_pop_tail_link(&cache->by_use)->data;
    g_hash_table_remove(cache->by_key, entry->key);
    rt_kernel_destroy(entry->kernel.kernel);
    g_string_free(entry->key, true);
    g_free(entry->plan);
    g_free(entry);
}

/* GLib hashes and compares byte by byte, which would be most of a small operation's time. */
static guint hash(const void *key)
{
    const GString *text = key;
    uint64_t mixed = text->len;
    for (size_t at = 0; at + sizeof mixed <= text->len; at += sizeof mixed) {
        uint64_t word;
        memcpy(&word, text->str + at, sizeof word);
        mixed = (mixed << 7 | mixed >> 57) + word;
    }
    return (guint)(mixed * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static gboolean are_equal(const void *a, const void *b)
{
    const GString *first = a;
    const GString *second = b;
    return first->len == second->len && memcmp(first->str, second->str, first->len) == 0;
}

const cached_kernel *kernel_cache_add(kernel_cache *cache, const GString *key, sched_kernel kernel,
                                      void *plan)
{
    if (!cache->by_key) {
        cache->by_key = g_hash_table_new(hash, are_equal);
    }
    if (cache->by_use.length == KERNEL_CACHE_ENTRIES) {
        drop_oldest(cache);
    }
    cached_kernel *entry = g_new(cached_kernel, 1);
    *entry = (cached_kernel){kernel, plan, g_string_new_len(key->str, (gssize)key->len),
                             .link = {.data = entry}};
    g_hash_table_insert(cache->by_key, entry->key, entry);
    g_queue_push_head_link(&cache->by_use, &entry->link);
    return entry;
}

void kernel_cache_clear(kernel_cache *cache)
{
    while (cache->by_use.length > 0) {
        drop_oldest(cache);
    }
    g_clear_pointer(&cache->by_key, g_hash_table_destroy);
}
