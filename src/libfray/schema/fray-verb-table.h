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
 * its default, or else 0, no or none. What follows the keys sets members of the verb's FrayShape.
 *
 * INTENT (title, sentence, search words, text)
 *   An entry in the list of steps to insert. {key=first value} in its text is a blank for that key. In a
 * first value, $actor, $effect and the like stand for a name of the pack: assist/fray-intents.c lists them.
 */
#pragma once

/* The `index` of a `move` whose `at` is "top". */
#define FRAY_MOVE_TO_TOP 1

/* clang-format off */
#define FRAY_VERBS(SIMPLE_VERB, SPECIAL_VERB, NAMED_VERB, X) \
  SPECIAL_VERB (let, N_("Names a value, for the steps that follow"), \
    KEYS ( \
      NEEDED ("name", ID, N_("Name"), N_("The new name")), \
      FIELD ("type", TYPE, N_("Type"), N_("Its type; needed only if the value is none or []")), \
      NEEDED ("value", FORMULA, N_("Value"), N_("The value"))), \
    .pattern = "let {name} [: {type}] = {value}", \
    .example = "let damage = user.attack - target.defence", \
    INTENTS ( \
      INTENT (N_("Name a value"), N_("Works out a value once, and gives it a name for the steps below."), \
        N_("let variable local remember store calculate compute formula"), "let {name=amount} = {value=10}"), \
      INTENT (N_("Roll dice"), N_("Rolls a whole number, and gives it a name for the steps below."), \
        N_("roll dice random number luck"), "let {name=rolled} = {value=roll(1, 6)}"))) \
  \
  SPECIAL_VERB (if, N_("Runs the steps under it if a condition holds, and otherwise those under “else”"), \
    KEYS ( \
      NEEDED ("test", FORMULA, N_("Test"), N_("The condition"), "flag"), \
      NEEDED ("then", STEPS, N_("Then"), N_("Run when it holds")), \
      FIELD ("else", STEPS, N_("Else"), N_("Run when it does not"))), \
    .pattern = "if {test}:", \
    .example = "if target.hp = 0:", \
    INTENTS ( \
      INTENT (N_("Only if"), N_("Runs the steps inside only when a condition holds."), \
        N_("if when condition test check else otherwise branch"), "if {test=$other.$health > 0}:"), \
      INTENT (N_("By chance"), N_("Runs the steps inside only some of the time."), \
        N_("chance random probability percent critical luck sometimes accuracy"), "if {test=chance(50%)}:"))) \
  \
  SPECIAL_VERB (each, N_("Runs steps once for each member of a list"), \
    KEYS ( \
      NEEDED ("name", ID, N_("Name"), N_("The name of the member")), \
      NEEDED ("in", FORMULA, N_("In"), N_("The list, as it is when the loop begins"), TAKES ("list")), \
      BODY), \
    .pattern = "for each {name} in {in}:", \
    .example = "for each foe in user.enemies:", \
    INTENTS ( \
      INTENT (N_("For each"), N_("Runs the steps inside once for each member of a list, such as every enemy."), \
        N_("for each every all loop area everyone enemies allies"), "for each {name=each} in {in=$actor.enemies}:"))) \
  \
  SPECIAL_VERB (while, N_("Repeats steps as long as a condition holds"), \
    KEYS ( \
      NEEDED ("test", FORMULA, N_("Test"), N_("The condition"), "flag"), \
      BODY), \
    .pattern = "while {test}:", \
    .example = "while count(fighters) > 1:", \
    INTENTS ( \
      INTENT (N_("Repeat while"), N_("Runs the steps inside again and again, as long as a condition holds."), \
        N_("while until loop repeat again"), "while {test=count(fighters) > 1}:"))) \
  \
  NAMED_VERB (repeat, "repeat-times", N_("Runs steps a number of times"), \
    KEYS ( \
      NEEDED ("times", FORMULA, N_("Times"), N_("How many times, worked out once as the loop begins"), "number"), \
      BODY), \
    .pattern = "repeat {times} times|time:", \
    .example = "repeat 3 times:", \
    INTENTS ( \
      INTENT (N_("Repeat"), N_("Runs the steps inside a number of times."), \
        N_("repeat times loop again twice multiple combo"), "repeat {times=2} times:"))) \
  \
  NAMED_VERB (continue, "continue-loop", N_("Skips to the next turn of the innermost loop"), \
    NO_KEYS, \
    .pattern = "continue", \
    .example = "continue", \
    INTENTS ( \
      INTENT (N_("Skip to the next"), N_("Skips the rest of the steps inside the loop, and goes on with its next turn."), \
        N_("continue skip next loop"), "continue"))) \
  \
  SPECIAL_VERB (break, N_("Leaves the innermost loop"), \
    NO_KEYS, \
    .pattern = "break", \
    .example = "break", \
    INTENTS ( \
      INTENT (N_("Leave the loop"), N_("Stops repeating, and goes on after the loop."), \
        N_("break stop exit loop"), "break"))) \
  \
  SPECIAL_VERB (return, N_("Ends the rule"), \
    KEYS ( \
      FIELD ("value", FORMULA, N_("Value"), N_("Its result"))), \
    .usual = "value", \
    .pattern = "return [{value}]", \
    .example = "return damage", \
    INTENTS ( \
      INTENT (N_("End this rule"), N_("Skips the rest of this rule."), \
        N_("return stop exit early"), "return"), \
      INTENT (N_("Give a result"), N_("Ends this rule, and gives a value to whoever called it."), \
        N_("return result value answer"), "return {value=0}"))) \
  \
  SPECIAL_VERB (inherited, N_("Runs the rule that this one overrides, with the same arguments"), \
    KEYS ( \
      AS (N_("A name for its result"))), \
    .pattern = "inherited [as {as}]", \
    .example = "inherited", \
    INTENTS ( \
      INTENT (N_("Run the inherited rule"), N_("Runs the steps of the row that this one extends."), \
        N_("inherited super base parent extends override"), "inherited"))) \
  \
  SPECIAL_VERB (use, N_("Runs a skill, item or card as an action; an item is used up"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("The skill, item or card"), "thing"), \
      NEEDED ("user", FORMULA, N_("User"), N_("The fighter that uses it"), "fighter"), \
      FIELD ("target", FORMULA, N_("Target"), N_("The fighter that it is aimed at"), "fighter")), \
    .usual = "target", \
    .pattern = "use {what} by {user} [on {target}]", \
    .example = "use slash by hero on foe", \
    INTENTS ( \
      INTENT (N_("Use a skill, item or card"), N_("Has a fighter use it, as an action of its own."), \
        N_("use cast play perform counter follow-up"), "use {what=$skill} by {user=$actor} on {target=$other}"))) \
  X (SPEND, spend, ACTS) /* thing: one fewer, if it is an item */ \
  \
  SPECIAL_VERB (change, N_("Adds to a stat, within its limits"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("The stat, such as target.hp"), TAKES ("number"), CHANGED), \
      NEEDED ("by", FORMULA, N_("By"), N_("The amount; negative takes away"), "number"), \
      SOURCE, NOTE, \
      AS (N_("A name for how much it really changed"))), \
    .pattern = "change {what} by {by} [caused by {source}] [noting {note}] [as {as}]", \
    .example = "change target.hp by -10", \
    INTENTS ( \
      INTENT (N_("Deal damage"), N_("Takes some of a fighter’s health."), \
        N_("damage hurt hit attack harm wound lose health"), "change {what=$other.$health} by -{by=10}"), \
      INTENT (N_("Heal"), N_("Gives a fighter health, up to its maximum."), \
        N_("heal restore recover regenerate gain health"), "change {what=$other.$health} by {by=10}"), \
      INTENT (N_("Raise or lower a stat"), N_("Adds to a stat or a variable. A negative amount takes away."), \
        N_("change add subtract increase decrease pay cost spend gain stat"), "change {what=$actor.$stat} by {by=1}"))) \
  X (CHANGE, change, ACTS) /* @stat, #1 for its maximum: owner, amount, source, note */ \
  \
  SPECIAL_VERB (set, N_("Gives a new value to a stat, a variable or a field"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("What is set"), CHANGED), \
      NEEDED ("to", FORMULA, N_("To"), N_("The value")), \
      SOURCE), \
    .pattern = "set {what} to {to} [caused by {source}]", \
    .example = "set target.hp to 1", \
    INTENTS ( \
      INTENT (N_("Set a stat or a variable"), N_("Gives it a new value, whatever it was."), \
        N_("set assign reset store stat variable"), "set {what=$other.$stat} to {to=1}"))) \
  X (SET_STAT, set_stat, ACTS) /* @stat, #1 for its maximum: owner, value, source */ \
  X (SET_MEMBER, set_member, ACTS) /* @member: effect, value */ \
  X (SET_THING, set_thing, ACTS) /* #field: thing, value */ \
  X (SET_LEVEL, set_level, ACTS) /* fighter, level */ \
  \
  SPECIAL_VERB (apply, N_("Puts an effect on a fighter"), \
    KEYS ( \
      NEEDED ("effect", FORMULA, N_("Effect"), N_("The effect"), "effect"), \
      NEEDED ("to", FORMULA, N_("To"), N_("The fighter"), "fighter"), \
      FIELD ("rounds", FORMULA, N_("Rounds"), N_("Its duration, in place of the effect’s own"), "number"), \
      FIELD ("stacks", FORMULA, N_("Stacks"), N_("How many stacks to add"), "number", DEFAULT ("1")), \
      FIELD ("with", BINDINGS, N_("With"), N_("Values for its parameters and variables")), \
      SOURCE, \
      AS (N_("A name for the effect that the fighter now has"))), \
    .usual = "rounds", \
    .pattern = "apply {effect} to {to} [for {rounds} rounds|round|turns|turn] " \
               "[adding {stacks} stacks|stack] [with {with}] [caused by {source}] [as {as}]", \
    .example = "apply poison to target for 3 rounds", \
    INTENTS ( \
      INTENT (N_("Apply an effect"), N_("Puts an effect on a fighter."), \
        N_("apply status effect buff debuff ailment condition inflict"), "apply {effect=$effect} to {to=$other}"), \
      INTENT (N_("Apply an effect for a time"), N_("Puts an effect on a fighter for some rounds."), \
        N_("apply status effect buff debuff duration turns temporary"), "apply {effect=$effect} to {to=$other} for {rounds=3} rounds"))) \
  X (EFFECT_NEW, effect_new, ACTS) /* effect to copy */ \
  X (APPLY, apply, ACTS) /* effect, fighter, rounds, stacks, source; #1: rounds are given */ \
  \
  SIMPLE_VERB (X, REMOVE, remove, N_("Takes effects or skills away"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("One of them, or a list"), "list of thing"), \
      FIELD ("from", FORMULA, N_("From"), N_("The fighter that loses it; needed when you name a row, such as poison"), "fighter")), \
    .pattern = "remove {what} [from {from}]", \
    .example = "remove poison from target", \
    INTENTS ( \
      INTENT (N_("Remove an effect or a skill"), N_("Takes it away from a fighter."), \
        N_("remove status effect cure cleanse dispel forget"), "remove {what=$effect} from {from=$other}"))) \
  \
  SPECIAL_VERB (count_down, N_("Shortens effects by one round or turn, and removes those that run out"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("An effect, a list of them, or a fighter for all of its own"), TAKES ("list of effect,fighter"))), \
    .pattern = "count down {what}", \
    .example = "count down who.effects", \
    INTENTS ( \
      INTENT (N_("Count effects down"), N_("Takes one round from each of a fighter’s effects, and ends those that run out."), \
        N_("count down duration tick expire timer cooldown"), "count down {what=$actor}"))) \
  X (COUNT_DOWN, count_down, ACTS) /* list */ \
  \
  SIMPLE_VERB (X, GRANT, grant, N_("Gives a fighter a skill"), \
    KEYS ( \
      NEEDED ("skill", FORMULA, N_("Skill"), N_("The skill"), "skill"), \
      NEEDED ("to", FORMULA, N_("To"), N_("The fighter"), "fighter")), \
    .pattern = "grant {skill} to {to}", \
    .example = "grant slash to target", \
    INTENTS ( \
      INTENT (N_("Grant a skill"), N_("Gives a fighter a skill."), \
        N_("grant learn teach give ability"), "grant {skill=$skill} to {to=$other}"))) \
  \
  SIMPLE_VERB (X, PLACE, place, N_("Moves a fighter onto or off the field"), \
    KEYS ( \
      NEEDED ("who", FORMULA, N_("Who"), N_("The fighter"), "fighter"), \
      NEEDED ("at", WORD, N_("At"), N_("Where to"), FRAY_PLACES), \
      SLOT), \
    .pattern = "place {who} at {at} [in slot {slot}]", \
    .example = "place target at fallen", \
    INTENTS ( \
      INTENT (N_("Knock out"), N_("Takes a fighter off the field, as fallen."), \
        N_("place kill die death defeat faint fall knock out"), "place {who=$other} at {at=fallen}"), \
      INTENT (N_("Move a fighter"), N_("Moves a fighter to the field, to the bench or elsewhere."), \
        N_("place swap switch revive flee escape bench field enter slot"), "place {who=$other} at {at=field}"))) \
  \
  NAMED_VERB (walk, "walk-to", N_("Moves a fighter across the board, cell by cell, by the cheapest path"), \
    KEYS ( \
      NEEDED ("who", FORMULA, N_("Who"), N_("The fighter"), "fighter"), \
      NEEDED ("to", FORMULA, N_("To"), N_("A cell, a fighter to get next to, or the nearest of a list of either"), \
        TAKES ("list of cell,list of fighter")), \
      FIELD ("within", FORMULA, N_("Within"), N_("The most that the walk may cost; it goes as far as that pays for"), "number"), \
      FIELD ("before", REF, N_("Before each step"), N_("An event that gets the walker, its cell and the next; cancelling it stops the walk"), "events"), \
      FIELD ("after", REF, N_("After each step"), N_("An event that gets the walker, its last cell and its new one; cancelling it stops the walk"), "events"), \
      AS (N_("A name for what the walk really cost"))), \
    .usual = "within", \
    .pattern = "walk {who} to {to} [within {within}] [before each step emit {before}] [after each step emit {after}] [as {as}]", \
    .example = "walk user to target within 5", \
    INTENTS ( \
      INTENT (N_("Walk"), N_("Moves a fighter across the board, towards a cell or another fighter."), \
        N_("walk move advance approach charge path board grid"), "walk {who=$actor} to {to=$other} within {within=5}"))) \
  \
  NAMED_VERB (push, "push-away", N_("Moves a fighter in a straight line, until a cell is not free"), \
    KEYS ( \
      NEEDED ("who", FORMULA, N_("Who"), N_("The fighter"), "fighter"), \
      NEEDED ("from", FORMULA, N_("From"), N_("The cell or the fighter that the push comes from"), TAKES ("cell,fighter")), \
      NEEDED ("by", FORMULA, N_("By"), N_("How many cells; negative pulls"), "number"), \
      AS (N_("A name for how many cells it really moved"))), \
    .pattern = "push {who} away from {from} by {by} [as {as}]", \
    .example = "push target away from user by 2", \
    INTENTS ( \
      INTENT (N_("Push or pull"), N_("Moves a fighter away from another on the board, or towards it."), \
        N_("push pull shove knockback drag board grid"), "push {who=$other} away from {from=$actor} by {by=1}"))) \
  \
  NAMED_VERB (warp, "warp-to", N_("Puts a fighter on a cell of the board, or on the nearest free one"), \
    KEYS ( \
      NEEDED ("who", FORMULA, N_("Who"), N_("The fighter"), "fighter"), \
      NEEDED ("to", FORMULA, N_("To"), N_("The cell, or a fighter for its cell"), TAKES ("cell,fighter"))), \
    .pattern = "warp {who} to {to}", \
    .example = "warp user to target.cell", \
    INTENTS ( \
      INTENT (N_("Warp"), N_("Puts a fighter on another cell of the board at once."), \
        N_("warp teleport blink jump board grid"), "warp {who=$actor} to {to=$other}"))) \
  \
  SIMPLE_VERB (X, BECOME, become, N_("Gives a fighter the name, stats and skills of another template"), \
    KEYS ( \
      NEEDED ("who", FORMULA, N_("Who"), N_("The fighter"), "fighter"), \
      NEEDED ("template", FORMULA, N_("Template"), N_("The template"), "template")), \
    .pattern = "make {who} become {template}", \
    .example = "make user become dragon", \
    INTENTS ( \
      INTENT (N_("Transform"), N_("Turns a fighter into another template."), \
        N_("make become transform evolve morph form"), "make {who=$actor} become {template=$template}"))) \
  \
  SPECIAL_VERB (create, N_("Brings a new fighter or card into the battle"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("A fighter’s template, or a kind of card"), TAKES ("template,card")), \
      NEEDED ("in", FORMULA, N_("In"), N_("The side, or the zone")), \
      SLOT, \
      FIELD ("level", FORMULA, N_("Level"), N_("The fighter’s level; its side’s when left out"), "number"), \
      FIELD ("cell", FORMULA, N_("Cell"), N_("On a board, the cell that the fighter takes, or the nearest free one"), TAKES ("cell,fighter")), \
      AS (N_("A name for it"))), \
    .pattern = "create {what} in {in} [in slot {slot}] [at level {level}] [on {cell}] [as {as}]", \
    .example = "create wolf in user.side", \
    INTENTS ( \
      INTENT (N_("Summon a fighter"), N_("Brings a new fighter into a side."), \
        N_("create summon spawn minion reinforcement"), "create {what=$template} in {in=$actor.side}"), \
      INTENT (N_("Create a card"), N_("Puts a new card in a zone."), \
        N_("create card generate token"), "create {what=$card} in {in=$zone}"))) \
  X (CREATE_FIGHTER, create_fighter, ACTS) /* template, side, slot, level, cell; #1: a level is given */ \
  X (CREATE_CARD, create_card, ACTS) /* card, zone */ \
  \
  SPECIAL_VERB (destroy, N_("Takes a fighter or a card out of the battle for good"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("The fighter or card"), TAKES ("fighter,card"))), \
    .pattern = "destroy {what}", \
    .example = "destroy target", \
    INTENTS ( \
      INTENT (N_("Destroy"), N_("Takes a fighter or a card out of the battle for good."), \
        N_("destroy delete banish exile dismiss"), "destroy {what=$other}"))) \
  X (DESTROY, destroy, ACTS) /* fighter or card */ \
  \
  SIMPLE_VERB (X, MOVE, move, N_("Moves cards to a zone, keeping their order"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("A card, or a list"), "list of card"), \
      NEEDED ("to", FORMULA, N_("To"), N_("The zone"), "zone"), \
      FIELD ("at", WORD, N_("At"), N_("Which end of the zone they go to"), "top bottom", DEFAULT ("bottom"))), \
    .pattern = "move {what} to {to} [at {at}]", \
    .example = "move first(deck) to user.hand", \
    INTENTS ( \
      INTENT (N_("Move cards"), N_("Moves a card, or several, to a zone."), \
        N_("move draw discard deal steal card"), "move {what=first($pile)} to {to=$zone}"))) \
  \
  SIMPLE_VERB (X, SHUFFLE, shuffle, N_("Puts a zone’s cards in random order"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("The zone"), "zone")), \
    .pattern = "shuffle {what}", \
    .example = "shuffle deck", \
    INTENTS ( \
      INTENT (N_("Shuffle"), N_("Puts a zone’s cards in random order."), \
        N_("shuffle mix deck cards"), "shuffle {what=$pile}"))) \
  \
  SPECIAL_VERB (reveal, N_("Shows cards, or a hidden stat, to everyone"), \
    KEYS ( \
      NEEDED ("what", FORMULA, N_("What"), N_("A card, a list of cards, or a stat such as who.role"))), \
    .pattern = "reveal {what}", \
    .example = "reveal target.hand", \
    INTENTS ( \
      INTENT (N_("Reveal"), N_("Shows cards, or a hidden stat, to everyone."), \
        N_("reveal show hidden secret cards"), "reveal {what=$zone}"))) \
  X (REVEAL_CARDS, reveal_cards, ACTS) /* list */ \
  X (REVEAL_STAT, reveal_stat, ACTS) /* @stat: fighter */ \
  \
  SPECIAL_VERB (ask, N_("Waits for a person or a strategy to decide"), \
    KEYS ( \
      NEEDED ("question", REF, N_("Question"), N_("The question"), "questions"), \
      NEEDED ("who", FORMULA, N_("Who"), N_("The fighter that is asked"), "fighter"), \
      NEEDED ("from", FORMULA, N_("From"), N_("The list of options")), \
      FIELD ("optional", FORMULA, N_("Optional"), N_("Whether passing is allowed"), "flag"), \
      FIELD ("min", FORMULA, N_("Min"), N_("The fewest to pick; without this, the same as “at most”"), "number"), \
      FIELD ("max", FORMULA, N_("Max"), N_("The most to pick; makes the answer a list"), "number"), \
      FIELD ("ordered", BOOL, N_("Ordered"), N_("The answer keeps the order in which they were picked")), \
      AS (N_("A name for the answer")), \
      FIELD ("target_as", ID, N_("Target as"), N_("A name for the target that was picked with it"))), \
    .usual = "as", \
    .pattern = "ask {who} for {question}() from {from} [optional {+optional}] [optional if {optional}] " \
               "[at least {min}] [at most {max}] [in order {+ordered}] [as {as}] [target as {target_as}]", \
    .example = "ask who for action from who.skills as chosen", .open = TRUE, \
    INTENTS ( \
      INTENT (N_("Ask for a choice"), N_("Waits for a person or a strategy to pick from a list."), \
        N_("ask choose choice pick select decide prompt menu player"), "ask {who=$actor} for {question=$question} from {from=$options} as {as=chosen}"))) \
  X (ASK_TARGET, ask_target, ACTS) /* #1: as a list */ \
  \
  SPECIAL_VERB (emit, N_("Announces an event, and runs the triggers that hear it"), \
    KEYS ( \
      NEEDED ("event", REF, N_("Event"), N_("The event"), "events"), \
      FIELD ("order", FORMULA, N_("Order"), N_("The fighters that hear it, in order; everyone when left out"), TAKES ("list of fighter")), \
      AS (N_("A name for the event, so that later steps can read how triggers changed it"))), \
    .pattern = "emit {event}() [to {order}] [as {as}]", \
    .example = "emit damaged(who: target, amount: 5)", .open = TRUE, \
    INTENTS ( \
      INTENT (N_("Announce an event"), N_("Runs the triggers that listen for it."), \
        N_("emit event signal notify broadcast trigger"), "emit {event=$event}"))) \
  \
  SPECIAL_VERB (cancel, N_("Cancels the event that this trigger heard; no later trigger hears it"), \
    NO_KEYS, \
    .pattern = "cancel", \
    .example = "cancel", \
    INTENTS ( \
      INTENT (N_("Cancel the event"), N_("In a trigger, stops the event that it heard."), \
        N_("cancel prevent block negate immune dodge"), "cancel"))) \
  \
  SIMPLE_VERB (X, ROUND, round, N_("Begins the next round, or ends the battle at the round limit"), \
    NO_KEYS, \
    .pattern = "next round", \
    .example = "next round", \
    INTENTS ( \
      INTENT (N_("Begin the next round"), N_("Counts one more round, and ends the battle at the round limit."), \
        N_("next round turn advance"), "next round"))) \
  \
  SPECIAL_VERB (phase, N_("Runs steps as a named part of the round"), \
    KEYS ( \
      NEEDED ("id", ID, N_("ID"), N_("The name that a stat’s “reset” uses")), \
      FIELD ("name", TEXT, N_("Name"), N_("The name that people see")), \
      FIELD ("who", FORMULA, N_("Who"), N_("The fighter whose phase it is"), "fighter"), \
      BODY), \
    .pattern = "phase {id} [named {name}] [of {who}]:", \
    .example = "phase upkeep of who:", \
    INTENTS ( \
      INTENT (N_("Begin a phase"), N_("Runs the steps inside as a named part of the round."), \
        N_("phase stage upkeep turn"), "phase {id=upkeep}:"))) \
  X (PHASE_BEGIN, phase_begin, ACTS) /* @step: fighter */ \
  X (PHASE_END, phase_end, ACTS) /* @step: fighter */ \
  \
  SPECIAL_VERB (action, N_("Shows steps as one action in the log and the replay"), \
    KEYS ( \
      NEEDED ("kind", WORD, N_("Kind"), N_("What kind of action"), FRAY_ACTION_KINDS), \
      FIELD ("actor", FORMULA, N_("Actor"), N_("The fighter that acts; the one acting when left out"), "fighter"), \
      FIELD ("uses", FORMULA, N_("Uses"), N_("The skill, item, card or effect"), "thing"), \
      FIELD ("targets", FORMULA, N_("Targets"), N_("The fighter or fighters that it is aimed at"), TAKES ("list of fighter")), \
      FIELD ("cue", WORD, N_("Cue"), N_("How playback shows it"), FRAY_CUES), \
      BODY), \
    .pattern = "action {kind} [by {actor}] [using {uses}] [on {targets}] [with cue {cue}]:", \
    .example = "action skill by user using self on target:", \
    INTENTS ( \
      INTENT (N_("Group steps as an action"), N_("Shows the steps inside as one action in the replay."), \
        N_("action group record animation playback"), "action {kind=skill} by {actor=$actor}:"))) \
  \
  SPECIAL_VERB (say, N_("Writes a line in the log"), \
    KEYS ( \
      FIELD ("text", MESSAGE, N_("Text"), N_("The line")), \
      FIELD ("one_of", MESSAGES, N_("One of"), N_("Several lines, of which one is picked at random; that affects no roll of the battle")), \
      FIELD ("about", FORMULA, N_("About"), N_("The fighter that it concerns"), "fighter")), \
    .usual = "text", \
    .pattern = "say [{text}] [one of {one_of}] [about {about}]", \
    .example = "say \"{user} is angry.\"", \
    INTENTS ( \
      INTENT (N_("Write in the log"), N_("Writes a line for people to read."), \
        N_("say log print message text narrate"), "say \"{text=…}\""))) \
  X (SAY, say, ACTS) /* text, fighter */ \
  X (FLAVOUR, flavour, PURE) /* #count: which remark, as a number */ \
  \
  SPECIAL_VERB (miss, N_("Records that an attack came to nothing"), \
    KEYS ( \
      NEEDED ("target", FORMULA, N_("Target"), N_("The fighter that was missed"), "fighter"), \
      SOURCE, NOTE), \
    .pattern = "miss {target} [caused by {source}] [noting {note}]", \
    .example = "miss target", \
    INTENTS ( \
      INTENT (N_("Record a miss"), N_("Shows that an attack came to nothing."), \
        N_("miss dodge evade fail"), "miss {target=$other}"))) \
  X (MISS, miss, ACTS) /* target, source, note */ \
  \
  SPECIAL_VERB (rank, N_("Gives the next place in the outcome’s ranking"), \
    KEYS ( \
      NEEDED ("who", FORMULA, N_("Who"), N_("The side or fighter"), TAKES ("side,fighter")), \
      NEEDED ("score", FORMULA, N_("Score"), N_("What it scored"), "number"), \
      FIELD ("reward", FORMULA, N_("Reward"), N_("What it is paid"), "number")), \
    .pattern = "rank {who} with {score} [paying {reward}]", \
    .example = "rank who with who.hp", \
    INTENTS ( \
      INTENT (N_("Rank"), N_("Gives a side or a fighter the next place in the outcome."), \
        N_("rank score points standing reward"), "rank {who=$actor} with {score=0}"))) \
  X (RANK, rank, ACTS) /* who, score, reward; #1: there is a reward */ \
  \
  SPECIAL_VERB (finish, N_("Ends the battle at once"), \
    KEYS ( \
      FIELD ("winners", FORMULA, N_("Winners"), N_("A side or team, or a list; nobody when left out")), \
      FIELD ("reason", MESSAGE, N_("Reason"), N_("Why it ended"))), \
    .usual = "winners", \
    .pattern = "finish [won by {winners}] [because {reason}]", \
    .example = "finish won by user.side", \
    INTENTS ( \
      INTENT (N_("Win the battle"), N_("Ends the battle at once, and names the winners."), \
        N_("finish win victory lose end over"), "finish won by {winners=$winner}"), \
      INTENT (N_("End in a draw"), N_("Ends the battle at once, with no winner."), \
        N_("finish draw tie end over"), "finish"))) \
  X (FINISH, finish, ACTS) /* list, text; #1: they are sides */ \
  \
  SPECIAL_VERB (expect, N_("Fails the battle, or the test, unless a condition holds"), \
    KEYS ( \
      NEEDED ("that", FORMULA, N_("That"), N_("The condition"))), \
    .pattern = "expect {that}", \
    .example = "expect foe.hp = 6", \
    INTENTS ( \
      INTENT (N_("Expect"), N_("Fails the battle, or the test, unless a condition holds."), \
        N_("expect assert test check verify"), "expect {that=$other.$health > 0}"))) \
  X (EXPECT, expect, PURE) /* always fails */
/* clang-format on */

/* Calls X (NAME, name, purity) for each operation that a verb has. */
#define FRAY_VERB_OPERATIONS(X) FRAY_VERBS (FRAY_SIMPLE_VERB_OPERATION, FRAY_SKIP_ENTRY, FRAY_SKIP_ENTRY, X)
#define FRAY_SIMPLE_VERB_OPERATION(X, NAME, name, ...) X (NAME, name, ACTS)
#define FRAY_SKIP_ENTRY(...)
