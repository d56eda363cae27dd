/* Compares three packs: the one that was imported, the one in Fray, and the project's as it is now. An edit
 * is a place where the first two differ. It can go back if the third says which of the project's numbers is
 * there, and agrees with the first. */
#include "formats/rpgmaker/fray-rpg-write-back.h"

#include "base/fray-error.h"
#include "base/fray-json.h"
#include "formats/rpgmaker/fray-rpg-import.h"
#include "formats/rpgmaker/fray-rpg-patch.h"
#include "schema/fray-children.h"
#include "schema/fray-path.h"
#include "syntax/fray-steps-text.h"

#include <glib/gi18n.h>
#include <math.h>

/* A place in each of the three. What is not there is NULL. */
typedef struct {
  FrayValue *imported, *edited, *now;
} Versions;

/* A number of the project that is to change. */
typedef struct {
  const FrayRpgOrigin *origin;
  char *path;
  double old, new;
  guint votes; /* How many places of the pack want this. */
} Wish;

typedef struct {
  FrayRpgPlan *plan;
  GHashTable *origins;
  GHashTable *sharers; /* From the name of a project's number to the paths that have it. */
  GHashTable *wish_of; /* From such a name. */
  GPtrArray *wishes;
  GArray *patches[FRAY_RPG_N_TABLES];
  GPtrArray *settled; /* The paths at which the pack and the project will agree. */
} Planner;

/* What RPG Maker's editor takes. The first that matches counts, and any other field may be any number. */
/* clang-format off */
static const struct { const char *pattern; double least, most; } whole_fields[] = {
  { "Enemies.json params.0", 1, 999999 }, { "Enemies.json params.1", 0, 9999 }, { "Enemies.json params.*", 0, 999 },
  { "Classes.json params.0.*", 1, 9999 }, { "Classes.json params.1.*", 0, 9999 }, { "Classes.json params.*", 0, 999 },
  { "* params.*", -9999, 9999 }, { "* mpCost", 0, 9999 }, { "* tpCost", 0, 100 }, { "* tpGain", 0, 100 },
  { "* speed", -2000, 2000 }, { "* successRate", 0, 100 }, { "* repeats", 1, 9 }, { "* damage.variance", 0, 100 },
  { "* *.rating", 1, 9 }, { "* m??Turns", 0, 9999 }, { "* chanceByDamage", 0, 100 }, { "* priority", 0, 100 },
  { "* learnings.*", 1, 99 } };
/* clang-format on */

