/* Completion. In each text, "|" is the cursor. */
#include "typing.h"

#include "files/fray-file.h"

#define SKILL "skills.chop.steps"
#define TRIGGER "effects.burn.triggers.0.steps"

/* Each list is of texts to insert, set apart by commas. */
typedef struct {
  const char *path, *text;
  const char *offered, *not_offered; /* Without the second, nothing else is offered. */
} Case;

static GPtrArray *
complete (const char *path, const char *text, FraySpan *word)
{
  guint at = 0;
  FrayTypedText typed = typing (path, text, &at);
  return fray_complete (&typed, at, word);
}

static const FrayProposal *
find (const GPtrArray *proposals, const char *insert)
{
  for (guint i = 0; i < proposals->len; i++)
    if (g_str_equal (((FrayProposal *) proposals->pdata[i])->insert, insert))
      return proposals->pdata[i];
  return NULL;
}

static void
check_proposals (const Case *one, const GPtrArray *proposals)
{
  g_auto (GStrv) offered = g_strsplit (one->offered, ",", -1);
  g_auto (GStrv) not_offered = g_strsplit (one->not_offered ? one->not_offered : "", ",", -1);

  for (char **insert = offered; *insert; insert++)
    if (!find (proposals, *insert))
      g_test_fail_printf ("“%s” lacks “%s”", one->text, *insert);
  for (guint i = 0; i < proposals->len; i++) {
    const FrayProposal *proposal = proposals->pdata[i];
    g_assert_nonnull (proposal->usage);
    if (one->not_offered ? g_strv_contains ((const char *const *) not_offered, proposal->insert)
                         : !g_strv_contains ((const char *const *) offered, proposal->insert))
      g_test_fail_printf ("“%s” offers “%s”", one->text, proposal->insert);
  }
}

static void
test_cases (gconstpointer cases)
{
  for (const Case *one = cases; one->path; one++) {
    g_autoptr (GPtrArray) proposals = complete (one->path, one->text, &(FraySpan){ 0 });
    check_proposals (one, proposals);
  }
}

static void
test_words_of_boards (void)
{
  static const Case cases[] = {
    { "rules.wound.steps", "|", "walk ,push ,warp ", "" },
    { "rules.wound.steps", "walk who to |", "who.cell,who.enemies,reachable(,cell(", "amount,forest" },
    { "rules.wound.steps", "walk who to B2 |", "within ,before each step emit ,after each step emit ,as " },
    { "rules.wound.steps", "walk who to B2, after each step emit |", "arrived", "go" },
    { "rules.wound.steps", "set who.cell.terrain to |", "forest,wall", "knight,amount" },
    { "rules.wound.steps", "let n = distance(|", "who,who.cell", "amount" },
    { "rules.wound.steps", "let n = who.cell.|", "x,y,terrain,occupant,free" },
    { "rules.wound.steps", "let n = who.cell.terrain.|", "cover,blocks", "hp" },
    { "terrain.forest.cost", "|", "cover,cell.x,from.y,who.hp,distance(", "holder" },
    { "can_pass", "|", "who,other", "" },
  };
  static const Case without_terrain[] = {
    { SKILL, "|", "change ", "walk ,push ,warp " },
    { SKILL, "let n = |", "fighters", "cells,has_board,user.cell,distance(" },
    { NULL },
  };
  const char *path = g_test_get_filename (G_TEST_DIST, "language", "packs", "boards.fray.json", NULL);
  g_autoptr (FrayFile) file = fray_file_open (path, FRAY_FILE_PACK, NULL, NULL);

  for (const Case *one = cases; one < cases + G_N_ELEMENTS (cases); one++) {
    guint at = 0;
    FrayTypedText typed = typing (one->path, one->text, &at);

    typed.pack = file->root;
    g_autoptr (GPtrArray) proposals = fray_complete (&typed, at, &(FraySpan){ 0 });
    check_proposals (one, proposals);
  }
  test_cases (without_terrain);
}

static const Case verbs[] = {
  { SKILL, "|", "change ,for each ,count down ,inherited,next round,else:,wound(,land(", "user,burn,floor(" },
  { "rules.wound.steps", "|", "wound(", "land(" },
  { SKILL, "wou|", "wound(" },
  { SKILL, "if yes:\n  cha|\nbreak", "change " },
  { SKILL, "if yes: cha|", "change " },
  { SKILL, "if yes:\n  break\nelse: cha|", "change " },
  { SKILL, "if yes:\n  break\nelse |", "if " },
  { "strategies.wise.steps", "|", "let " },
  { "strategies.wise.steps", "let n = who.spe|", "speed" },
  { SKILL, "self.|", "land(" },
  { TRIGGER, "eve|", "event.", "" },
  { TRIGGER, "event.ail|", "ailment." },
  { SKILL, "sel|", "self.", "" },
  { NULL },
};

