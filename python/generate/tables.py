"""Writes the C tables that native.h declares."""

from headers import Api, Function, Type, Variable
from rules import (
    CAPSULES,
    bound_functions,
    destructor_of,
    is_exclusive,
    is_hidden,
    keeps_arguments,
    kind_of,
    python_name,
    role_of,
)


class TableWriter:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.types: dict[Type, int] = {}
        self.code: list[str] = []

    def type(self, type: Type) -> str:
        return f"&native_types[{self.types.setdefault(type, len(self.types))}]"

    def array(self, element: str, name: str, rows: list[str]) -> str:
        """Defines an array, and gives the initialisers of its address and its length."""
        if not rows:
            return "NULL, 0"
        self.code.append(f"static const {element} {name}[] = {{{', '.join(rows)}}};")
        return f"{name}, {len(rows)}"

    def parameters(self, function: Function) -> str:
        rows = [
            f'{{"{p.name}", {self.type(p.type)}, NATIVE_{role_of(self.api, function, p).name}}}'
            for p in function.parameters
        ]
        return self.array("native_parameter", f"parameters_of_{function.name}", rows)

    def function(self, function: Function) -> str:
        arguments = (f"*({p.type.spelling} *)in[{i}]" for i, p in enumerate(function.parameters))
        store = "" if function.result == Type("void") else f"*({function.result.spelling} *)out = "
        self.code.append(
            f"static void call_{function.name}(void **in, void *out) "
            f"{{ (void)in; (void)out; {store}{function.name}({', '.join(arguments)}); }}"
        )
        return (
            f'{{"{python_name(function.name)}", call_{function.name}, '
            f"{self.type(function.result)}, {self.parameters(function)}, "
            f"{int(keeps_arguments(function))}}}"
        )

    def callback(self, function: Function) -> str:
        """A callback that raises gives CLML_CANCELLED, if it can give anything."""
        self.code.append(
            f"static const native_function signature_of_{function.name} = "
            f'{{"{function.name}", NULL, NULL, {self.parameters(function)}, false}};'
        )
        declarations = ", ".join(f"{p.type.spelling} {p.name}" for p in function.parameters)
        addresses = ", ".join(f"&{p.name}" for p in function.parameters)
        call = f"native_call_back(&signature_of_{function.name}, in, user)"
        body = {"void": call, "clml_status": f"return {call} ? CLML_OK : CLML_CANCELLED"}
        self.code.append(
            f"static {function.result.spelling} enter_{function.name}({declarations}) "
            f"{{ void *in[] = {{{addresses}}}; {body[function.result.base]}; }}"
        )
        return f"(void (*)(void))enter_{function.name}"

    def field(self, struct: str, field: Variable) -> str:
        count = f"sizeof((({struct} *)0)->{field.name}) / sizeof({field.type.spelling})"
        return (
            f'{{"{field.name}", {self.type(field.type)}, offsetof({struct}, {field.name}), '
            f"{count if field.is_array else 0}, {int(is_hidden(self.api, field))}}}"
        )

    def describe(self, type: Type) -> str:
        name, kind = type.base, kind_of(self.api, type)
        label = CAPSULES[name] if kind == "CAPSULE" else python_name(type.spelling)
        parts = [f'.name = "{label}"', f".kind = NATIVE_{kind}"]
        if kind not in {"VOID", "HANDLE"}:
            parts.append(f".size = sizeof({type.spelling})")
        if kind == "POINTER":
            parts += [f".target = {self.type(type.target)}", f".is_const = {int(type.is_const)}"]
        if kind == "CALLBACK":
            parts.append(f".trampoline = {self.callback(self.api.callbacks[name])}")
        if kind == "STRUCT":
            rows = [self.field(name, field) for field in self.api.structs[name]]
            parts.append(f".fields = {self.array('native_field', f'fields_of_{name}', rows)}")
            if f"{name}_init" in self.api.functions:
                self.code.append(
                    f"static void init_{name}(void *p) {{ {name}_init(p, sizeof({name})); }}"
                )
                parts.append(f".init = init_{name}")
        if kind in {"STRUCT", "HANDLE"} and (destructor := destructor_of(self.api, name)):
            self.code.append(f"static void destroy_{name}(void *p) {{ {destructor}(p); }}")
            parts.append(f".destroy = destroy_{name}")
            parts.append(f".is_exclusive = {int(is_exclusive(self.api, name))}")
        return f"{{{', '.join(parts)}}}"


def write_tables(api: Api) -> str:
    writer = TableWriter(api)
    functions = [writer.function(function) for function in bound_functions(api)]
    for name in api.structs:
        writer.type(Type(name))
    types: list[str] = []
    while len(types) < len(writer.types):  # Describing a type can bring up more.
        types.append(writer.describe(list(writer.types)[len(types)]))
    constants = [
        f'{{"{python_name(name)}", true, 0, false, {name}}}'
        if is_real
        else f'{{"{python_name(name)}", false, (uint64_t)({name}), (double)({name}) < 0, 0}}'
        for name, is_real in api.constants.items()
    ]
    lines = ['#include "native.h"', *writer.code]
    for table, rows in {"type": types, "function": functions, "constant": constants}.items():
        lines += [
            f"const native_{table} native_{table}s[] = {{",
            *(f"{row}," for row in rows),
            "};",
        ]
        lines.append(f"const size_t native_{table}_count = {len(rows)};")
    return "\n".join(lines) + "\n"
