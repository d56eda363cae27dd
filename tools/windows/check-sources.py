"""Compiles every source of a build's programs for Windows, with warnings as errors: check-sources.py BUILD

Linux distributions have a compiler for Windows but no GTK for it. The libraries' headers are the same on
every system, except for GLib's glibconfig.h. So this uses Linux's, with that file changed.
It stops before generating code, which would double the time.
"""
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
COMPILER = ["x86_64-w64-mingw32-gcc", "-D_UCRT", "-Werror"]

# Above all, a long has 32 bits on Windows.
GLIB_CONFIG_CHANGES = {
    r"signed long (g\w+);": r"signed long long \1;",
    r"##(U?)L\)": r"##\1LL)",
    r'"l([iu]?)"': r'"ll\1"',
    r"(GLIB_SIZEOF_LONG) +8": r"\1 4",
    r"(SIZE\s+G_M(AX|IN)U?)LONG": r"\1INT64",
    r"\(g(u?)long\) \((\w)\)": r"(g\1int64) (\2)",
    r"#define G_OS_UNIX": "#define G_OS_WIN32\n#define G_PLATFORM_WIN32",
    r"#define (GLIB_HAVE_ALLOCA_H|G_HAVE_GNUC_VISIBILITY|G_VA_COPY_AS_ARRAY).*": "",
    r"G_THREADS_IMPL_POSIX": "G_THREADS_IMPL_WIN32",
    r"typedef int GPid": "typedef void *GPid",
}
# These lie among the C library's headers, which must stay out of reach.
SYSTEM_HEADERS = ["archive.h", "archive_entry.h", "unicode"]
# Read once for all the files that can reach them, which saves most of the time.
COMMON_HEADERS = ["gio/gio.h", "json-glib/json-glib.h", "pango/pangocairo.h", "adwaita.h", "math.h"]


def write_headers(folder: Path) -> None:
    libraries = subprocess.check_output(["pkg-config", "--variable=libdir", "glib-2.0"], text=True).strip()
    config = Path(libraries, "glib-2.0/include/glibconfig.h").read_text()
    for pattern, replacement in GLIB_CONFIG_CHANGES.items():
        config = re.sub(pattern, replacement, config)
    folder.mkdir(exist_ok=True)
    (folder / "glibconfig.h").write_text(config)
    for name in SYSTEM_HEADERS:
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(Path("/usr/include", name))


def flags_of(command: str) -> tuple[str, ...]:
    """Those of a Linux command that say what the source means, and what to warn of."""
    wanted = re.compile(r"-(std=|D|W|I(?!.*(\.p|-linux-gnu)$))")
    flags = [flag for flag in shlex.split(command) if wanted.match(flag)]
    return (*flags, *(f"-include{name}" for name in re.findall(r"-include (base/\S+)", command)))


def libraries_in(flags: tuple[str, ...]) -> list[str]:
    return sorted(flag for flag in flags if flag.startswith("-I/usr"))


def sources_by_flags(build: Path) -> dict[tuple[str, ...], list[str]]:
    groups = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = (build / entry["file"]).resolve()
        if source.suffix == ".c" and {ROOT / "src", ROOT / "tools"} & set(source.parents):
            groups[flags_of(entry["command"])].append(str(source))
    return groups


def main(build: Path) -> int:
    headers = build / "windows-headers"
    write_headers(headers)

    def succeeds(arguments: list[str]) -> bool:
        return subprocess.run([*COMPILER, f"-I{headers}", f"-I{HERE}", *arguments], cwd=build).returncode == 0

    common = headers / "common.h"
    common.write_text("".join(f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n"
                              for name in COMMON_HEADERS))
    results, precompiled_for = [], None
    groups = sorted(sources_by_flags(build).items(), key=lambda group: libraries_in(group[0]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for flags, sources in groups:
            if precompiled_for != libraries_in(flags):
                precompiled_for = libraries_in(flags)
                if not succeeds([*(flag for flag in flags if not flag.startswith("-include")), str(common)]):
                    return 1
            start = [f"-include{common}", *flags, "-fsyntax-only"]
            results += pool.map(succeeds, [[*start, source] for source in sources])
    print(f"{sum(results)} of {len(results)} files compile for Windows")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
