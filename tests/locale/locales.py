"""Real locales for tests, generated on first use and kept in $FRAY_TEST_LOCALES.

`locales.py NAME COMMAND...` runs a command in one.
"""
import fcntl
import os
import subprocess
import sys
import tempfile

# What `locale decimal_point abday` begins with, to prove that the C library took the locale.
KNOWN = {"de_DE": ",\nSo;Mo", "tr_TR": ",\nPaz;Pzt", "zh_CN": ".\n日;一"}
OWN = None if "FRAY_TEST_LOCALES" in os.environ else tempfile.TemporaryDirectory()
FOLDER = OWN.name if OWN else os.environ["FRAY_TEST_LOCALES"]


def environment(name, language=""):
    """The variables that put a program in this locale, with its words in another language if one is given."""
    variables = {"LOCPATH": FOLDER, "LC_ALL": f"{name}.UTF-8", "LANGUAGE": language}
    path = os.path.join(FOLDER, variables["LC_ALL"])
    os.makedirs(FOLDER, exist_ok=True)
    with open(path + ".lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not os.path.exists(path):
            subprocess.run(["localedef", "-i", name, "-f", "UTF-8", path + ".new"], check=True)
            os.rename(path + ".new", path)
    said = subprocess.check_output(["locale", "decimal_point", "abday"], env={**os.environ, **variables})
    if not said.decode().startswith(KNOWN[name]):
        raise AssertionError(f"the locale {name} did not take effect: {said!r}")
    return variables


if __name__ == "__main__":
    sys.exit(subprocess.call(sys.argv[2:], env={**os.environ, **environment(sys.argv[1])}))
