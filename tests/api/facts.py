"""Turns abidw's description of libclml into the facts that a compiled program relies on.

Usage: abidw libclml.so | facts.py HEADER...

A later library must have every line of an earlier one's. abidiff cannot stand in for that: told to
allow new fields at a struct's end, it allows any other change to the struct too.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element


class Library:
    def __init__(self, root: Element, headers: str) -> None:
        self.root = root
        self.types = {node.attrib["id"]: node for node in root.iter() if "id" in node.attrib}
        self.public = set(re.findall(r"typedef (?:struct|enum) (\w+) \{", headers))
        self.fixed = set(re.findall(r"Fixed\b[^/]*\*/\ntypedef struct (\w+)", headers))

    def type_of(self, user: Element) -> str:
        if user.attrib.get("is-variadic") == "yes":
            return "..."
        node = self.types[user.attrib["type-id"]]
        if node.tag == "pointer-type-def":
            return self.type_of(node) + " *"
        if node.tag == "qualified-type-def":
            return self.type_of(node) + " const"
        if node.tag == "array-type-def":
            return self.type_of(node) + "".join(f"[{side.attrib['length']}]" for side in node)
        if node.tag == "function-type":
            return self.signature(node)
        if node.tag == "typedef-decl" and node.attrib["name"].endswith("_fn"):
            return self.type_of(node)
        return node.attrib["name"]

    def signature(self, function: Element) -> str:
        parameters = ", ".join(self.type_of(node) for node in function.findall("parameter"))
        return f"{self.type_of(function.findall('return')[0])} ({parameters})"

    def struct_facts(self, struct: Element) -> Iterator[str]:
        name = struct.attrib["name"]
        if name in self.fixed:
            yield f"struct {name}: {int(struct.attrib['size-in-bits']) // 8} bytes"
        for member in struct.findall("data-member"):
            offset = int(member.attrib["layout-offset-in-bits"]) // 8
            yield f"field {name}.{member[0].attrib['name']}: {self.type_of(member[0])} at {offset}"

    def facts(self) -> Iterator[str]:
        for node in self.root.iter():
            name = node.get("name")
            if node.tag == "function-decl" and "elf-symbol-id" in node.attrib:
                yield f"function {name}: {self.signature(node)}"
            elif node.tag == "class-decl" and name in self.public and len(node) > 0:
                yield from self.struct_facts(node)
            elif node.tag == "enum-decl" and name in self.public:
                for value in node.findall("enumerator"):
                    yield f"value {name}.{value.attrib['name']}: {value.attrib['value']}"


def main() -> None:
    headers = "".join(Path(path).read_text(encoding="utf-8") for path in sys.argv[1:])
    print(*Library(ElementTree.parse(sys.stdin.buffer).getroot(), headers).facts(), sep="\n")


if __name__ == "__main__":
    main()
