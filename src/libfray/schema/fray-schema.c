/* Every kind of row in a pack, key by key. A field is its key, its kind, its title and its help, and then its
 * detail and any marks:
 *
 *   FIELD ("owner", WORD, N_("Owner"), N_("What has one"), "battle fighter", DEFAULT ("battle"))
 */
#include "schema/fray-schema.h"

#include "base/fray-geometry.h"
#include "schema/fray-looks.h"

#include <glib/gi18n.h>

/* clang-format off */
#define FIELD(name, type, label, ...) { (name), .title = (label), .kind = FRAY_FIELD_##type, __VA_ARGS__ }
#define NEEDED(name, type, label, ...) \
  { (name), .title = (label), .required = TRUE, .kind = FRAY_FIELD_##type, __VA_ARGS__ }
#define ROWS(name, of, label, ...) \
  { (name), .title = (label), .shape = &(of), .kind = FRAY_FIELD_ROWS, __VA_ARGS__ }
#define FIELDS(...) (const FrayField[]) { __VA_ARGS__, { NULL } }
#define DEFAULT(text) .default_text = (text)
#define NOT_INHERITED .not_inherited = TRUE

#define ID NEEDED ("id", ID, N_("ID"), N_("The name that formulas and other rows use"), NOT_INHERITED)
#define NAME FIELD ("name", TEXT, N_("Name"), N_("The name that people see"), NOT_INHERITED)
#define DESCRIPTION FIELD ("description", TEXT, N_("Description"), \
  N_("What it is or does; {name} quotes a parameter"), NOT_INHERITED)
#define SYSTEM FIELD ("system", BOOL, N_("System"), \
  N_("It is part of the battle system, not of the game’s content; the editor folds it away"), NOT_INHERITED)
#define STARTER FIELD ("starter", BOOL, N_("Starter"), \
  N_("A new game made from this pack starts with it, and with all that it names"), NOT_INHERITED)
#define NAMED ID, NAME, DESCRIPTION, SYSTEM, STARTER
#define CAVEATS FIELD ("caveats", TEXTS, N_("Caveats"), \
  N_("What it leaves out of the real game; a result that may depend on it is marked"), NOT_INHERITED)
#define TAGS FIELD ("tags", NAMES, N_("Tags"), N_("Labels of your own, which a formula tests with “is #tag”"))
#define PARAMS ROWS ("params", typed_name, N_("Params"), N_("The values that it is given, as in “who: fighter, amount: number”"))
#define CUE FIELD ("cue", WORD, N_("Cue"), N_("How playback shows it"), FRAY_CUES)
#define EMBLEM FIELD ("emblem", WORD, N_("Emblem"), N_("The small picture that stands for it"), FRAY_EMBLEMS)
#define VISUAL FIELD ("visual", WORD, N_("Visual effect"), N_("What playback shows on the fighters that it acts on"), FRAY_VISUALS)
#define HOLDER_IS FIELD ("holder_is", NAME, N_("Holder is"), N_("Names a field, such as “who”; it then reacts only when that fighter is its own holder"))
#define PRIORITY FIELD ("priority", NUMBER, N_("Priority"), N_("Higher goes first"), DEFAULT ("0"))
#define ANYWHERE FIELD ("anywhere", BOOL, N_("Anywhere"), N_("Works even while the holder is off the field"))
#define LASTS(...) FIELD ("lasts", WORD, N_("Lasts"), __VA_ARGS__)
#define ONLY_IF FIELD ("if", FORMULA, N_("Only if"), N_("It works only while this condition is true"))

/* Formulas give these by position, so they are rows of a list: tools that sort a map's keys are common. */
static const FrayShape typed_name = { "typed_name", N_("A parameter or a field"), FIELDS (
  ID,
  NEEDED ("type", TYPE, N_("Type"),
    N_("What it holds, such as number or fighter"))), .positional = TRUE };

static const FrayShape requirement = { "requirement", N_("A condition, and the reason shown when it fails"), FIELDS (
  NEEDED ("that", FORMULA, N_("That"), N_("The condition that must be true")),
  FIELD ("else", MESSAGE, N_("Else"), N_("What the player is told when it is not; without this, a query’s refusal or the condition is shown"))),
  .usual = "else" };

static const FrayShape choice_value = { "value", N_("One value of a choice"), FIELDS (
  ID, NAME,
  FIELD ("symbol", STRING, N_("Symbol"), N_("A character that stands for it on a card")),
  FIELD ("color", STRING, N_("Color"), N_("Its colour, as #rrggbb"))), .shorthand = "id",
  .usual = "name" };

static const FrayShape choice = { "choice", N_("A set of named values, usable as a type"), FIELDS (
  NAMED,
  ROWS ("values", choice_value, N_("Values"), N_("The values to choose from, such as fire and ice"))),
  .usual = "name values" };

