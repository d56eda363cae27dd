"""Calls the installed library through PyGObject. test_library.py runs this in an empty folder."""
import base64
import json
import subprocess
import unittest
from pathlib import Path

import gi

gi.require_version("Fray", "1")
gi.require_version("Json", "1.0")
from gi.repository import Fray, Gio, GLib, Json  # noqa: E402

GLib.log_set_always_fatal(GLib.LogLevelFlags.LEVEL_WARNING | GLib.LogLevelFlags.LEVEL_CRITICAL)


def file(name):
    return Gio.File.new_for_path(name)


def plain(node):
    return json.loads(Json.to_string(node, False))


def cli(*arguments):
    return subprocess.check_output(["fray-cli", *arguments], text=True)


def play(pack, encounter):
    session = Fray.Session.new(pack, encounter, 1)
    while not session.props.finished:
        session.choose(session.props.question.props.options[0].props.id)
    return session


class Api(unittest.TestCase):
    def fails(self, code, call, *arguments):
        with self.assertRaises(GLib.Error) as caught:
            call(*arguments)
        self.assertEqual(caught.exception.code, code, caught.exception.message)

    def test_a_pack_is_edited_saved_and_opened_again(self):
        pack = Fray.Pack.new_from_sample("duel")
        impike = pack.lookup_fighter("impike")
        self.assertIs(impike, pack.props.fighters[0])
        self.assertIn("Nightwing", [fighter.props.name for fighter in pack.props.fighters])
        self.assertIsInstance(pack.lookup_skill("lance"), Fray.Skill)
        self.assertIsInstance(pack.lookup_effect(pack.props.effects[0].props.id), Fray.Effect)
        heard = []
        impike.connect("notify::name", lambda fighter, _: heard.append(fighter.props.name))
        impike.props.name = "Pike"
        impike.set_stat("strength", 90)
        pack.undo()
        pack.lookup_skill("lance").set_param("cost", 3)
        pack.save_to_file(file("mine.fray.json"))
        self.assertEqual((heard, pack.props.modified), (["Pike"], False))

        again = Fray.Pack.new_from_file(file("mine.fray.json"))
        impike = again.lookup_fighter("impike")
        self.assertEqual((impike.props.name, impike.get_stat("strength")), ("Pike", 76))
        self.assertEqual(again.lookup_skill("lance").get_param("cost"), 3)

    def test_steps_are_lines(self):
        pack = Fray.Pack.new_from_sample("duel")
        lance = pack.lookup_skill("lance")
        self.assertEqual(lance.props.steps[-1], "apply bleeding to target")
        lance.props.steps = ["# Gentler.", "change target.hp by -1"]
        self.assertEqual(lance.props.steps, ["# Gentler.", "change target.hp by -1"])
        self.assertEqual(len(pack.props.problems), 0)

    def test_json_comes_back_as_it_was_set(self):
        pack = Fray.Pack.new_from_sample("duel")
        encounter = pack.props.encounters[0]
        encounter.props.zones = Json.from_string('[{"z": [0.1, -2, true, null, {}], "a": "\\u001f"}]')
        given = encounter.props.zones.get_array().dup_element(0).dup_object()
        self.assertEqual(given.get_members(), ["z", "a"])
        self.assertEqual(plain(given.get_member("z")), [0.1, -2, True, None, {}])
        self.assertEqual(given.get_string_member("a"), "\x1f")

    def test_a_pack_with_errors_lists_them_and_does_not_play(self):
        pack = Fray.Pack.new_from_sample("duel")
        self.assertEqual(len(pack.props.problems), 0)
        pack.lookup_fighter("impike").props.skills = ["lanse"]
        self.assertIn("lanse", pack.props.problems[0].describe(None))
        self.fails(Fray.Error.PACK, Fray.Session.new, pack, "first_fight", 1)
        self.fails(Fray.Error.PACK, pack.simulate, "first_fight", 10, 1, None)

    def test_a_save_loses_no_other_work(self):
        pack, other = Fray.Pack.new_from_sample("duel"), Fray.Pack.new_from_sample("party")
        shared = file("shared.fray.json")
        pack.save_to_file(shared)
        pack.lookup_fighter("impike").set_stat("hp", 1)
        pack.save_to_file(shared)
        self.fails(Gio.IOErrorEnum.EXISTS, other.save_to_file, shared)
        self.fails(Gio.IOErrorEnum.EXISTS, play(pack, "first_fight").save_to_file, shared)

        path = Path(shared.get_path())
        path.write_text("// Someone's note\n" + path.read_text())
        pack.undo()
        self.fails(Gio.IOErrorEnum.EXISTS, pack.save_to_file, shared)
        self.assertTrue(pack.props.modified)
        Fray.Pack.new_from_file(shared).save_to_file(shared)
        self.assertIn("Someone's note", path.read_text())
        other.overwrite_file(shared)
        self.assertEqual(json.loads(path.read_text())["id"], "party")

    def test_bad_input_raises(self):
        pack = Fray.Pack.new_from_sample("duel")
        pack.save_to_file(file("named"))
        self.fails(Fray.Error.UNKNOWN, Fray.Pack.new_from_sample, "named")
        self.fails(Gio.IOErrorEnum.NOT_FOUND, Fray.Pack.new_from_file, file("duel"))
        self.fails(Fray.Error.FORMAT, Fray.Replay.new_from_file, file("named"))
        self.fails(Fray.Error.SYNTAX, Fray.Replay.new_from_json, "{")
        self.fails(Fray.Error.UNKNOWN, Fray.Session.new, pack, "nowhere", 1)
        self.fails(Fray.Error.UNKNOWN, pack.simulate, "nowhere", 10, 1, None)
        self.fails(Fray.Error.LIMIT, pack.simulate, "first_fight", 0, 1, None)

    def test_simulate_gives_what_the_command_line_does(self):
        self.assertEqual(plain(Fray.Pack.new_from_sample("duel").simulate("even_match", 200, 5, None)),
                         json.loads(cli("simulate", "duel", "even_match", "--battles=200", "--seed=5",
                                        "--json")))

    def test_a_replay_is_read_and_verified(self):
        session = play(Fray.Pack.new_from_sample("duel"), "first_fight")
        text = session.to_json()
        replay = Fray.Replay.new_from_json(text)
        self.assertTrue(replay.verify(None))
        written = json.loads(text)
        self.assertEqual(plain(replay.to_node())["outcome"], written["outcome"])
        self.assertEqual(replay.to_log(), cli("run", "duel", "first_fight", "--seed=1",
                                              "--choices", ",".join(written["inputs"]["choices"])))
        self.assertEqual(plain(replay.get_state(0))["stats"]["player.1"],
                         written["sides"][0]["fighters"][0]["stats"])
        end = plain(replay.get_state(replay.get_n_results()))["stats"]
        self.assertEqual({each.props.id: plain(each.props.stats) for each in session.props.fighters},
                         {name: end[name] for name in ("player.1", "enemy.1")})

        written["pack"]["fighters"][0]["stats"]["hp"] += 1
        self.fails(Fray.Error.DIFFERS, Fray.Replay.new_from_json(json.dumps(written)).verify, None)

    def test_only_a_small_image_goes_into_a_replay(self):
        pack = Fray.Pack.new_from_sample("duel")
        pack.save_to_file(file("portraits.fray.json"))
        small = b"\x89PNG" + bytes(100)
        small_uri = "data:image/png;base64," + base64.b64encode(small).decode()
        for name, data, uri in (("small.png", small, small_uri),
                                ("large.png", small + bytes(256 << 10), None),
                                ("words.png", b"no image", None)):
            Path(name).write_bytes(data)
            pack.lookup_fighter("impike").props.portrait = name
            replay = json.loads(Fray.Session.new(pack, "first_fight", 1).to_json())
            self.assertEqual(replay["sides"][0]["fighters"][0].get("portrait"), uri)


if __name__ == "__main__":
    unittest.main()
