/* Highlighting, and the lines of steps. */
#include "typing.h"

/* Under each text stands the style of each of its bytes. */
static void
test_styles (void)
{
  /* By FrayStyle: verb, clause, operator, literal, name, function, key, type, digit, string, brace, tag,
   * comment, and a language's code. */
  static const char letters[] = "VColnfktdsbg#L";
  static const struct {
    FraySyntax syntax;
    const char *text, *styles;
  } cases[] = {
    /* clang-format off */
    { FRAY_SYNTAX_STEPS, "apply to to for for 2 rounds, with to: no # to",
                         "VVVVV nn CC nnn CCC d CCCCCC  CCCC kk  ll ####" },
    { FRAY_SYNTAX_STEPS, "count(x, by: 50%) as count",
                         "fffff n  kk  ddd  CC nnnnn" },
    { FRAY_SYNTAX_STEPS, "count down x #note, a\nfor each a in b:",
                         "VVVVV CCCC n ######## VVV CCCC n CC n " },
    { FRAY_SYNTAX_STEPS, "else if a.is is #b: say \"{x.y} {{z}\" zh_CN \"{1",
                         "VVVV VV n nn oo gg  VVV sbn nbssssss LLLLL sss" },
    { FRAY_SYNTAX_STEPS, "let a: list of card = []",
                         "VVV n  tttt tt tttt     " },
    { FRAY_SYNTAX_STEPS, "if a and\n  b: break",
                         "VV n ooo   n  VVVVV" },
    { FRAY_SYNTAX_STEPS, "iff a:\n  change b by\n@x-a [1]\n#b",
                         "nnn n    VVVVVV n CC kkkk sss ##" },
    { FRAY_SYNTAX_PARAMS, "a: list of card, b: flag = yes, c",
                          "k  tttt tt tttt  k  tttt   lll  k" },
    { FRAY_SYNTAX_FORMULA, "change + any(x in y, x is #z)",
                           "nnnnnn   fff n oo n  n oo gg " },
    { FRAY_SYNTAX_MESSAGE, "Hits \"{power + 1}\" # x",
                           "      bnnnnn   db     " },
    /* clang-format on */
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GArray) highlights = fray_highlight (cases[i].syntax, cases[i].text);
    g_autofree char *styles = g_strnfill (strlen (cases[i].text), ' ');
    for (guint k = 0; k < highlights->len; k++) {
      FrayHighlight highlight = g_array_index (highlights, FrayHighlight, k);
      memset (styles + highlight.span.start, letters[highlight.style],
              highlight.span.end - highlight.span.start);
    }
    g_test_message ("%s", cases[i].text);
    g_assert_cmpstr (styles, ==, cases[i].styles);
  }
}

static void
test_lines_and_steps (void)
{
  static const char *const lines[][2] = {
    { "# A comment.", NULL },
    { "if a:", "0" },
    { "  wound(a,", "0.then.0" },
    { "    b)", "0.then.0" },
    { "", NULL },
    { "else if b:", "0.else.0" },
    { "  this does not parse", "0.else.0.then.0" },
    { "else:", NULL },
    { "  @x-note 1", NULL },
    { "  if c: break", "0.else.0.else.0" },
    { "while d: break", "1" },
  };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    g_string_append_printf (text, "%s\n", lines[i][0]);
  g_autoptr (FrayParsed) steps = fray_steps_parse (text->str);
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++) {
    g_autofree char *path = fray_step_at_line (steps, i);
    g_assert_cmpstr (path, ==, lines[i][1]);
    if (path && g_strcmp0 (path, lines[i - 1][1]) != 0)
      g_assert_cmpint (fray_line_of_path (steps, path), ==, i);
  }
  g_assert_null (fray_step_at_line (steps, 99));
  g_assert_cmpint (fray_line_of_path (steps, "0.then.0.2"), ==, 3);
  g_assert_cmpint (fray_line_of_path (steps, "7"), ==, -1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/highlight/styles", test_styles);
  g_test_add_func ("/highlight/lines-and-steps", test_lines_and_steps);
  return g_test_run ();
}