static const FrayShape stat = { "stat", N_("A value that each fighter has, such as health or speed"), FIELDS (
  NAMED,
  FIELD ("kind", TYPE, N_("Kind"), N_("pool, number, choice, or any other type"), DEFAULT ("number")),
  FIELD ("owner", WORD, N_("Owner"),
    N_("What has this stat"), "fighter side battle skill card", DEFAULT ("fighter")),
  ROWS ("values", choice_value, N_("Values"), N_("The values of a choice")),
  FIELD ("per", TYPE, N_("Per"), N_("A choice; the stat then has a value for each of its values, as in save[dex]")),
  FIELD ("default", LITERAL, N_("Default"), N_("Its value where a row gives none"), "map"),
  FIELD ("min", NUMBER, N_("Min"), N_("It never falls below this; 0 for a pool")),
  FIELD ("max", NUMBER, N_("Max"), N_("It never rises above this")),
  FIELD ("round", WORD, N_("Rounding"), N_("Rounds it to a whole number after every change"), "down up nearest"),
  FIELD ("growth", CURVE, N_("Growth"),
    N_("How it grows for a fighter with no curve of its own: a formula of “level” and the fighter’s “value”, or multiples of that value at some levels")),
  FIELD ("entry", FORMULA, N_("Entry"), N_("Works out its value as “fighter” enters battle; “value” is the number in the fighter’s row, after any growth")),
  FIELD ("start", FORMULA, N_("Start"), N_("How full a pool starts, such as “value / 2”; “value” is its maximum")),
  FIELD ("formula", FORMULA, N_("Formula"), N_("Works it out each time it is read, from “fighter” or “side”; no step can then set it")),
  FIELD ("reset", NAME, N_("Reset"), N_("When it goes back to its default: write “round”, or the id of a phase")),
  LASTS (N_("Whether it carries over to a campaign’s next battle; when left out, pools and the stats of cards do"), "battle campaign"),
  FIELD ("hidden", BOOL, N_("Hidden"), N_("Known only to its owner, until revealed")),
  FIELD ("health", BOOL, N_("Health"), N_("Losing this pool is damage, and gaining it is healing")),
  FIELD ("team", BOOL, N_("Team"), N_("This choice says which team a fighter is on; teams then win, in place of sides")),
  FIELD ("show", WORD, N_("Show"), N_("How the stage shows it; a pool is a bar when left out"), "bar badge icon orb intent order none"),
  FIELD ("labels", STRINGS, N_("Labels"), N_("What to show for 1, 2, 3… in place of the number")),
  FIELD ("quiet", BOOL, N_("Quiet"), N_("The log leaves its changes out")),
  FIELD ("rare", BOOL, N_("Rare"), N_("Few fighters give it, so a fighter’s form lists it only once it is added")),
  FIELD ("color", STRING, N_("Color"), N_("The colour of its bar, as #rrggbb")),
  EMBLEM),
  .usual = "name description kind owner default min max health" };

static const FrayShape table = { "table", N_("A look-up that formulas call like a function"), FIELDS (
  NAMED,
  NEEDED ("keys", STRINGS, N_("Keys"), N_("The type of each key: a choice, or number")),
  FIELD ("returns", TYPE, N_("Returns"), N_("The type of its results"), DEFAULT ("number")),
  NEEDED ("values", ANY, N_("Values"), N_("Its result for each key, or for each pair of keys")),
  FIELD ("default", LITERAL, N_("Default"),
    N_("The result for a key that is not listed; without one, that is an error"), "list")),
  .usual = "description returns default" };

static const FrayShape rule = { "rule", N_("Steps with a name, which other steps and formulas can call"), FIELDS (
  NAMED, PARAMS,
  FIELD ("defaults", BINDINGS, N_("Defaults"), N_("Values for parameters that a call leaves out")),
  FIELD ("returns", TYPE, N_("Returns"), N_("The type of its result")),
  FIELD ("lifeline", NAME, N_("Lifeline"),
    N_("The diagram’s column that shows it: a parameter’s name, “caller”, or a new name for a column of its own")),
  FIELD ("lifeline_name", TEXT, N_("Lifeline name"),
    N_("The heading of that column, if it is one of your own")),
  FIELD ("value", FORMULA, N_("Value"), N_("Its result, for a rule that is one formula")),
  ROWS ("requires", requirement, N_("Requires"),
    N_("The rule is true when all these conditions hold; otherwise the player sees why the first one fails")),
  FIELD ("steps", STEPS, N_("Steps"), N_("What it does")),
  CAVEATS),
  .usual = "description params steps" };

static const FrayShape trigger = { "trigger", N_("Steps that run when an event is emitted"), FIELDS (
  NEEDED ("on", REF, N_("On"), N_("The event that makes it run"), "events"),
  HOLDER_IS, ONLY_IF, PRIORITY, ANYWHERE,
  FIELD ("ask", REF, N_("Ask"), N_("The holder is first asked this question, and may pass to skip the trigger"), "questions"),
  FIELD ("kind", WORD, N_("Kind"), N_("The kind of action that records it"), FRAY_ACTION_KINDS),
  CUE,
  FIELD ("quiet", BOOL, N_("Quiet"), N_("The log shows its results within the action under way, and not as an action of its own")),
  NEEDED ("steps", STEPS, N_("Steps"), N_("What it does"))),
  .usual = "holder_is if" };

