/* What every part of libclml shares: status codes, errors, progress and the version.
 *
 * Rules that hold for the whole API:
 *
 * Errors     A call that can fail returns a clml_status and takes a clml_error last, which may be
 *            NULL. On failure every `out` pointer is set to NULL. The library never prints or
 * exits. Ownership  Inputs are borrowed for the call unless it says otherwise. Handles end with
 * _destroy, results with _free; both accept NULL. Options    Start from the struct's _INIT macro,
 * which sets `size`, or pass NULL for the defaults. Later versions add fields at the end, and give
 * older callers the defaults for them. Results    The library allocates them, and later versions
 * may add fields at the end: do not copy or declare them. Array elements and views (clml_face,
 * clml_image) never change. Enums      Later versions may add values; existing ones keep their
 * numbers.
 */
#ifndef CLML_BASE_H
#define CLML_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define CLML_API __attribute__((visibility("default")))
#else
#define CLML_API
#endif

#ifdef __cplusplus
#define CLML_BEGIN_DECLS extern "C" {
#define CLML_END_DECLS }
#else
#define CLML_BEGIN_DECLS
#define CLML_END_DECLS
#endif

CLML_BEGIN_DECLS

typedef enum clml_status {
    CLML_OK = 0,
    CLML_ERROR_ARGUMENT = 1,  /* An argument or option is out of range. */
    CLML_ERROR_MEMORY = 2,    /* Host or device memory ran out. */
    CLML_ERROR_IO = 3,        /* A file could not be read or written. */
    CLML_ERROR_MALFORMED = 4, /* The input is damaged, or is not what the call reads. */
    CLML_ERROR_UNSUPPORTED =
        5,                    /* The input is sound, but of a kind that libclml does not handle. */
    CLML_ERROR_LIMIT = 6,     /* The input is past a documented limit. */
    CLML_ERROR_NO_DEVICE = 7, /* The device asked for does not exist. */
    CLML_ERROR_DEVICE = 8,    /* The OpenCL driver failed. */
    CLML_CANCELLED = 9,       /* A progress callback asked to stop. */
    CLML_ERROR_DIVERGED = 10, /* Training reached numbers that are not finite. */
} clml_status;

/* Why a call failed. The caller owns it; a call that succeeds leaves it alone. */
typedef struct clml_error {
    clml_status status;
    char message[1020]; /* One line that names the file, field or limit and the value found. */
} clml_error;

typedef struct clml_progress {
    uint64_t done;  /* In the unit that the call documents. */
    uint64_t total; /* 0 if unknown. */
} clml_progress;

/* Runs on the calling thread. Return true to go on, or false to end with CLML_CANCELLED. */
typedef bool (*clml_progress_fn)(const clml_progress *progress, void *user);

/* A result that is a block of bytes, such as an encoded image. */
typedef struct clml_bytes {
    uint8_t *data;
    size_t size;
} clml_bytes;

CLML_API void clml_bytes_free(clml_bytes *bytes);

/* The version of the library in use, as "MAJOR.MINOR.PATCH". */
CLML_API const char *clml_version(void);

/* A short fixed description, such as "malformed input". Never NULL. */
CLML_API const char *clml_status_string(clml_status status);

CLML_END_DECLS

#endif
