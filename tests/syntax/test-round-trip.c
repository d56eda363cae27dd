/* Text to tree to text loses nothing, and nor does tree to text to tree, for steps that are drawn at random
 * from the table of verbs. Names are drawn from the syntax's own words, to show that none is reserved. */
#include "support/support.h"

#include "base/fray-json.h"
#include "syntax/fray-pack-tree.h"
#include "syntax/fray-steps-text.h"

#define CASES 1500

#define PICK(dice, words) ((words)[g_rand_int_range (dice, 0, G_N_ELEMENTS (words))])

static const char *const names[] = { "to",       "by",     "for",    "at",    "from", "with",
                                     "rounds",   "else",   "caused", "about", "one",  "count",
                                     "optional", "target", "生命",   "2nd" };

static gboolean
one_in (GRand *dice, int count)
{
  return g_rand_int_range (dice, 0, count) == 0;
}

static void
append_formula (GRand *dice, GString *text, guint depth)
{
  static const char *const forms[] = { "N",     "N.N",     "(F)",        "-F",     "not F",  "F + F",
                                       "N[F]",  "F and F", "F is not N", "F <= F", "[F, F]", "N(N in F, F)",
                                       "12.5%", "F is #N", "1e-3",       "N().N" };

  for (const char *at = depth > 0 ? PICK (dice, forms) : "N"; *at; at++) {
    if (*at == 'F')
      append_formula (dice, text, depth - 1);
    else if (*at == 'N')
      g_string_append (text, names[g_rand_int_range (dice, 0, G_N_ELEMENTS (names) - 1)]);
    else
      g_string_append_c (text, *at);
  }
}

static FrayValue *
draw_formula (GRand *dice)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (one_in (dice, 6))
    return fray_value_new_number (g_rand_int_range (dice, -40, 40) / 8.0);
  if (one_in (dice, 10))
    return fray_value_new_bool (g_rand_boolean (dice));
  append_formula (dice, text, 2);
  return fray_value_new_string (text->str);
}

static FrayValue *
draw_message (GRand *dice)
{
  static const char *const texts[] = { "", "It's {who}", "\"# no\" \\n", "two\nlines\t", "“你好”, as", "\\" };
  static const char *const codes[] = { "en", "zh_CN", "fr", "as" };

  if (one_in (dice, 2))
    return fray_value_new_string (PICK (dice, texts));
  FrayValue *languages = fray_value_new_map ();
  do
    fray_value_put (languages, PICK (dice, codes), fray_value_new_string (PICK (dice, texts)));
  while (one_in (dice, 2));
  return languages;
}

static FrayValue *draw_steps (GRand *dice, guint depth);

static FrayValue *
draw_value (GRand *dice, FrayFieldKind kind, guint depth)
{
  FrayValue *many = NULL;

  switch (kind) {
  case FRAY_FIELD_FORMULA:
    return draw_formula (dice);
  case FRAY_FIELD_STEPS:
    return draw_steps (dice, depth + 1);
  case FRAY_FIELD_BOOL:
    return fray_value_new_bool (TRUE);
  case FRAY_FIELD_TYPE:
    return fray_value_new_string ("list of to");
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
    return draw_message (dice);
  case FRAY_FIELD_MESSAGES:
    many = fray_value_new_list ();
    do
      fray_value_append (many, draw_message (dice));
    while (one_in (dice, 2));
    return many;
  case FRAY_FIELD_BINDINGS:
    many = fray_value_new_map ();
    do
      fray_value_put (many, PICK (dice, names), draw_formula (dice));
    while (one_in (dice, 2));
    return many;
  default:
    return fray_value_new_string (PICK (dice, names));
  }
}

static FrayValue *
draw_step (GRand *dice, guint depth)
{
  const FrayShape *verbs = fray_schema_verbs ();
  FrayValue *step = fray_value_new_map ();
  int count = 0;

  while (verbs[count].name)
    count++;
  const char *name = one_in (dice, 6) ? PICK (dice, names) : verbs[g_rand_int_range (dice, 0, count)].name;
  const FrayShape *verb = fray_schema_verb (one_in (dice, 6) ? name = "if" : name);

  fray_value_add_string (step, "do", name);
  for (const FrayField *field = verb->fields + 1; field->key; field++) {
    if (g_str_equal (field->key, "on") && one_in (dice, 3))
      fray_value_add_string (step, "on", "first(to).by");
    else if (!g_str_equal (field->key, "on") && (field->required || one_in (dice, 3)))
      fray_value_add (step, field->key, draw_value (dice, field->kind, depth));
  }
  if (verb->open && one_in (dice, 2))
    fray_value_add (step, "1", draw_formula (dice));
  while (verb->open && one_in (dice, 2)) {
    const char *key = PICK (dice, names);
    if (!fray_shape_field (verb, key))
      fray_value_put (step, key, draw_formula (dice));
  }
  if (one_in (dice, 10))
    fray_value_add (step, one_in (dice, 2) ? "x-note" : "x-a \"b\"", random_value (dice, 2));
  return step;
}

