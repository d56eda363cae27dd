/* The objects in front of a pack: their properties, their identity and their signals. */
#include "base/fray-error.h"
#include "model/fray-list-edit.h"
#include "model/fray-pack-private.h"
#include "model/fray-route.h"
#include "model/fray-row-private.h"
#include "schema/fray-path.h"
#include "support/support.h"

#include <math.h>

#define HEAD "{'format': 'fray-pack', 'version': 1, 'id': 'p', "

/* Takes @root. */
static FrayPack *
pack_of (FrayValue *root)
{
  g_autoptr (FrayValue) owned = root;

  return fray_pack_new (&(FrayFile){ .root = owned });
}

static FrayPack *
pack_new (void)
{
  return pack_of (json (
    HEAD
    "'stats': [{'id': 'hp', 'kind': 'pool'}, {'id': 'speed', 'default': 5}, {'id': 'flies', 'kind': 'flag'}],"
    " 'fighters': [{'id': 'ant', 'name': {'en': 'Ant', 'fr': 'Fourmi'}, 'stats': {'hp': 10},"
    "   'skills': ['jab']}, {'id': 'bat'}, {'id': 'cat'}],"
    " 'skills': [{'id': 'base', 'abstract': true, 'cue': 'melee', 'person_only': true, 'tags': ['basic'],"
    "   'params': {'power': 2, 'cost': 1}}, {'id': 'jab', 'extends': 'base', 'params': {'cost': 3}}],"
    " 'effects': [{'id': 'burn'}], 'rules': [{'id': 'fight', 'steps': []}],"
    " 'encounters': [{'id': 'duel', 'rule': 'fight',"
    "   'sides': [{'id': 'left', 'fighters': ['ant']}, {'id': 'right', 'fighters': ['bat']}]}]}"));
}

static FrayValue *
value_at (FrayPack *pack, const char *path)
{
  return fray_path_get (fray_pack_get_root (pack), path);
}

/* @text is JSON, or NULL to remove. */
static void
set (FrayPack *pack, const char *path, const char *text)
{
  fray_pack_edit (pack, fray_path_set (fray_pack_get_root (pack), path, text ? json (text) : NULL, NULL),
                  NULL);
}

static void
log_notify (GObject *object, GParamSpec *spec, GString *log)
{
  g_string_append_printf (log, "%s ", spec->name);
}

static void
log_items (GListModel *list, guint position, guint removed, guint added, GString *log)
{
  g_string_append_printf (log, "%u-%u+%u ", position, removed, added);
}

static void
watch (gpointer object, GString *log)
{
  if (G_IS_LIST_MODEL (object))
    g_signal_connect (object, "items-changed", G_CALLBACK (log_items), log);
  else
    g_signal_connect (object, "notify", G_CALLBACK (log_notify), log);
}

/* What has been emitted since the last call. */
#define assert_log(log, expected)                                                                            \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_assert_cmpstr ((log)->str, ==, expected);                                                              \
    g_string_truncate (log, 0);                                                                              \
  }                                                                                                          \
  G_STMT_END

static void
assert_string (gpointer object, const char *property, const char *expected)
{
  g_autofree char *text = NULL;

  g_object_get (object, property, &text, NULL);
  g_assert_cmpstr (text, ==, expected);
}

static void
assert_item (GListModel *list, guint position, gpointer expected)
{
  g_autoptr (GObject) item = g_list_model_get_item (list, position);

  g_assert_true (item == expected);
}

static void
test_every_key_is_a_property (void)
{
  static const char *const tables[] = { "fighters", "skills", "items", "cards", "effects", "encounters" };
  g_autoptr (FrayPack) pack = pack_new ();

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++) {
    g_autoptr (GListModel) list = NULL;
    g_object_get (pack, tables[i], &list, NULL);
    GObjectClass *class = g_type_class_ref (g_list_model_get_item_type (list));
    for (const FrayField *field = fray_schema_table (tables[i])->fields; field->key; field++)
      g_assert_nonnull (g_object_class_find_property (class, field->key));
    g_type_class_unref (class);
  }
}

