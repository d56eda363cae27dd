/* Texts that are typed: steps, parameters, a formula or a message. Each input is tried as all of them.
 *
 * Any text parses, and each value's origin lies in it. Updating it with no edit changes no byte. Where no
 * line has a fault, printing its steps gives a text that means the same, and updating it with an edit gives
 * one that means the edited steps. Parameters that print read back the same. Highlights are in order and
 * never overlap, and a line's step begins no later than that line. At any byte, completion, help and the list
 * of steps give UTF-8 and places in the text, and each step of that list parses. A rename from there is
 * refused with a reason, or changes nothing but the name. */
#include "fuzz.h"

#include "assist/fray-assist.h"
#include "files/fray-file.h"
#include "refactor/fray-rename.h"
#include "schema/fray-path.h"
#include "syntax/fray-params-text.h"
#include "syntax/fray-syntax-private.h"

/* clang-format off */
static const char *const words[] = {
  "\n", "\n  ", "\n\t", "\r", " ", "\xe3\x80\x80", ":", ",", "：", "，", "(", ")", "[", "]", "{", "}", "{{", ".", "#", " # ",
  "\"", "'", "“", "”", "\\", "\\n", "=", " + ", " and ", " is ", " in ", "not ", "else", "else:", "else if ", "if a: ",
  "for each a in ", "let a = ", "let a: list of ", "say ", "one of ", " zh_CN ", " as a", " with ", " by ", " to ", "a: ",
  "emit ", "ask ", "@x-a 1\n", "@", "{\"do\": \"break\"}", "user", "target.hp", "self.", "filter(", "_", "力量", "e\xcc\x81",
  "2d6", ".5", "50%", "yes", "a: number = 1", NULL,
};
/* clang-format on */

static FrayValue *
duel (void)
{
  static FrayValue *pack;

  if (!pack) {
    g_autoptr (FrayValue) whole = fray_samples_load ("duel");
    g_autoptr (FrayValue) row = fray_value_new_map ();
    fray_value_add_string (row, "id", "typed");
    pack = fray_value_copy (whole);
    fray_value_put (pack, "tests", fray_value_new_list ());
    fray_value_append (fray_value_put (pack, "skills", fray_value_copy (fray_value_get (whole, "skills"))),
                       fray_value_ref (row));
    fray_value_append (fray_value_put (pack, "rules", fray_value_copy (fray_value_get (whole, "rules"))),
                       fray_value_ref (row));
  }
  return pack;
}

static void
check_span (const char *text, FraySpan span)
{
  g_assert_cmpuint (span.start, <=, span.end);
  g_assert_cmpuint (span.end, <=, strlen (text));
  g_assert_true (g_utf8_validate_len (text + span.start, span.end - span.start, NULL));
}

static void
check_optional_text (const char *text)
{
  g_assert_true (!text || g_utf8_validate (text, -1, NULL));
}

/* Gives whether all of it parsed. */
static gboolean
check_origins (const FrayParsed *parsed)
{
  GHashTableIter iter;
  gpointer value = NULL, origin = NULL;
  gboolean is_sound = TRUE;

  for (g_hash_table_iter_init (&iter, parsed->origins); g_hash_table_iter_next (&iter, &value, &origin);) {
    check_span (parsed->text, ((FrayOrigin *) origin)->value);
    check_span (parsed->text, ((FrayOrigin *) origin)->key);
    check_optional_text (fray_value_get_string (value, FRAY_KEY_ERROR));
    is_sound &= !fray_value_get (value, FRAY_KEY_ERROR);
  }
  return is_sound;
}

static void
check_means (const char *text, FrayValue *steps)
{
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text);

  if (!fray_steps_mean_the_same (parsed->tree, steps))
    g_error ("this:\n%s\ndoes not mean this:\n%s", text, fray_steps_print (steps, NULL));
}

