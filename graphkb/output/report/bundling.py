"""Joins ES modules into one script, since a single file can import nothing.

It knows the two forms that the views use: `import { a } from "./b.js"`, and `export` before a
declaration.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function) ([\w$]+))", re.MULTILINE)


def bundle(main: Path) -> str:
    """Each module gets a scope of its own, after those that it imports."""
    names: dict[Path, str] = {}
    parts: list[str] = []

    def add(file: Path) -> str:
        if file not in names:
            code = _IMPORT.sub(
                lambda found: f"const {found[1]} = {add((file.parent / found[2]).resolve())};",
                file.read_text(encoding="utf-8"),
            )
            exported = ", ".join(name for _, name in _EXPORT.findall(code))
            code, names[file] = _EXPORT.sub(r"\1", code), f"module{len(names)}"
            parts.append(f"const {names[file]} = (() => {{\n{code}return {{ {exported} }};\n}})();")
        return names[file]

    add(main)
    return "\n".join(parts)
