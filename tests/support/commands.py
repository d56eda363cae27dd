"""What the tests of fray-cli share."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

FRAY_CLI = os.path.abspath(os.environ["FRAY_CLI"])

needs_unix = unittest.skipUnless(os.name == "posix", "it uses a link, a named pipe, a terminal or a limit")


class CommandTest(unittest.TestCase):
    """Each test has an empty folder, in which its commands run."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def command(self, *words, status=0, env=None):
        done = subprocess.run([*map(str, words)], cwd=self.folder, env={**os.environ, **(env or {})},
                              capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, (words, env, done.stderr, done.stdout[-2000:]))
        return done

    def cli(self, *arguments, status=0, env=None):
        return self.command(FRAY_CLI, *arguments, status=status, env=env)
