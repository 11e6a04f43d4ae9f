"""Collect the window's strings for Qt Linguist, keeping what is translated: python
packaging/strings.py FILE.ts"""

import ast
import sys
from pathlib import Path

from lxml import etree

from lexapp.ui.application import CONTEXT


def strings() -> list[str]:
    found = []
    for file in sorted((Path(__file__).parents[1] / "lexapp" / "ui").rglob("*.py")):
        for call in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] == "tr":
                found += [str(text.value) for text in call.args[:1] if isinstance(text, ast.Constant)]
    return list(dict.fromkeys(found))


def main(path: Path) -> None:
    earlier = etree.parse(path).iter("message") if path.exists() else ()
    done = {message.findtext("source"): message.findtext("translation") for message in earlier}
    root = etree.Element("TS", version="2.1", language=path.stem.partition("_")[2])
    context = etree.SubElement(root, "context")
    etree.SubElement(context, "name").text = CONTEXT
    for text in strings():
        message = etree.SubElement(context, "message")
        etree.SubElement(message, "source").text = text
        etree.SubElement(
            message, "translation", {} if done.get(text) else {"type": "unfinished"}
        ).text = done.get(text)
    etree.ElementTree(root).write(path, encoding="utf-8", xml_declaration=True, pretty_print=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
