"""`fray-cli convert`, on logs of invented creatures whose course is worked out here from their lines."""
import json
from pathlib import Path

import jsonschema

import tap
from commands import CommandTest
from replays import fold

ROOT = Path(__file__).resolve().parents[2]
LOG = (ROOT / "tests/replay/doubles.log").read_text()
FOE = "|switch|p2a: Reed|Reed|100/100"


def states(replay):
    """For each round, [hp, place, status...] of each fighter as it ends."""
    return [{key: [fighter["hp"], fighter["place"], *fighter["effects"]] for key, fighter in state.items()}
            for state in fold(replay)]


def texts(replay):
    return [result["text"] for round_ in replay["rounds"] for action in round_["actions"]
            for result in action.get("results", []) if result["type"] == "log"]


class LogTest(CommandTest):
    def run_convert(self, data, status=0):
        (self.folder / "in").write_bytes(data if isinstance(data, bytes) else data.encode())
        return self.cli("convert", "in", "--output", "-", status=status)

    def convert(self, data):
        return json.loads(self.run_convert(data).stdout)

    def first_team(self, *lines):
        """Each fighter of p1 at the end, as "template hp place status"."""
        replay = self.convert("\n".join([FOE, *lines]))
        last = states(replay)[-1]
        return [" ".join(map(str, [row["template"], *last[row["id"]]]))
                for row in replay["sides"][0]["fighters"]]


