/* clml._native.Pointer: a typed address. It keeps its owner alive, and reads fields and items. */
#include "native.h"

static PyTypeObject *pointer_type;
static unsigned fork_count;

static void count_fork(void)
{
    fork_count++;
}

bool native_pointer_is_inherited(const native_pointer *pointer)
{
    return pointer->fork_count != fork_count;
}

PyObject *native_pointer_new(void *address, const native_type *target, PyObject *owner)
{
    native_pointer *pointer = (native_pointer *)PyType_GenericAlloc(pointer_type, 0);
    if (pointer) {
        pointer->address = address;
        pointer->target = target;
        pointer->owner = Py_XNewRef(owner);
        pointer->view_bytes = -1;
        pointer->fork_count = fork_count;
    }
    return (PyObject *)pointer;
}

void native_pointer_own(native_pointer *pointer, native_pointer *engine)
{
    pointer->is_owned = true;
    if (engine && pointer->target->kind == NATIVE_HANDLE) {
        pointer->guard = (native_pointer *)Py_NewRef((PyObject *)engine);
    } else if (pointer->target->is_exclusive) {
        pthread_mutexattr_t attributes;
        pthread_mutexattr_init(&attributes);
        pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
        pthread_mutex_init(&pointer->lock, &attributes);
        pthread_mutexattr_destroy(&attributes);
        pointer->guard = pointer;
    }
}

native_pointer *native_as_pointer(PyObject *object)
{
    return Py_IS_TYPE(object, pointer_type) ? (native_pointer *)object : NULL;
}

bool native_pointer_keep(native_pointer *pointer, PyObject *other)
{
    PyObject *earlier = pointer->owner;
    PyObject *both = PyTuple_Pack(2, earlier ? earlier : Py_None, other);
    if (both) {
        pointer->owner = both;
        Py_XDECREF(earlier);
    }
    return both != NULL;
}

/* A forked child has neither the driver's threads nor the holders of locks, so it frees nothing. */
void native_pointer_close(native_pointer *pointer)
{
    void *address = pointer->address;
    const bool must_destroy = pointer->is_owned && !native_pointer_is_inherited(pointer);
    pointer->address = NULL;
    pointer->is_owned = false;
    if (!must_destroy) {
        return;
    }
    if (pointer->target->kind == NATIVE_STRUCT) {
        pointer->target->destroy(address);
        return;
    }
    PyThreadState *thread = PyEval_SaveThread();
    if (pointer->guard) {
        pthread_mutex_lock(&pointer->guard->lock);
    }
    pointer->target->destroy(address);
    if (pointer->guard) {
        pthread_mutex_unlock(&pointer->guard->lock);
    }
    PyEval_RestoreThread(thread);
}

static void deallocate(PyObject *self)
{
    native_pointer *pointer = (native_pointer *)self;
    native_pointer_close(pointer);
    if (pointer->guard != pointer) {
        Py_XDECREF((PyObject *)pointer->guard);
    }
    Py_XDECREF(pointer->owner);
    PyObject_Free(self);
    Py_DECREF((PyObject *)pointer_type);
}

static bool check_readable(const native_pointer *pointer)
{
    if (!pointer->address || pointer->target->size == 0) {
        PyErr_Format(PyExc_ValueError, "this pointer to %s cannot be read", pointer->target->name);
        return false;
    }
    return true;
}

static PyObject *get_field(PyObject *self, const native_field *field)
{
    const native_pointer *pointer = (native_pointer *)self;
    if (!check_readable(pointer)) {
        return NULL;
    }
    char *value = (char *)pointer->address + field->offset;
    if (field->array_length == 0) {
        return native_to_python(field->type, value, self);
    }
    PyObject *list = PyList_New((Py_ssize_t)field->array_length);
    for (size_t i = 0; list && i < field->array_length; i++) {
        PyObject *item = native_to_python(field->type, value + i * field->type->size, self);
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item) != 0) {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyObject *get_attribute(PyObject *self, PyObject *name)
{
    const native_type *target = ((native_pointer *)self)->target;
    const char *text = PyUnicode_AsUTF8AndSize(name, NULL);
    for (size_t i = 0; text && i < target->field_count; i++) {
        if (!target->fields[i].is_hidden && strcmp(target->fields[i].name, text) == 0) {
            return get_field(self, &target->fields[i]);
        }
    }
    return text ? PyObject_GenericGetAttr(self, name) : NULL;
}

static PyObject *get_item(PyObject *self, PyObject *key)
{
    const native_pointer *pointer = (native_pointer *)self;
    const Py_ssize_t index = PyNumber_AsSsize_t(key, PyExc_IndexError);
    if (PyErr_Occurred() || !check_readable(pointer)) {
        return NULL;
    }
    char *item = (char *)pointer->address + index * (Py_ssize_t)pointer->target->size;
    return native_to_python(pointer->target, item, self);
}

static int is_not_null(PyObject *self)
{
    return ((native_pointer *)self)->address != NULL;
}

static int get_buffer(PyObject *self, Py_buffer *buffer, int flags)
{
    const native_pointer *pointer = (native_pointer *)self;
    if (pointer->view_bytes < 0) {
        PyErr_SetString(PyExc_BufferError, "a pointer has no length");
        buffer->obj = NULL;
        return -1;
    }
    return PyBuffer_FillInfo(buffer, self, pointer->address, pointer->view_bytes, 0, flags);
}

bool native_pointer_add_type(PyObject *module)
{
    static PyType_Slot slots[] = {
        {Py_tp_dealloc, (void *)deallocate},   {Py_tp_getattro, (void *)get_attribute},
        {Py_mp_subscript, (void *)get_item},   {Py_nb_bool, (void *)is_not_null},
        {Py_bf_getbuffer, (void *)get_buffer}, {0, NULL},
    };
    static PyType_Spec spec = {"clml._native.Pointer", sizeof(native_pointer), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    pthread_atfork(NULL, NULL, count_fork);
    pointer_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return pointer_type && PyModule_AddObjectRef(module, "Pointer", (PyObject *)pointer_type) == 0;
}
