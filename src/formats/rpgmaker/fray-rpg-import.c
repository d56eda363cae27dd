/* Has fray-rpg-rows.c make the rows, and adds to each its formula, its pages, its picture and its caveats. */
#include "formats/rpgmaker/fray-rpg-import.h"

#include "balance/fray-caveats.h"
#include "files/fray-file.h"
#include "files/fray-merge.h"
#include "formats/rpgmaker/fray-rpg-pages.h"
#include "formats/rpgmaker/fray-rpg-pictures.h"
#include "model/fray-list-edit.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

typedef struct {
  const FrayRpgProject *project;
  GHashTable *origins; /* NULL if nobody wants them. */
  FrayValue *slips;
} Import;

static void
free_origin (gpointer data)
{
  FrayRpgOrigin *origin = data;

  g_clear_pointer (&origin->formula, fray_rpg_formula_free);
  g_clear_pointer (&origin->next, free_origin);
  g_free (origin->field);
  g_free (origin);
}

static FrayRpgOrigin *
add_origin (Import *import, const char *path, FrayRpgTable table, guint id, const char *field)
{
  FrayRpgOrigin *origin = g_new (FrayRpgOrigin, 1), *last = g_hash_table_lookup (import->origins, path);

  *origin = (FrayRpgOrigin){ table, id, g_strdup (field) };
  if (!last) {
    g_hash_table_insert (import->origins, g_strdup (path), origin);
    return origin;
  }
  while (last->next)
    last = last->next;
  last->next = origin;
  return origin;
}

static void
on_number_placed (const FrayRpgNumber *number, gpointer data)
{
  add_origin (data, number->path, number->table, number->id, number->field)->offset = strlen (number->before);
}

static char *
make_row_path (FrayRpgTable table, guint id)
{
  return g_strdup_printf ("%s.%s_%u", fray_rpg_table_key (table), fray_rpg_table_prefix (table), id);
}

static void
on_slip_found (FrayRpgTable table, guint id, FrayValue *message, gpointer data)
{
  Import *import = data;
  FrayValue *slip = fray_value_append (import->slips, fray_value_new_map ());
  const char *name = fray_value_get_string (fray_value_at (import->project->data.tables[table], id), "name");
  g_autofree char *path = make_row_path (table, id);

  fray_value_add_string (slip, "path", path);
  fray_value_add_string (slip, "name", name && *name ? name : strchr (path, '.') + 1);
  fray_value_add (slip, "text", fray_value_ref (message));
}

static const char *
name_state (double number, gpointer rows)
{
  return fray_rpg_rows_refer (rows, FRAY_RPG_STATES, number);
}

/* Takes the reason of @fault. */
static void
report_formula (Import *import, FrayRpgTable table, guint id, FrayValue *row, const char *source,
                FrayJsFault fault)
{
  FrayRpgWords words = fault.is_syntax_error ? FRAY_RPG_SAY_SYNTAX_ERROR : FRAY_RPG_SAY_FORMULA;
  FrayValue *text = fray_rpg_say (words, fray_rpg_quote (source), fault.reason);

  if (fault.is_syntax_error)
    on_slip_found (table, id, text, import);
  fray_rpg_add_caveat (row, text);
}

static void
add_formula (Import *import, FrayRpgRows *rows, FrayRpgTable table, guint id, FrayValue *damage,
             FrayValue *row)
{
  const char *source = fray_value_get_string (damage, "formula");
  FrayJsFault fault = { NULL };

  if (fray_value_get_number (damage, "type", 0) <= 0 || !source)
    return;
  g_autoptr (FrayRpgFormula) formula = fray_rpg_formula_new (source, name_state, rows, &fault);
  if (!formula) {
    report_formula (import, table, id, row, source, fault);
    return;
  }
  FrayValue *rules = fray_value_get (row, "rules");
  fray_value_append (rules ? rules : fray_value_add (row, "rules", fray_value_new_list ()),
                     fray_rpg_formula_to_rule (formula));
  if (formula->uses_xor) {
    g_autoptr (FrayValue) slip = fray_rpg_say (FRAY_RPG_SAY_XOR, NULL, NULL);
    on_slip_found (table, id, slip, import);
  }
  if (strstr (formula->text, "variable(") || strstr (formula->text, "switch("))
    fray_rpg_add_caveat (row, fray_rpg_say (FRAY_RPG_SAY_UNSET, NULL, NULL));
  if (import->origins) {
    g_autofree char *row_path = make_row_path (table, id);
    g_autofree char *path = g_strconcat (row_path, ".rules.formula", NULL);
    add_origin (import, path, table, id, "damage.formula")->formula = g_steal_pointer (&formula);
  }
}

