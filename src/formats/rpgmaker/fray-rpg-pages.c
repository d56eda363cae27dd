/* A list of commands is flat, and each has an `indent`. The steps of a block are gathered apart, so that a
 * block with nothing left in it, such as one of dialogue, is left out whole. */
#include "formats/rpgmaker/fray-rpg-pages.h"

#include "syntax/fray-steps-text.h"

#define MOST_DEPTH 50
#define MOST_NUMBER 1e9

typedef struct {
  FrayRpgRows *rows;
  FrayValue *row;   /* That gets the caveats. */
  FrayValue *place; /* What they begin with, such as "Page 2". */
  FrayValue *commands;
  guint next;
  guint passed_over; /* How many commands were not followed. */
  gboolean in_loop;
} Reader;

/* clang-format off */
/* The first and last codes of commands that change nothing in a battle: text, comments, pictures, sound, the
 * map, gold, names, and the later lines of other commands. */
static const guint idle_codes[][2] = {
  { 0, 0 }, { 101, 101 }, { 105, 105 }, { 108, 109 }, { 118, 118 }, { 123, 123 }, { 125, 125 }, { 132, 140 },
  { 201, 285 }, { 320, 320 }, { 322, 325 }, { 337, 337 }, { 401, 409 }, { 411, 413 }, { 505, 505 }, { 601, 657 } };
/* clang-format on */

static int
whole (FrayValue *value)
{
  return (int) CLAMP (fray_value_number (value, 0), -MOST_NUMBER, MOST_NUMBER);
}

static int
parameter (FrayValue *command, guint index)
{
  return whole (fray_value_at (fray_value_get (command, "parameters"), index));
}

static int
get_code (FrayValue *command)
{
  return whole (fray_value_get (command, "code"));
}

static FrayValue *
describe_command (FrayValue *command)
{
  int code = get_code (command);
  guint script_at = code == 111 ? 1 : code == 122 ? 4 : 0;
  const char *text = fray_value_string (fray_value_at (fray_value_get (command, "parameters"), script_at));

  if (code == 356 || code == 357)
    return fray_rpg_say (FRAY_RPG_SAY_PLUGIN_COMMAND, fray_rpg_quote (text), NULL);
  if (code == 355 || (text && script_at > 0))
    return fray_rpg_say (FRAY_RPG_SAY_SCRIPT, fray_rpg_quote (text), NULL);
  if (code == 111)
    return fray_rpg_say (FRAY_RPG_SAY_CONDITION, NULL, NULL);
  return fray_rpg_say_command (code);
}

/* Takes @what. */
static void
add_caveat (const Reader *reader, FrayValue *what)
{
  fray_rpg_add_caveat (reader->row,
                       fray_rpg_say (FRAY_RPG_SAY_PASSED_OVER, fray_value_ref (reader->place), what));
}

static void
pass_over (Reader *reader, FrayValue *command)
{
  reader->passed_over++;
  add_caveat (reader, describe_command (command));
}

static const char *
refer (const Reader *reader, FrayRpgTable table, int id)
{
  return fray_rpg_rows_refer (reader->rows, table, id);
}

/* A fighter or none. */
static char *
name_actor (const Reader *reader, int id)
{
  const char *actor = refer (reader, FRAY_RPG_ACTORS, id);

  return actor ? g_strdup_printf ("in_party(%s)", actor) : NULL;
}

static char *
name_enemy (int position)
{
  return g_strdup_printf ("enemy_at(%d)", position + 1);
}

/* The list of those whom @command is for, or NULL if that cannot be told. */
static char *
list_targets (const Reader *reader, FrayValue *command, gboolean of_party)
{
  int first = parameter (command, 0), second = parameter (command, 1);

  if (of_party ? first == 0 && second == 0 : first < 0)
    return g_strdup (of_party ? "party.members" : "troop.members");
  if (of_party && first != 0)
    return NULL;
  g_autofree char *one = of_party ? name_actor (reader, second) : name_enemy (first);
  return one ? g_strdup_printf ("[%s]", one) : NULL;
}

static char *
read_operand (FrayValue *command, guint index)
{
  int number = parameter (command, index + 1);

  return parameter (command, index) == 0 ? g_strdup_printf ("%d", number)
                                         : g_strdup_printf ("variable(%d)", number);
}

