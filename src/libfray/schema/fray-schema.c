#include "schema/fray-schema.h"

#include <glib/gi18n.h>

/* clang-format off */
#define FIELD(key, kind, ...) { key, FRAY_FIELD_##kind, __VA_ARGS__ }
#define NEEDED(key, kind, ...) { key, FRAY_FIELD_##kind, __VA_ARGS__, .required = TRUE }
#define ROWS(key, of, help) { key, FRAY_FIELD_ROWS, help, .shape = &(of) }
#define FIELDS(...) (const FrayField[]) { __VA_ARGS__, { NULL } }

#define ID NEEDED ("id", ID, N_("The name that formulas and other rows use"))
#define NAME FIELD ("name", TEXT, N_("The name that people see"))
#define DESCRIPTION FIELD ("description", TEXT, N_("What it is or does; {name} quotes a parameter"))
#define NAMED ID, NAME, DESCRIPTION
#define TAGS FIELD ("tags", NAMES, N_("Labels that formulas test for, written #tag there"))
#define PARAMS ROWS ("params", typed_name, N_("Its parameters in order, each with its type"))
#define CUE FIELD ("cue", WORD, N_("How playback shows it"), FRAY_CUES)
#define HOLDER_IS FIELD ("holder_is", NAME, N_("Only when this field or parameter is the holder"))
#define PRIORITY FIELD ("priority", NUMBER, N_("Higher goes first; 0 when left out"))
#define ANYWHERE FIELD ("anywhere", BOOL, N_("Works even while the holder is off the field"))
#define ONLY_IF FIELD ("if", FORMULA, N_("Only while this holds"))

/* Formulas give these by position, so they are rows of a list: tools that sort a map's keys are common. */
static const FrayShape typed_name = { "typed_name", N_("A parameter or a field"), FIELDS (
  ID,
  NEEDED ("type", TYPE, N_("What it holds, such as number or fighter"))), .brief = TRUE, .positional = TRUE };

static const FrayShape requirement = { "requirement", N_("A condition, and the reason shown when it fails"), FIELDS (
  NEEDED ("that", FORMULA, N_("What must hold")),
  FIELD ("else", MESSAGE, N_("The reason; when left out, that of the query that refused"))) };

static const FrayShape choice_value = { "value", N_("One value of a choice"), FIELDS (
  ID, NAME,
  FIELD ("symbol", STRING, N_("A character that stands for it on a card")),
  FIELD ("color", STRING, N_("Its colour, as #rrggbb"))), .shorthand = "id" };

static const FrayShape choice = { "choice", N_("A set of named values, usable as a type"), FIELDS (
  NAMED,
  ROWS ("values", choice_value, N_("The values"))) };

static const FrayShape stat = { "stat", N_("A value that each fighter has, such as health or speed"), FIELDS (
  NAMED,
  FIELD ("kind", TYPE, N_("pool, number (the default), choice, or any other type")),
  FIELD ("owner", WORD, N_("What has it; a fighter when left out"), "fighter side battle skill card"),
  ROWS ("values", choice_value, N_("The values of a choice")),
  FIELD ("default", LITERAL, N_("Its value where a row gives none")),
  FIELD ("min", NUMBER, N_("It never falls below this; 0 for a pool")),
  FIELD ("max", NUMBER, N_("It never rises above this")),
  FIELD ("round", WORD, N_("How it is made whole"), "down up nearest"),
  FIELD ("entry", FORMULA, N_("Its value on entering battle, from “value” and “fighter”")),
  FIELD ("start", FORMULA, N_("How full a pool starts, from its maximum “value” and “fighter”")),
  FIELD ("formula", FORMULA, N_("Makes it derived: always worked out, from “fighter” or “side”")),
  FIELD ("reset", NAME, N_("Returns to its default at each “round”, or as the phase of this name begins")),
  FIELD ("hidden", BOOL, N_("Known only to its owner, until revealed")),
  FIELD ("health", BOOL, N_("Losing this pool is damage, and gaining it is healing")),
  FIELD ("team", BOOL, N_("This choice is the team, and teams win instead of sides")),
  FIELD ("show", WORD, N_("How the stage shows it; a pool is a bar when left out"), "bar badge order none"),
  FIELD ("labels", STRINGS, N_("What to show for 1, 2, 3… in place of the number")),
  FIELD ("quiet", BOOL, N_("The log leaves its changes out")),
  FIELD ("color", STRING, N_("The colour of its bar, as #rrggbb"))) };