/* RPG Maker hands plugins whatever stands between angle brackets in a note. */
static void
add_note_tags (FrayValue *source, FrayValue *row)
{
  const char *at = fray_value_get_string (source, "note");
  g_autoptr (GString) tags = g_string_new (NULL);

  while (at && (at = strchr (at, '<'))) {
    gsize length = strcspn (++at, "<>");
    if (length == 0 || at[length] != '>' || *at == '/')
      continue;
    g_autofree char *tag = g_strndup (at, length);
    g_autoptr (FrayValue) quoted = fray_rpg_quote (tag);
    g_string_append_printf (tags, "%s<%s>", tags->len > 0 ? " " : "", fray_value_string (quoted));
  }
  if (tags->len > 0)
    fray_rpg_add_caveat (row, fray_rpg_say (FRAY_RPG_SAY_NOTE_TAGS, fray_value_new_string (tags->str), NULL));
}

static void
on_row_made (FrayRpgRows *rows, FrayRpgTable table, guint id, FrayValue *source, FrayValue *row,
             gpointer data)
{
  Import *import = data;

  if (table == FRAY_RPG_SKILLS || table == FRAY_RPG_ITEMS) {
    add_formula (import, rows, table, id, fray_value_get (source, "damage"), row);
  } else if (table == FRAY_RPG_TROOPS) {
    fray_rpg_add_pages (rows, source, row);
  } else if (table == FRAY_RPG_COMMON_EVENTS) {
    fray_rpg_add_event_steps (rows, source, row);
  } else if (table == FRAY_RPG_ACTORS || table == FRAY_RPG_ENEMIES) {
    g_autofree char *picture = fray_rpg_find_portrait (import->project, table, source);
    if (picture)
      fray_value_put (row, "portrait", fray_value_new_string (picture));
  }
  add_note_tags (source, row);
}

static void
add_plugins (const FrayRpgProject *project, FrayValue *pack)
{
  if (project->plugins && fray_value_kind (project->plugins) != FRAY_VALUE_LIST)
    fray_rpg_add_caveat (pack, fray_rpg_say (FRAY_RPG_SAY_PLUGINS_UNREAD, NULL, NULL));
  FRAY_VALUE_EACH (plugin, project->plugins)
    if (fray_value_get_bool (plugin, "status"))
      fray_rpg_add_caveat (
        pack,
        fray_rpg_say (FRAY_RPG_SAY_PLUGIN, fray_rpg_quote (fray_value_get_string (plugin, "name")), NULL));
}

static gboolean
calls_helpers (FrayValue *value)
{
  if (fray_value_string (value))
    return strstr (fray_value_string (value), FRAY_RPG_HELPER_PREFIX) != NULL;
  FRAY_VALUE_EACH (child, value)
    if (calls_helpers (child))
      return TRUE;
  return FALSE;
}

static void
add_helpers (FrayValue *pack)
{
  if (!calls_helpers (pack))
    return;
  g_autoptr (FrayValue) helpers = fray_rpg_formula_list_helpers ();
  FrayValue *rules = fray_value_put (pack, "rules", fray_value_copy (fray_value_get (pack, "rules")));
  FRAY_VALUE_EACH (helper, helpers)
    fray_value_append (rules, fray_value_ref (helper));
}

/* The title's plain letters and digits, if they make an id. */
static char *
make_id (const char *title)
{
  GString *id = g_string_new (NULL);

  for (const char *at = title; *at && id->len < 40; at++)
    if (g_ascii_isalpha (*at) || (g_ascii_isdigit (*at) && id->len > 0))
      g_string_append_c (id, g_ascii_tolower (*at));
    else if (*at == ' ' && id->len > 0)
      g_string_append_c (id, '_');
  if (id->len == 0)
    g_string_append (id, "project");
  return g_string_free (id, FALSE);
}

static void
add_title (const FrayRpgProject *project, FrayValue *pack)
{
  const char *title = fray_value_get_string (project->data.system, "gameTitle");
  g_autofree char *id = make_id (title ? title : "");

  fray_value_put (pack, "id", fray_value_new_string (id));
  fray_value_put (pack, "name", fray_value_new_string (title && *title ? title : id));
  fray_value_put (pack, "caveat_label", fray_rpg_say (FRAY_RPG_SAY_STOCK_RULES, NULL, NULL));
}

static FrayValue *
convert (Import *import)
{
  g_autoptr (FrayValue) classic = fray_samples_load ("classic");
  FrayRpgHooks hooks = { on_row_made, import->origins ? on_number_placed : NULL, on_slip_found };
  FrayValue *pack = fray_rpg_rows_convert (classic, &import->project->data, &hooks, import);

  add_helpers (pack);
  add_title (import->project, pack);
  add_plugins (import->project, pack);
  return pack;
}

FrayValue *
fray_rpg_convert (const FrayRpgProject *project, GHashTable **origins)
{
  g_autoptr (FrayValue) slips = fray_value_new_list ();

  if (origins)
    *origins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_origin);
  return convert (&(Import){ project, origins ? *origins : NULL, slips });
}