static const Case clauses[] = {
  { SKILL, "for |", "each " },
  { SKILL, "change target.hp |", "by " },
  { SKILL, "change target.hp by 3 |", "caused by ,noting ,as " },
  { SKILL, "change target.hp by 3 as lost, |", "caused by ,noting " },
  { SKILL, "change target.hp by 3 caused |", "by " },
  { SKILL, "apply burn to target for 3 |", "rounds " },
  { SKILL, "apply burn to target for 3 rounds,\n  |", "adding ,with ,caused by ,as " },
  { SKILL, "say |", "one of ,about " },
  { SKILL, "worst(user) |", "as " },
  { SKILL, "if user.standing an|", "and " },
  { SKILL, "if (user.standing o|", "or " },
  { NULL },
};

static const Case types[] = {
  { SKILL, "apply |", "burn,poison,中毒,worst(,held(,if(,random(,first(,last(,find(,lowest(,highest(" },
  { TRIGGER, "apply |", "self,event.ailment,burn", "event.who,event.amount,holder,chop,worth(,floor(" },
  { SKILL, "let kept = held(user, burn)\napply k|", "kept,kept.kind" },
  { SKILL, "apply 中|", "中毒" },
  { SKILL, "apply burn to |", "user,target,holder,actor,self.holder", "burn,wolf,power,user.hp,hero" },
  { "tests.trial.steps", "apply burn to |", "hero", "red" },
  { SKILL, "change |", "target.hp,target.max_hp,user.speed", "user,target.weakness,scale,floor(" },
  { SKILL, "change target.hp by -|", "power,scale,user.speed,worth(,floor(",
    "user,burn,worst(,chance(,fire" },
  { SKILL, "change target.hp by clamp(|", "power,scale", "user" },
  { SKILL, "set target.weakness to |", "fire,ice,user.weakness", "burn,scale,user.hp" },
  { SKILL, "if target.weakness = |", "fire,ice", "burn,scale" },
  { SKILL, "if |", "user,user.hp,chance(,not ", "wound(" },
  { SKILL, "for each who in |", "fighters,user.enemies,user.hand,filter(", "user,burn,floor(" },
  { SKILL, "let n = count(|", "fighters,user.hand", "user,scale" },
  { SKILL, "let rest = fighters - |", "user,user.allies", "burn,scale" },
  { SKILL, "create |", "wolf,gem", "burn,user" },
  { SKILL, "create gem in |", "deck,user.hand", "user.side" },
  { SKILL, "create wolf in |", "user.side", "deck" },
  { SKILL, "move |", "gem,deck", "burn,user" },
  { SKILL, "ask |", "user", "burn" },
  { SKILL, "ask user for move from |", "user.skills", "user.effects,chop" },
  { "rules.worst.steps", "return |", "burn", "who" },
  { SKILL, "wound(user, target, |", "power,amount: ", "user,who: ,from: " },
  { SKILL, "let n = worth(|", "user,who: ", "power" },
  { TRIGGER, "change holder.hp by eve|", "event.amount", "event.who" },
  { TRIGGER, "shuffle eve|", "event.", "" },
  { NULL },
};

static const Case fields[] = {
  { SKILL, "change target.|", "hp,max_hp,speed,hand,side,enemies", "gold,stacks,user,power" },
  { SKILL, "change target.side.|", "gold,bench", "hp" },
  { SKILL, "let n = first(user.effects).|", "stacks,heat", "hp,land(" },
  { TRIGGER, "if event.|", "who,amount,cancelled", "hp" },
  { SKILL, "let n = sum(foe in user.enemies, foe.sp|", "speed" },
  { SKILL, "let n = sum(user.enemies, i|", "it.hp", "" },
  { SKILL, "apply effects.|", "burn,poison,中毒" },
  { SKILL, "set user.weakness to element.|", "fire,ice" },
  { SKILL, "let n = nobody.|", "" },
  { SKILL, "say \"{user.sp|", "speed" },
  { SKILL, "say \"a\\\"{user}\" zh_CN “{floor(user.sp|)}”", "speed" },
  { NULL },
};