/* @value with one of the strings in it replaced by @word. */
static FrayValue *
edit_any_string (GRand *dice, FrayValue *value, const char *word)
{
  if (fray_value_string (value))
    return fray_value_new_string (word);
  if (fray_value_length (value) == 0 || fray_value_get (value, FRAY_KEY_ERROR))
    return fray_value_ref (value);

  guint index = fuzz_below (dice, fray_value_length (value));
  FrayValue *copy = fray_value_copy (value);
  fray_value_replace_at (copy, index, edit_any_string (dice, fray_value_at (value, index), word));
  return copy;
}

static gboolean
check_steps (GRand *dice, const char *text)
{
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text);
  gboolean is_sound = check_origins (parsed);
  g_autofree char *unchanged = fray_steps_update (text, parsed->tree);
  g_autoptr (FrayValue) edited = edit_any_string (dice, parsed->tree, fuzz_pick (dice, words));
  g_autofree char *printed = fray_steps_print (parsed->tree, NULL),
                  *updated = fray_steps_update (text, edited);

  g_assert_cmpstr (unchanged, ==, text);
  if (is_sound) {
    check_means (printed, parsed->tree);
    check_means (updated, edited);
  } else {
    /* Printing lines the steps up, which may mend a line that was indented wrongly. */
    check_optional_text (printed);
    check_optional_text (updated);
  }

  guint line = fuzz_below (dice, 8);
  g_autofree char *path = fray_step_at_line (parsed, line);
  if (path) {
    g_assert_cmpint (fray_value_kind (fray_path_get (parsed->tree, path)), ==, FRAY_VALUE_MAP);
    g_assert_cmpint (fray_line_of_path (parsed, path), <=, line);
  }
  return is_sound;
}

static gboolean
check_params (const char *text)
{
  g_autoptr (FrayParsed) parsed = fray_params_parse (text, TRUE);
  gboolean is_sound = check_origins (parsed);
  g_autofree char *printed =
    fray_params_print (fray_value_get (parsed->tree, "rows"), fray_value_get (parsed->tree, "defaults"));
  g_autoptr (FrayParsed) again = printed ? fray_params_parse (printed, TRUE) : NULL;

  if (again)
    fuzz_check_same (again->tree, parsed->tree);
  return is_sound;
}

static void
check_highlights (FraySyntax syntax, const char *text)
{
  g_autoptr (GArray) highlights = fray_highlight (syntax, text);
  guint done = 0;

  for (guint i = 0; i < highlights->len; i++) {
    FrayHighlight highlight = g_array_index (highlights, FrayHighlight, i);
    check_span (text, highlight.span);
    g_assert_true (done <= highlight.span.start && highlight.style < FRAY_N_STYLES);
    done = highlight.span.end;
  }
}

static void
check_completion (const FrayTypedText *typed, guint at)
{
  FraySpan word;
  g_autoptr (GPtrArray) proposals = fray_complete (typed, at, &word);

  check_span (typed->text, word);
  for (guint i = 0; i < proposals->len; i++) {
    const FrayProposal *proposal = proposals->pdata[i];
    g_assert_true (g_str_has_prefix (proposal->insert, proposal->text));
    fuzz_check_text (g_strdup (proposal->insert));
    fuzz_check_text (g_strdup (proposal->usage));
    check_optional_text (proposal->help);
  }
}

static void
check_rename (const FrayTypedText *typed, const FrayMeaning *meaning)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) pack =
    fray_path_set (typed->pack, typed->path, fray_lines_from_text (typed->text), NULL);
  g_autoptr (FrayValue) renamed = fray_rename (pack, meaning->definition, "fresh_name", &error);

  if (!renamed) {
    fuzz_refused (error);
    return;
  }
  const char *old_name = strrchr (meaning->definition, '.') + 1;
  g_autofree char *text = fray_steps_to_text (fray_path_get (renamed, typed->path));
  g_autoptr (GString) undone = g_string_new (text);
  g_string_replace (undone, "fresh_name", old_name, 0);
  g_autoptr (FrayParsed) before = fray_steps_parse (typed->text);
  check_means (undone->str, before->tree);
}

