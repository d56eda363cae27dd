"""How long a project of 2,000 skills and 500 troops takes to open, which is to import it and check it."""
import subprocess
import sys
import tempfile
import time

import rpg_project


def make_large():
    project = rpg_project.make()
    project["Skills"] += [rpg_project.skill(f"Skill {n}", f"Math.max(1, {n} + a.mat * 2 - b.mdf)", note="<T>")
                          for n in range(2000)]
    project["Enemies"] += [rpg_project.enemy(f"Enemy {n}", [100 + n] * 8, skill_id=7 + n) for n in range(500)]
    page = rpg_project.page((0, 331, -1, 0, 0, 5, False), turnValid=True, turnA=2)
    project["Troops"] += [rpg_project.troop(f"Troop {n}", 4 + n, 1, 2, pages=[page]) for n in range(500)]
    return project


with tempfile.TemporaryDirectory() as folder:
    rpg_project.write(folder, make_large())
    pack = f"{folder}/large.fray.json"
    for command in ["convert", folder, "--output", pack], ["check", pack], ["write-back", pack, folder]:
        start = time.monotonic()
        subprocess.run([sys.argv[1], *command], check=True, capture_output=True)
        print(f"{command[0]}: {time.monotonic() - start:.2f} s")
