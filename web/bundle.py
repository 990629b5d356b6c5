"""Prints a template with each `@include FILE` line replaced by that file.

A script brings along the modules that it imports, each once and before its first user. They end up
in one scope, so their top-level names must differ.
"""
import re
import sys
from pathlib import Path

IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.M)


def flatten(path: Path, seen: set[Path]) -> str:
    if path in seen:
        return ""
    seen.add(path)
    text = path.read_text(encoding="utf-8")
    imported = [flatten((path.parent / name).resolve(), seen) for name in IMPORT.findall(text)]
    return "".join(imported) + re.sub(r"^export ", "", IMPORT.sub("", text), flags=re.M)


if __name__ == "__main__":
    template = Path(sys.argv[1]).resolve()
    bundled = re.sub(r"^@include (.+)\n", lambda line: flatten(template.parent / line[1], set()),
                     template.read_text(encoding="utf-8"), flags=re.M)
    sys.stdout.buffer.write(bundled.encode())
