// Plays seeded random battles in Pokémon Showdown's simulator, with namesakes and disguises in the teams.
//
//     node play-battles.js COUNT
//
// Prints a line of JSON for each of COUNT battles of every format: its log in three views, and the true state
// of every fighter as each turn begins and at the end.
import { Battle, Dex, PRNG } from "@pkmn/sim";

const MAX_TURNS = 60;
const TEAM_SIZE = 6;
const NO_PREVIEW = "@@@!Team Preview";
const FORMATS = [
  "gen1customgame",
  "gen2customgame",
  "gen3doublescustomgame",
  "gen4customgame",
  "gen5doublescustomgame" + NO_PREVIEW,
  "gen6triplescustomgame",
  "gen7customgame",
  "gen8doublescustomgame",
  "gen9customgame",
  "gen9customgame" + NO_PREVIEW + ",Illusion Level Mod",
  "gen9doublescustomgame",
  "gen9freeforall",
  "gen9multirandombattle",
];
// Few, so that teams repeat them. Some share a name across forms, and some change form in battle.
const SPECIES = [
  "Rattata", "Pikachu", "Snorlax", "Chansey", "Gengar", "Ditto", "Slowbro", "Charizard", "Shedinja", "Rotom-Wash",
  "Rotom-Heat", "Arceus-Fire", "Raichu-Alola", "Aegislash", "Mimikyu", "Urshifu-Rapid-Strike", "Palafin",
];
const ABILITIES = ["Regenerator", "Natural Cure", "Intimidate", "Static", "Pressure", "Rough Skin"];
const ITEMS = ["Leftovers", "Life Orb", "Sitrus Berry", "Eject Button", "Red Card", "Charizardite X", "Lum Berry"];
const ATTACKS = ["Body Slam", "Flamethrower", "Thunderbolt", "Ice Beam", "Surf", "Earthquake", "Giga Drain", "U-turn"];
const TRICKS = [
  "Toxic", "Thunder Wave", "Will-O-Wisp", "Spore", "Rest", "Recover", "Heal Bell", "Aromatherapy", "Healing Wish",
  "Lunar Dance", "Revival Blessing", "Wish", "Pain Split", "Explosion", "Roar", "Baton Pass", "Substitute",
  "Transform", "Ally Switch", "Spikes", "Future Sight", "Leech Seed", "Pursuit", "Swords Dance", "Haze",
];

function makeSet(dex, dice, species) {
  const choose = (names, table) => {
    const known = names.filter((name) => table.get(name).gen <= dex.gen);
    return known.length > 0 ? dice.sample(known) : "";
  };
  species ??= choose(SPECIES, dex.species);
  const usual = dex.species.get(species).abilities[0];
  return {
    species,
    name: dice.randomChance(1, 4) ? "Twin" : "",
    level: dice.randomChance(1, 4) ? 80 : 100,
    shiny: dex.gen > 1 && dice.randomChance(1, 8),
    ability: usual === "Illusion" || dice.randomChance(1, 2) ? usual : choose(ABILITIES, dex.abilities),
    item: choose(ITEMS, dex.items),
    moves: [...new Set([ATTACKS, ATTACKS, TRICKS, TRICKS].map((names) => choose(names, dex.moves)))],
    evs: { hp: 4 * dice.random(64) },
  };
}

function makeTeam(dex, dice, size) {
  const team = [];
  if (dex.gen >= 5 && dice.randomChance(2, 3)) team.push(makeSet(dex, dice, "Zoroark"));
  // Most formats allow only one of each species.
  const hasSpeciesClause = dice.randomChance(1, 3);
  while (team.length < size) {
    const twin = team.length > 0 && dice.randomChance(1, 6) ? dice.sample(team).species : undefined;
    const set = makeSet(dex, dice, twin);
    if (!hasSpeciesClause || team.every((other) => other.species !== set.species)) team.push(set);
  }
  dice.shuffle(team);
  return team;
}