static const FrayShape modifier = { "modifier", N_("A change to one of the holder’s stats while it is held"), FIELDS (
  NEEDED ("stat", NAME, N_("Stat"), N_("A number, or a pool’s maximum such as max_hp")),
  FIELD ("add", FORMULA, N_("Add"), N_("An amount to add, before any multiplying")),
  FIELD ("multiply", FORMULA, N_("Multiply"), N_("A factor to multiply by, such as 1.5 or 80%")),
  FIELD ("joint", BOOL, N_("Joint"),
    N_("Joint factors that follow one another are multiplied together first; that matters only in binary arithmetic")),
  FIELD ("override", FORMULA, N_("Override"), N_("A value to take in its place, whatever is added or multiplied")),
  FIELD ("at_least", FORMULA, N_("At least"), N_("The lowest that it may be, whatever other modifiers do")),
  FIELD ("at_most", FORMULA, N_("At most"), N_("The highest that it may be, whatever other modifiers do")),
  ONLY_IF),
  .usual = "add multiply" };

static const FrayShape answer = { "answer", N_("How it alters the result of a query while it is held"), FIELDS (
  NEEDED ("query", REF, N_("Query"), N_("The query that it answers"), "queries"),
  HOLDER_IS, ONLY_IF, PRIORITY, ANYWHERE,
  FIELD ("value", FORMULA, N_("Value"), N_("The query’s new result, such as “result + 1”; “result” is what it was so far")),
  FIELD ("refuse", MESSAGE, N_("Refuse"), N_("Makes a yes-or-no query answer no, for this reason"))),
  .usual = "if value refuse" };

#define PORTRAIT FIELD ("portrait", STRING, N_("Portrait"), N_("An image in the pack’s folder"))
#define SKILLS FIELD ("skills", REFS, N_("Skills"), N_("Its skills"), "skills")
#define EQUIPMENT FIELD ("equipment", REFS, N_("Equipment"), N_("The items that it wears"), "items")
#define OWN_STRATEGY FIELD ("strategy", NAME, N_("Strategy"), \
  N_("How the computer plays it, in place of its side’s strategy: random, look_ahead or a strategy"))
#define TRIGGERS ROWS ("triggers", trigger, N_("Triggers"), N_("What it does when events happen"))
#define ANSWERS ROWS ("answers", answer, N_("Answers"), N_("How it alters the results of queries"))

static const FrayShape fighter = { "fighter", N_("A kind of fighter, which can enter a battle many times"), FIELDS (
  NAMED,
  FIELD ("stats", STATS, N_("Stats"), N_("Its stats; for a pool, the maximum"), "fighter"),
  FIELD ("growth", CURVES, N_("Growth"),
    N_("How its stats grow: for each, a formula of “level” and its “value” at level 1, or its values at some levels"), "fighter"),
  SKILLS,
  FIELD ("learns", COUNTS, N_("Learns"), N_("More skills, each with the level at which it learns that skill"), "skills"),
  OWN_STRATEGY, EQUIPMENT, TAGS, EMBLEM, PORTRAIT,
  FIELD ("color", STRING, N_("Color"), N_("The colour of its emblem, as #rrggbb")),
  FIELD ("boss", BOOL, N_("Boss"), N_("The stage draws it large")),
  ROWS ("modifiers", modifier, N_("Modifiers"), N_("How its own stats change with the battle")),
  TRIGGERS, ANSWERS, CAVEATS),
  .usual = "name description emblem portrait color skills equipment stats" };

#define INHERITING(table) \
  NAMED, \
  FIELD ("extends", REF, N_("Extends"), N_("The row whose fields and rules it inherits"), table, NOT_INHERITED), \
  FIELD ("abstract", BOOL, N_("Abstract"), N_("It exists only to be extended"), NOT_INHERITED), \
  TAGS, EMBLEM, VISUAL, \
  FIELD ("params", LITERALS, N_("Params"), N_("Named values that its formulas read"))
#define VARS FIELD ("vars", TYPES, N_("Vars"), N_("Values that it remembers during a battle, such as a counter, each with its type"))
#define USABLE \
  FIELD ("badge", MESSAGE, N_("Badge"), N_("A short text, such as its cost, shown on its button, its card and its intent")), \
  CUE, \
  FIELD ("person_only", BOOL, N_("Person only"), N_("The computer picks it only if it has no other answer")), \
  ROWS ("requires", requirement, N_("Requires"), N_("What must be true for “user” to use it, besides the conditions that it inherits")), \
  FIELD ("targets", FORMULA, N_("Targets"), N_("The fighters that “user” may use it on")), \
  FIELD ("aim", BOOL, N_("Aim"), N_("Whoever picks it also picks one of its targets"))
#define BEHAVING \
  FIELD ("steps_define", NAME, N_("Steps define"), \
    N_("The rule that “steps” stands for in rows that extend this one"), DEFAULT ("use")), \
  FIELD ("steps", STEPS, N_("Steps"), N_("What it does")), \
  ROWS ("rules", rule, N_("Rules"), N_("Rules of its own, which override inherited ones")), \
  ROWS ("modifiers", modifier, N_("Modifiers"), N_("How it changes its holder’s stats")), \
  TRIGGERS, ANSWERS, CAVEATS