/* A new @pack, with the slips and the record of an import that gave @fresh. */
static FrayValue *
finish (FrayValue *pack, FrayValue *fresh, const Import *import)
{
  FrayValue *notes = fray_value_new_map ();

  fray_value_add (notes, "slips", fray_value_ref (import->slips));
  fray_value_add (notes, "has_plugin_list", fray_value_new_bool (import->project->plugins != NULL));
  g_autoptr (FrayValue) noted = fray_map_with (pack, FRAY_RPG_KEY, notes);
  return fray_rpg_with_record (noted, fresh);
}

FrayValue *
fray_rpg_import (const FrayRpgProject *project)
{
  g_autoptr (FrayValue) slips = fray_value_new_list ();
  Import import = { project, NULL, slips };
  g_autoptr (FrayValue) fresh = convert (&import);

  return finish (fresh, fresh, &import);
}

FrayValue *
fray_rpg_import_again (const FrayRpgProject *project, FrayValue *pack, FrayValue *replaced, GError **error)
{
  g_autoptr (FrayValue) slips = fray_value_new_list ();
  Import import = { project, NULL, slips };
  g_autoptr (FrayValue) fresh = convert (&import);
  g_autoptr (FrayValue) imported = fray_rpg_read_record (pack, fresh, error);
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);

  if (!imported)
    return NULL;
  g_autoptr (FrayValue) merged = fray_value_merge (imported, fresh, pack, conflicts);
  for (guint i = 0; i < conflicts->len; i++) {
    const char *path = conflicts->pdata[i];
    /* A party that was set in Fray outlasts a new battle test. */
    FrayValue *kept = strstr (path, ".sides.party")
                        ? fray_path_set (merged, path, fray_value_ref (fray_path_get (pack, path)), NULL)
                        : NULL;
    if (kept) {
      fray_value_unref (merged);
      merged = kept;
    } else {
      fray_value_append (replaced, fray_value_new_string (path));
    }
  }
  return finish (merged, fresh, &import);
}

FrayValue *
fray_rpg_get_slips (FrayValue *pack)
{
  return fray_value_get (fray_value_get (pack, FRAY_RPG_KEY), "slips");
}

static guint
count_rows (FrayValue *pack, FrayRpgTable table)
{
  g_autofree char *prefix = g_strconcat (fray_rpg_table_prefix (table), "_", NULL);
  guint count = 0;

  FRAY_VALUE_EACH (row, fray_value_get (pack, fray_rpg_table_key (table))) {
    const char *id = fray_value_get_string (row, "id");
    count += id && g_str_has_prefix (id, prefix) && g_ascii_isdigit (id[strlen (prefix)]);
  }
  return count;
}

static gboolean
has_text (FrayValue *remarks, FrayValue *remark)
{
  FRAY_VALUE_EACH (other, remarks)
    if (g_strcmp0 (fray_value_text (fray_value_get (other, "text"), NULL),
                   fray_value_get_string (remark, "text")) == 0)
      return TRUE;
  return FALSE;
}

/* Leaves out what is in the list @told. */
static void
describe_remarks (GString *text, const char *heading, FrayValue *remarks, FrayValue *told)
{
  FRAY_VALUE_EACH (remark, remarks) {
    g_autofree char *line =
      fray_value_string (remark) ? g_strdup (fray_value_string (remark)) : fray_caveat_describe (remark);
    if (has_text (told, remark))
      continue;
    if (heading)
      g_string_append_printf (text, "\n%s\n", g_steal_pointer (&heading));
    g_string_append_printf (text, "  %s\n", line);
  }
}

char *
fray_rpg_describe_import (FrayValue *pack, FrayValue *replaced)
{
  g_autoptr (FrayValue) caveats = fray_caveats_list (pack);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("%s: actors %u, enemies %u, skills %u, troops %u.\n"), fray_value_name (pack),
                   count_rows (pack, FRAY_RPG_ACTORS), count_rows (pack, FRAY_RPG_ENEMIES),
                   count_rows (pack, FRAY_RPG_SKILLS), count_rows (pack, FRAY_RPG_TROOPS));
  if (!fray_value_get_bool (fray_value_get (pack, FRAY_RPG_KEY), "has_plugin_list"))
    g_string_append (text,
                     _ ("The project has no js/plugins.js, so Fray cannot tell which plugins it uses.\n"));
  describe_remarks (text, _ ("Changed in both Fray and RPG Maker, whose value is taken:"), replaced, NULL);
  describe_remarks (text, _ ("Slips in the project:"), fray_rpg_get_slips (pack), NULL);
  describe_remarks (text,
                    _ ("Not followed. A result that may depend on these is marked as under stock rules:"),
                    caveats, fray_rpg_get_slips (pack));
  return g_string_free (text, FALSE);
}
