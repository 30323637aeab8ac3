/* Results that the device writes directly.
 *
 * Copying a large result out of a staging block can take the host longer than the device took to
 * compute it. So results are lent pinned blocks, which come back when the caller frees them. The
 * blocks are few: a caller who keeps many results gets ordinary memory for the later ones. */
#include <stdlib.h>

#include "runtime/internal.h"

enum {
    MIN_LOAN_BYTES = 128 << 10,
    MAX_LOAN_BYTES = 64 << 20, /* In all. */
    HEADER_BYTES = 64, /* Before each result: its rt_loan pointer, NULL if it is malloc's. */
};

struct rt_loan {
    rt_device *device;
    void *block;
    size_t bytes;
    bool is_lent;
    rt_loan *next;
};

/* Takes an idle block if one is large enough. Otherwise says how much all blocks hold. */
static rt_loan *take_idle(rt_device *device, size_t bytes, size_t *total_bytes)
{
    *total_bytes = 0;
    g_mutex_lock(&device->memory_lock);
    rt_loan *loan = device->loans;
    for (; loan && (loan->is_lent || loan->bytes < bytes); loan = loan->next) {
        *total_bytes += loan->bytes;
    }
    if (loan) {
        loan->is_lent = true;
        device->owners++;
    }
    g_mutex_unlock(&device->memory_lock);
    return loan;
}

static rt_loan *borrow(rt_device *device, size_t bytes)
{
    size_t total_bytes;
    rt_loan *loan = take_idle(device, bytes, &total_bytes);
    if (loan || size_add(total_bytes, size_ceil_pow2(bytes)) > MAX_LOAN_BYTES) {
        return loan;
    }
    loan = malloc(sizeof *loan);
    if (!loan) {
        return NULL;
    }
    *loan = (rt_loan){.device = device, .bytes = size_ceil_pow2(bytes), .is_lent = true};
    if (rt_pinned_alloc(device, loan->bytes, &loan->block, NULL) != CLML_OK) {
        free(loan);
        return NULL;
    }
    g_mutex_lock(&device->memory_lock);
    loan->next = device->loans;
    device->loans = loan;
    device->owners++;
    g_mutex_unlock(&device->memory_lock);
    return loan;
}

void *rt_result_alloc(rt_device *device, size_t bytes)
{
    bytes = size_add(bytes, HEADER_BYTES);
    const bool gains =
        device && !device->found.traits.shares_host_memory && bytes >= MIN_LOAN_BYTES;
    rt_loan *loan = gains && !rt_is_forked() ? borrow(device, bytes) : NULL;
    void *block = loan ? loan->block : bytes <= PTRDIFF_MAX ? malloc(bytes) : NULL;
    if (!block) {
        return NULL;
    }
    *(rt_loan **)block = loan;
    return (char *)block + HEADER_BYTES;
}

void rt_result_free(void *result)
{
    if (!result) {
        return;
    }
    void *block = (char *)result - HEADER_BYTES;
    rt_loan *loan = *(rt_loan **)block;
    if (!loan) {
        free(block);
        return;
    }
    if (rt_is_forked()) {
        return;
    }
    rt_device *device = loan->device;
    g_mutex_lock(&device->memory_lock);
    loan->is_lent = false;
    g_mutex_unlock(&device->memory_lock);
    rt_device_release(device);
}

void rt_loans_release(rt_device *device)
{
    while (device->loans) {
        rt_loan *loan = device->loans;
        device->loans = loan->next;
        rt_pinned_free(device, loan->block);
        free(loan);
    }
}