static const FrayShape skill = { "skill", N_("Something that a fighter does, or has"), FIELDS (
  INHERITING ("skills"),
  FIELD ("stats", STATS, N_("Stats"), N_("Starting values of the stats that skills own"), "skill"),
  VARS, USABLE, BEHAVING),
  .usual = "name description extends emblem visual targets aim params steps" };

static const FrayShape item = { "item", N_("Something that a side uses up, or a fighter wears"), FIELDS (
  INHERITING ("items"), VARS, USABLE, BEHAVING),
  .usual = "name description extends emblem params steps modifiers" };

static const FrayShape copy = { "copy", N_("Cards of one kind in the deck"), FIELDS (
  FIELD ("stats", STATS, N_("Stats"), N_("Their stats, such as suit and rank"), "card"),
  FIELD ("count", WHOLE, N_("Count"), N_("How many such cards there are"), DEFAULT ("1")),
  FIELD ("set", NAME, N_("Set"), N_("The name of an optional set, such as an expansion; they are in play only if the encounter lists it"))),
  .usual = "count stats" };

static const FrayShape card = { "card", N_("A kind of card"), FIELDS (
  INHERITING ("cards"),
  FIELD ("stats", STATS, N_("Stats"), N_("Stats that all its copies share"), "card"),
  VARS, USABLE, BEHAVING,
  LASTS (N_("Whether it stays in its zone for a campaign’s next battle"), "battle campaign", DEFAULT ("campaign")),
  ROWS ("copies", copy, N_("Copies"), N_("Its cards in the deck"), NOT_INHERITED)),
  .usual = "name description extends emblem params steps copies" };

static const FrayShape effect = { "effect", N_("A state that a fighter is in for a while"), FIELDS (
  INHERITING ("effects"),
  VARS,
  FIELD ("duration", WHOLE, N_("Duration"), N_("How many “count down” steps it lasts; without this, it stays until it is removed")),
  FIELD ("unit", WORD, N_("Unit"),
    N_("The unit in which the log gives its time left"), "rounds turns", DEFAULT ("rounds")),
  LASTS (N_("Whether it stays on its holder for a campaign’s next battle"), "battle campaign", DEFAULT ("battle")),
  FIELD ("nature", WORD, N_("Nature"), N_("Whether it helps its holder; gives the tag #good or #bad"), "good bad"),
  FIELD ("group", NAME, N_("Group"), N_("Effects of one group count as the same effect, so applying one can replace another")),
  FIELD ("stacking", WORD, N_("Stacking"),
    N_("What happens when it is applied to a fighter that already has it"), "refresh replace stack independent", DEFAULT ("refresh")),
  FIELD ("max_stacks", WHOLE, N_("Max stacks"), N_("The most stacks that a fighter can have; if it is independent, the most copies")),
  FIELD ("priority", WHOLE, N_("Priority"),
    N_("Puts it before all else that its holder has, where order matters; higher goes first")),
  BEHAVING),
  .usual = "name description emblem duration nature stacking params modifiers triggers" };

static const FrayShape terrain = { "terrain", N_("What a cell of a board is made of, such as a forest or a wall"), FIELDS (
  NAMED,
  FIELD ("extends", REF, N_("Extends"), N_("The row whose fields and rules it inherits"), "terrain", NOT_INHERITED),
  FIELD ("abstract", BOOL, N_("Abstract"), N_("It exists only to be extended"), NOT_INHERITED),
  TAGS,
  FIELD ("look", WORD, N_("Look"), N_("How the board draws it"), FRAY_TERRAIN_LOOKS),
  FIELD ("color", STRING, N_("Color"), N_("Its colour, as #rrggbb")),
  FIELD ("blocks", BOOL, N_("Blocks"), N_("Nobody can enter it")),
  FIELD ("blocks_sight", BOOL, N_("Blocks sight"), N_("Nobody can see past it")),
  FIELD ("cost", FORMULA, N_("Cost"),
    N_("What it costs “who” to step onto this “cell” “from” another; at 99 or more it cannot"), DEFAULT ("1")),
  FIELD ("params", LITERALS, N_("Params"), N_("Named values that its formulas read")),
  ROWS ("rules", rule, N_("Rules"), N_("Rules of its own, which override inherited ones")),
  ROWS ("modifiers", modifier, N_("Modifiers"), N_("How it changes the stats of whoever stands on it")),
  TRIGGERS, ANSWERS, CAVEATS),
  .usual = "name description look blocks blocks_sight cost params modifiers triggers" };

static const FrayShape zone = { "zone", N_("A place that holds cards in order"), FIELDS (
  NAMED,
  FIELD ("owner", WORD, N_("Owner"),
    N_("Whether the battle has one, like a deck, or each fighter does, like a hand"), "battle fighter", DEFAULT ("battle")),
  FIELD ("visible", WORD, N_("Visible"),
    N_("Who sees its cards"), "all owner nobody", DEFAULT ("all")),
  FIELD ("capacity", WHOLE, N_("Capacity"), N_("The most cards that it holds")),
  FIELD ("active", BOOL, N_("Active"), N_("The triggers, modifiers and answers of its cards work for its owner")),
  LASTS (N_("Whether its cards carry over to a campaign’s next battle; when left out, those of a fighter’s zone do"), "battle campaign"),
  FIELD ("show", WORD, N_("Show"), N_("How the stage draws it"), "hand pile row icons none")),
  .usual = "name owner visible capacity" };

