/* The built-in verbs. They know no game: whatever a game calls its own is a rule of its pack. */
#include "schema/fray-schema.h"

#include <glib/gi18n.h>

/* clang-format off */
#define FIELD(key, kind, ...) { key, FRAY_FIELD_##kind, __VA_ARGS__ }
#define NEEDED(key, kind, ...) { key, FRAY_FIELD_##kind, __VA_ARGS__, .required = TRUE }
#define STEP(...) (const FrayField[]) { \
  NEEDED ("do", NAME, N_("The verb")), \
  FIELD ("if", FORMULA, N_("The step is skipped unless this holds")), \
  __VA_ARGS__ { NULL } }
#define AS(help) FIELD ("as", ID, help)
#define BODY NEEDED ("steps", STEPS, N_("The steps inside"))
#define SOURCE FIELD ("source", FORMULA, N_("The fighter that causes it; the one acting when left out"))
#define NOTE FIELD ("note", FORMULA, N_("A choice that the record shows with it, such as a critical hit"))
#define SLOT FIELD ("slot", FORMULA, N_("The slot that it takes"))

static const FrayShape verbs[] = {
  { "let", N_("Names a value, for the steps that follow"), STEP (
    NEEDED ("name", ID, N_("The new name")),
    FIELD ("type", TYPE, N_("Its type, where the value does not tell")),
    NEEDED ("value", FORMULA, N_("The value")),),
    .pattern = N_("let {name} = {value}") },
  { "if", N_("Runs one list of steps or the other"), STEP (
    NEEDED ("test", FORMULA, N_("The condition")),
    NEEDED ("then", STEPS, N_("Run when it holds")),
    FIELD ("else", STEPS, N_("Run when it does not")),),
    .pattern = N_("if {test}:") },
  { "each", N_("Runs steps once for each member of a list"), STEP (
    NEEDED ("name", ID, N_("The name of the member")),
    NEEDED ("in", FORMULA, N_("The list, as it is when the loop begins")),
    BODY,),
    .pattern = N_("for each {name} in {in}:") },
  { "while", N_("Repeats steps as long as a condition holds"), STEP (
    NEEDED ("test", FORMULA, N_("The condition")),
    BODY,),
    .pattern = N_("while {test}:") },
  { "break", N_("Leaves the innermost loop"), STEP (),
    .pattern = N_("leave the loop") },
  { "return", N_("Ends the rule"), STEP (
    FIELD ("value", FORMULA, N_("Its result")),),
    .pattern = N_("return[ {value}]") },
  { "inherited", N_("Runs the rule that this one overrides, with the same arguments"), STEP (
    AS (N_("A name for its result")),),
    .pattern = N_("[{as} = ]do as inherited") },
  { "use", N_("Runs a skill, item or card as an action; an item is used up"), STEP (
    NEEDED ("what", FORMULA, N_("The skill, item or card")),
    NEEDED ("user", FORMULA, N_("The fighter that uses it")),
    FIELD ("target", FORMULA, N_("The fighter that it is aimed at")),),
    .pattern = N_("{user} uses {what}[ on {target}]") },
  { "change", N_("Adds to a stat, within its limits"), STEP (
    NEEDED ("what", FORMULA, N_("The stat, such as target.hp")),
    NEEDED ("by", FORMULA, N_("The amount; negative takes away")),
    SOURCE, NOTE,
    AS (N_("A name for how much it really changed")),),
    .pattern = N_("[{as} = ]change {what} by {by}[ ({note})]") },
  { "set", N_("Gives a new value to a stat, a variable or a field"), STEP (
    NEEDED ("what", FORMULA, N_("What is set")),
    NEEDED ("to", FORMULA, N_("The value")),
    SOURCE,),
    .pattern = N_("set {what} to {to}") },
  { "apply", N_("Puts an effect on a fighter"), STEP (
    NEEDED ("effect", FORMULA, N_("The effect")),
    NEEDED ("to", FORMULA, N_("The fighter")),
    FIELD ("rounds", FORMULA, N_("Its duration, in place of the effect’s own")),
    FIELD ("stacks", FORMULA, N_("How many stacks to add; 1 when left out")),
    FIELD ("with", BINDINGS, N_("Values for its parameters and variables")),
    SOURCE,
    AS (N_("A name for the instance")),),
    .pattern = N_("[{as} = ]apply {effect} to {to}[ for {rounds} rounds][, {stacks} stacks][ with {with}]") },
  { "remove", N_("Takes effects or skills away"), STEP (
    NEEDED ("what", FORMULA, N_("One of them, or a list")),
    FIELD ("from", FORMULA, N_("The fighter, when “what” is a kind and not an instance")),),
    .pattern = N_("remove {what}[ from {from}]") },
  { "count_down", N_("Takes one from the duration of effects; an effect at 0 goes"), STEP (
    NEEDED ("what", FORMULA, N_("An effect, a list of them, or a fighter for all of its own")),),
    .pattern = N_("count down {what}") },
  { "grant", N_("Gives a fighter a skill"), STEP (
    NEEDED ("skill", FORMULA, N_("The skill")),
    NEEDED ("to", FORMULA, N_("The fighter")),),
    .pattern = N_("grant {skill} to {to}") },
  { "place", N_("Moves a fighter onto or off the field"), STEP (
    NEEDED ("who", FORMULA, N_("The fighter")),
    NEEDED ("at", WORD, N_("Where to"), FRAY_PLACES),
    SLOT,),
    .pattern = N_("place {who}: {at}[, slot {slot}]") },
  { "become", N_("Gives a fighter the name, stats and skills of another template"), STEP (
    NEEDED ("who", FORMULA, N_("The fighter")),
    NEEDED ("template", FORMULA, N_("The template")),),
    .pattern = N_("{who} becomes {template}") },
  { "create", N_("Brings a new fighter or card into the battle"), STEP (
    NEEDED ("what", FORMULA, N_("A fighter’s template, or a kind of card")),
    NEEDED ("in", FORMULA, N_("The side, or the zone")),
    SLOT,
    FIELD ("level", FORMULA, N_("The fighter’s level")),
    AS (N_("A name for it")),),
    .pattern = N_("[{as} = ]create {what} in {in}[, slot {slot}][, level {level}]") },
  { "destroy", N_("Takes a fighter or a card out of the battle for good"), STEP (
    NEEDED ("what", FORMULA, N_("The fighter or card")),),
    .pattern = N_("destroy {what}") },
  { "move", N_("Moves cards to a zone, keeping their order"), STEP (
    NEEDED ("what", FORMULA, N_("A card, or a list")),
    NEEDED ("to", FORMULA, N_("The zone")),
    FIELD ("at", WORD, N_("Which end; the bottom when left out"), "top bottom"),),
    .pattern = N_("move {what} to {to}[ ({at})]") },
  { "shuffle", N_("Puts a zone’s cards in random order"), STEP (
    NEEDED ("what", FORMULA, N_("The zone")),),
    .pattern = N_("shuffle {what}") },
  { "reveal", N_("Shows cards, or a hidden stat, to everyone"), STEP (
    NEEDED ("what", FORMULA, N_("A card, a list of cards, or a stat such as who.role")),),
    .pattern = N_("reveal {what}") },
  { "ask", N_("Waits for a person or a strategy to decide"), STEP (
    NEEDED ("question", REF, N_("The question"), "questions"),
    NEEDED ("who", FORMULA, N_("The fighter that is asked")),
    NEEDED ("from", FORMULA, N_("The list of options")),
    FIELD ("optional", FORMULA, N_("Whether passing is allowed")),
    FIELD ("min", FORMULA, N_("The fewest to pick; as many as “max” when left out")),
    FIELD ("max", FORMULA, N_("The most to pick; makes the answer a list")),
    FIELD ("ordered", BOOL, N_("The order of picking counts")),
    AS (N_("A name for the answer")),
    FIELD ("target_as", ID, N_("A name for the target that was picked with it")),),
    .pattern = N_("[{as} = ]ask {who} {question} from {from}[, at least {min}][, at most {max}][, aimed at {target_as}]"), .open = TRUE },
  { "emit", N_("Announces an event, and runs the triggers that hear it"), STEP (
    NEEDED ("event", REF, N_("The event"), "events"),
    FIELD ("order", FORMULA, N_("The fighters that hear it, in order; everyone when left out")),
    AS (N_("A name for the event, to read what triggers made of it")),),
    .pattern = N_("[{as} = ]emit {event}[ to {order}]"), .open = TRUE },
  { "cancel", N_("Cancels the event that this trigger heard; no later trigger hears it"), STEP (),
    .pattern = N_("cancel the event") },
  { "round", N_("Begins the next round, or ends the battle at the round limit"), STEP (),
    .pattern = N_("begin the next round") },
  { "phase", N_("Runs steps as a named part of the round"), STEP (
    NEEDED ("id", ID, N_("The name that a stat’s “reset” uses")),
    FIELD ("name", TEXT, N_("The name that people see")),
    FIELD ("who", FORMULA, N_("The fighter whose phase it is")),
    BODY,),
    .pattern = N_("phase {id}[ of {who}]:") },
  { "action", N_("Records steps as one action, or as a sub-action of the current one"), STEP (
    NEEDED ("kind", WORD, N_("What kind of action"), FRAY_ACTION_KINDS),
    FIELD ("actor", FORMULA, N_("The fighter that acts; the one acting when left out")),
    FIELD ("uses", FORMULA, N_("The skill, item, card or effect")),
    FIELD ("targets", FORMULA, N_("The fighter or fighters that it is aimed at")),
    FIELD ("cue", WORD, N_("How playback shows it"), FRAY_CUES),
    BODY,),
    .pattern = N_("action {kind}[ by {actor}][ using {uses}][ on {targets}]:") },
  { "say", N_("Writes a line in the log"), STEP (
    FIELD ("text", MESSAGE, N_("The line")),
    FIELD ("one_of", MESSAGES, N_("Lines, of which one is drawn without touching the battle’s dice")),
    FIELD ("about", FORMULA, N_("The fighter that it concerns")),),
    .pattern = N_("say[ “{text}”][ one of {one_of}]") },
  { "miss", N_("Records that an attack came to nothing"), STEP (
    NEEDED ("target", FORMULA, N_("The fighter that was missed")),
    SOURCE, NOTE,),
    .pattern = N_("miss {target}[ ({note})]") },
  { "rank", N_("Gives the next place in the outcome’s ranking"), STEP (
    NEEDED ("who", FORMULA, N_("The side or fighter")),
    NEEDED ("score", FORMULA, N_("What it scored")),
    FIELD ("reward", FORMULA, N_("What it is paid")),),
    .pattern = N_("rank {who} with {score}[, paying {reward}]") },
  { "finish", N_("Ends the battle at once"), STEP (
    FIELD ("winners", FORMULA, N_("A side or team, or a list; nobody when left out")),
    FIELD ("reason", MESSAGE, N_("Why it ended")),),
    .pattern = N_("finish[, won by {winners}][: “{reason}”]") },
  { "expect", N_("Fails the battle, or the test, unless a condition holds"), STEP (
    NEEDED ("that", FORMULA, N_("The condition")),),
    .pattern = N_("expect {that}") },
  { NULL },
};

static const FrayShape call = { "call", N_("Runs a rule; each further key is one of its parameters"), STEP (
  FIELD ("on", FORMULA, N_("The skill, item, card or effect whose rule it is")),
  AS (N_("A name for its result")),),
  .pattern = N_("[{as} = ][{on}.]{do}"), .open = TRUE };
/* clang-format on */

const FrayShape *
fray_schema_verbs (void)
{
  return verbs;
}

const FrayShape *
fray_schema_verb (const char *verb)
{
  for (const FrayShape *shape = verbs; shape->name; shape++)
    if (g_strcmp0 (shape->name, verb) == 0)
      return shape;
  return &call;
}