/* What a command does to each of its targets, who is `who`. Its own parameters begin at @at. */
static char *
read_deed (const Reader *reader, FrayValue *command, guint at, gboolean of_party)
{
  const char *sign = parameter (command, at) == 0 ? "" : "-";
  g_autofree char *amount = read_operand (command, at + 1);
  FrayValue *may_kill = fray_value_at (fray_value_get (command, "parameters"), at + 3);
  const char *row;

  switch (get_code (command)) {
  case 311:
  case 331:
    return g_strdup_printf ("change_hp(who, %s%s, may_kill: %s)", sign, amount,
                            fray_value_bool (may_kill) ? "yes" : "no");
  case 312:
  case 332:
    return g_strdup_printf ("gain_mp(who, %s%s)", sign, amount);
  case 326:
  case 342:
    return g_strdup_printf ("gain_tp(who, %s%s)", sign, amount);
  case 313:
  case 333:
    row = refer (reader, FRAY_RPG_STATES, parameter (command, at + 1));
    return row ? g_strdup_printf ("%s(who, %s)", *sign ? "remove_state" : "add_state", row) : NULL;
  case 314:
  case 334:
    return g_strdup ("recover_all(who)");
  case 335:
    return g_strdup ("appear(who)");
  case 336:
    row = refer (reader, FRAY_RPG_ENEMIES, parameter (command, at));
    return row ? g_strdup_printf ("transform(who, %s)", row) : NULL;
  default:
    return NULL;
  }
}

static char *
read_change (const Reader *reader, FrayValue *command)
{
  gboolean of_party = get_code (command) < 330;
  g_autofree char *deed = read_deed (reader, command, of_party ? 2 : 1, of_party);
  g_autofree char *targets = deed ? list_targets (reader, command, of_party) : NULL;

  return targets ? g_strdup_printf ("for each who in %s: %s", targets, deed) : NULL;
}

static char *
read_forced_action (const Reader *reader, FrayValue *command)
{
  const char *skill = refer (reader, FRAY_RPG_SKILLS, parameter (command, 2));
  int who = parameter (command, 1);
  gboolean of_party = parameter (command, 0) != 0;
  g_autofree char *one = of_party ? name_actor (reader, who) : name_enemy (who);

  /* Of several who are told to act, only the last would. */
  if (!skill || !one || who < 0)
    return NULL;
  return g_strdup_printf ("for each who in [%s]: force_action(who, %s, %d)", one, skill,
                          parameter (command, 3));
}

/* The "game data" of Control Variables, as far as it is about the battle. */
static char *
read_game_data (const Reader *reader, FrayValue *command)
{
  static const char *const fields[] = { "hp",  "mp",  "max_hp", "max_mp", "atk", "def",
                                        "mat", "mdf", "agi",    "luk",    "tp" };
  int kind = parameter (command, 4), which = parameter (command, 5), field = parameter (command, 6);
  g_autofree char *who = NULL;

  /* An actor has its level and its experience before the rest. */
  if (kind == 3) {
    who = name_actor (reader, which);
    field -= 2;
  } else if (kind == 4) {
    who = name_enemy (which);
  }
  if (who && kind == 3 && field == -2)
    return g_strdup_printf ("if(%s, %s.level, 0)", who, who);
  if (!who || field < 0 || field >= (int) G_N_ELEMENTS (fields))
    return NULL;
  return g_strdup_printf ("if(%s, %s.%s, 0)", who, who, fields[field]);
}

static char *
read_variable_operand (const Reader *reader, FrayValue *command)
{
  int low = parameter (command, 4), high = parameter (command, 5);

  switch (parameter (command, 3)) {
  case 0:
  case 1:
    return read_operand (command, 3);
  case 2:
    return g_strdup_printf ("roll(%d, %d)", low, MAX (low, high));
  case 3:
    return read_game_data (reader, command);
  default:
    return NULL;
  }
}

static char *
change_variable (int number, int operation, const char *operand)
{
  if (operation == 0)
    return g_strdup_printf ("set_variable(%d, %s)", number, operand);
  if (operation >= 1 && operation <= 3)
    return g_strdup_printf ("set_variable(%d, variable(%d) %c %s)", number, number, "+-*"[operation - 1],
                            operand);
  if (operation == 4)
    return g_strdup_printf ("set_variable(%d, divide(variable(%d), %s))", number, number, operand);
  return g_strdup_printf ("set_variable(%d, js_remainder(variable(%d), %s))", number, number, operand);
}