#define TYPED_FIELDS ROWS ("fields", typed_name, N_("Fields"), N_("The values that it holds, as in “who: fighter, amount: number”"))

static const FrayShape record = { "record", N_("Several values kept together as one; a formula makes one by calling its name"), FIELDS (
  NAMED, TYPED_FIELDS),
  .usual = "description fields" };

static const FrayShape event = { "event", N_("Something that happens; a step emits it, and triggers react to it"), FIELDS (
  NAMED, TYPED_FIELDS),
  .usual = "description fields" };

static const FrayShape query = { "query", N_("A value that skills, items, cards and effects can alter, such as a fighter’s reach"), FIELDS (
  NAMED, PARAMS,
  FIELD ("returns", TYPE, N_("Returns"), N_("The type of its result"), DEFAULT ("flag")),
  FIELD ("start", FORMULA, N_("Start"), N_("The result before any answer alters it; without this, yes for a flag and 0 for a number"))),
  .usual = "description params returns" };

static const FrayShape question = { "question", N_("Something that a person or a strategy decides"), FIELDS (
  NAMED,
  FIELD ("prompt", MESSAGE, N_("Prompt"), N_("What the person reads")),
  FIELD ("pass_label", TEXT, N_("Pass label"), N_("What passing is called, such as End turn")),
  NEEDED ("options", TYPE, N_("Options"), N_("The type of its options")),
  PARAMS,
  FIELD ("using", BOOL, N_("Using"), N_("The option is a skill, item or card that will be used, so its own “requires” and “aim” apply")),
  ROWS ("requires", requirement, N_("Requires"), N_("What must be true for “who” to pick “option”")),
  FIELD ("targets", FORMULA, N_("Targets"), N_("A list of fighters; whoever picks an option also picks one of them as its target")),
  ROWS ("target_requires", requirement, N_("Target requires"), N_("What must be true for “option” to be aimed at “target”")),
  FIELD ("shows", BOOL, N_("Shows"), N_("The one asked sees the cards on offer, even hidden ones")),
  FIELD ("weight_range", WHOLE, N_("Weight range"),
    N_("A strategy’s weights count only by as much as they are above the highest one less this"))),
  .usual = "prompt using params" };

static const FrayShape priority = { "priority", N_("One line of a priority list"), FIELDS (
  NEEDED ("question", REF, N_("Question"), N_("The question that it answers"), "questions"),
  FIELD ("steps", STEPS, N_("Local names"), N_("Lines of “let”, worked out for each option before “if” and “score”")),
  FIELD ("if", FORMULA, N_("Only if"), N_("The line takes the options for which this is true; it can read “who”, “option” and “target”")),
  FIELD ("weight", FORMULA, N_("Weight"),
    N_("An option is drawn in proportion to this; lines with a weight that follow one another make one draw")),
  FIELD ("score", FORMULA, N_("Score"),
    N_("The option with the highest score is taken, and a tie is broken at random; beside a weight, it picks only the target")),
  FIELD ("pass", BOOL, N_("Pass"), N_("When “if” is true, the strategy stops here, and passes if it may"))),
  .usual = "if weight score" };

static const FrayShape strategy = { "strategy", N_("A way to answer questions; “person”, “random” and “look_ahead” are built in"), FIELDS (
  NAMED,
  FIELD ("extends", REF, N_("Extends"), N_("Another strategy, whose lines are tried after this one’s"), "strategies", NOT_INHERITED),
  FIELD ("playouts", WHOLE, N_("Playouts"),
    N_("Looks ahead: plays each answer out this many times, and takes the best")),
  FIELD ("horizon", WHOLE, N_("Horizon"), N_("How many rounds it looks ahead"), DEFAULT ("30")),
  FIELD ("steps", STEPS, N_("Local names"), N_("Lines of “let”, worked out from “who” once for each question")),
  ROWS ("priorities", priority, N_("Priorities"), N_("Its lines; the first that takes an option wins"))),
  .usual = "name description priorities" };

#define ZONES FIELD ("zones", ZONES, N_("Zones"), N_("Cards that start in its zones, from the top"))

static const FrayShape entrant = { "entrant", N_("A fighter on a side"), FIELDS (
  NEEDED ("fighter", REF, N_("Fighter"), N_("The row of the fighters table that it is made from"), "fighters"),
  FIELD ("as", ID, N_("As"), N_("A name for it in formulas")),
  NAME,
  FIELD ("slot", WHOLE, N_("Slot"), N_("Where it stands, from 1; its position in the list when left out")),
  FIELD ("at", CELL, N_("Cell"), N_("Its cell on the board, as [x, y] from 0 at the top left; near its side when left out")),
  FIELD ("level", WHOLE, N_("Level"), N_("Its level; its side’s when left out")),
  OWN_STRATEGY,
  FIELD ("place", WORD, N_("Place"),
    N_("Where it starts"), "field bench waiting fallen", DEFAULT ("field")),
  FIELD ("stats", STATS, N_("Stat overrides"), N_("Its stats; for a pool, the maximum"), "fighter"),
  SKILLS, EQUIPMENT, ZONES), .shorthand = "fighter",
  .usual = "slot level stats" };

