/* One call of a C function: its arguments, its locks, and its results or its exception. */
#include "native.h"

enum {
    MAX_PARAMETERS = 16,
    MAX_GUARDS = 8,
    SLOT_BYTES = 128
};

typedef struct frame {
    const native_function *function;
    native_call call;
    void *arguments[MAX_PARAMETERS];
    void **outputs[MAX_PARAMETERS];
    size_t batch_size;
    native_pointer *guards[MAX_GUARDS]; /* By address, the order in which all threads lock. */
    size_t guard_count;
    bool changes_handle;
    clml_error error;
    _Alignas(max_align_t) char slots[MAX_PARAMETERS][SLOT_BYTES];
} frame;

static bool check_arguments(frame *f, PyObject *const *arguments, Py_ssize_t count,
                            PyObject *keywords)
{
    Py_ssize_t expected = 0;
    for (size_t i = 0; i < f->function->parameter_count; i++) {
        expected += f->function->parameters[i].role == NATIVE_INPUT;
    }
    const bool has_progress =
        keywords && PyTuple_Size(keywords) == 1 &&
        PyUnicode_CompareWithASCIIString(PyTuple_GetItem(keywords, 0), "progress") == 0;
    if (count != expected || (keywords && !has_progress) ||
        f->function->parameter_count > MAX_PARAMETERS) {
        PyErr_Format(PyExc_TypeError, "%s takes %zd arguments, and the keyword progress",
                     f->function->name, expected);
        return false;
    }
    f->call.progress = has_progress && arguments[count] != Py_None ? arguments[count] : NULL;
    return true;
}

static bool set_input(frame *f, size_t i, PyObject *object)
{
    const native_parameter *parameter = &f->function->parameters[i];
    const native_type *type = parameter->type;
    if (type->kind == NATIVE_CALLBACK) {
        return native_set_callback(&f->call, type, object, f->slots[i], f->slots[i + 1]);
    }
    if (type->size > SLOT_BYTES) {
        f->arguments[i] = native_allocate(&f->call, 1, type->size);
    }
    if (!f->arguments[i] ||
        !native_from_python(&f->call, type, parameter->name, object, f->arguments[i])) {
        return false;
    }
    if (type->size == sizeof(size_t) && strcmp(parameter->name, "count") == 0) {
        f->batch_size = *(size_t *)f->arguments[i];
    }
    f->changes_handle |= type->target && type->target->is_exclusive && !type->is_const;
    return true;
}

static bool set_arguments(frame *f, PyObject *const *objects)
{
    memset(f->slots, 0, f->function->parameter_count * SLOT_BYTES);
    for (size_t i = 0; i < f->function->parameter_count; i++) {
        const native_parameter *parameter = &f->function->parameters[i];
        f->arguments[i] = f->slots[i];
        if (parameter->role == NATIVE_INPUT) {
            if (!set_input(f, i, *objects++)) {
                return false;
            }
        } else if (parameter->role == NATIVE_HIDDEN) {
            native_set_hidden(parameter->type, f->arguments[i]);
        } else if (parameter->role == NATIVE_ERROR) {
            *(clml_error **)f->arguments[i] = &f->error;
        } else {
            const size_t count = parameter->role == NATIVE_OUTPUTS ? f->batch_size : 1;
            f->outputs[i] = native_allocate(&f->call, count, sizeof(void *));
            *(void ***)f->arguments[i] = f->outputs[i];
            if (!f->outputs[i]) {
                return false;
            }
        }
    }
    return true;
}

static bool add_guard(frame *f, native_pointer *guard)
{
    size_t position = 0;
    while (position < f->guard_count && (uintptr_t)f->guards[position] < (uintptr_t)guard) {
        position++;
    }
    if (position < f->guard_count && f->guards[position] == guard) {
        return true;
    }
    if (native_pointer_is_inherited(guard)) {
        native_raise(CLML_ERROR_DEVICE, "this object was in use before the process forked; start "
                                        "processes with the method spawn, and pickle the object");
        return false;
    }
    if (f->guard_count == MAX_GUARDS) {
        native_raise(CLML_ERROR_ARGUMENT, "the arrays are on different devices");
        return false;
    }
    for (size_t i = f->guard_count++; i > position; i--) {
        f->guards[i] = f->guards[i - 1];
    }
    f->guards[position] = guard;
    return true;
}

static bool find_guards(frame *f)
{
    for (Py_ssize_t i = 0; i < PyList_Size(f->call.kept); i++) {
        const native_pointer *pointer = native_as_pointer(PyList_GetItem(f->call.kept, i));
        if (pointer && pointer->guard && !add_guard(f, pointer->guard)) {
            return false;
        }
    }
    return true;
}