/* A two-way binding does this. */
static void
test_writing_back_what_was_read_is_no_edit (void)
{
  static const char *const tables[] = { "fighters", "skills", "items", "cards", "effects", "encounters" };
  g_auto (GStrv) samples = fray_samples_list ();

  for (guint sample = 0; samples[sample]; sample++) {
    g_autoptr (FrayPack) pack = pack_of (fray_samples_load (samples[sample]));
    for (guint table = 0; table < G_N_ELEMENTS (tables); table++) {
      GListModel *list = fray_pack_get_rows (pack, tables[table]);
      for (guint i = 0; i < g_list_model_get_n_items (list); i++) {
        g_autoptr (GObject) row = g_list_model_get_item (list, i);
        g_autofree GParamSpec **specs = g_object_class_list_properties (G_OBJECT_GET_CLASS (row), NULL);
        for (GParamSpec **spec = specs; *spec; spec++) {
          g_auto (GValue) value = G_VALUE_INIT;
          g_object_get_property (row, (*spec)->name, &value);
          if ((*spec)->flags & G_PARAM_WRITABLE)
            g_object_set_property (row, (*spec)->name, &value);
          g_assert_cmpstr (fray_pack_get_undo_label (pack), ==, NULL);
        }
      }
    }
  }
}

static void
test_a_setter_is_one_step_of_undo (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (FrayPack) pack = pack_new ();
  g_autoptr (FrayFighter) ant = fray_pack_lookup_fighter (pack, "ant");

  watch (ant, log);
  g_object_set (ant, "name", "Emmet", NULL);
  assert_log (log, "name ");
  assert_json (value_at (pack, "fighters.ant.name"), "{'en': 'Emmet', 'fr': 'Fourmi'}");
  g_assert_cmpstr (fray_pack_get_undo_label (pack), ==, "Change Fighters › Ant › Name");
  fray_pack_undo (pack);
  assert_log (log, "name ");
  assert_string (ant, "name", "Ant");
  g_assert_false (fray_pack_get_modified (pack));
}

static void
test_setters_write_each_type (void)
{
  g_autoptr (FrayPack) pack = pack_new ();
  g_autoptr (FrayEffect) burn = fray_pack_lookup_effect (pack, "burn");
  g_autoptr (JsonNode) vars = json_from_string ("{\"heat\": \"number\"}", NULL);

  g_object_set (burn, "tags", (const char *[]){ "hot", NULL }, "abstract", TRUE, "max-stacks", (gint64) 3,
                "nature", "bad", "vars", vars, NULL);
  assert_json (value_at (pack, "effects.burn"),
               "{'id': 'burn', 'tags': ['hot'], 'abstract': true, 'max_stacks': 3,"
               " 'nature': 'bad', 'vars': {'heat': 'number'}}");
  g_object_set (burn, "tags", NULL, "abstract", FALSE, "max-stacks", (gint64) -1, "nature", NULL, "vars",
                NULL, NULL);
  assert_json (value_at (pack, "effects.burn"), "{'id': 'burn'}");
}

static void
test_only_what_changed_is_notified (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (FrayPack) pack = pack_new ();
  g_autoptr (FrayFighter) ant = fray_pack_lookup_fighter (pack, "ant");
  g_autoptr (FrayFighter) bat = fray_pack_lookup_fighter (pack, "bat");

  watch (ant, log);
  watch (bat, log);
  watch (fray_pack_get_rows (pack, "fighters"), log);
  set (pack, "fighters.ant.name.fr", "'Autre'");
  set (pack, "fighters.ant.stats.hp", "11");
  set (pack, "fighters.cat.boss", "true");
  assert_log (log, "");
  set (pack, "fighters.bat.boss", "true");
  assert_log (log, "boss ");
  set (pack, "fighters.#3", "{'id': 'dog'}");
  assert_log (log, "3-0+1 ");
  set (pack, "fighters.cat", NULL);
  assert_log (log, "2-1+0 ");
}

static void
test_setting_the_id_renames_every_use (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (FrayPack) pack = pack_new ();
  g_autoptr (FrayFighter) bat = fray_pack_lookup_fighter (pack, "bat");
  g_autoptr (GError) error = NULL;

  watch (bat, log);
  watch (fray_pack_get_rows (pack, "fighters"), log);
  g_object_set (bat, "id", "owl", NULL);
  /* It has no name, so it goes by its id. */
  assert_log (log, "name id ");
  assert_json (value_at (pack, "encounters.duel.sides.right.fighters"), "['owl']");
  assert_item (fray_pack_get_rows (pack, "fighters"), 1, bat);

  g_assert_false (fray_row_rename (FRAY_ROW (bat), "ant", &error));
  g_assert_error (error, FRAY_ERROR, FRAY_ERROR_INPUT);
  fray_pack_undo (pack);
  g_assert_false (fray_pack_get_modified (pack));
  g_assert_cmpstr (fray_row_get_id (FRAY_ROW (bat)), ==, "bat");
}

