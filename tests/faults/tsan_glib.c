/* Shows GLib's locks to ThreadSanitizer. On Linux they are futexes inside an uninstrumented
 * library, so it would otherwise take every access under a GMutex for a race. The linker's --wrap
 * sends the program's calls here. GThread and GRWLock need no help: they call pthreads. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* Starts the definition of a wrapper, in which real_NAME is GLib's function. */
#define WRAP(type, name, ...)                                  \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);    \
    type wrapped_##name(__VA_ARGS__) __asm__("__wrap_" #name); \
    type wrapped_##name(__VA_ARGS__)

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    __tsan_mutex_pre_lock(mutex, 0);
    real_g_mutex_lock(mutex);
    __tsan_mutex_post_lock(mutex, 0, 0);
}

WRAP(gboolean, g_mutex_trylock, GMutex *mutex)
{
    __tsan_mutex_pre_lock(mutex, __tsan_mutex_try_lock);
    const gboolean is_locked = real_g_mutex_trylock(mutex);
    __tsan_mutex_post_lock(
        mutex, __tsan_mutex_try_lock | (is_locked ? 0 : __tsan_mutex_try_lock_failed), 0);
    return is_locked;
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    __tsan_mutex_pre_unlock(mutex, 0);
    real_g_mutex_unlock(mutex);
    __tsan_mutex_post_unlock(mutex, 0);
}

static void note_unlock(GMutex *mutex)
{
    __tsan_mutex_pre_unlock(mutex, 0);
    __tsan_mutex_post_unlock(mutex, 0);
}

static void note_lock(GMutex *mutex)
{
    __tsan_mutex_pre_lock(mutex, 0);
    __tsan_mutex_post_lock(mutex, 0, 0);
}

WRAP(void, g_cond_wait, GCond *condition, GMutex *mutex)
{
    note_unlock(mutex);
    real_g_cond_wait(condition, mutex);
    note_lock(mutex);
}

WRAP(gboolean, g_cond_wait_until, GCond *condition, GMutex *mutex, gint64 end)
{
    note_unlock(mutex);
    const gboolean was_signalled = real_g_cond_wait_until(condition, mutex, end);
    note_lock(mutex);
    return was_signalled;
}

WRAP(gboolean, g_once_init_enter, void *once)
{
    const gboolean is_first = real_g_once_init_enter(once);
    __tsan_acquire(once);
    return is_first;
}

WRAP(void, g_once_init_leave, void *once, gsize result)
{
    __tsan_release(once);
    real_g_once_init_leave(once, result);
}
