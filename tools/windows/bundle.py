"""Makes a zip and an installer for Windows: bundle.py TREE LIBRARIES VERSION

TREE is the prefix in which Fray has been installed. It gains all that the programs need from LIBRARIES, the
prefix that has GTK. The results are written beside it.
"""
import os
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
OBJDUMP = os.environ.get("OBJDUMP", "objdump")

# What the libraries look for as they run, beside the DLLs that they link.
RUN_TIME_FILES = [
    "bin/gdbus.exe",
    "bin/gspawn-win64-helper*.exe",
    "etc/fonts/**/*",
    "lib/gdk-pixbuf-2.0/*/loaders.cache",
    *(f"lib/gdk-pixbuf-2.0/*/loaders/*{kind}.dll" for kind in ("png", "jpeg", "svg")),
    "share/glib-2.0/schemas/org.gtk.gtk4.*.xml",
    "share/gtksourceview-5/**/*",
    "share/icons/Adwaita/index.theme",
    "share/icons/Adwaita/**/*-symbolic.svg",
    "share/icons/hicolor/index.theme",
    "share/licenses/**/*",
]
CATALOGS = ["glib20", "gtk40", "gtksourceview-5", "libadwaita"]
OF_NO_USE = ["lib/pkgconfig", "share/bash-completion"]
ICON_SIZES = [16, 32, 48, 256]


def copy_run_time_files(tree: Path, libraries: Path) -> None:
    languages = [folder.name for folder in (tree / "share/locale").iterdir()]
    catalogs = [f"share/locale/{language}/LC_MESSAGES/{name}.mo"
                for language in languages for name in CATALOGS]
    for pattern in RUN_TIME_FILES + catalogs:
        for source in filter(Path.is_file, libraries.glob(pattern)):
            copy = tree / source.relative_to(libraries)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)


def copy_linked_libraries(tree: Path, libraries: Path) -> None:
    """A DLL that the prefix does not have is one of Windows' own."""
    available = {path.name.lower(): path for path in (libraries / "bin").glob("*.dll")}
    unread = [*tree.rglob("*.exe"), *tree.rglob("*.dll")]
    while unread:
        headers = subprocess.check_output([OBJDUMP, "-p", unread.pop()], text=True, errors="replace")
        for name in re.findall(r"DLL Name: (\S+)", headers):
            source = available.pop(name.lower(), None)
            if source:
                unread.append(shutil.copyfile(source, tree / "bin" / source.name))


def write_icon(path: Path) -> None:
    """An ICO file is a table of its images, and then the images, which may be PNG."""
    images = [subprocess.check_output(["rsvg-convert", f"--width={size}", ROOT / "data/icons/app.svg"])
              for size in ICON_SIZES]
    table = struct.pack("<HHH", 0, 1, len(images))
    offset = len(table) + 16 * len(images)
    for size, image in zip(ICON_SIZES, images):
        table += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    path.write_bytes(table + b"".join(images))


def write_removals(tree: Path, path: Path) -> None:
    """The uninstaller names each file, so that it leaves whatever else has been put among them."""
    lines = []
    for entry in sorted(tree.rglob("*"), reverse=True):
        name = "\\".join(entry.relative_to(tree).parts).replace("$", "$$")
        lines.append(f'{"RMDir" if entry.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    path.write_text("".join(lines), encoding="utf-8-sig")


def main(tree: Path, libraries: Path, version: str) -> None:
    for name in OF_NO_USE:
        shutil.rmtree(tree / name, ignore_errors=True)
    copy_run_time_files(tree, libraries)
    copy_linked_libraries(tree, libraries)
    subprocess.run(["glib-compile-schemas", tree / "share/glib-2.0/schemas"], check=True)
    shutil.copyfile(ROOT / "LICENSE", tree / "LICENSE.txt")
    write_icon(tree / "fray.ico")

    name = tree.parent / f"Fray-{version}-windows"
    print(shutil.make_archive(str(name), "zip", tree.parent, tree.name))

    removals = tree.parent / "removals.nsh"
    write_removals(tree, removals)
    values = {"TREE": tree, "REMOVALS": removals, "VERSION": version, "OUTPUT": f"{name}-setup.exe"}
    subprocess.run(["makensis", "-V2", "-WX", *(f"-D{key}={value}" for key, value in values.items()),
                    HERE / "installer.nsi"], check=True)
    print(values["OUTPUT"])


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3])