class Reading(LogTest):
    def test_the_battle_is_the_logs(self):
        replay = self.convert(LOG)
        jsonschema.validate(replay, json.loads((ROOT / "data/schemas/replay.schema.json").read_text()))
        self.assertEqual(replay["outcome"], {"winners": ["p2"], "rounds": 3})
        # The one that leads as 苔 turns out to be p1.3.
        self.assertEqual(states(replay)[1], {
            "p1.1": [110, "bench"], "p1.2": [90, "field"], "p1.3": [120, "field"],
            "p2.1": [70, "field"], "p2.2": [49, "field", "brn"]})
        self.assertEqual(states(replay)[2]["p1.3"], [80, "field"])
        self.assertEqual(states(replay)[3], {
            "p1.1": [110, "field"], "p1.2": [90, "bench"], "p1.3": [0, "fallen"],
            "p2.1": [0, "fallen"], "p2.2": [60, "field", "brn"]})
        self.assertEqual(texts(replay)[0]["en"], "Mask is disguised as 苔")
        move = replay["rounds"][1]["actions"][0]
        self.assertEqual((move["actor"], move["targets"]), ("p1.2", ["p2.1", "p2.2"]))
        self.assertEqual(move["results"][-1]["text"], "|-wobble|p2a: Puddock|twice")

    def test_every_wrapping_gives_the_same(self):
        download = '<!DOCTYPE html>\n<script type="text/plain" class="battle-log-data">%s</script>\n<p>x'
        site = ('<html><script class="login">x</script>\n'
                '<script type="text/plain" class="log" id="replaylog-1">\n%s\n</script>')
        head, tail = LOG.split("|turn|2")
        stream = f"update\n{head}\nsideupdate\np1\n|request|\n\nupdate\n|turn|2{tail}\nend\n{{}}\n"
        plain = self.convert(LOG)
        for data in (json.dumps({"log": LOG}), json.dumps({"format": "pond", "log": LOG.split("\n")}),
                     json.dumps(LOG.split("\n")), json.dumps(LOG.splitlines(keepends=True)),
                     download % LOG.replace("/", "\\/"), site % LOG.replace("</", "<\\/"), stream,
                     LOG.replace("\n", "\r\n").encode("utf-16"), LOG.replace("\n", "\r"),
                     LOG.encode("utf-8-sig")):
            self.assertEqual(self.convert(data), plain, data[:80])

    def test_a_tie_and_an_unfinished_battle(self):
        unfinished = LOG[:LOG.index("|win")]
        self.assertNotIn("outcome", self.convert(unfinished))
        self.assertEqual(self.convert(unfinished + "|tie")["outcome"]["winners"], [])

    def test_a_silent_line_changes_the_state_and_says_nothing(self):
        replay = self.convert("\n".join([
            FOE, "|switch|p1a: Moss|Moss|100/100", "|-status|p1a: Moss|psn|[silent]",
            "|-end|p1a: Moss|Glow|[silent]", "|-wobble|p1a: Moss|[silent]"]))
        self.assertEqual((states(replay)[0]["p1.1"], texts(replay)), ([100, "field", "psn"], []))

    def test_health_with_no_status_is_a_cure(self):
        self.assertEqual(self.first_team("|switch|p1a: Moss|Moss|95/100 par",
                                         "|-heal|p1a: Moss|100/100|[from] move: Healing Wish"),
                         ["Moss 100 field"])

    def test_a_critical_hit_and_a_block_have_ids(self):
        replay = self.convert("\n".join([
            FOE, "|switch|p1a: Moss|Moss|9/9", "|move|p1a: Moss|Taps|p2a: Reed", "|-crit|p2a: Reed",
            "|-damage|p2a: Reed|70/100", "|-damage|p2a: Reed|60/100", "|-activate|p2a: Reed|move: Protect",
            "|-immune|p2a: Reed"]))
        results = replay["rounds"][0]["actions"][0]["results"][1:]
        self.assertEqual([(result["type"], result.get("note_id")) for result in results],
                         [("damage", "critical"), ("damage", None), ("miss", "blocked"), ("miss", "immune")])

    def test_multi_and_free_for_all_battles_have_four_sides(self):
        players = "".join(f"|player|p{n}|{name}\n|switch|p{n}{slot}: Moss|Moss|9/9\n"
                          for n, name, slot in zip("1234", "WXYZ", "aabb"))
        turn = "|turn|1\n|move|p4b: Moss|Rain|p1a: Moss|[spread] p1a,p3b\n|-damage|p3b: Moss|2/9\n"
        for kind, winner, winners, teams in (("multi", "X & Z", ["p2", "p4"], ["p1_p3", "p2_p4"] * 2),
                                             ("freeforall", "Y", ["p3"], [None] * 4)):
            replay = self.convert(f"|gametype|{kind}\n{players}{turn}|win|{winner}")
            rows = [side["fighters"][0] for side in replay["sides"]]
            self.assertEqual(replay["outcome"]["winners"], winners)
            self.assertEqual([row["slot"] for row in rows], [1] * 4)
            self.assertEqual([row["stats"].get("team") for row in rows], teams)
            self.assertEqual(replay["rounds"][1]["actions"][0]["targets"], ["p1.1", "p3.1"])
            self.assertEqual(states(replay)[1]["p3.1"], [2, "field"])

    def test_a_bad_line_is_named(self):
        start = LOG[:LOG.index("|turn|2")]
        for line in ("|-damage|p2a: Puddock|lots", "|-damage|p2a: Puddock|7", "|-heal|p2a: Puddock|101/100",
                     "|switch|p1a: Ash", "|move|p1c: Who|Splat", "|-curestatus|p1: Who|brn", "|turn|1",
                     "|win|West", "|player|p5|East"):
            done = self.run_convert(start + line, status=2)
            self.assertEqual(done.stdout, "", line)
            self.assertIn(f": line {len(start.splitlines()) + 1}: ", done.stderr)
        self.assertIn("line 2: ", self.run_convert('["|start", 7]', status=2).stderr)