static const FrayShape table = { "table", N_("A look-up that formulas call like a function"), FIELDS (
  NAMED,
  NEEDED ("keys", STRINGS, N_("The type of each key: a choice, or number")),
  NEEDED ("values", ANY, N_("Maps nested one deep per key, ending in numbers")),
  FIELD ("default", NUMBER, N_("The result for a key that is not listed; without one, that is an error"))) };

#define PORTRAIT FIELD ("portrait", STRING, N_("An image in the pack’s folder"))
#define FIGHTER_STATS FIELD ("stats", STATS, N_("Its stats; for a pool, the maximum"), "fighter")
#define SKILLS FIELD ("skills", REFS, N_("Its skills"), "skills")
#define EQUIPMENT FIELD ("equipment", REFS, N_("The items that it wears"), "items")

static const FrayShape fighter = { "fighter", N_("A template for those who fight"), FIELDS (
  NAMED, FIGHTER_STATS, SKILLS, EQUIPMENT, TAGS, PORTRAIT,
  FIELD ("color", STRING, N_("The colour of its emblem, as #rrggbb")),
  FIELD ("boss", BOOL, N_("The stage draws it large"))) };

static const FrayShape rule = { "rule", N_("Named steps, usable as a verb and in formulas"), FIELDS (
  NAMED, PARAMS,
  FIELD ("defaults", BINDINGS, N_("Values for parameters that a call leaves out")),
  FIELD ("returns", TYPE, N_("The type of its result")),
  FIELD ("lifeline", NAME, N_("Who runs it in the diagram: a parameter, “caller”, or a name of your own")),
  FIELD ("lifeline_name", TEXT, N_("What the diagram calls a lifeline of your own, for all rules that run on it")),
  FIELD ("value", FORMULA, N_("Its result, for a rule that is one formula")),
  ROWS ("requires", requirement, N_("Makes it a test that says why it fails; added to the rule that it overrides")),
  FIELD ("steps", STEPS, N_("What it does"))) };

static const FrayShape trigger = { "trigger", N_("Steps that run when an event is emitted"), FIELDS (
  NEEDED ("on", REF, N_("The event"), "events"),
  HOLDER_IS, ONLY_IF, PRIORITY, ANYWHERE,
  FIELD ("ask", REF, N_("Makes it optional: the holder is asked this question first"), "questions"),
  FIELD ("kind", WORD, N_("The kind of action that records it"), FRAY_ACTION_KINDS),
  CUE,
  FIELD ("quiet", BOOL, N_("It opens no action of its own")),
  NEEDED ("steps", STEPS, N_("What it does"))) };

static const FrayShape modifier = { "modifier", N_("A change to one of the holder’s stats while it is held"), FIELDS (
  NEEDED ("stat", NAME, N_("A number, or a pool’s maximum such as max_hp")),
  FIELD ("add", FORMULA, N_("Added first")),
  FIELD ("multiply", FORMULA, N_("Multiplied next")),
  FIELD ("override", FORMULA, N_("Replaces the value last")),
  ONLY_IF) };

static const FrayShape answer = { "answer", N_("What it says to a query"), FIELDS (
  NEEDED ("query", REF, N_("The query"), "queries"),
  HOLDER_IS, ONLY_IF, PRIORITY, ANYWHERE,
  FIELD ("value", FORMULA, N_("The new result, from “result” so far")),
  FIELD ("refuse", MESSAGE, N_("Makes a yes-or-no query answer no, for this reason"))) };

#define INHERITING(table) \
  NAMED, \
  FIELD ("extends", REF, N_("The row whose fields and rules it inherits"), table), \
  FIELD ("abstract", BOOL, N_("It exists only to be extended")), \
  TAGS, \
  FIELD ("params", LITERALS, N_("Named values that its formulas read"))
