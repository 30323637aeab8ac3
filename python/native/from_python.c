/* Python objects as C values. */
#include "native.h"

/* Steals the reference. */
static bool keep(native_call *call, PyObject *object)
{
    const bool is_kept = object && PyList_Append(call->kept, object) == 0;
    Py_XDECREF(object);
    return is_kept;
}

void *native_allocate(native_call *call, size_t count, size_t size)
{
    if (size > 0 && count >= PY_SSIZE_T_MAX / size) {
        return PyErr_NoMemory();
    }
    /* An empty bytearray has no memory of its own. */
    PyObject *bytes = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * size + 1));
    return keep(call, bytes) ? memset(PyByteArray_AsString(bytes), 0, count * size) : NULL;
}

static bool fail_type(const char *name, const char *expected, PyObject *object)
{
    PyObject *found = PyType_GetName(Py_TYPE(object));
    if (found) {
        PyErr_Format(PyExc_TypeError, "%s must be %s, not %U", name, expected, found);
        Py_DECREF(found);
    }
    return false;
}

static bool set_integer(const native_type *type, const char *name, PyObject *object, void *value)
{
    if (!PyIndex_Check(object)) {
        return fail_type(name, "an integer", object);
    }
    PyObject *integer = PyNumber_Index(object);
    if (!integer) {
        return false;
    }
    const bool is_signed = type->kind == NATIVE_SIGNED;
    const uint64_t bits =
        is_signed ? (uint64_t)PyLong_AsLongLong(integer) : PyLong_AsUnsignedLongLong(integer);
    const uint64_t largest = UINT64_MAX >> (CHAR_BIT * (sizeof bits - type->size));
    const uint64_t bias = is_signed ? largest / 2 + 1 : 0;
    Py_DECREF(integer);
    if (PyErr_Occurred() || bits + bias > largest) {
        PyErr_Clear();
        PyErr_Format(PyExc_ValueError, "%s is out of range: %S", name, object);
        return false;
    }
    const size_t skipped = PY_BIG_ENDIAN ? sizeof bits - type->size : 0;
    memcpy(value, (const char *)&bits + skipped, type->size);
    return true;
}

static bool set_real(const native_type *type, const char *name, PyObject *object, void *value)
{
    if (!PyNumber_Check(object)) {
        return fail_type(name, "a number", object);
    }
    const double real = PyFloat_AsDouble(object);
    if (type->size == sizeof(float)) {
        *(float *)value = (float)real;
    } else {
        *(double *)value = real;
    }
    return !PyErr_Occurred();
}

/* Text becomes UTF-8, and a path the system's bytes. */
static bool set_string(native_call *call, const char *name, PyObject *object, char **value)
{
    PyObject *bytes = NULL;
    if (object == Py_None) {
        *value = NULL;
        return true;
    }
    if (PyUnicode_Check(object)) {
        bytes = PyUnicode_AsEncodedString(object, "utf-8", "surrogateescape");
    } else if (PyBytes_Check(object) || PyObject_HasAttrString(object, "__fspath__")) {
        PyUnicode_FSConverter(object, &bytes);
    } else {
        return fail_type(name, "text", object);
    }
    return keep(call, bytes) && PyBytes_AsStringAndSize(bytes, value, NULL) == 0;
}

static bool set_items(native_call *call, const native_type *type, const char *name, PyObject *items,
                      char *values)
{
    for (Py_ssize_t i = 0; i < PyTuple_Size(items); i++) {
        if (!native_from_python(call, type, name, PyTuple_GetItem(items, i), values)) {
            return false;
        }
        values += type->size;
    }
    return true;
}

static bool set_field(native_call *call, const native_field *field, PyObject *object, char *values)
{
    if (field->type->kind == NATIVE_CALLBACK) {
        return native_set_callback(call, field->type, object, values + field->offset,
                                   values + field[1].offset);
    }
    if (field->array_length == 0) {
        return native_from_python(call, field->type, field->name, object, values + field->offset);
    }
    PyObject *items = PySequence_Tuple(object);
    if (!keep(call, items)) {
        return false;
    }
    if ((size_t)PyTuple_Size(items) > field->array_length) {
        PyErr_Format(PyExc_ValueError, "%s has %zd items, but the most is %zu", field->name,
                     PyTuple_Size(items), field->array_length);
        return false;
    }
    return set_items(call, field->type, field->name, items, values + field->offset);
}

static const native_field *find_field(const native_type *type, PyObject *key)
{
    const char *name = PyUnicode_AsUTF8AndSize(key, NULL);
    for (size_t i = 0; name && i < type->field_count; i++) {
        if (!type->fields[i].is_hidden && strcmp(type->fields[i].name, name) == 0) {
            return &type->fields[i];
        }
    }
    PyErr_Format(PyExc_TypeError, "%s has no field %R", type->name, key);
    return NULL;
}