class WhoIsWho(LogTest):
    def test_namesakes_differ_in_any_one_thing(self):
        away = ["|switch|p1a: Twin|Moss-Dry, F|90/90", "|turn|1", "|switch|p1a: Ash|Ash|50/50"]
        for other in ("Fern, F|90/90", "Moss-Wet, F|90/90", "Moss-Dry, M|90/90", "Moss-Dry, L9, F|90/90",
                      "Moss-Dry, F, shiny|90/90", "Moss-Dry, F|80/80"):
            self.assertEqual(len(self.first_team(*away, f"|switch|p1a: Twin|{other}")), 3, other)
        self.assertEqual(self.first_team(*away, "|switch|p1a: Twin|Moss-Dry, F|90/90"),
                         ["Moss-Dry 90 field", "Ash 50 bench"])

    def test_twins_differ_in_health_and_status(self):
        self.assertEqual(self.first_team(
            "|switch|p1a: Moss|Moss|100/100", "|-status|p1a: Moss|brn",
            "|switch|p1a: Moss|Moss|100/100", "|-damage|p1a: Moss|20/100",
            "|switch|p1a: Ash|Ash|100/100", "|switch|p1a: Moss|Moss|20/100"),
            ["Moss 100 bench brn", "Moss 20 field", "Ash 100 bench"])

    def test_a_change_of_form_makes_no_new_fighter(self):
        self.assertEqual(self.first_team(
            "|switch|p1a: Moss|Moss|100/100", "|detailschange|p1a: Moss|Moss-Mega",
            "|switch|p1a: Ash|Ash|100/100", "|switch|p1a: Moss|Moss-Mega|100/100"),
            ["Moss 100 field", "Ash 100 bench"])

    def test_the_bench_is_cured_and_revived_by_more_than_a_name(self):
        twins = ["|switch|p1a: Twin|Moss|100/100", "|-status|p1a: Twin|brn",
                 "|switch|p1a: Twin|Fern|100/100", "|-status|p1a: Twin|par"]
        self.assertEqual(self.first_team(*twins, "|switch|p1a: Ash|Ash|9/9", "|-curestatus|p1: Twin|brn")[:2],
                         ["Moss 100 bench", "Fern 100 bench par"])
        self.assertEqual(self.first_team(*twins, "|faint|p1a: Twin", "|switch|p1a: Ash|Ash|9/9",
                                         "|-heal|p1: Twin|50/100|[from] move: Revival Blessing")[:2],
                         ["Moss 100 bench brn", "Fern 50 bench"])

    def test_a_level_gives_a_disguise_away(self):
        self.assertEqual(self.first_team("|poke|p1|Moss-Dry, L50", "|poke|p1|Maskit, L7",
                                         "|switch|p1a: Moss|Moss-Dry, L7|20/20"),
                         ["Moss-Dry 100 bench", "Maskit 20 field"])

    def test_a_later_line_gives_a_disguise_away(self):
        # The second Moss is unhurt, and a blow would have lifted a disguise; so the first was not Moss.
        lines = ["|switch|p1a: Moss|Moss|100/100", "|-damage|p1a: Moss|88/100|[from] Spikes",
                 "|switch|p1a: Ash|Ash|100/100", "|move|p2a: Reed|Tap|p1a: Ash", "|-damage|p1a: Ash|70/100",
                 "|switch|p1a: Moss|Moss|100/100", "|move|p2a: Reed|Tap|p1a: Moss",
                 "|-damage|p1a: Moss|60/100"]
        self.assertEqual(self.first_team("|poke|p1|Moss", "|poke|p1|Ash", "|poke|p1|Zoroark", *lines),
                         ["Moss 60 field", "Ash 70 bench", "Zoroark 88 bench"])
        self.assertEqual(self.first_team(*lines, "|switch|p1a: Ash|Ash|88/100", "|replace|p1a: Mask|Maskit"),
                         ["Maskit 88 field", "Moss 60 bench", "Ash 70 bench"])

    def test_one_that_fell_in_disguise_is_revived_by_its_own_name(self):
        self.assertEqual(self.first_team(
            "|poke|p1|Moss", "|poke|p1|Zoroark", "|switch|p1a: Moss|Moss|100/100", "|faint|p1a: Moss",
            "|switch|p1a: Moss|Moss|100/100", "|-heal|p1: Mask|50/100|[from] move: Revival Blessing"),
            ["Moss 100 field", "Zoroark 50 bench"])

    def test_a_request_tells_a_players_own_team(self):
        team = [{"ident": "p1: Moss", "details": "Moss", "condition": "70/70", "baseAbility": "damp"},
                {"ident": "p1: Mask", "details": "Maskit", "condition": "30/30", "baseAbility": "illusion"}]
        self.assertEqual(self.first_team("|request|" + json.dumps({"side": {"pokemon": team}}),
                                         "|switch|p1a: Moss|Moss|30/30"),
                         ["Moss 70 bench", "Maskit 30 field"])


if __name__ == "__main__":
    tap.main()