/* Nobody waits for a lock while holding the GIL, so a callback may take the GIL under locks. */
static bool run(frame *f, void *result)
{
    PyThreadState *thread = PyEval_SaveThread();
    bool is_refused = false;
    for (size_t i = 0; i < f->guard_count; i++) {
        pthread_mutex_lock(&f->guards[i]->lock);
        is_refused |= f->guards[i]->running_calls++ > 0 && f->changes_handle;
    }
    if (!is_refused) {
        native_call *outer = native_swap_current_call(&f->call);
        f->function->call(f->arguments, result);
        native_swap_current_call(outer);
    }
    for (size_t i = 0; i < f->guard_count; i++) {
        f->guards[i]->running_calls--;
        pthread_mutex_unlock(&f->guards[i]->lock);
    }
    PyEval_RestoreThread(thread);
    if (is_refused) {
        PyErr_SetString(PyExc_RuntimeError, "a callback cannot use the object that is calling it");
    }
    return !is_refused;
}

/* The handles among the arguments, without the arrays, which a new handle has copied. */
static PyObject *argument_handles(const frame *f)
{
    PyObject *handles = PyList_New(0);
    for (Py_ssize_t i = 0; handles && i < PyList_Size(f->call.kept); i++) {
        PyObject *item = PyList_GetItem(f->call.kept, i);
        if (native_as_pointer(item) && PyList_Append(handles, item) != 0) {
            Py_CLEAR(handles);
        }
    }
    return handles;
}

static PyObject *wrap_output(const frame *f, const native_type *type, void *address)
{
    if (!address || type->kind != NATIVE_POINTER || type->is_const || !type->target->destroy) {
        return address ? native_to_python(type, &address, f->call.kept) : Py_NewRef(Py_None);
    }
    PyObject *owner = f->function->keeps_arguments ? argument_handles(f) : Py_NewRef(Py_None);
    PyObject *pointer = owner ? native_pointer_new(address, type->target, owner) : NULL;
    Py_XDECREF(owner);
    if (!pointer) {
        type->target->destroy(address);
        return NULL;
    }
    native_pointer *engine = NULL;
    for (size_t i = 0; i < f->guard_count; i++) {
        engine = strcmp(f->guards[i]->target->name, "tensor_engine") == 0 ? f->guards[i] : engine;
    }
    native_pointer_own(native_as_pointer(pointer), engine);
    return pointer;
}

/* Steals the item. Clears the list if it cannot be added. */
static void append(PyObject **list, PyObject *item)
{
    if (*list && (!item || PyList_Append(*list, item) != 0)) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(item);
}

static bool gives_status(const native_function *function)
{
    return strcmp(function->result->name, "status") == 0;
}

static PyObject *collect_results(const frame *f, void *result)
{
    const native_function *function = f->function;
    PyObject *results = PyList_New(0);
    if (function->result->kind != NATIVE_VOID && !gives_status(function)) {
        append(&results, native_to_python(function->result, result, f->call.kept));
    }
    for (size_t i = 0; i < function->parameter_count; i++) {
        const native_parameter *parameter = &function->parameters[i];
        if (parameter->role == NATIVE_OUTPUT) {
            append(&results, wrap_output(f, parameter->type->target, f->outputs[i][0]));
        } else if (parameter->role == NATIVE_OUTPUTS) {
            PyObject *batch = PyList_New(0);
            for (size_t item = 0; item < f->batch_size; item++) {
                append(&batch, wrap_output(f, parameter->type->target, f->outputs[i][item]));
            }
            append(&results, batch);
        }
    }
    if (!results) {
        return NULL;
    }
    const Py_ssize_t count = PyList_Size(results);
    PyObject *returned = count > 1 ? PyList_AsTuple(results)
                                   : Py_NewRef(count ? PyList_GetItem(results, 0) : Py_None);
    Py_DECREF(results);
    return returned;
}

/* The results are wrapped even after a callback has raised, so that they are freed. */
static PyObject *finish(frame *f, void *result)
{
    const clml_status status = gives_status(f->function) ? *(clml_status *)result : CLML_OK;
    PyObject *returned = status == CLML_OK ? collect_results(f, result) : NULL;
    native_flush_log();
    if (f->call.raised[0]) {
        PyErr_Restore(f->call.raised[0], f->call.raised[1], f->call.raised[2]);
    } else if (status != CLML_OK && !PyErr_Occurred()) {
        native_raise(status, *f->error.message ? f->error.message : clml_status_string(status));
    }
    if (PyErr_Occurred()) {
        Py_CLEAR(returned);
    }
    return returned;
}

PyObject *native_invoke(PyObject *self, PyObject *const *arguments, Py_ssize_t count,
                        PyObject *keywords)
{
    frame f;
    memset(&f, 0, offsetof(frame, slots));
    f.function = &native_functions[PyLong_AsSize_t(self)];
    f.call.kept = PyList_New(0);
    void *result = f.call.kept ? native_allocate(&f.call, 1, f.function->result->size) : NULL;
    const bool has_run = result && check_arguments(&f, arguments, count, keywords) &&
                         set_arguments(&f, arguments) && find_guards(&f) && run(&f, result);
    PyObject *returned = has_run ? finish(&f, result) : NULL;
    Py_XDECREF(f.call.kept);
    return returned;
}
