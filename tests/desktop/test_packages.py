"""What ./dev asks each system's package manager for. The managers here are stand-ins that only take notes."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import tap

ROOT = Path(__file__).resolve().parents[2]
NOTE = 'echo "${0##*/} $*" >>"$HERE/notes"'
# Each says that Meson is installed, and nothing else.
STAND_INS = {
    "uname": 'echo "$KERNEL"',
    "id": "echo 1000",
    "sudo": NOTE,
    "dpkg-query": '[ "$4" = meson ] && echo installed',
    "rpm": '[ "$4" = meson ]',
    "pacman": f'if [ "$1" = -T ]; then [ "${{2##*-}}" = meson ]; else {NOTE}; fi',
    "brew": f'if [ "$1" = --prefix ]; then echo "$HERE"; else {NOTE}; fi',
    "python3": f'[ "$1" != -c ] || exit 1; {NOTE}; '
               f'[ "$2" != venv ] || {{ mkdir -p "$4/bin"; cp "$0" "$4/bin"; }}',
    "meson": f'{NOTE}; echo "search $PKG_CONFIG_PATH" >>"$HERE/notes"; exit 9',
}


class Packages(unittest.TestCase):
    def dev(self, command="run", release="", kernel="Linux", status=9, **more):
        """Gives each command that was run. ./dev gets no further than Meson, which ends it with 9."""
        folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, folder)
        (folder / "opt/meson").mkdir(parents=True)
        (folder / "bin").mkdir()
        for name, script in STAND_INS.items():
            (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / "bin" / name).chmod(0o755)
        (folder / "notes").touch()
        (folder / "os-release").write_text(release)
        environment = {"PATH": f"{folder}/bin:{os.defpath}", "HERE": folder, "KERNEL": kernel, **more,
                       "FRAY_OS_RELEASE": folder / "os-release", "FRAY_BUILD_DIR": folder / "build"}
        done = subprocess.run([ROOT / "dev", command], env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        self.said = done.stderr
        return (folder / "notes").read_text().replace(str(folder), "").splitlines()

    def installed(self, notes, command):
        lines = [line for line in notes if line.startswith(command)]
        self.assertEqual(len(lines), 1, notes)
        names = lines[0].removeprefix(command).split()
        self.assertFalse([name for name in names if name.endswith("meson") or name in ("-", "=")])
        return names

    def test_each_linux_uses_its_own_manager_and_names(self):
        apt = "sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends"
        pacman = "sudo pacman -S --needed --noconfirm"
        for release, command, gtk in [
            ('ID=debian\nVERSION_ID="12"', apt, "libgtk-4-dev"),
            ("ID=debian", apt, "libgtk-4-dev"),
            ('ID=ubuntu\nID_LIKE=debian\nVERSION_ID="24.04"', apt, "libgtk-4-dev"),
            ('ID=linuxmint\nID_LIKE="ubuntu debian"\nVERSION_ID="22"', apt, "libgtk-4-dev"),
            ("ID=fedora\nVERSION_ID=43", "sudo dnf install -y", "gtk4-devel"),
            ("ID=arch", pacman, "gtk4"),
            ("ID=manjaro\nID_LIKE=arch", pacman, "gtk4"),
        ]:
            with self.subTest(release):
                self.assertIn(gtk, self.installed(self.dev(release=release), command))

    def test_ubuntu_is_not_given_a_snap(self):
        for release, has_chromium in ("ID=debian", True), ("ID=ubuntu\nVERSION_ID=24.04", False):
            names = self.installed(self.dev("screenshots", release), "sudo env")
            self.assertIn("xvfb", names)
            self.assertEqual("chromium" in names, has_chromium)

    def test_an_old_or_unknown_system_is_told_what_to_install(self):
        for release in 'ID=ubuntu\nID_LIKE=debian\nVERSION_ID=22.04', "ID=debian\nVERSION_ID=11", "ID=gentoo":
            self.assertRegex(self.dev(release=release)[0], "^meson setup")
            self.assertIn("libgtk-4-dev", self.said)

    def test_msys2_installs_for_ucrt64_alone(self):
        notes = self.dev("bundle", kernel="MINGW64_NT-10.0-26100", MSYSTEM="UCRT64")
        names = self.installed(notes, "pacman -S --needed --noconfirm")
        self.assertLessEqual({"mingw-w64-ucrt-x86_64-gtk4", "mingw-w64-ucrt-x86_64-nsis"}, set(names))
        self.assertEqual(self.dev(kernel="MSYS_NT-10.0-26100", MSYSTEM="MSYS", status=1), [])
        self.assertIn("UCRT64", self.said)

    def test_macos_uses_homebrew_and_a_python_of_its_own(self):
        notes = self.dev(kernel="Darwin")
        self.assertIn("gtksourceview5", self.installed(notes, "brew install"))
        self.assertEqual(notes[1:3],
                         ["python3 -m venv --clear /build/python", "python3 -m pip install markdown"])
        self.assertEqual(notes[-1], "search /opt/icu4c/lib/pkgconfig:/opt/libarchive/lib/pkgconfig")

    def test_every_line_of_the_table_is_whole(self):
        lines = (ROOT / "tools/packages.txt").read_text().splitlines()
        self.assertEqual({len(line.split()) for line in lines if line and not line.startswith("#")}, {7})


if __name__ == "__main__":
    tap.main()
