"""What the audit costs, and how many battles the race for line-ups saves. docs/audit.md has the figures.

Usage: bench_audit.py FRAY_CLI [audit|line-ups]"""
import itertools
import json
import math
import random
import resource
import subprocess
import sys
import time

POOL = "brannoch,cindra,kestrel,nettle,alder,fenna,torvald,zephyr,volta,orrin,nerissa,maren".split(",")
SIDES = "encounters.six_on_six.sides"
FOES = [{"fighter": fighter, "level": 45} for fighter in ("gideon", "lumen", "morwen", "aurelia")]
RACES = 20
SEARCHES = 400


def cli(*words):
    return json.loads(subprocess.run([sys.argv[1], *words, "--json"], check=True, capture_output=True).stdout)


def time_audit():
    began = time.monotonic()
    result = cli("audit", "party", "crypt", "--jobs", "2")
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"An audit of crypt on two threads: {time.monotonic() - began:.1f} s, and "
          f"{used.ru_utime + used.ru_stime:.1f} s of processor time, for {len(result['findings'])} findings")


def arena(command, party, *options):
    places = json.dumps([{"fighter": fighter, "level": 40} for fighter in party])
    return cli(command, "arena", "six_on_six", "--set", f"{SIDES}.attackers.fighters={places}",
               "--set", f"{SIDES}.defenders.fighters={json.dumps(FOES)}", *options)


def measure(party, battles):
    result = arena("simulate", party, "--battles", str(battles), "--seed", "12345")
    return result["sides"]["attackers"]["win_rate"]


def find_true_rates():
    """Roughly for all, and to a quarter of a point for any that could be the best."""
    rates = {party: measure(party, 300) for party in itertools.combinations(POOL, 4)}
    for battles, reach in (4000, 0.12), (40000, 0.04):
        best = max(rates.values())
        rates.update({party: measure(party, battles) for party, rate in rates.items() if rate > best - reach})
    return rates


def search_evenly(rates, battles, dice):
    """The true rate of the party that wins most of so many battles each, drawn from the true rates."""
    return max(rates, key=lambda rate: dice.gauss(rate, math.sqrt(rate * (1 - rate) / battles)))


def compare_searches():
    rates = find_true_rates()
    best = max(rates.values())
    print("True rates of the best five:", ", ".join(f"{rate:.1%}" for rate in sorted(rates.values())[:-6:-1]))
    races = [arena("line-ups", POOL[:4], "--pool", ",".join(POOL), "--seed", str(seed))
             for seed in range(RACES)]
    found = [rates[tuple(race["best"][0]["fighters"])] for race in races]
    print(f"{'search':<22}{'battles':>10}{'found the best':>16}{'points lost':>13}")

    def show(name, battles, picks):
        hits = sum(rate == best for rate in picks) / len(picks)
        print(f"{name:<22}{battles:>10}{hits:>16.0%}{100 * (best - sum(picks) / len(picks)):>13.2f}")

    show(f"race, {RACES} seeds", races[0]["played"], found)
    dice = random.Random(1)
    for battles in races[0]["played"] // len(rates), 500, 1000, 2000, 4000:
        show(f"even, {battles} each", battles * len(rates),
             [search_evenly(rates.values(), battles, dice) for _ in range(SEARCHES)])


if __name__ == "__main__":
    if "line-ups" not in sys.argv[2:]:
        time_audit()
    if "audit" not in sys.argv[2:]:
        compare_searches()