static const FrayShape side = { "side", N_("Fighters under one command"), FIELDS (
  ID, NAME,
  FIELD ("strategy", NAME, N_("Strategy"),
    N_("Who answers for it: person, random, look_ahead or a strategy; its fallback when left out")),
  FIELD ("fallback", NAME, N_("Fallback"),
    N_("Who answers if it has no strategy, or in place of a person when there is none, as in a simulation"),
    DEFAULT ("random")),
  FIELD ("level", WHOLE, N_("Level"), N_("The level of its fighters that give none"), DEFAULT ("1")),
  FIELD ("front", WHOLE, N_("Front"), N_("How many fighters stand in each row on the stage")),
  FIELD ("waves", REF, N_("Waves"),
    N_("The stat that says with which wave each of its fighters enters; the line-up then shows them by wave"), "stats"),
  FIELD ("stats", STATS, N_("Stats"), N_("Its stats"), "side"),
  FIELD ("items", COUNTS, N_("Inventory"), N_("Its inventory"), "items"),
  ROWS ("fighters", entrant, N_("Fighters"), N_("Its fighters"))),
  .usual = "name strategy items fighters" };

static const FrayShape board = { "board", N_("A map of cells, on which fighters stand and move"), FIELDS (
  FIELD ("shape", WORD, N_("Shape"), N_("Squares with four neighbours, squares with eight, or hexes"),
    FRAY_GEOMETRY_SHAPES, DEFAULT ("square")),
  NEEDED ("rows", STRINGS, N_("Rows"), N_("The map from the top, with one character for each cell")),
  NEEDED ("legend", LEGEND, N_("Legend"), N_("The terrain that each character stands for"), "terrain")),
  .usual = "shape" };

/* What a test leaves out comes from its encounter, so only an encounter has a default seed. */
#define SETTING(default_seed) \
  FIELD ("rule", REF, N_("Rule"), N_("The rule that runs the battle"), "rules"), \
  FIELD ("seed", WHOLE, N_("Seed"), N_("The seed for its dice, when none is given"), DEFAULT (default_seed)), \
  FIELD ("round_limit", WHOLE, N_("Round limit"), N_("The battle ends after this many rounds")), \
  FIELD ("limit_winners", NAMES, N_("Limit winners"), N_("Who wins at the round limit; a draw when left out")), \
  FIELD ("constants", LITERALS, N_("Constants"), N_("Constants that differ here")), \
  FIELD ("stats", STATS, N_("Stats"), N_("The battle’s stats"), "battle"), \
  FIELD ("layout", WORD, N_("Layout"), \
    N_("How the stage is arranged; when left out, a table if there are zones, and otherwise formations"), "formations table hand"), \
  FIELD ("deck", REF, N_("Deck"), N_("The zone that takes every card not placed elsewhere"), "zones"), \
  FIELD ("sets", NAMES, N_("Sets"), N_("The optional sets of cards that are in play")), \
  ZONES, \
  FIELD ("board", ROW, N_("Board"), N_("The map on which it is fought"), .shape = &board), \
  ROWS ("requires", requirement, N_("Requires"), N_("What must be true of each “side” before the battle can begin")), \
  ROWS ("sides", side, N_("Sides"), N_("Its sides"))

static const FrayShape encounter = { "encounter", N_("Who fights whom, under which rule"), FIELDS (
  NAMED,
  FIELD ("extends", REF, N_("Extends"),
    N_("The encounter that supplies what this one leaves out"), "encounters", NOT_INHERITED),
  FIELD ("backdrop", WORD, N_("Backdrop"), N_("What the stage shows behind the fighters"), FRAY_BACKDROPS, DEFAULT ("hills")),
  SETTING ("1"), CAVEATS),
  .usual = "name description backdrop rule round_limit sides" };

static const FrayShape stage = { "stage", N_("One battle of a campaign"), FIELDS (
  NEEDED ("encounter", REF, N_("Encounter"), N_("The encounter that is fought"), "encounters"),
  FIELD ("before", REF, N_("Rule before"), N_("A rule that runs once everyone has entered, such as a rest or a reward"), "rules")),
  .shorthand = "encounter", .usual = "before" };

static const FrayShape campaign = { "campaign", N_("Encounters in a row, through which one side’s fighters live on"), FIELDS (
  NAMED,
  NEEDED ("side", NAME, N_("Side"), N_("The side that goes from stage to stage, with the fighters and items of the first")),
  FIELD ("seed", WHOLE, N_("Seed"), N_("The seed for its dice, when none is given; its first encounter’s when left out")),
  ROWS ("stages", stage, N_("Stages"), N_("Its battles, in order; one that the side does not win ends the campaign"))),
  .usual = "name description stages" };

static const FrayShape measure = { "measure", N_("A statistic of your own, worked out as each battle ends"), FIELDS (
  NAMED,
  NEEDED ("value", FORMULA, N_("Value"), N_("A number, such as count(heroes.fallen), or a condition, such as hero.hp > 28")),
  FIELD ("counts", WORD, N_("Counts"),
    N_("The value at the end, or its fall or its rise since the battle began"), "end fall rise", DEFAULT ("end"))),
  .usual = "name description value counts" };