void native_set_hidden(const native_type *type, void *value)
{
    if (type->kind == NATIVE_PROGRESS) {
        *(clml_progress_fn *)value = native_progress;
    } else if (type->kind == NATIVE_LOG) {
        *(clml_log_fn *)value = native_log;
    }
}

/* Fields that the dictionary lacks get their defaults. */
static bool set_struct(native_call *call, const native_type *type, const char *name,
                       PyObject *object, char *value)
{
    const native_pointer *pointer = native_as_pointer(object);
    if (pointer && pointer->target == type && pointer->address) {
        memcpy(value, pointer->address, type->size);
        return keep(call, Py_NewRef(object));
    }
    if (!PyDict_Check(object)) {
        return fail_type(name, type->name, object);
    }
    if (type->init) {
        type->init(value);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        native_set_hidden(type->fields[i].type, value + type->fields[i].offset);
    }
    PyObject *key = NULL;
    PyObject *item = NULL;
    for (Py_ssize_t position = 0; PyDict_Next(object, &position, &key, &item);) {
        const native_field *field = find_field(type, key);
        if (!field || !set_field(call, field, item, value)) {
            return false;
        }
    }
    return true;
}

static bool holds(const Py_buffer *buffer, const native_type *type)
{
    static const char *const CODES[] = {
        [NATIVE_BOOL] = "?",  [NATIVE_SIGNED] = "bhilqn", [NATIVE_UNSIGNED] = "BHILQN",
        [NATIVE_REAL] = "fd", [NATIVE_STRUCT] = "T",
    };
    if (type->kind == NATIVE_VOID) {
        return true;
    }
    const char code = buffer->format[strspn(buffer->format, "@=")];
    const bool is_text = type->size == 1 && code == 'B';
    return type->kind <= NATIVE_STRUCT && CODES[type->kind] &&
           (is_text || strchr(CODES[type->kind], code)) && (size_t)buffer->itemsize == type->size;
}

static bool set_buffer(native_call *call, const native_type *type, const char *name,
                       PyObject *object, void **value)
{
    /* The view stops the memory from being moved or freed during the call. */
    PyObject *view = PyMemoryView_FromObject(object);
    Py_buffer buffer;
    const int flags = PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | (type->is_const ? 0 : PyBUF_WRITABLE);
    if (!keep(call, view) || PyObject_GetBuffer(view, &buffer, flags) != 0) {
        return false;
    }
    const bool is_right = holds(&buffer, type->target);
    if (!is_right) {
        PyErr_Format(PyExc_TypeError, "%s must hold %s, not items of the format %s", name,
                     type->target->name, buffer.format);
    }
    *value = buffer.buf;
    PyBuffer_Release(&buffer);
    return is_right;
}

static bool set_pointer(native_call *call, const native_type *type, const char *name,
                        PyObject *object, void **value)
{
    const native_type *target = type->target;
    const native_pointer *pointer = native_as_pointer(object);
    if (object == Py_None) {
        *value = NULL;
        return true;
    }
    if (pointer && (pointer->target == target || target->kind == NATIVE_VOID)) {
        *value = pointer->address;
        return keep(call, Py_NewRef(object));
    }
    if (PyDict_Check(object) && target->kind == NATIVE_STRUCT) {
        *value = native_allocate(call, 1, target->size);
        return *value && set_struct(call, target, name, object, *value);
    }
    if ((PyList_Check(object) || PyTuple_Check(object)) && type->is_const && target->size > 0) {
        PyObject *items = PySequence_Tuple(object);
        if (!keep(call, items)) {
            return false;
        }
        *value = native_allocate(call, (size_t)PyTuple_Size(items), target->size);
        return *value && set_items(call, target, name, items, *value);
    }
    if (pointer || !PyObject_CheckBuffer(object)) {
        return fail_type(name, target->kind == NATIVE_VOID ? "bytes" : target->name, object);
    }
    return set_buffer(call, type, name, object, value);
}

bool native_from_python(native_call *call, const native_type *type, const char *name,
                        PyObject *object, void *value)
{
    switch (type->kind) {
    case NATIVE_BOOL: {
        const int truth = PyObject_IsTrue(object);
        *(bool *)value = truth == 1;
        return truth >= 0;
    }
    case NATIVE_SIGNED:
    case NATIVE_UNSIGNED:
        return set_integer(type, name, object, value);
    case NATIVE_REAL:
        return set_real(type, name, object, value);
    case NATIVE_STRING:
        return set_string(call, name, object, value);
    case NATIVE_POINTER:
        return set_pointer(call, type, name, object, value);
    case NATIVE_STRUCT:
        return set_struct(call, type, name, object, value);
    case NATIVE_CAPSULE:
        *(void **)value = PyCapsule_GetPointer(object, type->name);
        return *(void **)value && keep(call, Py_NewRef(object));
    default:
        return fail_type(name, type->name, object);
    }
}