static const Case words[] = {
  { SKILL, "place target at |", "field,bench,waiting,fallen,gone" },
  { SKILL, "action skill with cue r|", "ranged" },
  { SKILL, "emit |", "struck" },
  { SKILL, "ask user for |", "move" },
  { SKILL, "emit struck(who: user, |", "ailment: ,amount: " },
  { SKILL, "emit struck(ailment: |", "burn", "user" },
  { SKILL, "let n = 1 + max(2, wound(user, amount: 1, |", "who: " },
  { SKILL, "say \"{worth(w|", "who: ", "" },
  { SKILL, "let n = dice(4, 6, keep|", "keep_highest: ,keep_lowest: " },
  { SKILL, "let n = user.resist[|", "fire,ice", "scale" },
  { SKILL, "land(|", "foe: ,target", "" },
  { SKILL, "apply burn to user with |", "heat: " },
  { SKILL, "apply burn to user with heat: |", "scale", "user" },
  { SKILL, "let x: |", "number,fighter,element,list of ", "burn" },
  { SKILL, "let x: list of ele|", "element" },
  { SKILL, "if target is #|", "#beast,#good,#bad" },
  { SKILL, "if target is |", "wolf,#beast", "burn,effect" },
  { SKILL, "if has(target, |", "burn,#bad,effect", "wolf" },
  { NULL },
};

static const Case nothing_due[] = {
  { SKILL, "# cha|", "" },        { SKILL, "break # cha|", "" },
  { SKILL, "break #be|", "" },    { SKILL, "break #note u|", "" },
  { SKILL, "say \"us|", "" },     { SKILL, "say \"{{us|\"", "" },
  { SKILL, "let |", "" },         { SKILL, "let n = 1|", "" },
  { SKILL, "break\n@x-a |", "" }, { NULL },
};

static const Case scopes[] = {
  { SKILL, "let vigour = 1\nlet n = vi|", "vigour" },
  { SKILL, "let n = vig|\nlet vigour = 1", "" },
  { SKILL, "if yes:\n  let vigour = 1\nlet n = vig|", "" },
  { SKILL, "if yes:\n  let vigour = 1\nelse:\n  let n = vig|", "" },
  { SKILL, "if yes: change user.hp by 1 as vigour\nlet n = vig|", "vigour" },
  { "skills.hack.steps", "change swi|", "swings" },
  { SKILL, "change swi|", "" },
  /* Lines that do not parse, above the cursor or before it. */
  { SKILL, "for each victim in user.enemies\n  change victim.sp|", "speed" },
  { SKILL, "what is this\nchange user.sp|", "speed" },
  { SKILL, "chnge user.hp by user.sp|", "speed" },
  { SKILL, "nothing(user.sp|", "speed" },
  { "skills.gone.steps", "apply poi|", "poison" },
  { NULL },
};

static const Case other_texts[] = {
  { "rules.wound.params", "who: |", "fighter,element,list of ", "wolf" },
  { "events.struck.fields", "a: number, b: list of fig|, c: flag", "fighter" },
  { "rules.wound.params", "who: fighter, |", "" },
  { "rules.wound.params", "kind: element = |", "fire,ice,none" },
  { "rules.worth.value", "2 * wh|", "who.hp,who.speed", "who" },
  { "rules.worth.value", "max(who.sp|", "speed" },
  { "effects.burn.triggers.0.if", "event.who is #be|", "#beast", "" },
  { "skills.chop.description", "Hits for {pow|", "power" },
  { "skills.chop.description", "Hits for {power} pow|", "" },
  { NULL },
};