#define USABLE \
  FIELD ("badge", MESSAGE, N_("Shown on its button, such as its cost")), \
  CUE, \
  FIELD ("person_only", BOOL, N_("No strategy picks it")), \
  ROWS ("requires", requirement, N_("When “user” may use it; added to those it inherits")), \
  FIELD ("targets", FORMULA, N_("The fighters that “user” may use it on")), \
  FIELD ("aim", BOOL, N_("Whoever picks it also picks one of its targets"))
#define BEHAVING \
  FIELD ("steps_define", NAME, N_("The rule that “steps” stands for in rows that extend this one; “use” at first")), \
  FIELD ("steps", STEPS, N_("What it does")), \
  ROWS ("rules", rule, N_("Rules of its own, which override inherited ones")), \
  ROWS ("modifiers", modifier, N_("How it changes its holder’s stats")), \
  ROWS ("triggers", trigger, N_("What it does when events happen")), \
  ROWS ("answers", answer, N_("What it says to queries"))

static const FrayShape skill = { "skill", N_("Something that a fighter does, or has"), FIELDS (
  INHERITING ("skills"),
  FIELD ("stats", STATS, N_("Starting values of the stats that skills own"), "skill"),
  USABLE, BEHAVING) };

static const FrayShape item = { "item", N_("Something that a side uses up, or a fighter wears"), FIELDS (
  INHERITING ("items"), USABLE, BEHAVING) };

static const FrayShape copy = { "copy", N_("Cards of one kind in the deck"), FIELDS (
  FIELD ("stats", STATS, N_("Their stats, such as suit and rank"), "card"),
  FIELD ("count", WHOLE, N_("How many; 1 when left out")),
  FIELD ("set", NAME, N_("They are in play only where an encounter lists this set"))) };

static const FrayShape card = { "card", N_("A kind of card"), FIELDS (
  INHERITING ("cards"),
  FIELD ("stats", STATS, N_("Stats that all its copies share"), "card"),
  USABLE, BEHAVING,
  ROWS ("copies", copy, N_("Its cards in the deck"))) };

static const FrayShape effect = { "effect", N_("A state that a fighter is in for a while"), FIELDS (
  INHERITING ("effects"),
  FIELD ("vars", TYPES, N_("Variables of each instance, with their types")),
  FIELD ("duration", WHOLE, N_("How many count-downs it lasts; for ever when left out")),
  FIELD ("unit", WORD, N_("What the log calls its count-downs; rounds when left out"), "rounds turns"),
  FIELD ("nature", WORD, N_("Whether it helps its holder; gives the tag #good or #bad"), "good bad"),
  FIELD ("group", NAME, N_("Effects of one group count as the same for stacking")),
  FIELD ("stacking", WORD, N_("What applying it again does; refresh when left out"), "refresh replace stack independent"),
  FIELD ("max_stacks", WHOLE, N_("The most stacks, or independent instances")),
  BEHAVING) };

static const FrayShape zone = { "zone", N_("A place that holds cards in order"), FIELDS (
  NAMED,
  FIELD ("owner", WORD, N_("What has one; the battle when left out"), "battle fighter"),
  FIELD ("visible", WORD, N_("Who sees its cards; all when left out"), "all owner nobody"),
  FIELD ("capacity", WHOLE, N_("The most cards that it holds")),
  FIELD ("active", BOOL, N_("The triggers, modifiers and answers of its cards work for its owner")),
  FIELD ("show", WORD, N_("How the table draws it"), "hand pile row none")) };

#define TYPED_FIELDS ROWS ("fields", typed_name, N_("Its fields in order, each with its type"))

static const FrayShape record = { "record", N_("A type with fields; a formula makes one by calling its name"), FIELDS (
  NAMED, TYPED_FIELDS) };

static const FrayShape event = { "event", N_("Something that rules announce and triggers hear"), FIELDS (
  NAMED, TYPED_FIELDS) };

