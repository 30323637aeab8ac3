#include "common/lanes.h"

enum {
    /* SIFT, the hungriest, holds about 110 bytes a pixel, so each further lane stays within a
     * twentieth of the device's memory. */
    MEMORY_BYTES_A_SHARED_PIXEL = 2200,
    IMAGES_A_LANE = 8, /* Fewer do not repay setting it up. */
};

void lanes_init(lanes *self, const clml_context *context, size_t image_count)
{
    const clml_device_info *device = clml_context_device(context, 0);
    const size_t most = device->type == CLML_DEVICE_GPU ? MAX_LANES : 1;
    *self = (lanes){.count = CLAMP(image_count / IMAGES_A_LANE, 1, most),
                    .max_shared_pixels = device->memory_bytes / MEMORY_BYTES_A_SHARED_PIXEL};
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
}

void lanes_clear(lanes *self)
{
    if (self->count > 0) {
        g_cond_clear(&self->changed);
        g_mutex_clear(&self->lock);
    }
}

/* `usable` if all are taken. */
static size_t first_free(const lanes *self, size_t usable)
{
    size_t lane = 0;
    while (lane < usable && self->is_taken[lane]) {
        lane++;
    }
    return lane;
}

/* Results leave in order, so an image that was overtaken would hold up all threads. */
size_t lanes_enter(lanes *self, const clml_image *image)
{
    const bool may_share = (uint64_t)image->width * image->height <= self->max_shared_pixels;
    const size_t usable = may_share ? self->count : 1;
    g_mutex_lock(&self->lock);
    const uint64_t ticket = self->arrived++;
    while (ticket != self->entered || first_free(self, usable) == usable) {
        g_cond_wait(&self->changed, &self->lock);
    }
    const size_t lane = first_free(self, usable);
    self->is_taken[lane] = true;
    self->entered++;
    g_cond_broadcast(&self->changed);
    g_mutex_unlock(&self->lock);
    return lane;
}

void lanes_leave(lanes *self, size_t lane)
{
    g_mutex_lock(&self->lock);
    self->is_taken[lane] = false;
    g_cond_broadcast(&self->changed);
    g_mutex_unlock(&self->lock);
}