static void
check_meaning (const FrayTypedText *typed, guint at)
{
  g_autoptr (FrayMeaning) meaning = fray_meaning_at (typed, at);

  if (!meaning)
    return;
  check_span (typed->text, meaning->word);
  check_span (typed->text, meaning->defined);
  fuzz_check_text (g_strdup (meaning->usage));
  check_optional_text (meaning->help);
  check_optional_text (meaning->path);
  if (meaning->definition && typed->syntax == FRAY_SYNTAX_STEPS && !strstr (typed->text, "fresh_name"))
    check_rename (typed, meaning);
}

static void
check_intents (const FrayTypedText *typed, guint at)
{
  g_autoptr (GPtrArray) intents = fray_intents_list (typed, at);
  g_autofree char *query = g_utf8_substring (typed->text, 0, MIN (g_utf8_strlen (typed->text, -1), 20));
  g_autoptr (GPtrArray) found = fray_intents_search (intents, query);

  for (guint i = 0; i < found->len; i++) {
    const FrayIntent *intent = found->pdata[i];
    g_autoptr (FrayParsed) parsed = fray_steps_parse (intent->text);
    g_assert_true (check_origins (parsed));
    for (guint k = 0; k < intent->blanks->len; k++)
      check_span (intent->text, g_array_index (intent->blanks, FrayBlank, k).span);
  }
}

static gboolean
run_steps (GBytes *input)
{
  static const char *const paths[] = {
    [FRAY_SYNTAX_STEPS] = "skills.typed.steps",
    [FRAY_SYNTAX_PARAMS] = "rules.typed.params",
    [FRAY_SYNTAX_FORMULA] = "skills.typed.targets",
    [FRAY_SYNTAX_MESSAGE] = "skills.typed.description",
  };
  g_autoptr (GRand) dice = fuzz_dice (input);
  g_autofree char *text = fuzz_text (input);

  if (!g_utf8_validate (text, -1, NULL))
    return FALSE;
  gboolean is_steps = check_steps (dice, text), is_params = check_params (text);
  for (FraySyntax syntax = 0; syntax < G_N_ELEMENTS (paths); syntax++)
    check_highlights (syntax, text);

  /* The rest checks the pack, so each input gets one syntax and one byte, which may be past the end. */
  FraySyntax syntax = fuzz_below (dice, 3) > 0 ? FRAY_SYNTAX_STEPS : fuzz_below (dice, G_N_ELEMENTS (paths));
  FrayTypedText typed = { duel (), paths[is_params ? FRAY_SYNTAX_PARAMS : syntax],
                          is_params ? FRAY_SYNTAX_PARAMS : syntax, text };
  guint at = fuzz_below (dice, strlen (text) + 2);
  check_completion (&typed, at);
  check_meaning (&typed, at);
  if (typed.syntax == FRAY_SYNTAX_STEPS && fuzz_below (dice, 4) == 0)
    check_intents (&typed, at);
  return is_steps || is_params;
}

static void
add_texts (GPtrArray *seeds, FrayValue *value)
{
  FRAY_VALUE_EACH (child, value) {
    const char *key = fray_value_key_at (value, child_index);
    if (g_strcmp0 (key, "steps") == 0 && fray_value_length (child) > 0)
      g_ptr_array_add (seeds, fuzz_bytes (fray_steps_to_text (child)));
    else if (g_strcmp0 (key, "params") == 0 && fray_value_string (child))
      g_ptr_array_add (seeds, fuzz_bytes (g_strdup (fray_value_string (child))));
    else
      add_texts (seeds, child);
  }
}

static void
seed_steps (GPtrArray *seeds)
{
  g_autoptr (GPtrArray) packs = fuzz_packs ();

  for (guint i = 0; i < packs->len; i++)
    add_texts (seeds, packs->pdata[i]);
}

static GBytes *
mutate_steps (GRand *dice, GBytes *input, GBytes *donor)
{
  return fuzz_mutate_pieces (dice, input, donor, fuzz_below (dice, 4) ? " \n()[]{},.:\"" : "\n", words);
}

const FuzzTarget fuzz_steps = { "steps", run_steps, seed_steps, mutate_steps, words, 150 };
