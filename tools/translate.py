#!/usr/bin/python3
"""Keeps po/LANGUAGE.po in step with the sources. See po/README.md.

Usage: translate.py LANGUAGE [BATCH]

Merges BATCH, if given, drops what the sources no longer hold, and lists what is left to translate. A line of
the list, and of a batch, is a key, a space and a text, in which \\n is a line break and \\\\ a backslash.
"""
import hashlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("src/**/*.c", "src/**/*.h", "ui/**/*.ui", "data/desktop/*.in")
KEYWORDS = ("_", "N_", "C_:1c,2", "NC_:1c,2", "g_dngettext:2,3")


def extract(root: Path = ROOT) -> polib.POFile:
    """Every string of the sources, with the names of its files."""
    names = [str(path.relative_to(root)) for pattern in SOURCES for path in sorted(root.glob(pattern))]
    command = ["xgettext", "--output=-", "--from-code=UTF-8", "--add-comments=Translators",
               "--add-location=file", *(f"--keyword={keyword}" for keyword in KEYWORDS), *names]
    return polib.pofile(subprocess.check_output(command, cwd=root, encoding="utf-8"))


def key_of(entry: polib.POEntry) -> str:
    return hashlib.sha256(f"{entry.msgctxt}\4{entry.msgid}\0{entry.msgid_plural}".encode()).hexdigest()[:7]


def translations_of(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def marks(text: str) -> tuple[list[str], list[str], int, bool, bool]:
    """What a translation must keep, beyond the directives that msgfmt checks."""
    return (sorted(re.findall(r"\{\w+\}", text)), sorted(set(re.findall(r"--[a-z][a-z-]+", text))),
            text.count("[") - text.count("]"), text.startswith("\n"), text.endswith("\n"))


def has_words(text: str) -> bool:
    return bool(re.search(r"[a-z]{2}", re.sub(r"\{\w+\}|Fray", "", text)))


def has_mnemonic(text: str) -> bool:
    return bool(re.fullmatch(r"(?:[A-Z][A-Za-z ]*)?_[A-Za-z][a-z]*(?: [A-Za-z]+)*…?", text))


def faults(catalog: polib.POFile, strings: polib.POFile) -> Iterator[str]:
    """All that keeps the catalog from being a whole and current translation of the strings."""
    entries = {key_of(entry): entry for entry in catalog}
    for string in strings:
        entry = entries.pop(key_of(string), None)
        if entry is None or entry.obsolete or not all(translations_of(entry)):
            yield f"untranslated: {string.msgid!r}"
        elif string.msgid in translations_of(entry) and has_words(string.msgid) and not entry.tcomment:
            yield f"still English; if it must be, give it a comment: {string.msgid!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {string.msgid!r}"
        elif ("c-format" in entry.flags) != ("c-format" in string.flags):
            yield f"stale c-format flag: {string.msgid!r}"
        elif any(marks(text) != marks(string.msgid) for text in translations_of(entry)):
            yield f"other fields, options, brackets or line ends: {string.msgid!r}"
        elif has_mnemonic(string.msgid) and "_" not in translations_of(entry)[0]:
            yield f"no mnemonic: {string.msgid!r}"
    yield from (f"stale: {entry.msgid!r}" for entry in entries.values())
    yield from (f"has a place in the sources: {entry.msgid!r}" for entry in catalog if entry.occurrences)
    result = subprocess.run(["msgfmt", "--check-format", "--output-file=/dev/null", "-"], input=str(catalog),
                            encoding="utf-8", stderr=subprocess.PIPE)
    if result.returncode != 0:
        lines = str(catalog).splitlines()
        yield re.sub(r"<stdin>:(\d+)", lambda place: lines[int(place[1]) - 1], result.stderr)


def read_batch(text: str) -> dict[str, list[str]]:
    """A key is repeated for each further plural form."""
    batch: dict[str, list[str]] = {}
    for line in text.splitlines():
        if line and not line.startswith("#"):
            key, _, escaped = line.partition(" ")
            batch.setdefault(key, []).append(
                re.sub(r"\\([n\\])", lambda found: "\n" if found[1] == "n" else "\\", escaped))
    return batch


def merge(catalog: polib.POFile, strings: polib.POFile, batch: dict[str, list[str]]) -> None:
    """Leaves in the catalog the strings that it or the batch translates, in the order of the sources."""
    known = {key_of(entry): entry for entry in catalog if not entry.fuzzy and not entry.obsolete}
    catalog.clear()
    for string in strings:
        old = known.get(key_of(string))
        texts = batch.get(key_of(string)) or (translations_of(old) if old else [""])
        if all(texts):
            forms = {"msgstr_plural": dict(enumerate(texts))} if string.msgid_plural else {"msgstr": texts[0]}
            catalog.append(polib.POEntry(
                msgctxt=string.msgctxt, msgid=string.msgid, msgid_plural=string.msgid_plural,
                flags=string.flags, comment=string.comment, tcomment=old.tcomment if old else "", **forms))


def missing(catalog: polib.POFile, strings: polib.POFile) -> Iterator[str]:
    """The lines of a batch, in English, under the name of each file."""
    done, last = set(map(key_of, catalog)), None
    for string in strings:
        if key_of(string) in done:
            continue
        if string.occurrences[0][0] != last:
            last = string.occurrences[0][0]
            yield f"# {last}"
        yield from (f"# {' '.join(note.split())}" for note in (string.msgctxt, string.comment) if note)
        yield key_of(string) + " " + string.msgid.replace("\\", "\\\\").replace("\n", "\\n")


def main() -> int:
    if len(sys.argv) not in (2, 3) or not (ROOT / f"po/{sys.argv[1]}.po").exists():
        print(__doc__, file=sys.stderr)
        return 2
    path = ROOT / f"po/{sys.argv[1]}.po"
    # Unwrapped, so that one changed string is a small diff.
    catalog, strings = polib.pofile(str(path), wrapwidth=0), extract()
    batch = read_batch(Path(sys.argv[2]).read_text("utf-8")) if sys.argv[2:] else {}
    merge(catalog, strings, batch)
    catalog.save(str(path))
    for line in missing(catalog, strings):
        print(line)
    for key in sorted(batch.keys() - set(map(key_of, strings))):
        print(f"no string has the key {key}", file=sys.stderr)
    found = list(faults(catalog, strings))
    for fault in found:
        if not fault.startswith("untranslated"):
            print(fault, file=sys.stderr)
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
