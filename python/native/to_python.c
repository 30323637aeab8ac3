/* C values as Python objects. */
#include "native.h"

static PyObject *integer_to_python(const native_type *type, const void *value)
{
    const bool is_signed = type->kind == NATIVE_SIGNED;
    switch (type->size) {
    case sizeof(uint8_t):
        return PyLong_FromLong(is_signed ? *(const int8_t *)value : *(const uint8_t *)value);
    case sizeof(uint16_t):
        return PyLong_FromLong(is_signed ? *(const int16_t *)value : *(const uint16_t *)value);
    case sizeof(uint32_t):
        return is_signed ? PyLong_FromLong(*(const int32_t *)value)
                         : PyLong_FromUnsignedLong(*(const uint32_t *)value);
    default:
        return is_signed ? PyLong_FromLongLong(*(const int64_t *)value)
                         : PyLong_FromUnsignedLongLong(*(const uint64_t *)value);
    }
}

PyObject *native_to_python(const native_type *type, void *value, PyObject *owner)
{
    switch (type->kind) {
    case NATIVE_BOOL:
        return PyBool_FromLong(*(const bool *)value);
    case NATIVE_SIGNED:
    case NATIVE_UNSIGNED:
        return integer_to_python(type, value);
    case NATIVE_REAL:
        return PyFloat_FromDouble(type->size == sizeof(float) ? *(const float *)value
                                                              : *(const double *)value);
    case NATIVE_STRING: {
        const char *text = *(const char **)value;
        return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape")
                    : Py_NewRef(Py_None);
    }
    case NATIVE_POINTER:
        return native_pointer_new(*(void **)value, type->target, owner);
    case NATIVE_STRUCT:
        return native_pointer_new(value, type, owner);
    default:
        return Py_NewRef(Py_None);
    }
}

static PyObject *struct_layout(const native_type *type)
{
    PyObject *fields = PyList_New((Py_ssize_t)type->field_count);
    for (size_t i = 0; fields && i < type->field_count; i++) {
        const native_field *field = &type->fields[i];
        PyObject *row = Py_BuildValue("sNnn", field->name, native_layout(field->type),
                                      (Py_ssize_t)field->offset, (Py_ssize_t)field->array_length);
        if (!row || PyList_SetItem(fields, (Py_ssize_t)i, row) != 0) {
            Py_CLEAR(fields);
        }
    }
    return Py_BuildValue("Nn", fields, (Py_ssize_t)type->size);
}

PyObject *native_layout(const native_type *type)
{
    switch (type->kind) {
    case NATIVE_BOOL:
        return PyUnicode_FromString("?");
    case NATIVE_SIGNED:
        return PyUnicode_FromFormat("i%zu", type->size);
    case NATIVE_REAL:
        return PyUnicode_FromFormat("f%zu", type->size);
    case NATIVE_STRUCT:
        return struct_layout(type);
    default:
        return PyUnicode_FromFormat("u%zu", type->size > 0 ? type->size : 1);
    }
}
