/* Headers of two levels, where a parent is merged over its children:
 *
 *        | Base        | Growth
 *     id | HP | Attack | HP | Attack
 *
 * "Growth HP" goes to a column such as hp_growth, and "Base HP" to base_hp or else to hp. */
#include "formats/sheets/fray-import-layout-private.h"
#include "schema/fray-place.h"

typedef struct {
  char *parent;      /* Or NULL. */
  gboolean is_group; /* The parent stands over several columns. */
  char *child;       /* Folded. */
  gboolean is_settled;
} Heading;

/* The columns that have the same child title. */
typedef struct {
  guint count;
  gboolean has_owner; /* One of them, by its parent, is plainly meant for a particular column. */
} Namesakes;

/* A word that does not make a stat another one. */
static gboolean
is_neutral (const char *title)
{
  static const char *const words[] = { "base",      "basic",      "initial", "stat", "stats",
                                       "basestats", "value",      "基础",    "初始", "基础属性",
                                       "属性",      "attributes", NULL };
  g_autofree char *folded = fray_name_fold (title);
  return g_strv_contains (words, folded);
}

/* A text file shows a merge only by the empty cells after the parent, or by repeats of it. */
static gboolean
continues_group (const FrayImport *import, guint start, guint position)
{
  const FrayMapping *mapping = &import->mappings[position];
  guint row = import->mappings[start].title_row;
  const char *above = fray_sheet_get (import->sheet, row - 1, position);

  return *mapping->title && mapping->title_row == row &&
         (fray_cell_is_blank (above) || g_str_equal (above, fray_sheet_get (import->sheet, row - 1, start)));
}

static void
find_parents (const FrayImport *import, Heading *headings)
{
  enum { LONGEST_PARENT = 100 };

  for (guint start = 0, end; start < import->n_mappings; start = end) {
    const FrayMapping *first = &import->mappings[start];
    end = start + 1;
    /* What stands over the id is the title of the whole sheet. */
    if (first->title_row == 0 || !*first->title || fray_column_identifies_rows (first->column))
      continue;
    g_autofree char *parent = fray_cell_trim (fray_sheet_get (import->sheet, first->title_row - 1, start));
    if (!*parent || *parent == '#' || strlen (parent) > LONGEST_PARENT || g_str_equal (parent, first->title))
      continue;
    while (end < import->n_mappings && continues_group (import, start, end))
      end++;
    /* So is what stands over every column. */
    if (start == 0 && end == import->n_mappings)
      return;
    for (guint i = start; i < end; i++)
      if (import->mappings[i].action != FRAY_MAP_SKIP)
        headings[i] = (Heading){ g_strdup (parent), end - start > 1 };
  }
}

static const FrayColumn *
find_joined (const FrayImport *import, const char *first, const char *joint, const char *second)
{
  g_autofree char *title = g_strconcat (first, joint, second, NULL);
  /* Any title that begins as a user's own key does would make a column. */
  return fray_key_is_users (title) ? NULL : fray_import_find_column (import, title);
}

/* The column that a parent and a child name together, or NULL. */
static const FrayColumn *
find_by_both (const FrayImport *import, const char *parent, const FrayMapping *child)
{
  const FrayColumn *column = find_joined (import, parent, " ", child->title);

  if (!column)
    column = find_joined (import, child->title, " ", parent);
  if (!column && !child->column)
    column = find_joined (import, parent, ".", child->title);
  if (!column && is_neutral (child->title))
    column = fray_import_find_column (import, parent);
  return column;
}

static void
set_column (FrayMapping *mapping, const FrayColumn *column)
{
  mapping->column = column;
  mapping->action = column ? FRAY_MAP_COLUMN : FRAY_MAP_UNKNOWN;
}

static void
name_after_parent (FrayImport *import, FrayMapping *mapping, const char *parent)
{
  g_autofree char *child = mapping->title;
  mapping->title = g_strconcat (parent, " ", child, NULL);
  import->top_row = MIN (import->top_row, mapping->title_row - 1);
}

/* Nested JSON has both levels in one title, as in "base.hp". */
static void
map_dotted_title (const FrayImport *import, FrayMapping *mapping)
{
  g_auto (GStrv) parts = g_strsplit (mapping->title, ".", 2);

  if (mapping->action == FRAY_MAP_UNKNOWN && parts[0] && parts[1] && is_neutral (parts[0]))
    set_column (mapping, fray_import_find_column (import, parts[1]));
}

void
fray_import_map_groups (FrayImport *import)
{
  g_autofree Heading *headings = g_new0 (Heading, import->n_mappings + 1);
  g_autoptr (GHashTable) by_child = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  find_parents (import, headings);
  for (guint i = 0; i < import->n_mappings; i++) {
    FrayMapping *mapping = &import->mappings[i];
    Heading *heading = &headings[i];
    const FrayColumn *column = heading->is_group ? find_by_both (import, heading->parent, mapping) : NULL;

    heading->child = fray_name_fold (mapping->title);
    heading->is_settled = column || !heading->parent || is_neutral (heading->parent);
    if (column)
      set_column (mapping, column);
    map_dotted_title (import, mapping);

    if (!g_hash_table_contains (by_child, heading->child))
      g_hash_table_insert (by_child, heading->child, g_new0 (Namesakes, 1));
    Namesakes *namesakes = g_hash_table_lookup (by_child, heading->child);
    namesakes->count++;
    namesakes->has_owner |= heading->is_settled;
  }

  for (guint i = 0; i < import->n_mappings; i++) {
    FrayMapping *mapping = &import->mappings[i];
    const Heading *heading = &headings[i];
    const Namesakes *namesakes = g_hash_table_lookup (by_child, heading->child);
    if (!heading->parent)
      continue;
    /* Where no namesake is settled, all keep the child's column, and the user is asked to skip some. */
    if (namesakes->has_owner && !heading->is_settled)
      set_column (mapping, NULL);
    /* "Min" alone says too little under "Attack". */
    gboolean is_part_of_stat =
      heading->is_group && fray_column_takes_numbers (fray_import_find_column (import, heading->parent));
    if (namesakes->count > 1 || is_part_of_stat)
      name_after_parent (import, mapping, heading->parent);
    else if (heading->is_group && is_neutral (heading->parent))
      import->top_row = MIN (import->top_row, mapping->title_row - 1);
  }
  for (guint i = 0; i < import->n_mappings; i++) {
    g_free (headings[i].parent);
    g_free (headings[i].child);
  }
}