static FrayValue *
draw_steps (GRand *dice, guint depth)
{
  FrayValue *steps = fray_value_new_list ();

  for (int count = depth > 3 ? 0 : g_rand_int_range (dice, 0, 4); count > 0; count--)
    fray_value_append (steps, draw_step (dice, depth));
  return steps;
}

static void
assert_same_steps (const char *text, FrayValue *expected)
{
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text);

  if (!fray_value_equal (parsed->tree, expected))
    g_error ("%s\ngave %s\nand not %s", text, fray_json_write_line (parsed->tree),
             fray_json_write_line (expected));
}

static void
test_tree_to_text_to_tree (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (guint i = 0; i < CASES; i++) {
    g_autoptr (FrayValue) steps = draw_steps (dice, 0);
    g_autofree char *text = fray_steps_print (steps, NULL);
    assert_same_steps (text, steps);
    /* None needed a line of JSON. */
    g_assert_null (strstr (text, "\"do\""));
  }
}

/* @text as a person might have typed it: indented by four, with comments, blank lines and slips. */
static char *
retype (GRand *dice, const char *text, gboolean with_slips)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GString *typed = g_string_new ("# The start.");
  gboolean goes_on = FALSE;

  for (char **line = lines; *line; line++) {
    int indent = (int) strspn (*line, " ");
    if (!goes_on && one_in (dice, 4))
      g_string_append (typed, one_in (dice, 2) ? "\n" : "\n #note: \"a comment");
    g_string_append_printf (typed, "\n%*s%s", indent, "", *line);
    goes_on = g_str_has_suffix (*line, ",");
    if (with_slips && one_in (dice, 5))
      g_string_append (typed, " oops (");
    else if (!goes_on && !strchr ("@{", (*line)[indent]) && one_in (dice, 4))
      g_string_append (typed, "  # if a:");
  }
  return g_string_free (typed, FALSE);
}

static FrayValue *
pack_with_text (const char *text)
{
  FrayValue *pack = fray_value_new_map ();
  FrayValue *rule =
    fray_value_append (fray_value_add (pack, "rules", fray_value_new_list ()), fray_value_new_map ());

  fray_value_add (rule, "steps", fray_lines_from_text (text));
  return pack;
}

static void
test_text_to_tree_to_text (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);

  for (guint i = 0; i < CASES; i++) {
    g_autoptr (FrayValue) steps = draw_steps (dice, 0);
    g_autofree char *printed = fray_steps_print (steps, NULL);
    g_autofree char *typed = retype (dice, printed, i % 2 == 1);
    g_autoptr (FrayValue) pack = pack_with_text (typed), tree = fray_pack_tree (pack);
    g_autoptr (FrayValue) written = fray_pack_tree_write_back (tree);

    g_assert_true (fray_value_equal (written, pack));
    if (i % 2 == 0)
      assert_same_steps (typed, steps);
  }
}

static guint
count_in (const char *text, const char *part)
{
  guint count = 0;

  for (const char *at = text; (at = strstr (at, part)); at++)
    count++;
  return count;
}

/* Whatever the steps become, the text says so, and keeps its comments. */
static void
test_any_edit_keeps_the_comments (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (3);

  for (guint i = 0; i < CASES; i++) {
    g_autoptr (FrayValue) steps = draw_steps (dice, 0), edited = fray_value_copy (steps);
    g_autofree char *printed = fray_steps_print (steps, NULL);
    g_autofree char *typed = retype (dice, printed, FALSE);

    guint index = g_rand_int_range (dice, 0, (int) fray_value_length (edited) + 1);
    if (index < fray_value_length (edited))
      fray_value_remove_at (edited, index);
    if (one_in (dice, 2))
      fray_value_insert_at (edited, index, NULL, draw_step (dice, 0));
    g_autofree char *updated = fray_steps_update (typed, edited);

    assert_same_steps (updated, edited);
    g_assert_cmpuint (count_in (updated, "# if a:"), ==, count_in (typed, "# if a:"));
    g_assert_cmpuint (count_in (updated, "#note: "), ==, count_in (typed, "#note: "));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/round-trip/tree-to-text-to-tree", test_tree_to_text_to_tree);
  g_test_add_func ("/round-trip/text-to-tree-to-text", test_text_to_tree_to_text);
  g_test_add_func ("/round-trip/any-edit-keeps-the-comments", test_any_edit_keeps_the_comments);
  return g_test_run ();
}