static const FrayShape query = { "query", N_("A question to every skill, item, card and effect in play"), FIELDS (
  NAMED, PARAMS,
  FIELD ("returns", TYPE, N_("The type of its result; flag when left out")),
  FIELD ("start", FORMULA, N_("The result before any answer; yes for a flag"))) };

static const FrayShape question = { "question", N_("Something that a person or a strategy decides"), FIELDS (
  NAMED,
  FIELD ("prompt", MESSAGE, N_("What the person reads")),
  NEEDED ("options", TYPE, N_("The type of its options")),
  PARAMS,
  FIELD ("using", BOOL, N_("The option is to be used: its own requirements, count and aim apply")),
  ROWS ("requires", requirement, N_("When “who” may pick “option”")),
  FIELD ("targets", FORMULA, N_("The fighters, one of which is picked along with “option”")),
  ROWS ("target_requires", requirement, N_("When “option” may go to “target”")),
  FIELD ("shows", BOOL, N_("The one asked sees the cards on offer, even hidden ones"))) };

static const FrayShape priority = { "priority", N_("One line of a priority list"), FIELDS (
  NEEDED ("question", REF, N_("The question that it answers"), "questions"),
  FIELD ("if", FORMULA, N_("Which options it takes, from “who”, “option” and “target”")),
  FIELD ("score", FORMULA, N_("The highest is taken; ties are drawn by lot")),
  FIELD ("pass", BOOL, N_("Takes no more than it must, when “if” holds"))) };

static const FrayShape strategy = { "strategy", N_("A way to answer questions; “person”, “random” and “look_ahead” are built in"), FIELDS (
  NAMED,
  FIELD ("extends", REF, N_("The strategy whose lines follow its own"), "strategies"),
  FIELD ("playouts", WHOLE, N_("Looks ahead: plays each answer out this many times, and takes the best")),
  FIELD ("horizon", WHOLE, N_("How many rounds it looks ahead; 30 when left out")),
  ROWS ("priorities", priority, N_("Its lines; the first that takes an option wins"))) };

#define ZONES FIELD ("zones", ZONES, N_("Cards that start in its zones, from the top"))

static const FrayShape entrant = { "entrant", N_("A fighter on a side"), FIELDS (
  NEEDED ("fighter", REF, N_("Its template"), "fighters"),
  FIELD ("as", ID, N_("A name for it in formulas")),
  NAME,
  FIELD ("slot", WHOLE, N_("Where it stands, from 1; its position in the list when left out")),
  FIELD ("level", WHOLE, N_("Its level; 1 when left out")),
  FIELD ("place", WORD, N_("Where it starts; the field when left out"), "field bench waiting fallen"),
  FIGHTER_STATS, SKILLS, EQUIPMENT, ZONES), .shorthand = "fighter" };

static const FrayShape side = { "side", N_("Fighters under one command"), FIELDS (
  ID, NAME,
  FIELD ("strategy", NAME, N_("Who answers for it: person, random (the default), look_ahead or a strategy")),
  FIELD ("fallback", NAME, N_("Who answers when it is meant for a person and none is there")),
  FIELD ("front", WHOLE, N_("How many slots make a row of its formation")),
  FIELD ("stats", STATS, N_("Its stats"), "side"),
  FIELD ("items", COUNTS, N_("Its inventory"), "items"),
  ROWS ("fighters", entrant, N_("Its fighters"))) };

#define SETTING \
  FIELD ("rule", REF, N_("The rule that runs the battle"), "rules"), \
  FIELD ("seed", WHOLE, N_("The seed when none is given; 1 when left out")), \
  FIELD ("round_limit", WHOLE, N_("The battle ends after this many rounds")), \
  FIELD ("limit_winners", NAMES, N_("Who wins at the round limit; a draw when left out")), \
  FIELD ("constants", LITERALS, N_("Constants that differ here")), \
  FIELD ("stats", STATS, N_("The battle’s stats"), "battle"), \
  FIELD ("deck", REF, N_("The zone that takes every card not placed elsewhere"), "zones"), \
  FIELD ("sets", NAMES, N_("The optional sets of cards that are in play")), \
  ZONES, \
  ROWS ("requires", requirement, N_("What each “side” must meet to enter")), \
  ROWS ("sides", side, N_("Its sides"))

