/* The extension clml._native calls libclml's public functions through tables, which
 * python/generate writes from the headers. docs/internals.md says how its calls look. */
#ifndef CLML_PYTHON_NATIVE_H
#define CLML_PYTHON_NATIVE_H

#include <Python.h>
#include <clml/clml.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef enum native_kind {
    NATIVE_VOID,
    NATIVE_BOOL,
    NATIVE_SIGNED,
    NATIVE_UNSIGNED,
    NATIVE_REAL,
    NATIVE_STRING,
    NATIVE_POINTER,
    NATIVE_STRUCT,
    NATIVE_HANDLE,
    NATIVE_CAPSULE,
    NATIVE_CALLBACK, /* The next parameter or field is its `user`. */
    NATIVE_PROGRESS,
    NATIVE_LOG,
    NATIVE_UNUSABLE, /* Always NULL. */
} native_kind;

typedef struct native_type native_type;

typedef struct native_field {
    const char *name;
    const native_type *type;
    size_t offset;
    size_t array_length; /* Of all axes together; 0 unless it is an array. */
    bool is_hidden;
} native_field;

struct native_type {
    const char *name;
    native_kind kind;
    size_t size;
    const native_type *target; /* Of a pointer. */
    bool is_const;             /* Its target. */
    bool is_exclusive;         /* A handle for one thread at a time. */
    const native_field *fields;
    size_t field_count;
    void (*init)(void *options);
    void (*destroy)(void *object);
    void (*trampoline)(void); /* A function of the callback's type that calls native_call_back. */
};

typedef enum native_role {
    NATIVE_INPUT,
    NATIVE_HIDDEN,
    NATIVE_OUTPUT,
    NATIVE_OUTPUTS, /* As many as the parameter `count` says. */
    NATIVE_ERROR,
} native_role;

typedef struct native_parameter {
    const char *name;
    const native_type *type;
    native_role role;
} native_parameter;

typedef struct native_function {
    const char *name;
    void (*call)(void **arguments, void *result);
    const native_type *result;
    const native_parameter *parameters;
    size_t parameter_count;
    bool keeps_arguments;
} native_function;

typedef struct native_constant {
    const char *name;
    bool is_real;
    uint64_t integer;
    bool is_negative;
    double real;
} native_constant;

extern const native_type native_types[];
extern const native_function native_functions[];
extern const native_constant native_constants[];
extern const size_t native_type_count, native_function_count, native_constant_count;

/* ---- pointer.c ---- */

typedef struct native_pointer {
    PyObject base;
    void *address;
    const native_type *target;
    PyObject *owner; /* What must outlive it, or NULL. */
    bool is_owned;
    Py_ssize_t view_bytes; /* What it exports as a buffer, or -1. */
    /* Whose lock a call takes, or NULL: the handle itself, or a tensor's engine. */
    struct native_pointer *guard;
    pthread_mutex_t lock; /* Recursive, so that a progress callback can query the handle. */
    unsigned running_calls;
    unsigned fork_count; /* When it was made. */
} native_pointer;

bool native_pointer_add_type(PyObject *module);
PyObject *native_pointer_new(void *address, const native_type *target, PyObject *owner);
/* Makes the pointer destroy its target. `engine` is the tensor engine that made it, or NULL. */
void native_pointer_own(native_pointer *pointer, native_pointer *engine);
/* NULL, without an exception, for any other object. */
native_pointer *native_as_pointer(PyObject *object);
bool native_pointer_keep(native_pointer *pointer, PyObject *other);
void native_pointer_close(native_pointer *pointer);
bool native_pointer_is_inherited(const native_pointer *pointer);

/* ---- to_python.c ---- */

/* Pointers in the value keep `owner` alive. */
PyObject *native_to_python(const native_type *type, void *value, PyObject *owner);
/* The argument for numpy.dtype. */
PyObject *native_layout(const native_type *type);

/* ---- from_python.c ---- */

typedef struct native_call {
    PyObject *kept;     /* A list of everything that the converted arguments point into. */
    PyObject *progress; /* Borrowed, or NULL. */
    double last_signal_check;
    PyObject *raised[3]; /* The first exception of a callback, as PyErr_Fetch gives it. */
} native_call;

/* Zeroed memory that lives as long as call->kept. */
void *native_allocate(native_call *call, size_t count, size_t size);
/* `name` is for messages. A callback's `user` is set by native_set_callback instead. */
bool native_from_python(native_call *call, const native_type *type, const char *name,
                        PyObject *object, void *value);
/* Sets a hidden parameter or field. */
void native_set_hidden(const native_type *type, void *value);

/* ---- callbacks.c ---- */

void native_set_hooks(PyObject *make_error, PyObject *log);
void native_raise(clml_status status, const char *message);
/* Makes `call` the one that this thread's progress goes to, and gives the one before. */
native_call *native_swap_current_call(native_call *call);
bool native_progress(const clml_progress *progress, void *user);
void native_log(clml_log_level level, const char *message, void *user);
/* Hands the queued messages to Python. False if that raises. */
bool native_flush_log(void);
bool native_set_callback(native_call *call, const native_type *type, PyObject *callable,
                         void *function, void *user);
bool native_call_back(const native_function *signature, void **arguments, void *user);

/* ---- call.c ---- */

/* `self` is the function's position in native_functions. */
PyObject *native_invoke(PyObject *self, PyObject *const *arguments, Py_ssize_t count,
                        PyObject *keywords);

#endif
