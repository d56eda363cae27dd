/* The built-in verbs. They know no game: whatever a game calls its own is a rule of its pack.
 *
 * This is the only list of them. From it come the shapes of steps that the forms, the listings and the JSON
 * Schema read (fray-verbs.c), the checker's lowering (fray-check-verbs.c) and the engine's operations.
 *
 * SIMPLE_VERB (X, NAME, name, help, keys, ...)
 *   A verb that changes the battle with one operation, FRAY_OP_NAME. It needs no code in the checker or the
 *   compiler, only a FRAY_OPERATION (name) in vm/. Its formulas, at most six, are the operation's arguments,
 *   in order. It may have one word, whose position among the allowed words, from 1, is the node's `index`.
 *
 * SPECIAL_VERB (name, help, keys, ...)
 *   A verb that the checker lowers in a function of its own, fray_check_verb_name().
 *
 * NAMED_VERB (name, "do", help, keys, ...)
 *   The same, with the "do" of its steps spelt out. Every new verb has a "do" that is no valid id, so that a
 *   pack whose rule has the verb's word for its id still works.
 *
 * X (NAME, name, purity)
 *   An operation that the special verb above it lowers to, written as in FRAY_OPERATIONS (fray-tree.h).
 *
 * A key is its name, kind, title and help, and then its detail. The detail of a formula is its type; there is
 * none where the type depends on the other keys. One value will do for a list. A formula that is left out is
 * its default, or else 0, no or none. What follows the keys sets members of the verb's FrayShape. */
#pragma once

/* The `index` of a `move` whose `at` is "top". */
#define FRAY_MOVE_TO_TOP 1

