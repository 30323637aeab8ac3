"""Reads the declarations in libclml's public headers. The compiler works out sizes and offsets."""

import re
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Type:
    """`const char *const *` has the base char, and is const at both of its two levels."""

    base: str
    const_levels: tuple[bool, ...] = ()  # For each *, from the base outwards: is its target const?

    @property
    def depth(self) -> int:
        return len(self.const_levels)

    @property
    def target(self) -> "Type":
        return Type(self.base, self.const_levels[:-1])

    @property
    def is_const(self) -> bool:
        return self.const_levels[-1]

    @property
    def spelling(self) -> str:
        return self.base + "".join(" const*" if const else " *" for const in self.const_levels)


@dataclass
class Variable:
    name: str
    type: Type
    is_array: bool = False


@dataclass
class Function:
    name: str
    result: Type
    parameters: list[Variable]


@dataclass
class Api:
    constants: dict[str, bool] = field(default_factory=dict)  # Whether each is a real number.
    enums: set[str] = field(default_factory=set)
    handles: set[str] = field(default_factory=set)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


def parse_type(text: str) -> Type:
    *levels, _ = text.split("*")
    words = [word for word in (levels or [text])[0].split() if word != "const"]
    base = " ".join(words).replace("struct clml_", "clml_")
    return Type(base, tuple("const" in level.split() for level in levels))


def parse_variable(text: str) -> Variable:
    match = re.fullmatch(r"([\w *]+?) ?\b(\w+)((?:\[\w+\])*)", text.strip())
    if not match:
        raise ValueError(f"cannot read the declaration {text!r}")
    return Variable(match[2], parse_type(match[1]), bool(match[3]))


def parse_function(result: str, name: str, parameters: str) -> Function:
    texts = [] if parameters == "void" else parameters.split(",")
    return Function(name, parse_type(result), [parse_variable(text) for text in texts])


def read_api(folder: Path) -> Api:
    api = Api()
    text = "".join(path.read_text() for path in sorted(folder.glob("*.h")))
    text = re.sub(r"/\*.*?\*/|\\\n", " ", text, flags=re.DOTALL)
    for name, value in re.findall(r"^#define (CLML_\w+) +(\S.*)", text, flags=re.MULTILINE):
        if not re.search(r'[{}"]|__', value) and not name.endswith("_INIT"):
            api.constants[name] = bool(re.search(r"\d\.|\de", value))
    text = " ".join(re.sub(r"^#.*", "", text, flags=re.MULTILINE).split())

    for name, body in re.findall(r"typedef enum (\w+) \{(.*?)\}", text):
        api.enums.add(name)
        api.constants.update(dict.fromkeys(re.findall(r"(\w+) =", body), False))
    api.handles.update(re.findall(r"typedef struct (\w+) \1;", text))
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text):
        fields = [part for part in body.split(";") if part.strip() and "(" not in part]
        api.structs[name] = [parse_variable(part) for part in fields]
    for result, name, parameters in re.findall(r"typedef (\w+) \(\*(\w+)\)\((.*?)\);", text):
        api.callbacks[name] = parse_function(result, name, parameters)
    for result, name, parameters in re.findall(r"CLML_API ([\w *]+?) ?(\w+)\((.*?)\);", text):
        if "..." not in parameters:
            api.functions[name] = parse_function(result, name, parameters)
    return api
