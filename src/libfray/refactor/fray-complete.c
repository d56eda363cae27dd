/* The names that a formula may use: those that the checker has in scope there, the pack's, and the built-in
 * ones. */
#include "check/fray-functions.h"
#include "refactor/fray-uses-private.h"
#include "schema/fray-path.h"
#include "syntax/fray-pack-tree.h"

typedef struct {
  GPtrArray *all;
  GHashTable *seen;
} Offers;

static void
free_completion (gpointer data)
{
  FrayCompletion *completion = data;
  g_free (completion->text);
  g_free (completion->usage);
  g_free (completion->help);
  g_free (completion);
}

/* Takes @usage. The first meaning of a name hides later ones, but a call never hides a value. */
static void
offer (Offers *offers, FrayCompletionKind kind, const char *text, char *usage, const char *help)
{
  FrayCompletion completion = { kind, NULL, usage };

  /* A space marks a name that is kept from formulas. */
  if (strchr (text, ' ') || !g_hash_table_add (offers->seen, g_strconcat (text, usage ? "(" : "", NULL))) {
    g_free (usage);
    return;
  }
  completion.text = g_strdup (text);
  completion.help = g_strdup (help);
  g_ptr_array_add (offers->all, g_memdup2 (&completion, sizeof completion));
}

static const char *
help_of (FrayValue *row)
{
  const char *description = fray_value_text (fray_value_get (row, "description"), NULL);

  /* A description with a formula in it can be filled in only during a battle. */
  if (description && !strchr (description, '{'))
    return description;
  return fray_value_text (fray_value_get (row, "name"), NULL);
}

static void
offer_call (Offers *offers, const FraySymbol *symbol, const FraySignature *signature, guint first)
{
  GString *usage = g_string_new (symbol->name);

  g_string_append_c (usage, '(');
  for (guint i = first; i < signature->count; i++)
    g_string_append_printf (usage, "%s%s", i > first ? ", " : "", signature->params[i].name);
  offer (offers, FRAY_COMPLETION_RULE, symbol->name, g_string_free (g_string_append_c (usage, ')'), FALSE),
         help_of (((const FrayDefinition *) symbol->definition)->value));
}

static void
offer_symbol (Offers *offers, const FraySymbol *symbol, const char *path)
{
  const FrayDefinition *definition = symbol->definition, *test = symbol->only;
  const FrayRecord *record = symbol->definition;
  g_autofree char *text = NULL;

  switch (symbol->kind) {
  case FRAY_SYMBOL_CONSTANT:
    offer (offers, FRAY_COMPLETION_CONSTANT, symbol->name, NULL, NULL);
    break;
  case FRAY_SYMBOL_NAMED:
    if (!test || (g_str_has_prefix (path, test->path) && path[strlen (test->path)] == '.'))
      offer (offers, FRAY_COMPLETION_NAME, symbol->name, NULL, NULL);
    break;
  case FRAY_SYMBOL_KIND:
    offer (offers, FRAY_COMPLETION_NAME, symbol->name, NULL, help_of (definition->value));
    break;
  case FRAY_SYMBOL_VALUE:
    offer (offers, FRAY_COMPLETION_NAME, symbol->name, NULL,
           help_of (fray_value_at (((const FrayChoice *) symbol->definition)->values, symbol->index - 1)));
    break;
  case FRAY_SYMBOL_TAG:
    text = g_strconcat ("#", symbol->name, NULL);
    offer (offers, FRAY_COMPLETION_TAG, text, NULL, NULL);
    break;
  case FRAY_SYMBOL_RULE:
  case FRAY_SYMBOL_SELECTOR:
    /* A selector begins with the function that stands for its rules, whose first parameter is the row. */
    if (!FRAY_IS (symbol->type, VOID))
      offer_call (offers, symbol, &((const FrayFunction *) symbol->definition)->signature,
                  symbol->kind == FRAY_SYMBOL_SELECTOR);
    break;
  case FRAY_SYMBOL_TABLE:
    offer_call (offers, symbol, &((const FrayLookUpTable *) symbol->definition)->signature, 0);
    break;
  case FRAY_SYMBOL_RECORD:
    if (record->kind == FRAY_RECORD_PLAIN || record->kind == FRAY_RECORD_QUERY)
      offer_call (offers, symbol, &record->signature, 0);
    break;
  default:
    break;
  }
}

/* Leaves in @path the checker's spelling of the place of @marker. */
static gboolean
locate (FrayValue *value, const FrayValue *marker, GString *path)
{
  FRAY_VALUE_EACH (child, value) {
    gsize back = fray_uses_push (path, value, child_index);
    if (child == marker || locate (child, marker, path))
      return TRUE;
    g_string_truncate (path, back);
  }
  return FALSE;
}

static int
compare_completions (const void *a, const void *b)
{
  const FrayCompletion *left = *(FrayCompletion *const *) a, *right = *(FrayCompletion *const *) b;

  if (left->kind != right->kind)
    return (int) left->kind - (int) right->kind;
  return strcmp (left->text, right->text);
}

GPtrArray *
fray_uses_complete (FrayValue *pack, const char *path)
{
  static const char *const words[] = { "and", "or", "not", "is", "in", "yes", "no", "none", "battle" };
  /* The checker looks at this as a formula and as a message alike. */
  g_autoptr (FrayValue) marker = fray_value_new_string ("{x}");
  g_autoptr (FrayValue) tree = fray_pack_tree (pack);
  g_autoptr (FrayValue) marked = fray_path_set (tree, path, fray_value_ref (marker), NULL);
  g_autoptr (GString) probe = g_string_new (NULL);
  g_autoptr (GArray) scope = g_array_new (FALSE, FALSE, sizeof (FrayKnownName));
  FrayProbe found = { fray_value_string (marker), 1, 2, .names = scope };
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Offers offers = { g_ptr_array_new_with_free_func (free_completion), seen };
  const char *name = NULL, *usage = NULL, *help = NULL;
  GHashTableIter iter;
  gpointer item = NULL;

  g_autoptr (FrayRules) rules =
    fray_rules_new_full (locate (marked, marker, probe) ? marked : pack, FALSE, &found);
  for (guint i = 0; i < scope->len; i++)
    offer (&offers, FRAY_COMPLETION_LOCAL, g_array_index (scope, FrayKnownName, i).name, NULL, NULL);
  for (guint i = 0; i < found.variables; i++) {
    g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (FrayKnownName));
    fray_list_fields (rules, g_array_index (scope, FrayKnownName, i).type, fields);
    for (guint k = 0; k < fields->len; k++) {
      const FrayKnownName *field = &g_array_index (fields, FrayKnownName, k);
      g_autofree char *text =
        g_strconcat (g_array_index (scope, FrayKnownName, i).name, ".", field->name, NULL);
      offer (&offers, FRAY_COMPLETION_FIELD, text, NULL, help_of (field->row));
    }
  }
  for (g_hash_table_iter_init (&iter, rules->symbols); g_hash_table_iter_next (&iter, NULL, &item);)
    for (const FraySymbol *symbol = item; symbol; symbol = symbol->next)
      offer_symbol (&offers, symbol, probe->str);
  for (guint i = 0; fray_function_describe (i, &name, &usage, &help); i++)
    offer (&offers, FRAY_COMPLETION_FUNCTION, name, g_strdup (usage), _ (help));
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    offer (&offers, FRAY_COMPLETION_WORD, words[i], NULL, NULL);
  g_ptr_array_sort (offers.all, compare_completions);
  return offers.all;
}
