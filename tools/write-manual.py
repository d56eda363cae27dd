"""Turns docs/*.md into the JSON that the help window shows: write-manual.py ROOT OUTPUT DEPFILE

The result is a list of pages, each with an `id`, a `title` and a flat list of `blocks`. A block has a `type`,
its plain `text`, and by its type:

  heading      `markup` (Pango's), `level`, and the `anchor` that links use
  text         `markup`; in a list also its `depth`, and the `bullet` that opens an item
  code         `language`, which is "fray" for steps
  header, row  `cells` of markup; a header begins a table
  image        `png`, in base64

A link to another page is written "manual:PAGE#ANCHOR".
"""
import base64
import json
import re
import sys
from html import escape
from pathlib import Path
from typing import Any, Iterator
from xml.etree.ElementTree import Element, fromstring

import markdown

Block = dict[str, Any]

STYLES = {"code": "tt", "strong": "b", "em": "i"}
INNER_BLOCKS = ("p", "pre", "ul", "ol", "table")


def parse(path: Path) -> Element:
    html = markdown.markdown(path.read_text(encoding="utf-8"), output_format="xhtml",
                             extensions=["fenced_code", "tables", "sane_lists"])
    return fromstring(f"<page>{html}</page>")


def plain(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def anchor(heading: str) -> str:
    """As GitHub makes them, so that one link serves in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def address(href: str, page: str) -> str:
    """Empty for a file of the source tree, which an installed Fray does not have."""
    within = re.fullmatch(r"(?:([\w-]+)\.md)?(#.+)?", href)
    if within:
        return f"manual:{within[1] or page}{within[2] or ''}"
    return href if href.startswith("https://") else ""


def markup(element: Element, page: str) -> str:
    parts = [escape(element.text or "", quote=False)]
    for child in element:
        inner = "" if child.tag in INNER_BLOCKS else markup(child, page)
        target = address(child.get("href", ""), page) if child.tag == "a" else ""
        if target:
            inner = f'<a href="{escape(target)}">{inner}</a>'
        elif child.tag in STYLES:
            inner = f"<{STYLES[child.tag]}>{inner}</{STYLES[child.tag]}>"
        parts += [inner, escape(child.tail or "", quote=False)]
    return " ".join("".join(parts).split())


def list_blocks(element: Element, path: Path, depth: int) -> Iterator[Block]:
    for number, item in enumerate(element, int(element.get("start", 1))):
        own = markup(item, path.stem)
        found = [{"type": "text", "markup": own, "text": plain(item), "depth": depth}] if own else []
        found += [block for child in item if child.tag in INNER_BLOCKS
                  for block in blocks(child, path, depth)]
        found[0]["bullet"] = f"{number}." if element.tag == "ol" else "•"
        yield from found


def blocks(element: Element, path: Path, depth: int = 0) -> Iterator[Block]:
    text = plain(element)
    if re.fullmatch(r"h\d", element.tag):
        yield {"type": "heading", "text": text, "markup": markup(element, path.stem),
               "level": int(element.tag[1]), "anchor": anchor(text)}
    elif element.tag == "pre":
        yield {"type": "code", "text": (element[0].text or "").rstrip(),
               "language": element[0].get("class", "").removeprefix("language-")}
    elif element.tag == "table":
        for row in element.iter("tr"):
            yield {"type": "header" if row[0].tag == "th" else "row", "text": " — ".join(map(plain, row)),
                   "cells": [markup(cell, path.stem) for cell in row]}
    elif element.tag in ("ul", "ol"):
        yield from list_blocks(element, path, depth + 1)
    elif element.tag == "p" and not text and element[0].tag == "img":
        picture = (path.parent / element[0].attrib["src"]).read_bytes()
        yield {"type": "image", "text": element[0].attrib["alt"], "png": base64.b64encode(picture).decode()}
    elif element.tag == "p":
        yield {"type": "text", "text": text, "markup": markup(element, path.stem), "depth": depth}
    else:
        sys.exit(f"{path}: the help window cannot show <{element.tag}>")


def page_paths(root: Path) -> list[Path]:
    """In the order of the README's table of docs, and then any others."""
    table = (root / "README.md").read_text(encoding="utf-8").partition("\n## Docs\n")[2]
    listed = [root / name for name in re.findall(r"\((docs/[\w-]+\.md)", table)]
    return list(dict.fromkeys(listed + sorted((root / "docs").glob("*.md"))))


def main(root: Path, output: Path, depfile: Path) -> None:
    pages = []
    for path in page_paths(root):
        found = [block for element in parse(path) for block in blocks(element, path)]
        pages.append({"id": path.stem, "title": found[0]["text"], "blocks": found})
    output.write_text(json.dumps(pages, ensure_ascii=False), encoding="utf-8")
    sources = [root / "README.md", root / "docs", *sorted((root / "docs").glob("*.*"))]
    names = [path.as_posix().replace(" ", r"\ ") for path in [output, *sources]]
    depfile.write_text(f"{names[0]}: {' '.join(names[1:])}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
