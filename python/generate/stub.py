"""Writes the extension's type stub. Of its classes, only Pointer exists at run time."""

from keyword import iskeyword

from headers import Api, Function, Type, Variable
from rules import Role, bound_functions, is_hidden, kind_of, python_name, role_of

PROLOGUE = """\
from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, Generic, TypeAlias, TypedDict, TypeVar

import numpy

_T = TypeVar("_T", covariant=True)
_Text: TypeAlias = str | bytes | PathLike[str] | PathLike[bytes] | None
_Buffer: TypeAlias = numpy.ndarray[Any, Any] | bytes | bytearray | memoryview
_Progress: TypeAlias = Callable[[int, int], object] | None

class Pointer(Generic[_T]):
    def __getitem__(self, index: int, /) -> _T: ...
    def __bool__(self) -> bool: ...

def set_hooks(
    make_error: Callable[[int, str], BaseException], log: Callable[[int, str], object], /
) -> None: ...
def new(type: str, value: object, /) -> Any: ...
def cast(pointer: Pointer[Any], type: str, /) -> Any: ...
def view(pointer: Pointer[Any], count: int, /) -> memoryview: ...
def type_name(pointer: Pointer[Any], /) -> str: ...
def layout(type: str, /) -> Any: ...
def keep(pointer: Pointer[Any], other: object, /) -> None: ...
def close(pointer: Pointer[Any], /) -> None: ...
"""

NUMBERS = {"BOOL": "bool", "SIGNED": "int", "UNSIGNED": "int", "REAL": "float"}


def class_name(name: str) -> str:
    return python_name(name).title().replace("_", "")


def output_type(api: Api, type: Type) -> str:
    kind = kind_of(api, type)
    if kind == "POINTER" and kind_of(api, type.target) not in {"STRUCT", "HANDLE"}:
        return f"Pointer[{output_type(api, type.target)}]"
    if kind in {"POINTER", "STRUCT", "HANDLE"}:
        return class_name(type.base)
    return {**NUMBERS, "STRING": "str | Any", "VOID": "None"}.get(kind, "Any")


def input_type(api: Api, type: Type) -> str:
    kind = kind_of(api, type)
    if kind == "STRUCT":
        return f"{class_name(type.base)} | {class_name(type.base)}Fields"
    if kind == "CALLBACK":
        function = api.callbacks[type.base]
        given = [p for p in function.parameters if role_of(api, function, p) == Role.INPUT]
        return f"Callable[[{', '.join(output_type(api, p.type) for p in given)}], object] | None"
    if kind != "POINTER":
        return {**NUMBERS, "STRING": "_Text"}.get(kind, "object")
    target = kind_of(api, type.target)
    if target == "HANDLE":
        return f"{class_name(type.base)} | None"
    choices = ["_Buffer", output_type(api, type), "None"]
    if target == "VOID":
        choices.append("Pointer[Any]")
    elif type.is_const:
        choices.append(f"Sequence[{input_type(api, type.target)}]")
    if target == "STRUCT":
        choices.append(f"{class_name(type.base)}Fields")
    return " | ".join(choices)


def struct_lines(api: Api, name: str, fields: list[Variable]) -> list[str]:
    lines, keys = [f"class {class_name(name)}(Pointer[{class_name(name)}]):", "    pass"], []
    for field in fields:
        if is_hidden(api, field):
            continue
        read, written = output_type(api, field.type), input_type(api, field.type)
        if field.is_array:
            read, written = f"list[{read}]", f"Sequence[{written}]"
        keys.append(f'"{field.name}": {written}')
        if not iskeyword(field.name):
            lines.append(f"    {field.name}: {read}")
    typed_dict = f"{class_name(name)}Fields"
    return [*lines, f'{typed_dict} = TypedDict("{typed_dict}", {{{", ".join(keys)}}}, total=False)']


def function_line(api: Api, function: Function) -> str:
    inputs, results = [], []
    if function.result.spelling not in {"void", "clml_status"}:
        results.append(output_type(api, function.result))
    for parameter in function.parameters:
        role = role_of(api, function, parameter)
        if role == Role.INPUT:
            inputs.append(f"__{parameter.name}: {input_type(api, parameter.type)}")
        elif role in {Role.OUTPUT, Role.OUTPUTS}:
            result = output_type(api, parameter.type.target)
            results.append(result if role == Role.OUTPUT else f"list[{result}]")
    returned = f"tuple[{', '.join(results)}]" if len(results) > 1 else "".join(results) or "None"
    inputs.append("*, progress: _Progress = None")
    return f"def {python_name(function.name)}({', '.join(inputs)}) -> {returned}: ..."


def write_stub(api: Api) -> str:
    lines = [PROLOGUE]
    for name, is_real in api.constants.items():
        lines.append(f"{python_name(name)}: {'float' if is_real else 'int'}")
    for name in sorted({*api.handles, "FILE"}):
        lines.append(f"class {class_name(name)}(Pointer[None]): ...")
    for name, fields in api.structs.items():
        lines += struct_lines(api, name, fields)
    lines += [function_line(api, function) for function in bound_functions(api)]
    return "\n".join(lines) + "\n"