static void add_line (FrayValue *lines, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_line (FrayValue *lines, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  fray_value_append (lines, fray_value_new_string (line));
}

static void
leave (Planner *planner, const char *path, const char *reason)
{
  add_line (planner->plan->left, _ ("%s: %s"), path, reason);
}

static FrayValue *
get_source_row (const Planner *planner, const FrayRpgOrigin *origin)
{
  return fray_value_at (planner->plan->project->data.tables[origin->table], origin->id);
}

static char *
name_number (const FrayRpgOrigin *origin)
{
  return g_strdup_printf ("%d %u %s", origin->table, origin->id, origin->field);
}

static void
add_change (Planner *planner, const FrayRpgOrigin *origin, const char *path, const char *old, const char *new)
{
  add_line (planner->plan->changes, _ ("%s, %s (%s): %s → %s"), fray_rpg_table_file_name (origin->table),
            fray_value_name (get_source_row (planner, origin)), path, old, new);
  g_ptr_array_add (planner->settled, g_strdup (path));
}

static void
add_patch (Planner *planner, const FrayRpgOrigin *origin, guint start, guint length, double number)
{
  FrayRpgPatch patch = { origin->id, origin->field, start, length };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_strlcpy (patch.digits, fray_number_format (number, digits), sizeof patch.digits);
  g_array_append_val (planner->patches[origin->table], patch);
}

static const char *
skip_spaces (const char *at)
{
  while (g_ascii_isspace (*at))
    at++;
  return at;
}

/* Moves both texts on until @old is at @goal. FALSE if they differ on the way in more than their spacing. */
static gboolean
match_until (const char **old, const char **new, const char *goal)
{
  for (;; ++*old, ++*new) {
    *old = skip_spaces (*old);
    *new = skip_spaces (*new);
    if (*old >= goal)
      return TRUE;
    if (**old != **new)
      return FALSE;
  }
}

static gboolean
read_number (const char **at, double *number)
{
  char *end;

  *number = g_ascii_strtod (*at, &end);
  gboolean is_read = end > *at && isfinite (*number);
  *at = end;
  return is_read;
}

/* As read_number(), but it may be a percentage. */
static gboolean
read_amount (const char **at, double *number)
{
  const char *start = *at;

  if (!read_number (at, number))
    return FALSE;
  if (**at != '%')
    return TRUE;
  g_autofree char *digits = g_strndup (start, ++*at - start);
  g_autoptr (FrayValue) percentage = fray_value_new_string (digits);
  return fray_value_to_number (percentage, number);
}

/* The number of @wanted, which is @first or follows it, in the project and in the edited pack. FALSE if the
 * place differs in more than such numbers. */
static gboolean
read_both_numbers (Versions place, const FrayRpgOrigin *first, const FrayRpgOrigin *wanted, double *old,
                   double *new)
{
  if (fray_value_to_number (place.now, old))
    return fray_value_to_number (place.edited, new);

  const char *text = fray_value_string (place.now), *at = text, *other = fray_value_string (place.edited);
  if (!text || !other)
    return FALSE;
  for (const FrayRpgOrigin *origin = first; origin; origin = origin->next) {
    double unwanted;
    if (!match_until (&at, &other, text + origin->offset) ||
        !read_amount (&at, origin == wanted ? old : &unwanted) ||
        !read_amount (&other, origin == wanted ? new : &unwanted))
      return FALSE;
  }
  return match_until (&at, &other, text + strlen (text)) && !*other;
}

/* Why RPG Maker would not take @number in place of @old, or NULL. */
static char *
check_range (const FrayRpgOrigin *origin, double old, double number)
{
  g_autofree char *field = g_strconcat (fray_rpg_table_file_name (origin->table), " ", origin->field, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (whole_fields); i++) {
    double least = whole_fields[i].least, most = whole_fields[i].most;
    if (!g_pattern_match_simple (whole_fields[i].pattern, field))
      continue;
    /* A project that is past the limit already was not written by the editor alone. */
    if (number == floor (number) && (number >= least || old < least) && (number <= most || old > most))
      return NULL;
    return g_strdup_printf (_ ("RPG Maker takes a whole number from %.0f to %.0f"), least, most);
  }
  return NULL;
}

static void
wish_for_number (Planner *planner, const FrayRpgOrigin *origin, const char *path, double old, double new)
{
  if (old == new)
    return;
  g_autofree char *refusal = check_range (origin, old, new);
  if (refusal) {
    leave (planner, path, refusal);
    return;
  }
  g_autofree char *name = name_number (origin);
  Wish *wish = g_hash_table_lookup (planner->wish_of, name);
  if (!wish) {
    wish = g_new (Wish, 1);
    *wish = (Wish){ origin, g_strdup (path), old, new };
    g_ptr_array_add (planner->wishes, wish);
    g_hash_table_insert (planner->wish_of, g_steal_pointer (&name), wish);
  }
  wish->votes += wish->new == new;
}

static void
wish_for_numbers (Planner *planner, const FrayRpgOrigin *first, const char *path, Versions place)
{
  for (const FrayRpgOrigin *origin = first; origin; origin = origin->next) {
    double old = 0, new = 0;
    if (!read_both_numbers (place, first, origin, &old, &new)) {
      leave (planner, path, _ ("more than a number has changed"));
      return;
    }
    wish_for_number (planner, origin, path, old, new);
  }
}

/* Actors of one class share its curves and learnings, so a number goes back only if all that have it agree.
 */
static void
grant_wish (Planner *planner, const Wish *wish)
{
  g_autofree char *name = name_number (wish->origin);
  const GPtrArray *paths = g_hash_table_lookup (planner->sharers, name);
  char old[G_ASCII_DTOSTR_BUF_SIZE], new[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < paths->len; i++)
    if (wish->votes == paths->len)
      add_change (planner, wish->origin, paths->pdata[i], fray_number_format (wish->old, old),
                  fray_number_format (wish->new, new));
    else if (!g_str_equal (paths->pdata[i], wish->path))
      add_line (planner->plan->left, _ ("%s: it is one number in RPG Maker with %s; change both alike"),
                wish->path, (char *) paths->pdata[i]);
  if (wish->votes == paths->len)
    add_patch (planner, wish->origin, 0, 0, wish->new);
}

/* Fills @numbers, which has a place for each byte of the JavaScript, with what each literal that begins there
 * becomes. FALSE if @edited differs from the formula's text in more than its literals. */
static gboolean
read_literals (const FrayRpgFormula *formula, const char *edited, double *numbers)
{
  const char *at = formula->text;

  for (guint i = 0; i < formula->literals->len; i++) {
    const FrayRpgLiteral *literal = &g_array_index (formula->literals, FrayRpgLiteral, i);
    double old, new, *wanted = &numbers[literal->start];
    /* A sign could mean something else to JavaScript, as in 1 --2. */
    if (!match_until (&at, &edited, formula->text + literal->at) || !g_ascii_isdigit (*edited) ||
        !read_number (&at, &old) || !read_number (&edited, &new))
      return FALSE;
    if (old != new && !isnan (*wanted) && *wanted != new)
      return FALSE;
    if (old != new)
      *wanted = new;
  }
  return match_until (&at, &edited, formula->text + strlen (formula->text)) && !*edited;
}

static void
plan_formula (Planner *planner, const FrayRpgOrigin *origin, const char *path, FrayValue *rule)
{
  const FrayRpgFormula *formula = origin->formula;
  const char *source = fray_value_string (fray_path_get (get_source_row (planner, origin), origin->field));
  FrayValue *value = fray_value_get (rule, formula->is_steps ? "steps" : "value");
  g_autofree char *edited = formula->is_steps           ? fray_steps_to_text (value)
                            : fray_value_string (value) ? g_strdup (fray_value_string (value))
                            : value                     ? fray_json_write_line (value)
                                                        : NULL;
  gsize length = strlen (source);
  g_autofree double *numbers = g_new (double, length + 1);

  for (gsize i = 0; i <= length; i++)
    numbers[i] = NAN;
  if (!edited || !read_literals (formula, edited, numbers)) {
    leave (planner, path, _ ("more than a number has changed"));
    return;
  }

  g_autoptr (GString) new_source = g_string_new (NULL);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  for (const char *at = source; *at;) {
    double old, new = numbers[at - source];
    const char *start = at;
    if (isnan (new)) {
      g_string_append_c (new_source, *at++);
      continue;
    }
    read_number (&at, &old);
    add_patch (planner, origin, start - source, at - start, new);
    g_string_append (new_source, fray_number_format (new, digits));
  }
  if (!g_str_equal (source, new_source->str))
    add_change (planner, origin, path, source, new_source->str);
}

static char *
show (FrayValue *value)
{
  g_autofree char *json = value ? fray_json_write_line (value) : g_strdup (_ ("nothing"));
  g_autoptr (FrayValue) quoted = fray_rpg_quote (json);

  return g_strdup (fray_value_string (quoted));
}

static void
add_conflict (Planner *planner, const char *path, Versions place)
{
  g_autofree char *imported = show (place.imported);
  g_autofree char *now = show (place.now);
  g_autofree char *edited = show (place.edited);

  add_line (planner->plan->conflicts, _ ("%s: was %s, and is now %s in RPG Maker and %s in Fray"), path,
            imported, now, edited);
}

/* @has_moved says that the place is known only by its position, in a list that has changed in RPG Maker. */
static void
plan_edit (Planner *planner, const char *path, Versions place, gboolean has_moved)
{
  const FrayRpgOrigin *origin = g_hash_table_lookup (planner->origins, path);
  gboolean is_gone = place.imported && !place.now;
  double number;

  if (fray_value_equal (place.edited, place.now))
    g_ptr_array_add (planner->settled, g_strdup (path));
  else if (!place.edited)
    leave (planner, path, _ ("it has been removed, and only changed numbers go back"));
  else if (origin ? has_moved || !fray_value_equal (place.imported, place.now)
                  : is_gone && fray_value_to_number (place.imported, &number))
    add_conflict (planner, path, place);
  else if (!origin)
    leave (planner, path,
           place.imported ? _ ("it is none of the project’s numbers")
                          : _ ("it is new, and only changed numbers go back"));
  else if (origin->formula)
    plan_formula (planner, origin, path, place.edited);
  else
    wish_for_numbers (planner, origin, path, place);
}

/* What is made in Fray to study the game is no edit of the game. */
static gboolean
is_of_fray_alone (const char *path)
{
  static const char *const patterns[] = { "campaigns", "measures", "tests",   "encounters.*.sides.party",
                                          "x-*",       "*.x-*",    "caveats", "*.caveats" };

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    if (g_pattern_match_simple (patterns[i], path))
      return TRUE;
  return FALSE;
}

static void compare (Planner *planner, const char *path, Versions place, gboolean has_moved);

static void
compare_child (Planner *planner, const char *path, const char *name, Versions child, gboolean has_moved)
{
  g_autofree char *child_path = *path ? g_strconcat (path, ".", name, NULL) : g_strdup (name);

  compare (planner, child_path, child, has_moved);
}

static gboolean
compare_by_name (Planner *planner, const char *path, Versions place, gboolean has_moved)
{
  g_autoptr (GHashTable) imported = fray_children_index (place.imported);
  g_autoptr (GHashTable) edited = fray_children_index (place.edited);
  g_autoptr (GHashTable) now = fray_children_index (place.now);

  if (!imported || !edited || !now)
    return FALSE;
  FRAY_VALUE_EACH (child, place.edited) {
    const char *name = fray_child_name (place.edited, child_index);
    Versions versions = { g_hash_table_lookup (imported, name), child, g_hash_table_lookup (now, name) };
    compare_child (planner, path, name, versions, has_moved);
  }
  FRAY_VALUE_EACH (child, place.imported) {
    const char *name = fray_child_name (place.imported, child_index);
    if (!g_hash_table_contains (edited, name))
      compare_child (planner, path, name, (Versions){ child, NULL, g_hash_table_lookup (now, name) },
                     has_moved);
  }
  return TRUE;
}

/* Whether two rows that are known only by their position, such as traits, are about the same thing. If not,
 * the number of one must not be written over the other's. */
static gboolean
is_same_subject (FrayValue *imported, FrayValue *edited)
{
  static const char *const keys[] = { "stat", "query", "if" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (!fray_value_equal (fray_value_get (imported, keys[i]), fray_value_get (edited, keys[i])))
      return FALSE;
  return TRUE;
}

/* What is past the end of the imported list is new. */
static gboolean
compare_by_position (Planner *planner, const char *path, Versions place, gboolean has_moved)
{
  if (fray_value_length (place.imported) > fray_value_length (place.edited))
    return FALSE;
  FRAY_VALUE_EACH (child, place.edited) {
    g_autofree char *name = g_strdup_printf ("%u", child_index);
    Versions versions = { fray_value_at (place.imported, child_index), child,
                          fray_value_at (place.now, child_index) };
    if (versions.imported && !is_same_subject (versions.imported, child)) {
      g_autofree char *child_path = g_strconcat (path, ".", name, NULL);
      leave (planner, child_path, _ ("more than a number has changed"));
    } else {
      compare_child (planner, path, name, versions,
                     has_moved || !fray_value_equal (versions.imported, versions.now));
    }
  }
  return TRUE;
}

static void
compare (Planner *planner, const char *path, Versions place, gboolean has_moved)
{
  if (fray_value_equal (place.imported, place.edited) || is_of_fray_alone (path))
    return;

  FrayValueKind kind = fray_value_kind (place.edited);
  gboolean has_parts = kind >= FRAY_VALUE_LIST && kind == fray_value_kind (place.imported) &&
                       !g_hash_table_contains (planner->origins, path);
  if (has_parts && (compare_by_name (planner, path, place, has_moved) ||
                    compare_by_position (planner, path, place, has_moved)))
    return;
  plan_edit (planner, path, place, has_moved);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static GHashTable *
find_sharers (GHashTable *origins)
{
  GHashTable *sharers =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  GHashTableIter each;
  gpointer path, first;

  g_hash_table_iter_init (&each, origins);
  while (g_hash_table_iter_next (&each, &path, &first))
    for (const FrayRpgOrigin *origin = first; origin; origin = origin->next) {
      g_autofree char *name = name_number (origin);
      GPtrArray *paths = g_hash_table_lookup (sharers, name);
      if (!paths) {
        paths = g_ptr_array_new ();
        g_hash_table_insert (sharers, g_steal_pointer (&name), paths);
      }
      g_ptr_array_add (paths, path);
      g_ptr_array_sort (paths, compare_paths);
    }
  return sharers;
}

/* Fills in the plan's bytes, and gives the pack that the project would then be. */
static FrayValue *
patch_files (Planner *planner, GError **error)
{
  FrayRpgPlan *plan = planner->plan;
  FrayRpgProject patched = *plan->project;
  g_autoptr (FrayValue) tables = fray_value_new_list ();

  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++) {
    if (planner->patches[i]->len == 0)
      continue;
    plan->bytes[i] = fray_rpg_patch (plan->project->bytes[i], planner->patches[i]);
    FrayValue *rows = plan->bytes[i] ? fray_json_parse (plan->bytes[i], "", NULL, NULL, NULL) : NULL;
    patched.data.tables[i] = fray_value_append (tables, rows);
    if (!rows) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                   _ ("%s is not as RPG Maker writes it; save the project in RPG Maker, and try again"),
                   fray_rpg_table_file_name (i));
      return NULL;
    }
  }
  return fray_rpg_convert (&patched, NULL);
}