static const FrayShape encounter = { "encounter", N_("Who fights whom, under which rule"), FIELDS (
  NAMED,
  FIELD ("extends", REF, N_("The encounter that supplies what this one leaves out"), "encounters"),
  SETTING) };

static const FrayShape bound = { "bound", N_("The range in which a statistic of many battles must lie"), FIELDS (
  NEEDED ("statistic", STRING, N_("A path into what “simulate” gives, such as sides.player.win_rate")),
  FIELD ("min", NUMBER, N_("The least that it may be")),
  FIELD ("max", NUMBER, N_("The most that it may be"))) };

static const FrayShape edit = { "edit", N_("Dice that are forced, or a stat that is set, in the middle of the battle"), FIELDS (
  NEEDED ("at", STRING, N_("The point: a round and a step of it, such as 2:14")),
  FIELD ("roll", LITERAL, N_("What the dice give there")),
  FIELD ("target", STRING, N_("Whose stat is set, by its id in a replay, such as enemy.1")),
  FIELD ("stat", STRING, N_("The stat that is set")),
  FIELD ("value", LITERAL, N_("What it is set to"))) };

static const FrayShape test = { "test", N_("A battle with given inputs, and what must come of it"), FIELDS (
  NAMED,
  FIELD ("encounter", REF, N_("The encounter that supplies what the test leaves out"), "encounters"),
  SETTING,
  FIELD ("steps", STEPS, N_("Run in place of the encounter’s rule")),
  FIELD ("choices", STRINGS, N_("Answers to the questions, in order")),
  FIELD ("chances", STRINGS, N_("Forced yes-or-no rolls, in order"), "yes no true false"),
  FIELD ("rolls", ANY, N_("Forced whole-number rolls, in order"), "integers"),
  ROWS ("edits", edit, N_("What is changed in the middle of the battle, in order")),
  FIELD ("until", STRING, N_("The point at which the battle stops, such as 2:14")),
  FIELD ("after_choices", WORD, N_("What happens at questions once the choices run out; play when left out"), "play pass stop"),
  FIELD ("expect", FORMULAS, N_("What must hold at the end")),
  FIELD ("battles", WHOLE, N_("How many battles the bounds are measured over; 10000 when left out")),
  ROWS ("bounds", bound, N_("What must hold over many battles")),
  FIELD ("fails", STRING, N_("The battle must fail or be refused, with a message that contains this"))) };

static const FrayShape pack = { "pack", N_("A game"), FIELDS (
  NEEDED ("format", WORD, N_("Says what kind of file this is"), FRAY_PACK_FORMAT),
  NEEDED ("version", WHOLE, N_("The version of the format")),
  NAMED,
  FIELD ("arithmetic", WORD, N_("Numbers behave as on paper, unless this is binary, to match another engine"), "exact binary"),
  FIELD ("constants", LITERALS, N_("Values that every formula can read")),
  ROWS ("choices", choice, N_("Choices")),
  ROWS ("stats", stat, N_("Stats")),
  ROWS ("tables", table, N_("Tables")),
  ROWS ("fighters", fighter, N_("Fighters")),
  ROWS ("skills", skill, N_("Skills")),
  ROWS ("items", item, N_("Items")),
  ROWS ("cards", card, N_("Cards")),
  ROWS ("effects", effect, N_("Effects")),
  ROWS ("zones", zone, N_("Zones")),
  ROWS ("records", record, N_("Records")),
  ROWS ("events", event, N_("Events")),
  ROWS ("queries", query, N_("Queries")),
  ROWS ("questions", question, N_("Questions")),
  ROWS ("rules", rule, N_("Rules")),
  ROWS ("strategies", strategy, N_("Strategies")),
  ROWS ("encounters", encounter, N_("Encounters")),
  ROWS ("tests", test, N_("Tests"))) };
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