static void
test_a_deleted_row_comes_back_as_the_same_object (void)
{
  g_autoptr (FrayPack) pack = pack_new ();
  const char *rest = NULL;
  g_autoptr (FrayRow) entrant = fray_pack_find_row (pack, "encounters.#0.sides.#1.fighters.#0.level", &rest);

  g_assert_cmpstr (rest, ==, "level");
  set (pack, "encounters", NULL);
  g_assert_null (fray_row_get_pack (entrant));
  assert_json (fray_row_lookup (entrant, "fighter"), "'bat'");
  fray_pack_undo (pack);
  fray_row_set (entrant, "level", fray_value_new_number (4));
  assert_json (value_at (pack, "encounters.duel.sides.right.fighters"), "[{'fighter': 'bat', 'level': 4}]");

  g_autoptr (FrayRow) again = fray_pack_find_row (pack, "encounters.#0.sides.#1.fighters.#0", NULL);
  g_assert_true (again == entrant);
}

static void
test_an_ability_reads_what_it_inherits (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (FrayPack) pack = pack_new ();
  g_autoptr (FraySkill) base = fray_pack_lookup_skill (pack, "base");
  g_autoptr (FraySkill) jab = fray_pack_lookup_skill (pack, "jab");
  g_autoptr (FraySkill) parent = NULL;
  g_auto (GStrv) tags = NULL;
  gboolean abstract = TRUE;

  g_object_get (jab, "parent", &parent, "abstract", &abstract, "tags", &tags, NULL);
  g_assert_true (parent == base);
  g_assert_false (abstract);
  g_assert_null (tags[0]);
  assert_string (jab, "cue", "melee");
  g_assert_cmpfloat (fray_ability_get_param (FRAY_ABILITY (jab), "power"), ==, 2);
  g_assert_cmpfloat (fray_ability_get_param (FRAY_ABILITY (jab), "cost"), ==, 3);

  watch (jab, log);
  g_object_set (base, "cue", "ranged", NULL);
  assert_log (log, "cue ");
  g_object_set (base, "id", "root", NULL);
  assert_log (log, "extends ");
  g_object_set (jab, "person-only", FALSE, NULL);
  assert_log (log, "person-only ");
  assert_json (value_at (pack, "skills.jab.person_only"), "false");
  set (pack, "skills.root", NULL);
  assert_log (log, "parent cue ");
  fray_pack_undo (pack);
  assert_log (log, "parent cue ");
}

static void
test_a_ring_of_rows_ends (void)
{
  g_autoptr (FrayValue) rows =
    json ("[{'id': 'a', 'extends': 'b'}, {'id': 'b', 'extends': 'a'}, {'id': 'c', 'extends': 'a'}]");
  FrayLineage inside = fray_lineage_of (rows, fray_value_at (rows, 0));
  FrayLineage outside = fray_lineage_of (rows, fray_value_at (rows, 2));

  g_assert_true (inside.is_ring);
  g_assert_cmpuint (inside.length, ==, 2);
  g_assert_false (outside.is_ring);
  g_assert_cmpuint (outside.length, ==, 3);
}

static void
test_parameters_follow_their_row (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (FrayPack) pack = pack_new ();
  g_autoptr (FraySkill) jab = fray_pack_lookup_skill (pack, "jab");
  g_autoptr (GListModel) params = NULL;

  g_object_get (jab, "params", &params, NULL);
  g_autoptr (FrayParameter) power = g_list_model_get_item (params, 0);
  g_assert_cmpstr (fray_parameter_get_id (power), ==, "power");
  watch (params, log);
  watch (power, log);

  fray_ability_set_param (FRAY_ABILITY (jab), "power", 2);
  assert_log (log, "inherited ");
  set (pack, "skills.base.params.power", "7");
  assert_log (log, "");
  g_object_set (power, "text", NULL, NULL);
  assert_log (log, "inherited text value ");
  assert_string (power, "text", "7");
  fray_ability_set_param (FRAY_ABILITY (jab), "reach", 1);
  assert_log (log, "2-0+1 ");
}

static void
test_stats_have_defaults_and_kinds (void)
{
  g_autoptr (FrayPack) pack = pack_new ();
  g_autoptr (FrayFighter) bat = fray_pack_lookup_fighter (pack, "bat");

  g_assert_cmpfloat (fray_fighter_get_stat (bat, "speed"), ==, 5);
  g_assert_cmpfloat (fray_fighter_get_stat (bat, "hp"), ==, 0);
  fray_fighter_set_stat (bat, "hp", 90);
  fray_fighter_set_stat (bat, "flies", 1);
  assert_json (value_at (pack, "fighters.bat.stats"), "{'hp': 90, 'flies': true}");
}