/* The first proposal replaces the word, and leaves a pack with no errors. */
static void
test_a_misspelt_name_is_mended (void)
{
  static const char *const cases[][2] = {
    { "apply posion| to target", "apply poison to target" },
    { "apply |posion to target", "apply poison to target" },
    { "apply pos|ion to target", "apply poison to target" },
    { "chnage| target.hp by 1", "change target.hp by 1" },
    { "change tagret|.hp by 1", "change target.hp by 1" },
    { "change target.sped| by 1", "change target.speed by 1" },
    { "change target.hp by flor|(power)", "change target.hp by floor(power)" },
    { "change target.hp bz| 1", "change target.hp by 1" },
    { "wond|(user, target)", "wound(user, target)" },
    { "wound(user, target, amuont|: 2)", "wound(user, target, amount: 2)" },
    { "let n = worth(woh|: user)", "let n = worth(who: user)" },
    { "let n = user.resits|[ice]", "let n = user.resist[ice]" },
    { "let n = elemnt|.fire", "let n = element.fire" },
    { "emit struk|(who: user)", "emit struck(who: user)" },
    { "if target is #baest|: return", "if target is #beast: return" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    FraySpan word;
    guint at = 0;
    FrayTypedText typed = typing (SKILL, cases[i][0], &at);
    g_autoptr (GPtrArray) proposals = fray_complete (&typed, at, &word);
    g_assert_cmpuint (proposals->len, >, 0);
    g_autofree char *mended =
      g_strdup_printf ("%.*s%s%s", (int) word.start, typed.text,
                       ((FrayProposal *) proposals->pdata[0])->insert, typed.text + word.end);
    g_assert_cmpstr (mended, ==, cases[i][1]);
  }
}

static void
test_proposals_explain_themselves (void)
{
  static const char *const cases[][4] = {
    { "|", "remove ", "remove … [from …]", "Takes effects or skills away" },
    { "|", "wound(", "wound(from: fighter, who: fighter, amount: number = 1)", "Tears at a fighter" },
    { "apply |", "burn", "burn: effect", "It hurts" },
    { "change user.|", "max_hp", "max_hp: number", "What is left to lose" },
    { "if user.|", "standing", "standing: flag", "Whether it is on the field" },
    { "let n = |", "floor(", "floor(x)", "Rounds down" },
    { "let n = |", "scale", "scale: number = 2", NULL },
    { "grant chop |", "to ", "grant … to …", "The fighter" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) proposals = complete (SKILL, cases[i][0], &(FraySpan){ 0 });
    g_assert_cmpstr (find (proposals, cases[i][1])->usage, ==, cases[i][2]);
    g_assert_cmpstr (find (proposals, cases[i][1])->help, ==, cases[i][3]);
  }
}

/* Whatever a sample's author typed was on offer there, once all of it had been typed. */
static void
test_samples_can_be_typed (void)
{
  g_auto (GStrv) samples = fray_samples_list ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  guint tried = 0;

  for (char **id = samples; *id; id++) {
    g_autoptr (FrayValue) pack = fray_samples_load (*id);
    FRAY_VALUE_EACH (rule, fray_value_get (pack, "rules")) {
      g_autofree char *path = g_strdup_printf ("rules.%s.steps", fray_value_get_string (rule, "id"));
      g_autofree char *text = fray_steps_to_text (fray_value_get (rule, "steps"));
      g_autoptr (GArray) tokens = fray_highlight (FRAY_SYNTAX_STEPS, text);
      FrayTypedText typed = { pack, path, FRAY_SYNTAX_STEPS, text };
      for (guint i = 0; i < tokens->len; i++) {
        FrayHighlight token = g_array_index (tokens, FrayHighlight, i);
        if ((token.style != FRAY_STYLE_NAME && token.style != FRAY_STYLE_CALL &&
             token.style != FRAY_STYLE_KEY) ||
            (!g_test_thorough () && g_rand_int_range (dice, 0, 40) > 0))
          continue;
        g_autoptr (FrayMeaning) meaning = fray_meaning_at (&typed, token.span.end);
        g_autofree char *name = g_strndup (text + token.span.start, token.span.end - token.span.start);
        /* A new name is not for completion to know. */
        if (!meaning || meaning->defined.start == token.span.start ||
            g_str_has_prefix (text + token.span.end, " in ") ||
            (meaning->definition && g_str_has_prefix (meaning->definition, "phases.")))
          continue;
        g_autoptr (GPtrArray) proposals = fray_complete (&typed, token.span.end, &(FraySpan){ 0 });
        if (proposals->len == 0 || !g_str_equal (((FrayProposal *) proposals->pdata[0])->text, name))
          g_test_fail_printf ("%s %s: %.*s|", *id, path, (int) MIN (token.span.end, 50),
                              text + token.span.end - MIN (token.span.end, 50));
        tried++;
      }
    }
  }
  g_assert_cmpuint (tried, >, 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/complete/verbs-and-rules-begin-a-step", verbs, test_cases);
  g_test_add_data_func ("/complete/the-clauses-that-are-left", clauses, test_cases);
  g_test_add_data_func ("/complete/only-the-type-that-is-due", types, test_cases);
  g_test_add_data_func ("/complete/fields-by-their-owner", fields, test_cases);
  g_test_add_data_func ("/complete/words-events-arguments-and-tags", words, test_cases);
  g_test_add_data_func ("/complete/nothing-in-comments-and-text", nothing_due, test_cases);
  g_test_add_data_func ("/complete/names-in-scope", scopes, test_cases);
  g_test_add_data_func ("/complete/parameters-formulas-and-messages", other_texts, test_cases);
  g_test_add_func ("/complete/words-of-boards", test_words_of_boards);
  g_test_add_func ("/complete/a-misspelt-name-is-mended", test_a_misspelt_name_is_mended);
  g_test_add_func ("/complete/proposals-explain-themselves", test_proposals_explain_themselves);
  g_test_add_func ("/complete/samples-can-be-typed", test_samples_can_be_typed);
  return g_test_run ();
}