/* clang-format off */
#define FRAY_VERBS(SIMPLE_VERB, SPECIAL_VERB, NAMED_VERB, X) \
  SPECIAL_VERB (let, N_("Names a value, for the steps that follow"), \
    KEYS ( \
      NEEDED ("name", ID, N_("Name"), N_("The new name")), \
      FIELD ("type", TYPE, N_("Type"), N_("Its type, where the value does not tell")), \
      NEEDED ("value", FORMULA, N_("Value"), N_("The value"))), \
    .pattern = "let {name} [: {type}] = {value}", \
    .example = "let damage = user.attack - target.defence") \
  \
  SPECIAL_VERB (if, N_("Runs one list of steps or the other"), \
    KEYS ( \
      NEEDED ("test", FORMULA, N_("Test"), N_("The condition"), "flag"), \
      NEEDED ("then", STEPS, N_("Then"), N_("Run when it holds")), \
      FIELD ("else", STEPS, N_("Else"), N_("Run when it does not"))), \
    .pattern = "if {test}:", \
    .example = "if target.hp = 0:") \
  \
  SPECIAL_VERB (each, N_("Runs steps once for each member of a list"), \
    KEYS ( \
      NEEDED ("name", ID, N_("Name"), N_("The name of the member")), \
      NEEDED ("in", FORMULA, N_("In"), N_("The list, as it is when the loop begins")), \
      BODY), \
    .pattern = "for each {name} in {in}:", \
    .example = "for each foe in user.enemies:") \
  \
  SPECIAL_VERB (while, N_("Repeats steps as long as a condition holds"), \
    KEYS ( \
      NEEDED ("test", FORMULA, N_("Test"), N_("The condition"), "flag"), \
      BODY), \
    .pattern = "while {test}:", \
    .example = "while count(fighters) > 1:") \
  \
  NAMED_VERB (repeat, "repeat-times", N_("Runs steps a number of times"), \
    KEYS ( \
      NEEDED ("times", FORMULA, N_("Times"), N_("How many times, worked out once as the loop begins"), "number"), \
      BODY), \
    .pattern = "repeat {times} times|time:", \
    .example = "repeat 3 times:") \
  \
  NAMED_VERB (continue, "continue-loop", N_("Skips to the next turn of the innermost loop"), \
    NO_KEYS, \
    .pattern = "continue", \
    .example = "continue") \
  \
  SPECIAL_VERB (break, N_("Leaves the innermost loop"), \
    NO_KEYS, \
    .pattern = "break", \
    .example = "break") \
  \
  SPECIAL_VERB (return, N_("Ends the rule"), \
    KEYS ( \
      FIELD ("value", FORMULA, N_("Value"), N_("Its result"))), \
    .usual = "value", \
    .pattern = "return [{value}]", \
    .example = "return damage") \
  \
  SPECIAL_VERB (inherited, N_("Runs the rule that this one overrides, with the same arguments"), \
    KEYS ( \
      AS (N_("A name for its result"))), \
    .pattern = "inherited [as {as}]", \
    .example = "inherited") \
  \
  SPECIAL_VERB (use, N_("Runs a skill, item or card as an action; an item is used up"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("The skill, item or card"), "thing"), \
      NEEDED ("user", FORMULA, N_("User"), N_("The fighter that uses it"), "fighter"), \
      FIELD ("target", FORMULA, N_("Target"), N_("The fighter that it is aimed at"), "fighter")), \
    .usual = "target", \
    .pattern = "use {what} by {user} [on {target}]", \
    .example = "use slash by hero on foe") \
  X (SPEND, spend, ACTS) /* thing: one fewer, if it is an item */ \
  \
  SPECIAL_VERB (change, N_("Adds to a stat, within its limits"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("The stat, such as target.hp")), \
      NEEDED ("by", FORMULA, N_("By"), N_("The amount; negative takes away"), "number"), \
      SOURCE, NOTE, \
      AS (N_("A name for how much it really changed"))), \
    .pattern = "change {what} by {by} [caused by {source}] [noting {note}] [as {as}]", \
    .example = "change target.hp by -10") \
  X (CHANGE, change, ACTS) /* @stat, #1 for its maximum: owner, amount, source, note */ \
  \
  SPECIAL_VERB (set, N_("Gives a new value to a stat, a variable or a field"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("What is set")), \
      NEEDED ("to", FORMULA, N_("To"), N_("The value")), \
      SOURCE), \
    .pattern = "set {what} to {to} [caused by {source}]", \
    .example = "set target.hp to 1") \
  X (SET_STAT, set_stat, ACTS) /* @stat, #1 for its maximum: owner, value, source */ \
  X (SET_MEMBER, set_member, ACTS) /* @member: effect, value */ \
  X (SET_THING, set_thing, ACTS) /* #field: thing, value */ \
  \
  SPECIAL_VERB (apply, N_("Puts an effect on a fighter"), \
    KEYS ( \
      NEEDED ("effect", FORMULA, N_("Effect"), N_("The effect"), "effect"), \
      NEEDED ("to", FORMULA, N_("To"), N_("The fighter"), "fighter"), \
      FIELD ("rounds", FORMULA, N_("Rounds"), N_("Its duration, in place of the effect’s own"), "number"), \
      FIELD ("stacks", FORMULA, N_("Stacks"), N_("How many stacks to add; 1 when left out"), "number", DEFAULT ("1")), \
      FIELD ("with", BINDINGS, N_("With"), N_("Values for its parameters and variables")), \
      SOURCE, \
      AS (N_("A name for the instance"))), \
    .usual = "rounds", \
    .pattern = "apply {effect} to {to} [for {rounds} rounds|round|turns|turn] " \
               "[adding {stacks} stacks|stack] [with {with}] [caused by {source}] [as {as}]", \
    .example = "apply poison to target for 3 rounds") \
  X (EFFECT_NEW, effect_new, ACTS) /* effect to copy */ \
  X (APPLY, apply, ACTS) /* effect, fighter, rounds, stacks, source; #1: rounds are given */ \
  \
  SIMPLE_VERB (X, REMOVE, remove, N_("Takes effects or skills away"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("One of them, or a list"), "list of thing"), \
      FIELD ("from", FORMULA, N_("From"), N_("The fighter, when “what” is a kind and not an instance"), "fighter")), \
    .pattern = "remove {what} [from {from}]", \
    .example = "remove poison from target") \
  \
  SPECIAL_VERB (count_down, N_("Takes one from the duration of effects; an effect at 0 goes"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("An effect, a list of them, or a fighter for all of its own"))), \
    .pattern = "count down {what}", \
    .example = "count down who.effects") \
  X (COUNT_DOWN, count_down, ACTS) /* list */ \
  \
  SIMPLE_VERB (X, GRANT, grant, N_("Gives a fighter a skill"), \
    KEYS ( \
      NEEDED ("skill", FORMULA, N_("Skill"), N_("The skill"), "skill"), \
      NEEDED ("to", FORMULA, N_("To"), N_("The fighter"), "fighter")), \
    .pattern = "grant {skill} to {to}", \
    .example = "grant slash to target") \
  \
  SIMPLE_VERB (X, PLACE, place, N_("Moves a fighter onto or off the field"), \
    KEYS ( \
      NEEDED ("who", FORMULA, N_("Who"), N_("The fighter"), "fighter"), \
      NEEDED ("at", WORD, N_("At"), N_("Where to"), FRAY_PLACES), \
      SLOT), \
    .pattern = "place {who} at {at} [in slot {slot}]", \
    .example = "place target at fallen") \
  \
  SIMPLE_VERB (X, BECOME, become, N_("Gives a fighter the name, stats and skills of another template"), \
    KEYS ( \
      NEEDED ("who", FORMULA, N_("Who"), N_("The fighter"), "fighter"), \
      NEEDED ("template", FORMULA, N_("Template"), N_("The template"), "template")), \
    .pattern = "make {who} become {template}", \
    .example = "make user become dragon") \
  \
  SPECIAL_VERB (create, N_("Brings a new fighter or card into the battle"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("A fighter’s template, or a kind of card")), \
      NEEDED ("in", FORMULA, N_("In"), N_("The side, or the zone")), \
      SLOT, \
      FIELD ("level", FORMULA, N_("Level"), N_("The fighter’s level"), "number", DEFAULT ("1")), \
      AS (N_("A name for it"))), \
    .pattern = "create {what} in {in} [in slot {slot}] [at level {level}] [as {as}]", \
    .example = "create wolf in user.side") \
  X (CREATE_FIGHTER, create_fighter, ACTS) /* template, side, slot, level */ \
  X (CREATE_CARD, create_card, ACTS) /* card, zone */ \
  \
  SPECIAL_VERB (destroy, N_("Takes a fighter or a card out of the battle for good"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("The fighter or card"))), \
    .pattern = "destroy {what}", \
    .example = "destroy target") \
  X (DESTROY, destroy, ACTS) /* fighter or card */ \
  \
  SIMPLE_VERB (X, MOVE, move, N_("Moves cards to a zone, keeping their order"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("A card, or a list"), "list of card"), \
      NEEDED ("to", FORMULA, N_("To"), N_("The zone"), "zone"), \
      FIELD ("at", WORD, N_("At"), N_("Which end; the bottom when left out"), "top bottom", DEFAULT ("bottom"))), \
    .pattern = "move {what} to {to} [at {at}]", \
    .example = "move first(deck) to user.hand") \
  \
  SIMPLE_VERB (X, SHUFFLE, shuffle, N_("Puts a zone’s cards in random order"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("The zone"), "zone")), \
    .pattern = "shuffle {what}", \
    .example = "shuffle deck") \
  \
  SPECIAL_VERB (reveal, N_("Shows cards, or a hidden stat, to everyone"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("A card, a list of cards, or a stat such as who.role"))), \
    .pattern = "reveal {what}", \
    .example = "reveal target.hand") \
  X (REVEAL_CARDS, reveal_cards, ACTS) /* list */ \
  X (REVEAL_STAT, reveal_stat, ACTS) /* @stat: fighter */ \
  \
  SPECIAL_VERB (ask, N_("Waits for a person or a strategy to decide"), \
    KEYS ( \
      NEEDED ("question", REF, N_("Question"), N_("The question"), "questions"), \
      NEEDED ("who", FORMULA, N_("Who"), N_("The fighter that is asked"), "fighter"), \
      NEEDED ("from", FORMULA, N_("From"), N_("The list of options")), \
      FIELD ("optional", FORMULA, N_("Optional"), N_("Whether passing is allowed"), "flag"), \
      FIELD ("min", FORMULA, N_("Min"), N_("The fewest to pick; as many as “max” when left out"), "number"), \
      FIELD ("max", FORMULA, N_("Max"), N_("The most to pick; makes the answer a list"), "number"), \
      FIELD ("ordered", BOOL, N_("Ordered"), N_("The order of picking counts")), \
      AS (N_("A name for the answer")), \
      FIELD ("target_as", ID, N_("Target as"), N_("A name for the target that was picked with it"))), \
    .usual = "as", \
    .pattern = "ask {who} for {question}() from {from} [optional {+optional}] [optional if {optional}] " \
               "[at least {min}] [at most {max}] [in order {+ordered}] [as {as}] [target as {target_as}]", \
    .example = "ask who for action from who.skills as chosen", .open = TRUE) \
  X (ASK_TARGET, ask_target, ACTS) /* #1: as a list */ \
  \
  SPECIAL_VERB (emit, N_("Announces an event, and runs the triggers that hear it"), \
    KEYS ( \
      NEEDED ("event", REF, N_("Event"), N_("The event"), "events"), \
      FIELD ("order", FORMULA, N_("Order"), N_("The fighters that hear it, in order; everyone when left out")), \
      AS (N_("A name for the event, to read what triggers made of it"))), \
    .pattern = "emit {event}() [to {order}] [as {as}]", \
    .example = "emit damaged(who: target, amount: 5)", .open = TRUE) \
  \
  SPECIAL_VERB (cancel, N_("Cancels the event that this trigger heard; no later trigger hears it"), \
    NO_KEYS, \
    .pattern = "cancel", \
    .example = "cancel") \
  \
  SIMPLE_VERB (X, ROUND, round, N_("Begins the next round, or ends the battle at the round limit"), \
    NO_KEYS, \
    .pattern = "next round", \
    .example = "next round") \
  \
  SPECIAL_VERB (phase, N_("Runs steps as a named part of the round"), \
    KEYS ( \
      NEEDED ("id", ID, N_("ID"), N_("The name that a stat’s “reset” uses")), \
      FIELD ("name", TEXT, N_("Name"), N_("The name that people see")), \
      FIELD ("who", FORMULA, N_("Who"), N_("The fighter whose phase it is"), "fighter"), \
      BODY), \
    .pattern = "phase {id} [named {name}] [of {who}]:", \
    .example = "phase upkeep of who:") \
  X (PHASE_BEGIN, phase_begin, ACTS) /* @step: fighter */ \
  X (PHASE_END, phase_end, ACTS) /* @step: fighter */ \
  \
  SPECIAL_VERB (action, N_("Records steps as one action, or as a sub-action of the current one"), \
    KEYS ( \
      NEEDED ("kind", WORD, N_("Kind"), N_("What kind of action"), FRAY_ACTION_KINDS), \
      FIELD ("actor", FORMULA, N_("Actor"), N_("The fighter that acts; the one acting when left out"), "fighter"), \
      FIELD ("uses", FORMULA, N_("Uses"), N_("The skill, item, card or effect"), "thing"), \
      FIELD ("targets", FORMULA, N_("Targets"), N_("The fighter or fighters that it is aimed at")), \
      FIELD ("cue", WORD, N_("Cue"), N_("How playback shows it"), FRAY_CUES), \
      BODY), \
    .pattern = "action {kind} [by {actor}] [using {uses}] [on {targets}] [with cue {cue}]:", \
    .example = "action skill by user using self on target:") \
  \
  SPECIAL_VERB (say, N_("Writes a line in the log"), \
    KEYS ( \
      FIELD ("text", MESSAGE, N_("Text"), N_("The line")), \
      FIELD ("one_of", MESSAGES, N_("One of"), N_("Lines, of which one is drawn without touching the battle’s dice")), \
      FIELD ("about", FORMULA, N_("About"), N_("The fighter that it concerns"), "fighter")), \
    .usual = "text", \
    .pattern = "say [{text}] [one of {one_of}] [about {about}]", \
    .example = "say \"{user} is angry.\"") \
  X (SAY, say, ACTS) /* text, fighter */ \
  X (FLAVOUR, flavour, PURE) /* #count: which remark, as a number */ \
  \
  SPECIAL_VERB (miss, N_("Records that an attack came to nothing"), \
    KEYS ( \
      NEEDED ("target", FORMULA, N_("Target"), N_("The fighter that was missed"), "fighter"), \
      SOURCE, NOTE), \
    .pattern = "miss {target} [caused by {source}] [noting {note}]", \
    .example = "miss target") \
  X (MISS, miss, ACTS) /* target, source, note */ \
  \
  SPECIAL_VERB (rank, N_("Gives the next place in the outcome’s ranking"), \
    KEYS ( \
      NEEDED ("who", FORMULA, N_("Who"), N_("The side or fighter")), \
      NEEDED ("score", FORMULA, N_("Score"), N_("What it scored"), "number"), \
      FIELD ("reward", FORMULA, N_("Reward"), N_("What it is paid"), "number")), \
    .pattern = "rank {who} with {score} [paying {reward}]", \
    .example = "rank who with who.hp") \
  X (RANK, rank, ACTS) /* who, score, reward; #1: there is a reward */ \
  \
  SPECIAL_VERB (finish, N_("Ends the battle at once"), \
    KEYS ( \
      FIELD ("winners", FORMULA, N_("Winners"), N_("A side or team, or a list; nobody when left out")), \
      FIELD ("reason", MESSAGE, N_("Reason"), N_("Why it ended"))), \
    .usual = "winners", \
    .pattern = "finish [won by {winners}] [because {reason}]", \
    .example = "finish won by user.side") \
  X (FINISH, finish, ACTS) /* list, text; #1: they are sides */ \
  \
  SPECIAL_VERB (expect, N_("Fails the battle, or the test, unless a condition holds"), \
    KEYS ( \
      NEEDED ("that", FORMULA, N_("That"), N_("The condition"))), \
    .pattern = "expect {that}", \
    .example = "expect foe.hp = 6") \
  X (EXPECT, expect, PURE) /* always fails */
/* clang-format on */

/* Calls X (NAME, name, purity) for each operation that a verb has. */
#define FRAY_VERB_OPERATIONS(X) FRAY_VERBS (FRAY_SIMPLE_VERB_OPERATION, FRAY_SKIP_ENTRY, FRAY_SKIP_ENTRY, X)
#define FRAY_SIMPLE_VERB_OPERATION(X, NAME, name, ...) X (NAME, name, ACTS)
#define FRAY_SKIP_ENTRY(...)
