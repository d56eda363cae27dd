"""Folds a converted replay, with none of Fray's code."""
import copy


def fold(replay):
    """Yields each fighter's state, by its id, as each round ends."""
    state = {row["id"]: {**row["stats"], "place": row["place"], "slot": row.get("slot"), "effects": []}
             for side in replay["sides"] for row in side["fighters"]}
    for round_ in replay["rounds"]:
        for result in (result for action in round_["actions"] for result in action.get("results", [])):
            fighter = state.get(result.get("target"))
            if "stat" in result:
                assert fighter[result["stat"]] == result["before"], result
                fighter[result["stat"]] = result["after"]
                assert 0 <= fighter["hp"] <= fighter["max_hp"], result
            elif result["type"] == "place":
                fighter.update(place=result["place"], slot=result.get("slot"))
            elif result["type"] == "effect_added":
                fighter["effects"].append(result["effect"])
            elif result["type"] == "effect_removed":
                fighter["effects"].remove(result["effect"])
        yield copy.deepcopy(state)
