"""With too little memory, fray-cli says so and does not abort. engine/test-memory.c fails each allocation."""
import os
import tempfile
import unittest

import loads
import tap

STEP = 4  # Megabytes between one cap and the next.
ENOUGH = 1000


def hungry_pack():
    """Its battle holds 6 MB of lists, and the collector needs room besides."""
    return loads.pack(["let lists = map(range(1, 80), range(1, 9000 + it))", "next round",
                       "set score to count(lists)", "finish"])


@unittest.skipIf(loads.SANITIZED, "AddressSanitizer cannot run under a cap on its address space")
class Memory(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def errors_until_it_fits(self, arguments):
        """Begins a little above the cap under which the program can start at all."""
        caps = range(STEP, ENOUGH, STEP)
        least = next(cap for cap in caps if loads.run(["--version"], seconds=5, megabytes=cap).status == 0)
        errors = []
        for cap in range(least + STEP, ENOUGH, STEP):
            done = loads.run(arguments, seconds=5, megabytes=cap)
            if done.status == 0:
                return "".join(errors)
            self.assertGreater(done.status, 0, f"killed under {cap} MB: {done.errors}")
            self.assertIn("not enough free memory", done.errors)
            errors.append(done.errors)
        self.fail("it never fits")

    def test_each_want_of_memory_has_its_message(self):
        for command in ["run"], ["simulate", "--battles", "2", "--jobs", "1"]:
            with self.subTest(command[0]):
                errors = self.errors_until_it_fits([command[0], hungry_pack(), "meet", *command[1:]])
                self.assertIn("memory to check this pack", errors)
                self.assertIn("memory for this battle", errors)


if __name__ == "__main__":
    tap.main()