/* Gives *@pack what @source has at @path. */
static void
take_value (FrayValue **pack, FrayValue *source, const char *path)
{
  FrayValue *changed = fray_path_set (*pack, path, fray_value_ref (fray_path_get (source, path)), NULL);

  if (changed) {
    fray_value_unref (*pack);
    *pack = changed;
  }
}

/* The pack takes the values too, since a formula's new numbers may be translated in another way. */
static FrayValue *
follow_project (const Planner *planner, Versions packs, FrayValue *after)
{
  g_autoptr (FrayValue) pack = fray_value_ref (packs.edited);
  g_autoptr (FrayValue) record = fray_value_ref (packs.imported);

  for (guint i = 0; i < planner->settled->len; i++) {
    const char *path = planner->settled->pdata[i];
    FrayValue *source = fray_path_get (after, path) ? after : packs.edited;
    take_value (&pack, source, path);
    take_value (&record, source, path);
  }
  planner->plan->is_behind = !fray_value_equal (record, after);
  return planner->settled->len > 0 ? fray_rpg_with_record (pack, record) : g_steal_pointer (&pack);
}

static void
free_wish (gpointer wish)
{
  g_free (((Wish *) wish)->path);
  g_free (wish);
}

static gboolean
fill_in (FrayRpgPlan *plan, Versions packs, GHashTable *origins, GError **error)
{
  g_autoptr (GHashTable) sharers = find_sharers (origins);
  g_autoptr (GHashTable) wish_of = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) wishes = g_ptr_array_new_with_free_func (free_wish);
  g_autoptr (GPtrArray) settled = g_ptr_array_new_with_free_func (g_free);
  Planner planner = { plan, origins, sharers, wish_of, wishes, .settled = settled };

  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++)
    planner.patches[i] = g_array_new (FALSE, FALSE, sizeof (FrayRpgPatch));
  compare (&planner, "", packs, FALSE);
  for (guint i = 0; i < wishes->len; i++)
    grant_wish (&planner, wishes->pdata[i]);
  g_autoptr (FrayValue) after = patch_files (&planner, error);
  if (after)
    plan->pack = follow_project (&planner, packs, after);
  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++)
    g_array_unref (planner.patches[i]);
  return after != NULL;
}

FrayRpgPlan *
fray_rpg_plan_new (FrayValue *pack, const char *path, GError **error)
{
  g_autoptr (FrayRpgPlan) plan = g_new0 (FrayRpgPlan, 1);
  g_autoptr (GHashTable) origins = NULL;

  plan->changes = fray_value_new_list ();
  plan->left = fray_value_new_list ();
  plan->conflicts = fray_value_new_list ();
  plan->project = fray_rpg_project_open (path, error);
  if (!plan->project)
    return NULL;
  g_autoptr (FrayValue) now = fray_rpg_convert (plan->project, &origins);
  g_autoptr (FrayValue) imported = fray_rpg_read_record (pack, now, error);
  if (!imported || !fill_in (plan, (Versions){ imported, pack, now }, origins, error))
    return NULL;
  return g_steal_pointer (&plan);
}

void
fray_rpg_plan_free (FrayRpgPlan *plan)
{
  g_clear_pointer (&plan->project, fray_rpg_project_free);
  fray_value_unref (plan->changes);
  fray_value_unref (plan->left);
  fray_value_unref (plan->conflicts);
  fray_value_unref (plan->pack);
  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++)
    g_bytes_unref (plan->bytes[i]);
  g_free (plan->backup);
  g_free (plan);
}
