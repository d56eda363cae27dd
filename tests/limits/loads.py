"""Files of a given size, and fray-cli run on them under a cap on memory and time.

Each maker takes a size, writes its files in the working folder, and gives the command's arguments.
"""
import json
import os
import resource
import subprocess
import tempfile
import zipfile
from collections import namedtuple

from commands import FRAY_CLI

MB = 1 << 20
SANITIZED = bool(os.environ.get("FRAY_SANITIZED"))

Done = namedtuple("Done", "status output errors seconds megabytes")


def run(arguments, seconds, megabytes):
    """The caps are on processor time, which a busy machine does not stretch, and on memory."""
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds * (10 if SANITIZED else 1),) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # AddressSanitizer reserves terabytes, so it keeps the cap itself.
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * MB,) * 2)
    options = f"{os.environ.get('ASAN_OPTIONS', '')}:hard_rss_limit_mb={4 * megabytes}:exitcode=99"
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        child = subprocess.Popen([FRAY_CLI, *arguments], stdout=output, stderr=errors, preexec_fn=cap,
                                 env=dict(os.environ, ASAN_OPTIONS=options, MALLOC_PERTURB_="0"))
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        texts = [os.pread(each.fileno(), 4000, 0).decode(errors="replace") for each in (output, errors)]
    return Done(child.returncode, *texts, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def write(name, text, size=0):
    """Blanks bring the file up to the size."""
    with open(name, "w", encoding="ascii") as file:
        file.write(text)
        for left in range(size - len(text), 0, -MB):
            file.write(" " * min(left, MB))
    return name


def pack(steps=(), entrants=1, size=0, **tables):
    base = {"stats": [{"id": "hp", "kind": "pool", "health": True}, {"id": "score", "owner": "battle"}],
            "fighters": [{"id": "knight", "stats": {"hp": 9}}], "rules": [{"id": "main", "steps": steps}],
            "encounters": [{"id": "meet", "rule": "main",
                            "sides": [{"id": "red", "fighters": ["knight"] * entrants}]}]}
    tables = {key: base.get(key, []) + rows if isinstance(rows, list) else rows
              for key, rows in tables.items()}
    whole = {"format": "fray-pack", "version": 1, "id": "load", **base, **tables}
    return write("load.fray.json", json.dumps(whole), size)


def replay(results=(), size=0, fighters=1, **more):
    side = {"id": "red", "fighters": [{"id": f"red.{i + 1}", "stats": {"hp": 0}} for i in range(fighters)]}
    rounds = [{"index": 1 + first // 10, "actions": [{"kind": "skill", "results": results[first:first + 10]}]}
              for first in range(0, max(len(results), 1), 10)]
    whole = {"format": "fray-replay", "version": 1, "sides": [side], "rounds": rounds, **more}
    return write("load.replay.json", json.dumps(whole), size)


def draw(name):
    return ["diagram", name, "--round", "1", "--format", "mmd", "--output", "-"]


def padded_pack(size):
    return ["check", pack(size=size)]


def padded_pack_or_replay(size):
    """As the window opens a file: it may be either."""
    name = pack(size=size, skills=[{"id": "a"}, {"id": "b", "extends": "a"}])
    return ["diagram", name, "--format", "mmd", "--output", "-"]


def padded_replay(size):
    return draw(replay(size=size))


def nesting(depth):
    text = '{"format": "fray-pack", "version": 1, "id": "deep", "x-deep": %s}'
    return ["check", write("load.fray.json", text % ("[" * (depth - 1) + "]" * (depth - 1)))]


def replay_fighters(count):
    return draw(replay(fighters=count))


def replay_stats(count):
    return draw(replay(stats={f"s{i}": i for i in range(count)}))


def replay_zone(count):
    ids = [f"c{i}" for i in range(count)]
    return draw(replay(cards=[{"id": each} for each in ids], zones=[{"id": "deck", "cards": ids}]))


def replay_effects(count):
    added = {"type": "effect_added", "target": "red.1", "effect": "e"}
    return draw(replay([dict(added, instance=i) for i in range(count)]))


def replay_results(count):
    change = {"type": "change", "target": "red.1", "stat": "hp", "amount": 1}
    return draw(replay([dict(change, seq=i + 1, before=i, after=i + 1) for i in range(count)]))


def log(lines="", size=0):
    text = "|switch|p1a: Ada|Moss|9/9\n|switch|p2a: Bo|Reed|9/9\n" + lines
    return ["convert", write("load.log", text, size), "--output", "out.replay.json"]


def padded_log(size):
    return log(size=size)


def log_team(count):
    return log("".join(f"|poke|p1|Kind{i}|\n" for i in range(count - 1)))


def log_turns(count):
    turn = "|turn|%d\n|move|p1a: Ada|Tap|p2a: Bo\n|-damage|p2a: Bo|1/9\n|-heal|p2a: Bo|9/9\n"
    return log("".join(turn % (i + 1) for i in range(count)))


def bring_in(name):
    return ["import", pack(), "fighters", name, "--force", "--output", "out.fray.json"]


def sheet_rows(count):
    return bring_in(write("load.csv", "id,hp\n" + "".join(f"f{i},{i + 1}\n" for i in range(count - 1))))


def sheet_blank_rows(count):
    return bring_in(write("load.csv", "id,hp\n" + "\n" * (count - 2) + "last,1\n"))


def sheet_columns(count):
    return bring_in(write("load.csv", "id,hp" + "," * (count - 2) + "#note\nknight,1\n"))


def sheet_cells(count):
    """Ten thousand to the row, where an empty cell counts if one after it is filled."""
    head = "id,hp" + "," * 9998 + "#note\n"
    rows = "".join(f"f{i},1{',' * 9998}x\n" for i in range(count // 10000 - 1))
    return bring_in(write("load.csv", head + rows + "last\n" * (count % 10000)))


def workbook(size):
    """All its parts together unpack to the size."""
    link = '<R><Relationship Id="r" Type="/%s" Target="%s"/></R>'
    cell = '<c t="inlineStr"><is><t>%s</t></is></c>'
    parts = {"_rels/.rels": link % ("officeDocument", "w.xml"), "w.xml": '<w><sheet name="s" id="r"/></w>',
             "_rels/w.xml.rels": link % ("worksheet", "s.xml")}
    page = f"<s><row>{cell % 'id'}{cell % 'hp'}</row><row>{cell % 'knight'}{cell % 5}</row></s>"
    with zipfile.ZipFile("load.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
        archive.write(write("s.xml", page, size - sum(map(len, parts.values()))))
    return bring_in("load.xlsx")


ROWS = {
    "choices": lambda i: {"values": [f"value{i}"]},
    "records": lambda i: {"fields": [{"id": "n", "type": "number"}]},
    "events": lambda i: {"fields": [{"id": "n", "type": "number"}]},
    "queries": lambda i: {"returns": "number"},
    "questions": lambda i: {"options": "number"},
    "tables": lambda i: {"keys": ["number"], "values": {"1": i}},
    "fighters": lambda i: {"stats": {"hp": i + 1}, "skills": [f"skills{i}"], "equipment": [f"items{i}"]},
    "skills": lambda i: {"params": {"power": i}, "steps": [{"do": f"rules{i}", "n": "power"}]},
    "items": lambda i: {"modifiers": [{"stat": "max_hp", "add": i}]},
    "cards": lambda i: {"tags": [f"tag{i}"]},
    "effects": lambda i: {"triggers": [{"on": f"events{i}", "steps": [{"do": f"rules{i}", "n": "event.n"}]}]},
    "rules": lambda i: {"params": [{"id": "n", "type": "number"}],
                        "steps": [{"do": "set", "what": "score", "to": f"tables{i}(n)"}]},
    "strategies": lambda i: {"priorities": [{"question": f"questions{i}", "if": "option > 1"}]},
    "encounters": lambda i: {"extends": "meet"},
    "tests": lambda i: {"encounter": f"encounters{i}", "expect": ["score = 0"]},
}


def rows_of_each_kind(count):
    tables = {key: [dict(row(i), id=f"{key}{i}") for i in range(count)] for key, row in ROWS.items()}
    return ["run", pack(**tables), "meet"]


def fighters(count):
    """A pack of about 360 bytes a fighter."""
    stats = [f"stat{i}" for i in range(20)]
    rows = [{"id": f"f{i}", "name": f"Fighter {i}", "stats": dict.fromkeys(stats, i % 9000)}
            for i in range(count)]
    return ["check", pack(stats=[{"id": each} for each in stats], fighters=rows)]


def loop(times, *steps):
    return {"do": "each", "name": f"n{len(json.dumps(steps))}", "in": f"range(1, {times})", "steps": steps}


SCORE = {"do": "change", "what": "score", "by": 1}


def record(steps, **more):
    return ["run", pack(steps, **more), "meet", "--output", "out.replay.json"]


def rounds(count):
    return record([loop(count, {"do": "round"}, SCORE)], entrants=64)


def recorded_results(count):
    """A thousand to the round."""
    return record([loop(count // 1000, {"do": "round"}, loop(1000, SCORE))] + [SCORE] * (count % 1000))


def traced_steps(count):
    """Half a million to the round, of which none is a result."""
    idle = [{"do": "let", "name": f"x{i}", "value": 1} for i in range(100)]
    done = run(record([loop(count // 500000, {"do": "round"}, loop(2500, *idle))]), 20, 600)
    assert done.status == 0, done.errors
    return ["diagram", "out.replay.json", "--detail", "calls", "--rows", "1", "--output", "out.mmd"]


def endless_loop(_):
    return record([{"do": "while", "test": True, "steps": [SCORE]}])


def late_endless_loop(count):
    return record([loop(count, {"do": "round"}, loop(1000, SCORE)),
                   {"do": "while", "test": True, "steps": []}])


def endless_rounds(changes):
    return record([{"do": "while", "test": True, "steps": [{"do": "round"}, loop(changes, SCORE)]}])


def endless_rounds_unrecorded(changes):
    return ["simulate", *endless_rounds(changes)[1:3]]


def trigger_cycle(_):
    def echo(heard, said):
        return {"on": heard, "steps": [SCORE, {"do": "emit", "event": said}]}
    steps = [{"do": "apply", "effect": "echo", "to": "first(fighters)"}, {"do": "emit", "event": "ping"}]
    return record(steps, events=[{"id": "ping"}, {"id": "pong"}],
                  effects=[{"id": "echo", "triggers": [echo("ping", "pong"), echo("pong", "ping")]}])
