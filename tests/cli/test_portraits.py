"""A portrait reaches the replay whatever its size, or `check` says why it will not."""
import base64
import json
import random
import struct
import zlib

import tap
from commands import CommandTest, needs_unix


def png(width, height, rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def noise(width, height):
    dice = random.Random(1)
    return png(width, height, (dice.randbytes(4 * width) for _ in range(height)))


class Portraits(CommandTest):
    def setUp(self):
        super().setUp()
        self.game = self.folder / "game"
        self.game.mkdir()

    def write_pack(self, portrait):
        (self.game / "game.fray.json").write_text(json.dumps({
            "format": "fray-pack", "version": 1, "id": "game",
            "fighters": [{"id": "knight", "portrait": portrait}],
            "rules": [{"id": "main", "steps": [{"do": "round"}]}],
            "encounters": [{"id": "alone", "rule": "main", "sides": [{"id": "red", "fighters": ["knight"]}]}],
        }))

    def check(self):
        return self.cli("check", "game/game.fray.json").stdout

    def recorded(self):
        replay = json.loads(self.cli("run", "game/game.fray.json", "alone", "--json").stdout)
        return replay["sides"][0]["fighters"][0].get("portrait")

    def recorded_png(self, name, image):
        (self.game / name).write_bytes(image)
        self.write_pack(name)
        self.assertIn("no problems", self.check())
        kind, data = self.recorded().split(",")
        self.assertEqual(kind, "data:image/png;base64")
        return base64.b64decode(data)

    def test_a_small_image_is_copied_whatever_its_ending(self):
        for name in "face.png", "face.jpg":
            self.assertEqual(self.recorded_png(name, noise(8, 8)), noise(8, 8))

    def test_a_large_image_is_scaled_down(self):
        heavy, wide = noise(768, 192), png(3072, 768, [b"\xff" * 4 * 3072] * 768)
        self.assertGreater(len(heavy), 256 * 1024)
        self.assertLess(len(wide), 256 * 1024)
        for image in heavy, wide:
            self.assertEqual(struct.unpack(">II", self.recorded_png("face.png", image)[16:24]), (384, 96))

    @needs_unix
    def test_check_says_why_one_will_not_show(self):
        (self.folder / "outside.png").write_bytes(noise(8, 8))
        (self.game / "link.png").symlink_to("../outside.png")
        (self.game / "cut.png").write_bytes(noise(64, 64)[:30])
        (self.game / "empty.jpg").write_bytes(b"")
        (self.game / "vast.png").write_bytes(png(10001, 1, [b"\0" * 4 * 10001]))
        for name, reason in [("gone.png", "there is no file"), ("../gone.png", "leads outside"),
                             ("../outside.png", "leads outside"), ("link.png", "leads outside"),
                             (str(self.folder / "outside.png"), "leads outside"),
                             ("cut.png", "cannot be read"), ("empty.jpg", "cannot be read"),
                             ("vast.png", "over 10000 pixels")]:
            with self.subTest(name):
                self.write_pack(name)
                self.assertRegex(self.check(), f"warning: fighters.knight.portrait: .*{reason}")
                self.assertIsNone(self.recorded())


if __name__ == "__main__":
    tap.main()
