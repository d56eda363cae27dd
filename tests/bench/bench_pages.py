"""The time and the size of the web page of some whole battles. Fails if that of the crypt is over 3 MB."""
import os
import subprocess
import sys
import tempfile

BATTLES = [("duel", "first_fight"), ("party", "crypt"), ("arena", "six_on_six"), ("kingdoms", "five_players")]
MOST_BYTES_OF_CRYPT = 3_000_000


def main(cli):
    with tempfile.TemporaryDirectory() as folder:
        replay, page = os.path.join(folder, "replay.json"), os.path.join(folder, "page.html")
        for sample, encounter in BATTLES:
            subprocess.run([cli, "run", sample, encounter, "--seed", "1", "--output", replay], check=True)
            before = os.times().children_user
            subprocess.run([cli, "convert", replay, "--output", page], check=True)
            size = os.path.getsize(page)
            print(f"{sample} {encounter}: {size / 1e6:.2f} MB in {os.times().children_user - before:.1f} s")
            if encounter == "crypt" and size > MOST_BYTES_OF_CRYPT:
                sys.exit("The crypt's page is too large")


if __name__ == "__main__":
    main(sys.argv[1])
