"""Takes the pictures that the AppStream data names, from the real window. Run it as `./dev screenshots`."""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(SOURCE / "tests/gui"))

import harness  # noqa: E402


def take(app: harness.App, name: str) -> None:
    """Waits until the window holds still."""
    harness.xdotool("mousemove", 0, 0)
    command = ["import", "-window", harness.xdotool("getactivewindow").strip(), "-strip", "png:-"]
    seen = [b""]

    def still() -> bool:
        seen.append(subprocess.check_output(command))
        return seen[-3:] == [seen[-1]] * 3
    app.wait(still, "the window to hold still")
    (SOURCE / "data/screenshots" / f"{name}.png").write_bytes(seen[-1])


def battle(app: harness.App) -> None:
    app.key("alt+2")
    app.click("Stun")
    app.find("label", re.compile("^Round 2"))
    take(app, "battle")


def design_and_balance(app: harness.App) -> None:
    app.find("label", re.compile(r"\d%"))
    take(app, "design")
    app.key("alt+4")
    app.find(None, re.compile("^Export “"))
    take(app, "balance")


def main() -> None:
    for sample, steps in ("duel", battle), ("party", design_and_balance):
        with tempfile.TemporaryDirectory() as folder:
            app = harness.App(sample, folder=folder)
            try:
                app.connect()
                app.wait_focus("table")
                steps(app)
            finally:
                app.stop()


if __name__ == "__main__":
    main()