static void
test_misuse_is_refused (void)
{
  g_autoptr (FrayPack) pack = pack_new ();
  g_autoptr (FrayFighter) bat = fray_pack_lookup_fighter (pack, "bat");

  g_test_expect_message (G_LOG_DOMAIN, G_LOG_LEVEL_CRITICAL, "*has_stat*");
  fray_fighter_set_stat (bat, "sped", 1);
  g_test_expect_message (G_LOG_DOMAIN, G_LOG_LEVEL_CRITICAL, "*isfinite*");
  fray_fighter_set_stat (bat, "hp", NAN);
  g_test_expect_message (G_LOG_DOMAIN, G_LOG_LEVEL_WARNING, "*taken*");
  g_object_set (bat, "id", "ant", NULL);
  g_assert_false (fray_pack_get_modified (pack));

  g_clear_object (&pack);
  g_assert_cmpstr (fray_row_get_name (FRAY_ROW (bat)), ==, "bat");
  g_test_expect_message (G_LOG_DOMAIN, G_LOG_LEVEL_CRITICAL, "*fray_row_get_pack*");
  g_object_set (bat, "name", "Late", NULL);
  g_test_assert_expected_messages ();
}

static void
test_problems_follow_edits (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (FrayPack) pack = pack_new ();
  GListModel *problems = fray_pack_get_problems (pack);

  g_assert_cmpuint (g_list_model_get_n_items (problems), ==, 0);
  watch (problems, log);
  set (pack, "fighters.bat.skills", "['nothing']");
  assert_log (log, "0-0+1 ");

  g_autoptr (GObject) problem = g_list_model_get_item (problems, 0);
  assert_string (problem, "path", "fighters.bat.skills.0");
  set (pack, "fighters.cat.boss", "true");
  assert_log (log, "");
  set (pack, "fighters.bat.skills", NULL);
  assert_log (log, "0-1+0 ");
}

static void
test_a_long_list_keeps_few_objects (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  FrayValue *root = json (HEAD "'fighters': []}");

  for (guint i = 0; i < 100000; i++) {
    g_autofree char *id = g_strdup_printf ("f%u", i);
    fray_value_add_string (fray_value_append (fray_value_get (root, "fighters"), fray_value_new_map ()), "id",
                           id);
  }

  g_autoptr (FrayPack) pack = pack_of (root);
  FrayRowList *list = fray_pack_get_table (pack, "fighters");
  g_assert_cmpuint (fray_row_list_count_objects (list), ==, 0);

  /* One that is listened to stays, though nobody holds it. */
  FrayFighter *watched = fray_pack_lookup_fighter (pack, "f7");
  watch (watched, log);
  g_object_unref (watched);

  for (guint i = 0; i < 100000; i++)
    g_object_unref (g_list_model_get_item (G_LIST_MODEL (list), i));
  g_assert_cmpuint (fray_row_list_count_objects (list), <, 1000);
  set (pack, "fighters.f7.boss", "true");
  assert_log (log, "boss ");
  g_assert_cmpuint (fray_row_list_count_objects (list), ==, 1);
}

/* A copy of a list that knows only what "items-changed" tells it. */
static void
mirror_items (GListModel *list, guint position, guint removed, guint added, GPtrArray *mirror)
{
  g_ptr_array_remove_range (mirror, position, removed);
  for (guint i = position; i < position + added; i++)
    g_ptr_array_insert (mirror, (int) i, g_list_model_get_item (list, i));
}

static void
assert_mirrors (GListModel *list, const GPtrArray *mirror)
{
  g_assert_cmpuint (mirror->len, ==, g_list_model_get_n_items (list));
  for (guint i = 0; i < mirror->len; i++)
    assert_item (list, i, mirror->pdata[i]);
}

static void
edit_at_random (FrayPack *pack, GRand *dice, guint serial)
{
  FrayValue *root = fray_pack_get_root (pack);
  int length = (int) fray_value_length (value_at (pack, "fighters"));
  g_autofree char *route = fray_route_item ("fighters", g_rand_int_range (dice, 0, MAX (length, 1)));
  guint gap = g_rand_int_range (dice, 0, length + 1);

  switch (length == 0 ? 0 : g_rand_int_range (dice, 0, 7)) {
  case 0: {
    g_autofree char *text = g_strdup_printf ("[{'id': 'f%u', 'color': '%u'}]", serial, serial);
    g_autoptr (FrayValue) rows = json (text);
    fray_pack_edit (pack, fray_list_edit_insert (root, "fighters", gap, rows), NULL);
    break;
  }
  case 1:
    fray_pack_edit (pack, fray_path_set (root, route, NULL, NULL), NULL);
    break;
  case 2: {
    g_autoptr (FrayValue) rows = fray_value_new_list ();
    g_autoptr (FrayValue) without = fray_path_set (root, route, NULL, NULL);
    fray_value_append (rows, fray_value_ref (value_at (pack, route)));
    fray_pack_edit (pack, fray_list_edit_insert (without, "fighters", gap, rows), NULL);
    break;
  }
  case 3: {
    g_autofree char *path = fray_route_key (route, "id");
    g_autofree char *id = g_strdup_printf ("'renamed%u'", serial);
    set (pack, path, id);
    break;
  }
  case 4:
    fray_pack_redo (pack);
    break;
  default:
    fray_pack_undo (pack);
  }
}

