"""Forced rolls that say what they are for, forced shuffles, and a label for passing, in each command."""
import tap
from test_cli import CliTest, results

PACK = {
    "format": "fray-pack", "version": 2, "id": "table",
    "stats": [{"id": "hp", "kind": "pool", "health": True}],
    "fighters": [{"id": "pawn", "stats": {"hp": 2000}}],
    "cards": [{"id": "ace", "copies": [{"count": 1}]}, {"id": "pip", "copies": [{"count": 9}]}],
    "zones": [{"id": "deck", "visible": "nobody"}],
    "questions": [{"id": "play", "options": "number", "pass_label": "End turn"}],
    "rules": [{"id": "main", "steps": [
        "next round",
        "let weather = roll(100, 200)",
        "let attack = d20",
        "change ann.hp by -attack",
        "let hit = chance(0%)",
        "if hit: change ann.hp by -100",
        "shuffle deck",
        "change bob.hp by -d1000",
        "ask ann for play from [1], optional",
        "finish"]}],
    "encounters": [{"id": "game", "rule": "main", "deck": "deck", "sides": [
        {"id": "red", "fighters": [{"fighter": "pawn", "as": "ann"}]},
        {"id": "blue", "fighters": [{"fighter": "pawn", "as": "bob"}]}]}],
}
RUN = ("run", "table.fray.json", "game", "--choices", "pass")
FORCED = ("--chances", "hit: yes", "--rolls", "attack: 17, deck: pip.9+ace")


def damage(replay, target):
    return [result["amount"] for _, result in results(replay)
            if result["type"] == "damage" and result["target"] == target]


def deck(replay):
    return next(result["cards"] for _, result in results(replay) if result["type"] == "shuffle")


class Forced(CliTest):
    def setUp(self):
        super().setUp()
        self.save("table.fray.json", PACK)
        self.plain = self.json(*RUN)
        self.save("plain.json", self.plain)

    def test_they_are_recorded_verified_and_saved_as_a_test(self):
        replay = self.json(*RUN, *FORCED)
        self.assertEqual(damage(replay, "red.1"), [17, 100])
        self.assertEqual(deck(replay)[:2], ["pip.9", "ace.1"])
        self.assertTrue(self.json("verify", self.save("forced.json", replay))["ok"])
        self.assertEqual(self.json("fork", "forced.json", "--at", "1"), replay)
        self.cli("add-test", "table.fray.json", "kept", "forced.json", "--output", "tested.fray.json")
        self.says(self.text("tested.fray.json"), "hit: yes", "attack: 17", "deck: pip.9+ace")
        self.cli("test", "tested.fray.json")

    def test_run_plays_a_test_with_its_own_inputs(self):
        test = {"id": "own", "encounter": "game", "seed": 5, "choices": ["pass"], "chances": ["yes"],
                "rolls": [100, 17, 333]}
        run = ("run", self.save("own.fray.json", {**PACK, "tests": [test]}), "own")
        replay = self.json(*run)
        self.assertEqual((damage(replay, "red.1"), damage(replay, "blue.1")), ([17, 100], [333]))
        self.assertEqual((replay["seed"], replay["inputs"]["choices"]), ("5", ["pass"]))
        self.assertTrue(self.json("verify", self.save("own.json", replay))["ok"])
        replay = self.json(*run, "--rolls", "100,3", "--seed", "9")
        self.assertEqual((damage(replay, "red.1"), replay["seed"]), ([3, 100], "9"))

    def test_run_plays_every_stage_of_a_campaigns_test(self):
        stages = [{"encounter": "game"}, {"encounter": "game"}]
        steps = ["next round", "change ann.hp by -d20", "finish won by ann.side"]
        pack = {**PACK, "campaigns": [{"id": "tour", "side": "red", "stages": stages}],
                "rules": [{"id": "main", "steps": steps}],
                "tests": [{"id": "own", "encounter": "tour", "rolls": [17, 3]}]}
        replays = self.json("run", self.save("tour.fray.json", pack), "own")
        self.assertEqual([damage(replay, "red.1") for replay in replays], [[17], [3]])

    def test_a_question_names_the_one_asked_as_the_log_does(self):
        steps = ["next round", "ask bob for play from [1]", "finish"]
        for prompt, told in [("Can {who} hit {first(who.enemies)}?", "Can pawn 2 hit pawn?"),
                             ("Well, {who.side}?", "blue is asked: Well, blue?")]:
            question = {"id": "play", "options": "number", "prompt": prompt}
            pack = {**PACK, "questions": [question], "rules": [{"id": "main", "steps": steps}]}
            replay = self.json("run", self.save("asks.fray.json", pack), "game")
            self.assertIn(told, self.cli("points", self.save("asks.json", replay)).stdout)

    def test_nothing_else_shifts(self):
        replay = self.json(*RUN, *FORCED)
        self.assertEqual(damage(replay, "blue.1"), damage(self.plain, "blue.1"))
        others = [card for card in deck(self.plain) if card not in ("pip.9", "ace.1")]
        self.assertEqual(deck(replay)[2:], others)

    def test_a_fork_forces_a_shuffle(self):
        bottom = deck(self.plain)[-1]
        fork = self.json("fork", "plain.json", "--at", "1", "--shuffle", "deck:" + bottom)
        self.assertEqual(deck(fork), [bottom] + deck(self.plain)[:-1])
        self.assertTrue(self.json("verify", self.save("fork.json", fork))["ok"])
        again = self.json("fork", "fork.json", "--at", "1:2", "--roll", "20")
        self.assertEqual((deck(again), damage(again, "red.1")), (deck(fork), [20]))

    def test_an_impossible_shuffle_is_refused(self):
        last = self.json("points", "plain.json")["points"][-1]["at"]
        for at, shuffle, words in ((last, "deck: ace", "is not shuffled after its point"),
                                   ("1", "deck: king", "needs a card “king”"),
                                   ("1", "ace", "a zone and its top cards")):
            done = self.cli("fork", "plain.json", "--at", at, "--shuffle", shuffle, status=2)
            self.says(done.stderr, words)

    def test_a_roll_that_never_comes_is_named(self):
        self.says(self.cli(*RUN, "--rolls", "defence: 3", status=2).stderr, "“defence: 3” was never used")

    def test_passing_has_its_label(self):
        self.says(self.cli("points", "plain.json").stdout, "[1, pass (End turn)]")
        points = self.json("points", "plain.json")["points"]
        asked = next(point for point in points if point["kind"] == "question")
        self.assertEqual((asked["options"], asked["pass_label"]), (["1", "pass"], "End turn"))


if __name__ == "__main__":
    tap.main()