static const FrayShape bound = { "bound", N_("The range in which a statistic of many battles must lie"), FIELDS (
  NEEDED ("statistic", STRING, N_("Statistic"), N_("A path into what “simulate” gives, such as sides.player.win_rate")),
  FIELD ("min", NUMBER, N_("Min"), N_("The least that it may be")),
  FIELD ("max", NUMBER, N_("Max"), N_("The most that it may be"))),
  .usual = "min max" };

static const FrayShape edit = { "edit", N_("Dice that are forced, or a stat that is set, in the middle of the battle"), FIELDS (
  NEEDED ("at", STRING, N_("At"), N_("When it happens, as a round and a step of that round, such as 2:14")),
  FIELD ("roll", LITERAL, N_("Roll"), N_("What the dice give there")),
  FIELD ("shuffle", STRING, N_("Shuffle"), N_("A zone, and the cards that its next shuffle puts on top, such as deck: ace+king")),
  FIELD ("target", STRING, N_("Target"), N_("Whose stat is set, by its id in a replay, such as enemy.1")),
  FIELD ("stat", STRING, N_("Stat"), N_("The stat that is set")),
  FIELD ("value", LITERAL, N_("Value"), N_("What it is set to"))) };

static const FrayShape test = { "test", N_("A battle with given inputs, and what must come of it"), FIELDS (
  NAMED,
  FIELD ("encounter", REF, N_("Encounter"), N_("The encounter or campaign that supplies what the test leaves out"), "encounters",
    .takes = "campaigns"),
  SETTING (NULL),
  FIELD ("steps", STEPS, N_("Steps"), N_("Steps that run in place of the encounter’s rule")),
  FIELD ("choices", STRINGS, N_("Choices"), N_("Answers to the questions, in order")),
  FIELD ("chances", STRINGS, N_("Chances"), N_("Forced yes-or-no rolls, in order, such as yes, or hit: no"), "yes no true false"),
  FIELD ("rolls", ANY, N_("Rolls"), N_("Forced rolls and shuffles, in order, such as 4, attack: 17, or deck: ace+king"), "integers"),
  ROWS ("edits", edit, N_("Edits"), N_("What is changed in the middle of the battle, in order")),
  FIELD ("until", STRING, N_("Until"), N_("The point at which the battle stops, such as 2:14")),
  FIELD ("after_choices", WORD, N_("After choices"),
    N_("What happens at questions once the choices run out"), "play pass stop", DEFAULT ("play")),
  FIELD ("expect", FORMULAS, N_("Expect"), N_("What must hold at the end")),
  FIELD ("battles", WHOLE, N_("Battles"),
    N_("How many battles the bounds are measured over"), DEFAULT ("10000")),
  ROWS ("bounds", bound, N_("Bounds"), N_("What must hold over many battles")),
  FIELD ("fails", STRING, N_("Fails"), N_("The battle must fail or be refused, with a message that contains this"))),
  .usual = "description encounter choices expect bounds" };

static const FrayShape recipe_input = { "input", N_("One line of a recipe’s form"), FIELDS (
  ID, NAME,
  NEEDED ("type", WORD, N_("Type"), N_("What it holds"),
    "number whole text choice fighter skill item card effect encounter stage"),
  FIELD ("choice", REF, N_("Choice"), N_("The choice whose values it offers"), "choices"),
  FIELD ("default", LITERAL, N_("Default"), N_("What the form starts with; the first option when left out"), "map"),
  FIELD ("min", NUMBER, N_("Min"), N_("The least that it may be")),
  FIELD ("max", NUMBER, N_("Max"), N_("The most that it may be")),
  FIELD ("optional", BOOL, N_("Optional"), N_("It may be left empty; the changes that quote it are then skipped"))),
  .usual = "name default" };

static const FrayShape recipe_change = { "change", N_("A row that a recipe adds, or an edit that it makes"), FIELDS (
  FIELD ("add", NAME, N_("Add to"), N_("The table that gets a new row, such as skills")),
  FIELD ("as", ID, N_("As"), N_("A name for the new row; $name then quotes its id")),
  FIELD ("edit", STRING, N_("Edit"), N_("The row to edit: an input or a new row, or a row that it names, as in who.strategy")),
  FIELD ("first", BOOL, N_("First"), N_("What an edit adds to a list goes first, and not last")),
  NEEDED ("row", ANY, N_("Row"), N_("The new row, or what is added to the edited one; $name quotes an input"))),
  .usual = "add as edit" };

static const FrayShape recipe = { "recipe", N_("A short form that adds a common pattern to the pack, as ordinary rows"), FIELDS (
  NAMED,
  ROWS ("inputs", recipe_input, N_("Inputs"), N_("The lines of its form")),
  ROWS ("changes", recipe_change, N_("Changes"), N_("The rows that it adds and the edits that it makes, in order"))),
  .usual = "name description inputs changes" };