/* Control Switches and Control Variables, which are for a range of numbers. */
static char *
read_control (const Reader *reader, FrayValue *command)
{
  gboolean of_switches = get_code (command) == 121;
  int first = parameter (command, 0), last = parameter (command, 1), operation = parameter (command, 2);
  g_autofree char *operand = of_switches ? NULL : read_variable_operand (reader, command);

  if ((!of_switches && !operand) || last < first || last - first > 5000)
    return NULL;
  GString *lines = g_string_new (NULL);
  for (int number = first; number <= last; number++) {
    g_autofree char *line = of_switches
                              ? g_strdup_printf ("set_switch(%d, %s)", number, operation == 0 ? "yes" : "no")
                              : change_variable (number, operation, operand);
    g_string_append_printf (lines, "%s%s", number > first ? "\n" : "", line);
  }
  return g_string_free (lines, FALSE);
}

/* The lines for a command that holds no others, or NULL if it cannot be followed. */
static char *
read_simple_command (const Reader *reader, FrayValue *command)
{
  const char *event;

  switch (get_code (command)) {
  case 113:
    return g_strdup (reader->in_loop ? "break" : "return");
  case 115:
    return g_strdup ("return");
  case 117:
    event = refer (reader, FRAY_RPG_COMMON_EVENTS, parameter (command, 0));
    return event ? g_strdup_printf ("%s()", event) : g_strdup ("");
  case 121:
  case 122:
    return read_control (reader, command);
  case 339:
    return read_forced_action (reader, command);
  case 340:
    return g_strdup ("finish");
  case 353:
    return g_strdup ("finish won by troop");
  default:
    return read_change (reader, command);
  }
}

/* The condition that @who, which it takes, is there and has the state @id. */
static char *
test_state (const Reader *reader, char *who, int id)
{
  g_autofree char *taken = who;
  const char *state = refer (reader, FRAY_RPG_STATES, id);

  return taken && state ? g_strdup_printf ("%s and has(%s, %s)", taken, taken, state) : g_strdup ("no");
}

static char *
read_condition (const Reader *reader, FrayValue *command)
{
  static const char *const tests[] = { "=", ">=", "<=", ">", "<", "<>" };
  int kind = parameter (command, 0), subject = parameter (command, 1), question = parameter (command, 2);
  guint test = parameter (command, 4);

  if (kind == 0)
    return g_strdup_printf ("%sswitch(%d)", question == 0 ? "" : "not ", subject);
  if (kind == 1 && test < G_N_ELEMENTS (tests)) {
    g_autofree char *operand = read_operand (command, 2);
    return g_strdup_printf ("variable(%d) %s %s", subject, tests[test], operand);
  }
  if (kind == 4 && question == 0)
    return name_actor (reader, subject);
  if (kind == 4 && question == 6)
    return test_state (reader, name_actor (reader, subject), parameter (command, 3));
  if (kind == 5 && question == 0)
    return g_strdup_printf ("enemy_at(%d) and enemy_at(%d).standing", subject + 1, subject + 1);
  if (kind == 5 && question == 1)
    return test_state (reader, name_enemy (subject), parameter (command, 3));
  return NULL;
}

static void
add_lines (GString *steps, const char *lines, const char *indent)
{
  g_auto (GStrv) each = g_strsplit (lines, "\n", -1);

  for (guint i = 0; each[i]; i++)
    if (*each[i])
      g_string_append_printf (steps, "%s%s\n", indent, each[i]);
}

static char *read_block (Reader *reader, int indent, guint depth);

static int
get_indent (FrayValue *command)
{
  return whole (fray_value_get (command, "indent"));
}

/* Moves past the next command if it has this @code and @indent. */
static gboolean
accept (Reader *reader, int code, int indent)
{
  FrayValue *command = fray_value_at (reader->commands, reader->next);

  if (!command || get_code (command) != code || get_indent (command) != indent)
    return FALSE;
  reader->next++;
  return TRUE;
}