/* Each row has a colour of its own that no edit changes, and so tells which row it is. */
static void
test_identity_survives_random_edits (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (16);
  g_autoptr (GHashTable) by_color = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autoptr (GPtrArray) mirror = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (FrayPack) pack = pack_of (json (HEAD "'fighters': []}"));
  GListModel *list = fray_pack_get_rows (pack, "fighters");

  g_signal_connect (list, "items-changed", G_CALLBACK (mirror_items), mirror);
  for (guint step = 0; step < 3000; step++) {
    edit_at_random (pack, dice, step);
    assert_mirrors (list, mirror);
    FRAY_VALUE_EACH (value, value_at (pack, "fighters")) {
      FrayRow *row = mirror->pdata[value_index];
      const char *color = fray_value_get_string (value, "color");
      g_assert_true (fray_row_get_value (row) == value);
      if (!g_hash_table_contains (by_color, color))
        g_hash_table_insert (by_color, g_strdup (color), g_object_ref (row));
      g_assert_true (g_hash_table_lookup (by_color, color) == row);
    }
  }
}

static void
remove_the_first_side (FrayPack *pack)
{
  if (value_at (pack, "encounters.duel.sides.left"))
    set (pack, "encounters.duel.sides.left", NULL);
}

/* The outer list tells of an edit before the inner one, which then has two to tell of. */
static void
test_a_handler_may_edit (void)
{
  g_autoptr (GPtrArray) mirror = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (FrayPack) pack = pack_new ();
  g_autoptr (FrayRow) duel = fray_pack_lookup_row (pack, "encounters", "duel");
  GListModel *sides = G_LIST_MODEL (fray_row_get_list (duel, "sides"));

  mirror_items (sides, 0, 0, 2, mirror);
  g_signal_connect (sides, "items-changed", G_CALLBACK (mirror_items), mirror);
  g_signal_connect_swapped (fray_pack_get_table (pack, "encounters"), "changed",
                            G_CALLBACK (remove_the_first_side), pack);
  set (pack, "encounters.duel.sides.#2", "{'id': 'middle'}");
  assert_mirrors (sides, mirror);
  g_assert_cmpstr (fray_row_get_id (mirror->pdata[0]), ==, "right");
  g_assert_cmpstr (fray_row_get_id (mirror->pdata[1]), ==, "middle");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rows/every-key-is-a-property", test_every_key_is_a_property);
  g_test_add_func ("/rows/writing-back-what-was-read-is-no-edit", test_writing_back_what_was_read_is_no_edit);
  g_test_add_func ("/rows/a-setter-is-one-step-of-undo", test_a_setter_is_one_step_of_undo);
  g_test_add_func ("/rows/setters-write-each-type", test_setters_write_each_type);
  g_test_add_func ("/rows/only-what-changed-is-notified", test_only_what_changed_is_notified);
  g_test_add_func ("/rows/setting-the-id-renames-every-use", test_setting_the_id_renames_every_use);
  g_test_add_func ("/rows/a-deleted-row-comes-back-as-the-same-object",
                   test_a_deleted_row_comes_back_as_the_same_object);
  g_test_add_func ("/rows/an-ability-reads-what-it-inherits", test_an_ability_reads_what_it_inherits);
  g_test_add_func ("/rows/a-ring-of-rows-ends", test_a_ring_of_rows_ends);
  g_test_add_func ("/rows/parameters-follow-their-row", test_parameters_follow_their_row);
  g_test_add_func ("/rows/stats-have-defaults-and-kinds", test_stats_have_defaults_and_kinds);
  g_test_add_func ("/rows/misuse-is-refused", test_misuse_is_refused);
  g_test_add_func ("/rows/problems-follow-edits", test_problems_follow_edits);
  g_test_add_func ("/rows/a-long-list-keeps-few-objects", test_a_long_list_keeps_few_objects);
  g_test_add_func ("/rows/identity-survives-random-edits", test_identity_survives_random_edits);
  g_test_add_func ("/rows/a-handler-may-edit", test_a_handler_may_edit);
  return g_test_run ();
}
