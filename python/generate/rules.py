"""How the conventions of clml/base.h turn into calls from Python."""

from enum import Enum, auto

from headers import Api, Function, Type, Variable

SCALARS = {
    "bool": "BOOL",
    "char": "SIGNED",
    "int": "SIGNED",
    "size_t": "UNSIGNED",
    "float": "REAL",
    "double": "REAL",
    **{f"int{bits}_t": "SIGNED" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": "UNSIGNED" for bits in (8, 16, 32, 64)},
}

# The extension supplies these two itself.
OWN_CALLBACKS = {"clml_progress_fn": "PROGRESS", "clml_log_fn": "LOG"}
# A Python callback lives only as long as the call that it is passed to, and these are kept longer.
KEPT_CALLBACKS = {"clml_pipeline_fn", "clml_ranks_sum_fn", "clml_ranks_gather_fn", "clml_record_fn"}
# Structs of other libraries, with the names of the capsules in which Python passes them.
CAPSULES = {"struct ArrowArrayStream": "arrow_array_stream"}


class Role(Enum):
    INPUT = auto()  # Comes from Python.
    HIDDEN = auto()  # The extension fills it in.
    OUTPUT = auto()  # Is returned.
    OUTPUTS = auto()  # A batch's results, which are returned as a list.
    ERROR = auto()  # Is raised.


def kind_of(api: Api, type: Type) -> str:
    """The native_kind in native.h, without its prefix."""
    if type.depth == 1 and type.base in CAPSULES:
        return "CAPSULE"
    if type.depth:
        return "STRING" if type == Type("char", (True,)) else "POINTER"
    if type.base in api.callbacks:
        has_user = any(p.name == "user" for p in api.callbacks[type.base].parameters)
        is_usable = has_user and type.base not in KEPT_CALLBACKS
        return OWN_CALLBACKS.get(type.base, "CALLBACK" if is_usable else "UNUSABLE")
    if type.base in api.enums:
        return "SIGNED"
    if type.base in api.structs:
        return "STRUCT"
    if type.base in api.handles or type.base == "FILE":
        return "HANDLE"
    return "VOID" if type.base == "void" else SCALARS[type.base]


def is_hidden(api: Api, variable: Variable) -> bool:
    is_user = variable.type == Type("void", (False,)) and variable.name.endswith("user")
    return is_user or kind_of(api, variable.type) in {"PROGRESS", "LOG", "UNUSABLE"}


def role_of(api: Api, function: Function, parameter: Variable) -> Role:
    if parameter.type == Type("clml_error", (False,)):
        return Role.ERROR
    if parameter.type.depth == 2 and not parameter.type.is_const:
        return Role.OUTPUTS if function.name.endswith("_batch") else Role.OUTPUT
    return Role.HIDDEN if is_hidden(api, parameter) else Role.INPUT


def destructor_of(api: Api, name: str) -> str | None:
    return next((name + end for end in ("_destroy", "_free") if name + end in api.functions), None)


def bound_functions(api: Api) -> list[Function]:
    """Python cannot reach destructors, nor a call that takes over its argument."""
    return [
        function
        for function in api.functions.values()
        if not function.name.endswith(("_destroy", "_free", "_init"))
        and function.name not in {"clml_pinned_alloc", "clml_output_finish"}
        and not any(p.name == "frame" and p.type.depth == 2 for p in function.parameters)
    ]


def is_exclusive(api: Api, name: str) -> bool:
    """Whether a handle is for one thread at a time: some call changes it, and it is no context.

    A topic model changes only as it gets a classifier, which `clml` gives to a private copy.
    """
    changed = Type(name, (False,))
    return (
        name in api.handles
        and name not in {"clml_context", "clml_lda_model"}
        and any(p.type == changed for f in bound_functions(api) for p in f.parameters)
    )


def keeps_arguments(function: Function) -> bool:
    """Whether the result may go on using the handles that it was made from."""
    return "_create" in function.name or function.name.endswith("_resume")


def python_name(name: str) -> str:
    return name.removeprefix("clml_").removeprefix("CLML_")