/* A condition that cannot be followed counts as false. */
static void
read_branch (Reader *reader, FrayValue *command, GString *steps, guint depth)
{
  int indent = get_indent (command);
  guint passed_over = reader->passed_over;
  g_autofree char *condition = read_condition (reader, command);
  g_autofree char *then = read_block (reader, indent + 1, depth + 1);
  g_autofree char *otherwise =
    accept (reader, 411, indent) ? read_block (reader, indent + 1, depth + 1) : g_strdup ("");

  if (!*then && !*otherwise && passed_over == reader->passed_over)
    return;
  if (!condition) {
    pass_over (reader, command);
    g_string_append (steps, otherwise);
    return;
  }
  if (*then) {
    g_string_append_printf (steps, "if %s:\n", condition);
    add_lines (steps, then, "  ");
  }
  if (*otherwise && *then)
    g_string_append (steps, "else:\n");
  else if (*otherwise)
    g_string_append_printf (steps, "if not (%s):\n", condition);
  add_lines (steps, otherwise, "  ");
}

/* A loop that is not followed in full might never end, so it is left out. */
static void
read_loop (Reader *reader, FrayValue *command, GString *steps, guint depth)
{
  guint passed_over = reader->passed_over;
  gboolean was_in_loop = reader->in_loop;

  reader->in_loop = TRUE;
  g_autofree char *body = read_block (reader, get_indent (command) + 1, depth + 1);
  reader->in_loop = was_in_loop;
  if (passed_over != reader->passed_over) {
    add_caveat (reader, fray_rpg_say (FRAY_RPG_SAY_LOOP, NULL, NULL));
  } else if (*body) {
    g_string_append (steps, "while yes:\n");
    add_lines (steps, body, "  ");
  }
}

static gboolean
is_idle (int code)
{
  for (guint i = 0; i < G_N_ELEMENTS (idle_codes); i++)
    if (code >= (int) idle_codes[i][0] && code <= (int) idle_codes[i][1])
      return TRUE;
  return FALSE;
}

/* Reads the commands that are indented at least so far. Those under a command that is not followed, such as
 * the answers to a choice, are left out with it. */
static char *
read_block (Reader *reader, int indent, guint depth)
{
  GString *steps = g_string_new (NULL);
  FrayValue *command;

  while ((command = fray_value_at (reader->commands, reader->next)) && get_indent (command) >= indent) {
    int code = get_code (command);
    reader->next++;
    if (get_indent (command) > indent || is_idle (code))
      continue;
    if (code == 111 && depth < MOST_DEPTH) {
      read_branch (reader, command, steps, depth);
    } else if (code == 112 && depth < MOST_DEPTH) {
      read_loop (reader, command, steps, depth);
    } else {
      g_autofree char *lines = read_simple_command (reader, command);
      if (lines)
        add_lines (steps, lines, "");
      else
        pass_over (reader, command);
    }
  }
  return g_string_free (steps, FALSE);
}

/* Takes @place. Adds their text to @all as well. */
static FrayValue *
read_steps (FrayRpgRows *rows, FrayValue *source, FrayValue *row, FrayValue *place, GString *all)
{
  Reader reader = { rows, row, place, fray_value_get (source, "list") };
  g_autofree char *text = g_strchomp (read_block (&reader, 0, 0));

  fray_value_unref (place);
  g_string_append_printf (all, "%s\n", text);
  return *text ? fray_lines_from_text (text) : NULL;
}

/* Gives @row a caveat if @steps read a switch or a variable that they never set, since the map may have. */
static void
check_for_unset (FrayValue *row, const char *steps)
{
  g_autoptr (GHashTable) set = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) read = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) words = g_strsplit_set (steps, " \n,)", -1);

  for (char **word = words; *word; word++) {
    const char *name = strstr (*word, "switch(") ? strstr (*word, "switch(") : strstr (*word, "variable(");
    if (name && g_str_has_prefix (*word, "set_"))
      g_hash_table_add (set, g_strdup (name));
    else if (name)
      g_ptr_array_add (read, g_strdup (name));
  }
  for (guint i = 0; i < read->len; i++)
    if (!g_hash_table_contains (set, read->pdata[i]))
      fray_rpg_add_caveat (row, fray_rpg_say (FRAY_RPG_SAY_UNSET, NULL, NULL));
}

