/* Filling in a clml_error. Every function here accepts a NULL error. */
#ifndef CORE_ERROR_H
#define CORE_ERROR_H

#include <clml/base.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Returns from the calling function unless `call` gives CLML_OK. */
#define TRY(call)                          \
    do {                                   \
        const clml_status tried_ = (call); \
        if (tried_ != CLML_OK) {           \
            return tried_;                 \
        }                                  \
    } while (0)

void error_record(clml_error *error, clml_status status, const char *format, ...) PRINTF_LIKE(3);

/* Records a message and yields `status`, as in `return FAIL(error, status, "...", ...)`. It is a
 * macro so that static analysis sees the value. */
#define FAIL(error, status, ...) (error_record(error, status, __VA_ARGS__), (status))
#define FAIL_MEMORY(error, what) FAIL(error, CLML_ERROR_MEMORY, "out of memory for %s", what)
/* For a call that needs a Meson feature which this build lacks. */
#define FAIL_WITHOUT_FEATURE(error, feature, libraries)                                     \
    FAIL(error, CLML_ERROR_UNSUPPORTED,                                                     \
         "libclml was built without the feature '%s': install %s, and build it again with " \
         "-D%s=enabled",                                                                    \
         feature, libraries, feature)

/* Puts "<text>: " before the recorded message, to say where the failure happened. */
void error_prefix(clml_error *error, const char *format, ...) PRINTF_LIKE(2);

/* Gives `status`. If that is a failure and `path` is not NULL, the path starts the message. */
static inline clml_status error_in_file(const char *path, clml_status status, clml_error *error)
{
    if (status != CLML_OK && path) {
        error_prefix(error, "%s", path);
    }
    return status;
}

/* Refuses a NULL argument of a public function. */
#define REQUIRE(pointer, error)                                                            \
    do {                                                                                   \
        if (!(pointer)) {                                                                  \
            return FAIL(error, CLML_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #pointer); \
        }                                                                                  \
    } while (0)

#endif
