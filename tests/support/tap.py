"""Runs a module's unittest cases and reports each in TAP, which is how Meson and .ci/run count them."""
import sys
import unittest


def main():
    groups = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    cases = [case for group in groups for case in group]
    failed = False
    print(f"1..{len(cases)}")
    for number, case in enumerate(cases, 1):
        result = unittest.TestResult()
        unittest.TestSuite([case]).run(result)
        for where, trace in result.errors + result.failures:
            print(where, trace, sep="\n", file=sys.stderr)
        skipped = f" # SKIP {result.skipped[0][1]}" if result.skipped else ""
        print("ok" if result.wasSuccessful() else "not ok", number, case.id() + skipped, flush=True)
        failed |= not result.wasSuccessful()
    sys.exit(failed)