void
fray_rpg_add_event_steps (FrayRpgRows *rows, FrayValue *event, FrayValue *row)
{
  g_autoptr (GString) all = g_string_new (NULL);

  fray_value_put (row, "steps",
                  read_steps (rows, event, row, fray_rpg_say (FRAY_RPG_SAY_COMMON_EVENT, NULL, NULL), all));
  check_for_unset (row, all->str);
}

/* When a page is due, or NULL if it never is. */
static char *
read_page_conditions (FrayRpgRows *rows, FrayValue *conditions)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

#define WHOLE(key) whole (fray_value_get (conditions, key))
  if (fray_value_get_bool (conditions, "turnEnding"))
    g_ptr_array_add (parts, g_strdup ("turn_ending"));
  if (fray_value_get_bool (conditions, "turnValid"))
    g_ptr_array_add (parts,
                     g_strdup_printf ("turn_matches(round, %d, %d)", WHOLE ("turnA"), WHOLE ("turnB")));
  if (fray_value_get_bool (conditions, "enemyValid"))
    g_ptr_array_add (
      parts, g_strdup_printf ("hp_at_most(enemy_at(%d), %d)", WHOLE ("enemyIndex") + 1, WHOLE ("enemyHp")));
  if (fray_value_get_bool (conditions, "actorValid")) {
    const char *actor = fray_rpg_rows_refer (rows, FRAY_RPG_ACTORS, WHOLE ("actorId"));
    if (!actor)
      return NULL;
    g_ptr_array_add (parts, g_strdup_printf ("hp_at_most(in_party(%s), %d)", actor, WHOLE ("actorHp")));
  }
  if (fray_value_get_bool (conditions, "switchValid"))
    g_ptr_array_add (parts, g_strdup_printf ("switch(%d)", WHOLE ("switchId")));
#undef WHOLE
  if (parts->len == 0)
    return NULL;
  g_ptr_array_add (parts, NULL);
  return g_strjoinv (" and ", (char **) parts->pdata);
}

/* Takes @steps. */
static FrayValue *
make_page (const char *id, const char *name, FrayValue *source, const char *condition, FrayValue *steps)
{
  static const char *const spans[] = { "once_a_battle", "once_a_turn", "every_moment" };
  int span = whole (fray_value_get (source, "span"));
  FrayValue *page = fray_value_new_map ();

  fray_value_add_string (page, "id", id);
  fray_value_add_string (page, "name", name);
  fray_value_add_string (page, "extends", "troop_page");
  fray_value_add_string (fray_value_add (page, "params", fray_value_new_map ()), "span",
                         spans[CLAMP (span, 0, 2)]);
  fray_value_add (page, "steps", steps);
  FrayValue *is_due =
    fray_value_append (fray_value_add (page, "rules", fray_value_new_list ()), fray_value_new_map ());
  fray_value_add_string (is_due, "id", "is_due");
  fray_value_add_string (is_due, "value", condition);
  return page;
}

void
fray_rpg_add_pages (FrayRpgRows *rows, FrayValue *troop, FrayValue *row)
{
  g_autoptr (FrayValue) ids = fray_value_new_list ();
  g_autoptr (GString) all = g_string_new (NULL);

  FRAY_VALUE_EACH (page, fray_value_get (troop, "pages")) {
    g_autofree char *condition = read_page_conditions (rows, fray_value_get (page, "conditions"));
    if (!condition)
      continue;
    FrayValue *place = fray_rpg_say (FRAY_RPG_SAY_PAGE, fray_rpg_say_number (page_index + 1), NULL);
    FrayValue *steps = read_steps (rows, page, row, place, all);
    if (!steps)
      continue;
    g_string_append_printf (all, "%s\n", condition);
    g_autofree char *id = g_strdup_printf ("%s_page_%u", fray_value_get_string (row, "id"), page_index + 1);
    g_autofree char *name = g_strdup_printf ("%s #%u", fray_value_name (row), page_index + 1);
    fray_rpg_rows_add (rows, "skills", make_page (id, name, page, condition, steps));
    fray_value_append (ids, fray_value_new_string (id));
  }
  check_for_unset (row, all->str);
  if (fray_value_length (ids) == 0)
    return;
  FrayValue *stats = fray_value_get (row, "stats");
  fray_value_put (stats ? stats : fray_value_add (row, "stats", fray_value_new_map ()), "pages",
                  g_steal_pointer (&ids));
}
