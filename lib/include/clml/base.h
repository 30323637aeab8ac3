/* What every part of libclml shares. These rules hold for the whole API.
 *
 * Names: clml_THING_VERB. _create makes a handle, _load reads a file and _decode its bytes, and
 * _save and _encode write them. Strings are UTF-8, and paths are the system's bytes.
 *
 * Errors: a call that can fail returns a clml_status and takes a clml_error last, which may be
 * NULL. On failure it sets its `out` pointers to NULL. The library never prints or exits.
 *
 * Ownership: inputs are borrowed for the call, unless it says otherwise. Handles end with _destroy
 * and results with _free; both accept NULL. What _get_info and other queries return belongs to the
 * handle that was asked.
 *
 * Threads: each handle's type says whether threads may share one. Different handles, and calls
 * without one, may run at once. Results are read-only, and may be freed on any thread.
 *
 * Progress: a long call takes a clml_progress_fn, in its options or, if it has none, as an
 * argument. Cancelling leaves every handle usable.
 *
 * Later versions keep programs working, in source and in binary form:
 *
 * - Options start from their _INIT macro, which sets `size`; NULL gives the defaults. Fields may be
 *   added at the end, and an older caller gets the defaults for them.
 * - Results, _info structs and clml_progress are allocated by the library, and may get fields at
 *   the end. Never declare or copy one.
 * - A struct marked "Fixed" never changes, so it may be declared, copied and put in arrays.
 * - Enums may get values, and `flags` bits. Those that exist keep their numbers.
 * - Limits may rise. The wording of messages may change.
 */
#ifndef CLML_BASE_H
#define CLML_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Of these headers. clml_version gives that of the library in use. */
#define CLML_VERSION_MAJOR 0
#define CLML_VERSION_MINOR 1
#define CLML_VERSION_PATCH 0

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
    CLML_ERROR_ARGUMENT = 1,    /* An argument or option is out of range. */
    CLML_ERROR_MEMORY = 2,      /* Host or device memory ran out. */
    CLML_ERROR_IO = 3,          /* A file could not be read or written. */
    CLML_ERROR_MALFORMED = 4,   /* The input is damaged, or is not what the call reads. */
    CLML_ERROR_UNSUPPORTED = 5, /* The input is valid, but of a kind that is not handled. */
    CLML_ERROR_LIMIT = 6,       /* The input is past a documented limit. */
    CLML_ERROR_NO_DEVICE = 7,   /* The device asked for does not exist. */
    CLML_ERROR_DEVICE = 8,      /* The OpenCL driver failed. */
    CLML_CANCELLED = 9,         /* A progress callback asked to stop. */
    CLML_ERROR_DIVERGED = 10,   /* Training reached numbers that are not finite. */
    CLML_ERROR_RANKS = 11,      /* An exchange with the job's other ranks failed. */
} clml_status;

/* Why a call failed. The caller owns it; a call that succeeds leaves it alone. Fixed. */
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

/* A list of `count` strings. Fixed. */
typedef struct clml_names {
    const char *const *items;
    size_t count;
} clml_names;

/* An option that is inferred, or has a default that depends on the input, unless it is set. */
typedef enum clml_choice {
    CLML_CHOICE_DEFAULT = 0,
    CLML_CHOICE_YES = 1,
    CLML_CHOICE_NO = 2,
} clml_choice;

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
