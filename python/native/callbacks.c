/* The ways from libclml back into Python: errors, the log, progress and other callbacks. */
#include "native.h"

#include <stdatomic.h>
#include <time.h>

static PyObject *make_error_hook;
static PyObject *log_hook;
static _Thread_local native_call *current_call;

void native_set_hooks(PyObject *make_error, PyObject *log)
{
    make_error_hook = Py_NewRef(make_error);
    log_hook = Py_NewRef(log);
}

static PyObject *call_hook(PyObject *hook, int number, const char *message)
{
    PyObject *text = PyUnicode_DecodeUTF8(message, (Py_ssize_t)strlen(message), "replace");
    return PyObject_CallFunction(hook, "iN", number, text);
}

void native_raise(clml_status status, const char *message)
{
    PyObject *exception = call_hook(make_error_hook, (int)status, message);
    if (exception) {
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
        Py_DECREF(exception);
    }
}

/* libclml logs from any thread and must not be called meanwhile, which a handler might do. So
 * messages wait, newest first, in a list that has no lock to be held across a fork. */
typedef struct log_entry {
    struct log_entry *next;
    clml_log_level level;
    char message[];
} log_entry;

static _Atomic(log_entry *) waiting_entries;

void native_log(clml_log_level level, const char *message, void *user)
{
    (void)user;
    const size_t bytes = strlen(message) + 1;
    log_entry *entry = malloc(sizeof *entry + bytes);
    if (entry) {
        entry->level = level;
        memcpy(entry->message, message, bytes);
        entry->next = atomic_load(&waiting_entries);
        while (!atomic_compare_exchange_weak(&waiting_entries, &entry->next, entry)) {
        }
    }
}

bool native_flush_log(void)
{
    log_entry *oldest = NULL;
    for (log_entry *entry = atomic_exchange(&waiting_entries, NULL); entry;) {
        log_entry *next = entry->next;
        entry->next = oldest;
        oldest = entry;
        entry = next;
    }
    while (oldest) {
        log_entry *next = oldest->next;
        if (!PyErr_Occurred()) {
            Py_XDECREF(call_hook(log_hook, (int)oldest->level, oldest->message));
        }
        free(oldest);
        oldest = next;
    }
    return !PyErr_Occurred();
}

native_call *native_swap_current_call(native_call *call)
{
    native_call *earlier = current_call;
    current_call = call;
    return earlier;
}

/* Saves an exception for the end of the call, and gives up the GIL. False if there has been one. */
static bool leave_python(native_call *call, PyGILState_STATE state)
{
    if (PyErr_Occurred() && !call->raised[0]) {
        PyErr_Fetch(&call->raised[0], &call->raised[1], &call->raised[2]);
    }
    PyErr_Clear();
    const bool may_go_on = !call->raised[0];
    PyGILState_Release(state);
    return may_go_on;
}

/* Taking the GIL from a busy thread costs milliseconds, so Ctrl-C is looked for only this often. */
static bool is_signal_check_due(native_call *call)
{
    static const double INTERVAL_SECONDS = 0.05;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    const double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    const bool is_due = now - call->last_signal_check >= INTERVAL_SECONDS;
    const bool is_first = call->last_signal_check == 0;
    if (is_due) {
        call->last_signal_check = now;
    }
    return is_due && !is_first;
}

bool native_progress(const clml_progress *progress, void *user)
{
    (void)user;
    native_call *call = current_call;
    if (!call || (!call->progress && !call->raised[0] && !is_signal_check_due(call))) {
        return true;
    }
    const PyGILState_STATE state = PyGILState_Ensure();
    if (!call->raised[0] && PyErr_CheckSignals() == 0 && native_flush_log() && call->progress) {
        Py_XDECREF(PyObject_CallFunction(call->progress, "KK", (unsigned long long)progress->done,
                                         (unsigned long long)progress->total));
    }
    return leave_python(call, state);
}

typedef struct callback {
    native_call *call;
    PyObject *callable;
} callback;

bool native_set_callback(native_call *call, const native_type *type, PyObject *callable,
                         void *function, void *user)
{
    if (callable == Py_None) {
        return true;
    }
    callback *record = native_allocate(call, 1, sizeof *record);
    if (!record || PyList_Append(call->kept, callable) != 0) {
        return false;
    }
    *record = (callback){call, callable};
    memcpy(function, &type->trampoline, sizeof type->trampoline);
    *(void **)user = record;
    return true;
}

static PyObject *callback_arguments(const native_function *signature, void **arguments)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < signature->parameter_count; i++) {
        const native_parameter *parameter = &signature->parameters[i];
        if (parameter->role == NATIVE_INPUT) {
            PyObject *item = native_to_python(parameter->type, arguments[i], NULL);
            if (!item || PyList_Append(list, item) != 0) {
                Py_CLEAR(list);
            }
            Py_XDECREF(item);
        }
    }
    PyObject *tuple = list ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    return tuple;
}

bool native_call_back(const native_function *signature, void **arguments, void *user)
{
    const callback *record = user;
    const PyGILState_STATE state = PyGILState_Ensure();
    PyObject *tuple = record->call->raised[0] ? NULL : callback_arguments(signature, arguments);
    if (tuple) {
        Py_XDECREF(PyObject_CallObject(record->callable, tuple));
        /* A traceback can keep the arguments for longer than what they point to. */
        for (Py_ssize_t i = 0; i < PyTuple_Size(tuple); i++) {
            native_pointer *pointer = native_as_pointer(PyTuple_GetItem(tuple, i));
            if (pointer) {
                native_pointer_close(pointer);
            }
        }
        Py_DECREF(tuple);
    }
    return leave_python(record->call, state);
}
