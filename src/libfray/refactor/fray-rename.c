/* Renames a definition throughout a pack, its test rows included.
 *
 * fray-uses.h does most of it. But a word in a test's `choices` may name several things, and only the battle
 * can tell which. So such a test is played before and after the rename, and each choice is spelt in the way
 * that picks the same options. */
#include "refactor/fray-rename.h"

#include "base/fray-error.h"
#include "drive/fray-script.h"
#include "drive/fray-test-row.h"
#include "refactor/fray-uses-recipes.h"
#include "refactor/fray-uses.h"
#include "schema/fray-path.h"
#include "syntax/fray-pack-tree.h"
#include "vm/fray-vm-private.h"

#define MOST_OCCURRENCES 6 /* In one text. Each doubles its spellings; those past this go together. */

static gboolean
is_word_byte (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_' || (guchar) byte >= 0x80;
}

static const char *
find_word (const char *text, const char *from, const char *word)
{
  const char *at = text && *word ? strstr (from, word) : NULL;

  /* Messages put ids in curly quotes. */
  for (; at; at = strstr (at + 1, word)) {
    const char *end = at + strlen (word);
    gboolean follows_quote = at - text >= 3 && g_str_has_prefix (at - 3, "“");
    gboolean starts_word = at == text || !is_word_byte (at[-1]) || follows_quote;
    gboolean ends_word = !is_word_byte (*end) || g_str_has_prefix (end, "”");
    if (starts_word && ends_word)
      break;
  }
  return at;
}

/* @text with the new name at each occurrence of the old one whose bit is in @which; NULL past the last way.
 */
static char *
spell (const FrayRenaming *renaming, const char *text, guint which)
{
  GString *spelt = g_string_new (NULL);
  const char *done = text;
  guint count = 0;

  for (const char *at; (at = find_word (text, done, renaming->from)); done = at + strlen (renaming->from)) {
    count = MIN (count + 1, MOST_OCCURRENCES);
    g_string_append_len (spelt, done, at - done);
    gboolean is_renamed = (which >> (count - 1)) & 1;
    g_string_append (spelt, is_renamed ? renaming->to : renaming->from);
  }
  g_string_append (spelt, done);
  gboolean is_past_the_last = (which >> count) != 0;
  return g_string_free (spelt, is_past_the_last);
}

typedef struct {
  FrayObserver observer;
  GString *picks;
} PickLogger;

static void
note_picks (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  GString *picks = ((PickLogger *) observer)->picks;

  if (note->kind != FRAY_NOTE_ANSWER)
    return;
  for (guint i = 0; i < battle->s.offers; i++)
    if (battle->offers[i].pick)
      g_string_append_printf (picks, "%u:%u,", i, (guint) battle->offers[i].pick);
  g_string_append_c (picks, ';');
}

static guint
no_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  return 1;
}

/* What the first @count of @choices pick, as text. It stops short at a choice that is not legal. */
static char *
list_picks (FrayBattle *battle, char **choices, guint count)
{
  FrayValue *test = fray_program_get_encounter (battle->program);
  g_autoptr (FrayScript) script = fray_script_read (test, NULL);
  PickLogger logger = { { note_picks, no_text }, g_string_new (NULL) };

  if (script) {
    g_strfreev (script->choices);
    script->choices = g_new0 (char *, count + 1);
    for (guint i = 0; i < count; i++)
      script->choices[i] = g_strdup (choices[i]);
    script->waiting_sides = G_MAXUINT64;
    fray_battle_reset (battle, fray_encounter_seed (test));
    battle->observer = &logger.observer;
    fray_script_play (script, battle, NULL);
    battle->observer = NULL;
  }
  return g_string_free (logger.picks, FALSE);
}

/* Takes @value. */
static void
set_test_key (FrayValue **pack, guint test, const char *key, FrayValue *value)
{
  g_autoptr (FrayValue) old = *pack;
  g_autofree char *path = g_strdup_printf ("tests.#%u.%s", test, key);
  *pack = fray_path_set (old, path, value, NULL);
}

static FrayValue *
test_at (FrayValue *pack, guint index)
{
  return fray_value_at (fray_value_get (pack, "tests"), index);
}

static FrayProgram *
program_new (FrayRules *rules, guint test)
{
  return fray_program_new (rules, fray_value_get_string (test_at (fray_rules_get_pack (rules), test), "id"),
                           FRAY_PROGRAM_OBSERVED | FRAY_PROGRAM_TEST, NULL);
}

static gboolean
has_two_meanings (const FrayRules *rules, const char *word, const char *choice)
{
  guint meanings = 0;

  for (const FraySymbol *symbol = g_hash_table_lookup (rules->symbols, word); symbol; symbol = symbol->next)
    meanings += fray_uses_can_be_chosen (symbol);
  /* Answers have words of their own too. */
  return meanings + (fray_word_index ("pass battle", word, -1) >= 0) > 1 && find_word (choice, choice, word);
}

static gboolean
is_ambiguous (const FrayRenaming *renaming, const char *before, const char *after)
{
  return has_two_meanings (renaming->before, renaming->from, before) ||
         has_two_meanings (renaming->after, renaming->to, after);
}

/* FALSE if no spelling of some choice does what it did. The checker's guess is tried first, and stands where
 * the test cannot be played. */