static const FrayShape pack = { "pack", N_("A game"), FIELDS (
  NEEDED ("format", WORD, N_("Format"), N_("Says what kind of file this is"), FRAY_PACK_FORMAT),
  NEEDED ("version", WHOLE, N_("Version"), N_("The version of the format")),
  ID, NAME, DESCRIPTION,
  FIELD ("kit_name", TEXT, N_("Kit name"), N_("What New Game calls its battle system")),
  FIELD ("kit_description", TEXT, N_("Kit description"), N_("A sentence on its battle system, for New Game")),
  CAVEATS,
  FIELD ("caveat_label", TEXT, N_("Caveat label"), N_("What marks a result that may depend on a caveat")),
  FIELD ("arithmetic", WORD, N_("Arithmetic"),
    N_("“exact” works numbers out as on paper; “binary” is for matching another engine bit for bit"), "exact binary", DEFAULT ("exact")),
  FIELD ("constants", LITERALS, N_("Constants"), N_("Values that every formula can read")),
  FIELD ("can_pass", FORMULA, N_("Can pass"),
    N_("On a board, whether “who” may walk through the cell of “other”; when left out, those of one side may")),
  FIELD ("threat", FORMULA, N_("Threat"), N_("On a board, the cells that “who” threatens, which the stage shows")),
  ROWS ("choices", choice, N_("Choices"), N_("Choices")),
  ROWS ("stats", stat, N_("Stats"), N_("Stats")),
  ROWS ("tables", table, N_("Tables"), N_("Tables")),
  ROWS ("fighters", fighter, N_("Fighters"), N_("Fighters")),
  ROWS ("skills", skill, N_("Skills"), N_("Skills")),
  ROWS ("items", item, N_("Items"), N_("Items")),
  ROWS ("cards", card, N_("Cards"), N_("Cards")),
  ROWS ("effects", effect, N_("Effects"), N_("Effects")),
  ROWS ("terrain", terrain, N_("Terrain"), N_("Terrain")),
  ROWS ("zones", zone, N_("Zones"), N_("Zones")),
  ROWS ("records", record, N_("Records"), N_("Records")),
  ROWS ("events", event, N_("Events"), N_("Events")),
  ROWS ("queries", query, N_("Queries"), N_("Queries")),
  ROWS ("questions", question, N_("Questions"), N_("Questions")),
  ROWS ("rules", rule, N_("Rules"), N_("Rules")),
  ROWS ("strategies", strategy, N_("Strategies"), N_("Strategies")),
  ROWS ("encounters", encounter, N_("Encounters"), N_("Encounters")),
  ROWS ("campaigns", campaign, N_("Campaigns"), N_("Campaigns")),
  ROWS ("measures", measure, N_("Measures"), N_("Measures")),
  ROWS ("tests", test, N_("Tests"), N_("Tests")),
  ROWS ("recipes", recipe, N_("Recipes"), N_("Recipes"))),
  .usual = "name description constants" };
/* clang-format on */

const FrayShape *
fray_schema_pack (void)
{
  return &pack;
}

const FrayShape *
fray_schema_table (const char *key)
{
  const FrayField *field = fray_shape_field (&pack, key);
  return field ? field->shape : NULL;
}

const FrayField *
fray_shape_field (const FrayShape *shape, const char *key)
{
  for (const FrayField *field = shape->fields; field->key; field++)
    if (g_strcmp0 (field->key, key) == 0)
      return field;
  return NULL;
}

const char *
fray_field_title (const FrayField *field)
{
  return field->title ? _ (field->title) : field->key;
}

const char *
fray_schema_table_title (const char *key)
{
  return fray_field_title (fray_shape_field (&pack, key));
}

gboolean
fray_shape_field_is_usual (const FrayShape *shape, const FrayField *field)
{
  g_auto (GStrv) keys = g_strsplit (shape->usual ? shape->usual : "", " ", -1);

  return field->required || g_strv_contains ((const char *const *) keys, field->key);
}

static FrayValue *
parse_default (const char *text)
{
  if (g_ascii_isdigit (*text))
    return fray_value_new_number (g_ascii_strtod (text, NULL));
  return fray_value_new_string (text);
}

FrayValue *
fray_field_default (const FrayField *field)
{
  static GMutex mutex;
  static GHashTable *values; /* By their text, for as long as the program runs. */

  if (!field || !field->default_text)
    return NULL;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  if (!values)
    values = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (values, field->default_text))
    g_hash_table_insert (values, (gpointer) field->default_text, parse_default (field->default_text));
  return g_hash_table_lookup (values, field->default_text);
}

static const char *
find_default (const char *keys)
{
  const FrayShape *shape = &pack;
  const FrayField *field = NULL;

  while (*keys) {
    gsize length = strcspn (keys, ".");

    for (field = shape->fields; field->key; field++)
      if (strncmp (field->key, keys, length) == 0 && !field->key[length])
        break;
    shape = field->shape;
    keys += keys[length] ? length + 1 : length;
  }
  g_assert (field && field->default_text);
  return field->default_text;
}

const char *
fray_schema_word (const FrayValue *given, const char *keys)
{
  return fray_value_string (given) ? fray_value_string (given) : find_default (keys);
}

double
fray_schema_number (const FrayValue *given, const char *keys)
{
  double number = 0;

  return fray_value_to_number (given, &number) ? number : g_ascii_strtod (find_default (keys), NULL);
}
