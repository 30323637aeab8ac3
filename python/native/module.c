/* The module clml._native: libclml's functions and constants, and a few tools for pointers. */
#include "native.h"

/* These two are converters for PyArg_ParseTuple. */
static int to_pointer(PyObject *object, void *out)
{
    native_pointer *pointer = native_as_pointer(object);
    *(native_pointer **)out = pointer;
    if (!pointer) {
        PyErr_Format(PyExc_TypeError, "%R is no pointer", object);
    }
    return pointer != NULL;
}

static int to_type(PyObject *object, void *out)
{
    const char *name = PyUnicode_AsUTF8AndSize(object, NULL);
    for (size_t i = 0; name && i < native_type_count; i++) {
        if (strcmp(native_types[i].name, name) == 0) {
            *(const native_type **)out = &native_types[i];
            return 1;
        }
    }
    PyErr_Format(PyExc_ValueError, "libclml has no type %R", object);
    return 0;
}

static PyObject *set_hooks(PyObject *module, PyObject *arguments)
{
    (void)module;
    PyObject *make_error = NULL;
    PyObject *log = NULL;
    if (!PyArg_ParseTuple(arguments, "OO", &make_error, &log)) {
        return NULL;
    }
    native_set_hooks(make_error, log);
    return Py_NewRef(Py_None);
}

static PyObject *new_value(PyObject *module, PyObject *arguments)
{
    (void)module;
    const native_type *type = NULL;
    PyObject *object = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O", to_type, &type, &object)) {
        return NULL;
    }
    native_call call = {.kept = PyList_New(0)};
    void *value = call.kept ? native_allocate(&call, 1, type->size) : NULL;
    const bool is_set = value && native_from_python(&call, type, type->name, object, value);
    PyObject *pointer = is_set ? native_pointer_new(value, type, call.kept) : NULL;
    Py_XDECREF(call.kept);
    return pointer;
}

static PyObject *cast(PyObject *module, PyObject *arguments)
{
    (void)module;
    native_pointer *pointer = NULL;
    const native_type *type = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_pointer, &pointer, to_type, &type)) {
        return NULL;
    }
    return native_pointer_new(pointer->address, type, (PyObject *)pointer);
}

static PyObject *view(PyObject *module, PyObject *arguments)
{
    (void)module;
    static char nothing;
    native_pointer *pointer = NULL;
    Py_ssize_t count = 0;
    if (!PyArg_ParseTuple(arguments, "O&n", to_pointer, &pointer, &count)) {
        return NULL;
    }
    if (count < 0 || (count > 0 && !pointer->address)) {
        return PyErr_Format(PyExc_ValueError, "there are no %zd items here", count);
    }
    const native_type *type = pointer->target;
    PyObject *exporter =
        native_pointer_new(count > 0 ? pointer->address : &nothing, type, (PyObject *)pointer);
    if (!exporter) {
        return NULL;
    }
    native_as_pointer(exporter)->view_bytes = count * (Py_ssize_t)(type->size ? type->size : 1);
    PyObject *memory = PyMemoryView_FromObject(exporter);
    Py_DECREF(exporter);
    return memory;
}

static PyObject *type_name(PyObject *module, PyObject *object)
{
    (void)module;
    native_pointer *pointer = NULL;
    return to_pointer(object, &pointer) ? PyUnicode_FromString(pointer->target->name) : NULL;
}

static PyObject *layout(PyObject *module, PyObject *name)
{
    (void)module;
    const native_type *type = NULL;
    return to_type(name, &type) ? native_layout(type) : NULL;
}

static PyObject *keep(PyObject *module, PyObject *arguments)
{
    (void)module;
    native_pointer *pointer = NULL;
    PyObject *other = NULL;
    const bool is_kept = PyArg_ParseTuple(arguments, "O&O", to_pointer, &pointer, &other) &&
                         native_pointer_keep(pointer, other);
    return is_kept ? Py_NewRef(Py_None) : NULL;
}

static PyObject *close_pointer(PyObject *module, PyObject *object)
{
    (void)module;
    native_pointer *pointer = NULL;
    if (!to_pointer(object, &pointer)) {
        return NULL;
    }
    native_pointer_close(pointer);
    return Py_NewRef(Py_None);
}

static PyMethodDef tools[] = {
    {"set_hooks", set_hooks, METH_VARARGS, "Sets what makes exceptions, and what logs."},
    {"new", new_value, METH_VARARGS, "A value of the named type, for a call to fill in."},
    {"cast", cast, METH_VARARGS, "The same address, as a pointer to the named type."},
    {"view", view, METH_VARARGS, "The bytes of so many items. They keep the pointer alive."},
    {"type_name", type_name, METH_O, "The name of the type that it points to."},
    {"layout", layout, METH_O, "A NumPy type code, or a struct's fields and size."},
    {"keep", keep, METH_VARARGS, "Makes an object outlive the pointer."},
    {"close", close_pointer, METH_O, "Destroys now a handle that nothing else uses."},
    {NULL, NULL, 0, NULL},
};

/* Steals the reference. */
static bool add(PyObject *module, const char *name, PyObject *object)
{
    const bool is_added = PyModule_AddObjectRef(module, name, object) == 0;
    Py_XDECREF(object);
    return is_added;
}

static bool add_functions(PyObject *module)
{
    static PyMethodDef *methods;
    methods = calloc(native_function_count, sizeof *methods);
    if (!methods) {
        PyErr_NoMemory();
        return false;
    }
    for (size_t i = 0; i < native_function_count; i++) {
        methods[i] =
            (PyMethodDef){native_functions[i].name, (PyCFunction)(void (*)(void))native_invoke,
                          METH_FASTCALL | METH_KEYWORDS, NULL};
        PyObject *position = PyLong_FromSize_t(i);
        PyObject *function = position ? PyCFunction_New(&methods[i], position) : NULL;
        Py_XDECREF(position);
        if (!add(module, methods[i].ml_name, function)) {
            return false;
        }
    }
    return true;
}

static bool add_constants(PyObject *module)
{
    for (size_t i = 0; i < native_constant_count; i++) {
        const native_constant *constant = &native_constants[i];
        PyObject *value = constant->is_real ? PyFloat_FromDouble(constant->real)
                          : constant->is_negative
                              ? PyLong_FromLongLong((long long)constant->integer)
                              : PyLong_FromUnsignedLongLong(constant->integer);
        if (!add(module, constant->name, value)) {
            return false;
        }
    }
    return true;
}

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "clml._native", .m_size = -1,
                                     .m_methods = tools};
    PyObject *module = PyModule_Create(&definition);
    if (module &&
        !(native_pointer_add_type(module) && add_functions(module) && add_constants(module))) {
        Py_CLEAR(module);
    }
    return module;
}
