#include "balance/fray-caveats.h"

#include "check/fray-rules-private.h"
#include "compile/fray-campaign.h"
#include "compile/fray-program.h"
#include "schema/fray-campaign-stages.h"
#include "schema/fray-lineage.h"

#include <glib/gi18n.h>

#define MOST_SUMMARIZED 3

/* The tables whose rows may have caveats. What is nearest to the fight comes first. */
static const char *const tables[] = {
  "encounters", "fighters", "skills", "items", "cards", "effects", "rules"
};

static char *
make_path (const char *table, FrayValue *row)
{
  return g_strconcat (table, ".", fray_value_get_string (row, "id"), NULL);
}

static void
add_caveats (FrayValue *list, const char *table, FrayValue *row)
{
  FRAY_VALUE_EACH (written, fray_value_get (row, "caveats")) {
    const char *text = fray_value_text (written, NULL);
    if (!text)
      continue;
    FrayValue *caveat = fray_value_append (list, fray_value_new_map ());
    if (table) {
      g_autofree char *path = make_path (table, row);
      fray_value_add_string (caveat, "path", path);
      fray_value_add_string (caveat, "name", fray_value_name (row));
    }
    fray_value_add_string (caveat, "text", text);
  }
}

FrayValue *
fray_caveats_list (FrayValue *pack)
{
  FrayValue *list = fray_value_new_list ();

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    FRAY_VALUE_EACH (row, fray_value_get (pack, tables[i]))
      add_caveats (list, tables[i], row);
  add_caveats (list, NULL, pack);
  return list;
}

static gboolean
has_caveats (FrayValue *pack)
{
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    FRAY_VALUE_EACH (row, fray_value_get (pack, tables[i]))
      if (fray_value_get (row, "caveats"))
        return TRUE;
  return fray_value_get (pack, "caveats") != NULL;
}

/* Adds the paths of the rows that @program can reach to the set @reached. */
static void
add_reached (GHashTable *reached, const FrayProgram *program)
{
  GHashTableIter codes;
  gpointer code;

  for (guint i = 0; i < program->rows->len; i++)
    for (const FrayKind *kind = ((FrayBoundRow *) program->rows->pdata[i])->kind; kind; kind = kind->parent)
      g_hash_table_add (reached, g_strdup (kind->path));
  g_hash_table_iter_init (&codes, program->codes);
  while (g_hash_table_iter_next (&codes, &code, NULL))
    if (((FrayCode *) code)->function->path)
      g_hash_table_add (reached, g_strdup (((FrayCode *) code)->function->path));
}

static FrayValue *
list_reached (FrayRules *rules, const char *encounter)
{
  /* An observed program has code for every rule that can run, since it inlines none. */
  g_autoptr (FrayStages) stages = fray_stages_new (rules, encounter, FRAY_PROGRAM_OBSERVED, NULL);
  g_autoptr (GHashTable) reached = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  FrayValue *tree = fray_rules_get_tree (rules), *encounters = fray_value_get (tree, "encounters");
  g_autoptr (GPtrArray) ids = fray_pack_value_list_encounters (tree, encounter);
  FrayValue *list = fray_value_new_list ();

  for (guint i = 0; stages && i < stages->n_stages; i++)
    add_reached (reached, stages->stages[i]);
  for (guint i = 0; i < ids->len; i++) {
    FrayLineage lineage = fray_lineage_of (encounters, fray_value_find (encounters, ids->pdata[i]));
    for (guint k = 0; k < lineage.length; k++)
      g_hash_table_add (reached, make_path ("encounters", lineage.rows[k]));
  }
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    FRAY_VALUE_EACH (row, fray_value_get (tree, tables[i])) {
      g_autofree char *path = fray_value_get (row, "caveats") ? make_path (tables[i], row) : NULL;
      if (path && g_hash_table_contains (reached, path))
        add_caveats (list, tables[i], row);
    }
  add_caveats (list, NULL, tree);
  return list;
}

void
fray_caveats_mark (FrayValue *result, FrayRules *rules, const char *encounter)
{
  FrayValue *pack = fray_rules_get_pack (rules);

  if (!has_caveats (pack))
    return;
  fray_value_add_unless_empty (result, "caveats",
                               encounter ? list_reached (rules, encounter) : fray_caveats_list (pack));
  if (fray_value_get (result, "caveats"))
    fray_value_add (result, "caveat_label", fray_value_ref (fray_value_get (pack, "caveat_label")));
}

char *
fray_caveat_describe (FrayValue *caveat)
{
  const char *name = fray_value_get_string (caveat, "name"),
             *text = fray_value_text (fray_value_get (caveat, "text"), NULL);
  const char *path = fray_value_get_string (caveat, "path");
  const char *id = path ? strchr (path, '.') : NULL;

  if (!name || !id)
    return g_strdup (text ? text : "");
  /* Translators: a row's name, its id, and a remark on it. */
  return g_strdup_printf (_ ("%s (%s): %s"), name, id + 1, text);
}

const char *
fray_caveats_get_label (FrayValue *result)
{
  const char *label = fray_value_text (fray_value_get (result, "caveat_label"), NULL);

  if (!fray_value_get (result, "caveats"))
    return NULL;
  return label ? label : _ ("With caveats");
}

static char *
summarize_overview (FrayValue *overview)
{
  FrayValue *entries = fray_value_get (overview, "encounters");
  const char *label = NULL;
  guint marked = 0;

  FRAY_VALUE_EACH (entry, entries) {
    const char *own = fray_caveats_get_label (fray_value_get (entry, "result"));
    if (own) {
      label = own;
      marked++;
    }
  }
  if (!label)
    return NULL;
  return g_strdup_printf (_ ("%s: %u of the %u fights. The table of caveats says which, and why."), label,
                          marked, fray_value_length (entries));
}

char *
fray_caveats_summarize (FrayValue *result)
{
  FrayValue *caveats = fray_value_get (result, "caveats");
  guint count = fray_value_length (caveats);

  if (count == 0)
    return summarize_overview (result);

  GString *line = g_string_new (NULL);
  g_string_printf (line, _ ("%s."), fray_caveats_get_label (result));
  for (guint i = 0; i < MIN (count, MOST_SUMMARIZED); i++) {
    g_autofree char *text = fray_caveat_describe (fray_value_at (caveats, i));
    g_string_append_printf (line, " %s", text);
  }
  if (count > MOST_SUMMARIZED) {
    guint more = count - MOST_SUMMARIZED;
    g_string_append_c (line, ' ');
    g_string_append_printf (line, ngettext ("There is %u more caveat.", "There are %u more caveats.", more),
                            more);
  }
  return g_string_free (line, FALSE);
}