// A choice for one fighter on the field, which may well be illegal.
function guessChoice(side, slot, dice) {
  const request = side.activeRequest;
  const anyone = `switch ${1 + dice.random(side.pokemon.length)}`;
  if (request.forceSwitch) return request.forceSwitch[slot] && dice.randomChance(9, 10) ? anyone : "pass";
  if (side.active[slot].fainted) return "pass";
  if (dice.randomChance(1, 4)) return anyone;

  const options = request.active[slot];
  const index = dice.random(options.moves.length);
  const words = ["move", index + 1];
  if (side.battle.activePerHalf > 1 && side.battle.actions.targetTypeChoices(options.moves[index].target))
    words.push(dice.sample([1, 2, 1, 2, 3, -1, -2]));
  if (options.canMegaEvo) words.push("mega");
  else if (options.canDynamax && dice.randomChance(1, 8)) words.push("dynamax");
  else if (options.canTerastallize && dice.randomChance(1, 8)) words.push("terastallize");
  return words.join(" ");
}

function answer(side, dice) {
  for (let tries = 0; tries < 50 && !side.activeRequest.teamPreview; tries++) {
    const choice = side.active.map((_, slot) => guessChoice(side, slot, dice)).join(", ");
    if (side.choose(choice) && side.isChoiceDone()) return;
  }
  side.clearChoice();
  side.autoChoose();
}

function introduce(pokemon) {
  return {
    species: pokemon.set.species,
    name: pokemon.name,
    look: `${pokemon.name}|${pokemon.details}`,
    max_hp: pokemon.maxhp,
    illusion: pokemon.set.ability === "Illusion",
    // These two work as it leaves, and the log need not tell until it returns. Transform may copy them.
    mends_unseen:
      ["Regenerator", "Natural Cure"].includes(pokemon.set.ability) || pokemon.set.moves.includes("Transform"),
  };
}

function describe(pokemon) {
  const standing = pokemon.isActive ? "field" : "bench";
  return {
    place: pokemon.fainted ? "fallen" : standing,
    slot: pokemon.isActive ? pokemon.position + 1 : null,
    exact: pokemon.getHealth().secret,
    public: pokemon.getHealth().shared,
    has_entered: pokemon.previouslySwitchedIn > 0,
  };
}

// The log as one who sees the secrets of `side` has it; null is a spectator.
function view(log, side) {
  const lines = [];
  for (let i = 0; i < log.length; i++) {
    if (log[i].startsWith("|split|")) {
      lines.push(log[i] === `|split|${side}` ? log[i + 1] : log[i + 2]);
      i += 2;
    } else {
      lines.push(log[i]);
    }
  }
  return lines;
}

function play(format, seed) {
  const dice = new PRNG([1, 2, FORMATS.indexOf(format), seed]);
  const battle = new Battle({ formatid: format, seed: [3, 4, 5, seed] });
  const dex = Dex.forFormat(format);
  // A custom game would show everyone exact health.
  battle.reportExactHP = false;
  battle.debugMode = false;

  const teams = [];
  for (let n = 0; n < battle.sides.length; n++) {
    const team = makeTeam(dex, dice, battle.gameType === "multi" ? TEAM_SIZE / 2 : TEAM_SIZE);
    battle.setPlayer(`p${n + 1}`, { name: `Player ${n + 1}`, team });
    teams.push(battle.sides[n].team.map((set) => battle.sides[n].pokemon.find((one) => one.set === set)));
  }
  const request = `|request|${JSON.stringify(battle.p1.activeRequest)}`;
  const fighters = teams.map((team) => team.map(introduce));

  const states = [];
  const record = () => states.push(teams.map((team) => team.map(describe)));
  while (!battle.ended && battle.turn <= MAX_TURNS) {
    if (states.length < battle.turn) record();
    for (const side of battle.sides) if (!side.isChoiceDone()) answer(side, dice);
    battle.commitChoices();
  }
  record();

  const winners = battle.sides.filter((side) => [side.name, side.allySide?.name].includes(battle.winner));
  const logs = { server: battle.log, spectator: view(battle.log, null), player: [request, ...view(battle.log, "p1")] };
  return { format, seed, fighters, states, logs, winners: battle.ended ? winners.map((side) => side.id) : null };
}

for (const format of FORMATS)
  for (let seed = 1; seed <= Number(process.argv[2]); seed++) console.log(JSON.stringify(play(format, seed)));