static gboolean
update_choices (const FrayRenaming *renaming, FrayValue **pack, guint test)
{
  g_auto (GStrv) old =
    fray_script_words (fray_value_get (test_at (fray_rules_get_pack (renaming->before), test), "choices"));
  g_auto (GStrv) now = fray_script_words (fray_value_get (test_at (*pack, test), "choices"));
  guint first = 0;

  while (old[first] && !is_ambiguous (renaming, old[first], now[first]))
    first++;
  if (!old[first])
    return TRUE;

  g_autoptr (FrayProgram) old_program = program_new (renaming->before, test);
  g_autoptr (FrayProgram) new_program = old_program ? program_new (renaming->after, test) : NULL;
  if (!new_program)
    return TRUE;

  g_autoptr (FrayBattle) before = fray_battle_new (old_program, 1, NULL);
  g_autoptr (FrayBattle) after = fray_battle_new (new_program, 1, NULL);
  if (!before || !after)
    return FALSE;

  for (guint i = first; old[i]; i++) {
    if (!is_ambiguous (renaming, old[i], now[i]))
      continue;
    g_autofree char *wanted = list_picks (before, old, i + 1);
    for (guint which = 0;; which++) {
      g_autofree char *got = list_picks (after, now, i + 1);
      if (g_str_equal (got, wanted))
        break;
      char *spelt = spell (renaming, old[i], which);
      if (!spelt)
        return FALSE;
      g_free (now[i]);
      now[i] = spelt;
      g_autofree char *key = g_strdup_printf ("choices.#%u", i);
      set_test_key (pack, test, key, fray_value_new_string (spelt));
    }
  }
  return fray_battle_has_memory (before) && fray_battle_has_memory (after);
}

/* @test with the new name in each forced roll that is for the old one and has its bit in @which. Bits are
 * counted in *@count. */
static FrayValue *
respell_forced_rolls (const FrayRenaming *renaming, FrayValue *test, guint which, guint *count)
{
  static const char *const keys[] = { "chances", "rolls" };
  FrayValue *copy = fray_value_copy (test);
  gsize length = strlen (renaming->from);

  *count = 0;
  for (guint k = 0; k < G_N_ELEMENTS (keys); k++) {
    FrayValue *old = fray_value_get (test, keys[k]);
    FrayValue *list = old ? fray_value_put (copy, keys[k], fray_value_copy (old)) : NULL;

    FRAY_VALUE_EACH (entry, old) {
      const char *text = fray_value_string (entry);
      if (!text || !g_str_has_prefix (text, renaming->from) ||
          text[length + strspn (text + length, " ")] != ':')
        continue;
      *count = MIN (*count + 1, MOST_OCCURRENCES);
      g_autofree char *spelt = g_strconcat (renaming->to, text + length, NULL);
      if ((which >> (*count - 1)) & 1)
        fray_value_replace_at (list, entry_index, fray_value_new_string (spelt));
    }
  }
  return copy;
}

/* What a forced roll is for may be the name of several variables or rules, and then the checker has left it
 * alone. If the test passed, this finds the spelling with which it still does. */
static void
update_forced_rolls (const FrayRenaming *renaming, FrayValue **pack, guint test)
{
  g_autoptr (FrayValue) row = fray_value_ref (test_at (*pack, test));
  const char *id = fray_value_get_string (row, "id");
  g_autofree char *path = g_strdup_printf ("tests.#%u", test);
  guint count = 0;

  fray_value_unref (respell_forced_rolls (renaming, row, 0, &count));
  if (count == 0 || !fray_test_row_run (renaming->before, id, NULL))
    return;
  for (guint which = 0; which < 1U << count; which++) {
    g_autoptr (FrayValue) tried =
      fray_path_set (*pack, path, respell_forced_rolls (renaming, row, which, &count), NULL);
    g_autoptr (FrayRules) rules = fray_rules_new (tried);
    if (fray_test_row_run (rules, id, NULL)) {
      fray_value_unref (*pack);
      *pack = g_steal_pointer (&tried);
      return;
    }
  }
}

/* A word of the message that a test must fail with may be an id, or just a word. Running the test
 * again shows which. */
static void
update_expected_failure (const FrayRenaming *renaming, FrayValue **pack, guint test)
{
  g_autoptr (FrayValue) row = fray_value_ref (test_at (*pack, test));
  const char *fails = fray_value_get_string (row, "fails");
  g_autoptr (GError) failure = NULL;

  if (!find_word (fails, fails, renaming->from))
    return;
  gboolean is_checked = *pack == fray_rules_get_pack (renaming->after);
  g_autoptr (FrayRules) rules = is_checked ? fray_rules_ref (renaming->after) : fray_rules_new (*pack);
  if (fray_test_row_run (rules, fray_value_get_string (row, "id"), &failure))
    return;
  for (guint which = 1;; which++) {
    g_autofree char *spelt = spell (renaming, fails, which);
    if (!spelt)
      return;
    if (strstr (failure->message, spelt)) {
      set_test_key (pack, test, "fails", fray_value_new_string (spelt));
      return;
    }
  }
}

FrayValue *
fray_rename (FrayValue *pack, const char *definition, const char *name, GError **error)
{
  g_auto (FrayRenaming) renaming = { NULL };
  g_autoptr (FrayValue) tree = fray_pack_tree (pack);
  g_autoptr (FrayValue) renamed = fray_uses_rename (tree, definition, name, &renaming, error);

  if (!renamed || !renaming.after)
    return g_steal_pointer (&renamed);
  FRAY_VALUE_EACH (test, fray_value_get (pack, "tests")) {
    if (!fray_value_get_string (test, "id"))
      continue;
    if (!update_choices (&renaming, &renamed, test_index)) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                   _ ("“%s” cannot be renamed “%s”: that would change what the test “%s” chooses"),
                   renaming.from, name, fray_value_name (test));
      return NULL;
    }
    update_forced_rolls (&renaming, &renamed, test_index);
    update_expected_failure (&renaming, &renamed, test_index);
  }
  if (!renamed)
    return NULL;

  g_autoptr (FrayValue) written = fray_pack_tree_write_back (renamed);
  return fray_uses_rename_in_recipes (pack, written, definition, renaming.from, name);
}
