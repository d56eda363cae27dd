#include "base/fray-error.h"
#include "base/fray-json.h"
#include "support/support.h"

#include <math.h>

static FrayValue *
parse (const char *text, gsize length, FrayComments **comments, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);
  return fray_json_parse (bytes, "f", comments, NULL, error);
}

static void
test_refusals (void)
{
  /* clang-format off */
  static const char *const cases[][3] = {
    { "", "f:1:1: ", "empty" },
    { " // nothing\n", "f:2:1: ", "empty" },
    { "{\"a\": 1,\n \"\\u0061\": 2}", "f:2:2: ", "“a” is given twice" },
    { "{} {}", "f:1:4: ", "more after" },
    { "[\"C:\\data\"]", "f:1:5: ", "backslash" },
    { "[\"决\", 010]", "f:1:7: ", "begin with 0" },
    { "\"a\\u0000\"", "f:1:3: ", "\\u0000" },
    { "\"\\ud83d\"", "f:1:2: ", "surrogate" },
    { "\"\\ude00\\ud83d\"", "f:1:2: ", "surrogate" },
    { "\"\\u12\"", "f:1:2: ", "escape" },
    { "18446744073709551616", "f:1:1: ", "too large" },
    { "9007199254740993", "f:1:1: ", "too large" },
    { "1e999", "f:1:1: ", "too large" },
    { "[1 2]", "f:1:4: ", "“,” or “]”" },
    { "[1,,2]", "f:1:4: ", "a value" },
    { "{a: 1}", "f:1:2: ", "double quotes" },
    { "{\"a\" 1}", "f:1:6: ", "“:”" },
    { "[NaN]", "f:1:2: ", "“NaN”" },
    { "[1.]", "f:1:4: ", "a digit" },
    { "\r\n\r[1", "f:3:3: ", "ends here" },
    { "[\"a\nb\"]", "f:1:2: ", "not closed" },
    { "[\"a\tb\"]", "f:1:4: ", "control character" },
    { "[/* a", "f:1:2: ", "never closed" },
    { "[\n\"caf\xe9\"]", "f:2:5: ", "UTF-8" },
  };
  /* clang-format on */
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (parse (cases[i][0], strlen (cases[i][0]), NULL, &error));
    g_assert_error (error, FRAY_ERROR, FRAY_ERROR_SYNTAX);
    assert_contains (error->message, cases[i][1]);
    assert_contains (error->message, cases[i][2]);
  }
}

static void
test_key_twice_in_large_map (void)
{
  g_autoptr (GString) text = g_string_new ("{");
  g_autoptr (GError) error = NULL;
  for (guint i = 0; i <= 200; i++)
    g_string_append_printf (text, "\"k%u\": [%u],\n", i % 200, i);
  g_assert_null (fray_json_parse_text (g_string_append (text, "}")->str, &error));
  assert_contains (error->message, "201:1: ");
}

static void
test_lenient_forms (void)
{
  static const char text[] = "\xef\xbb\xbf{ // one\r\n\"a\": [1, /* two\n*/ \"决//\",],\n}";
  static const char *const encodings[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (encodings); i++) {
    gsize length = 0;
    g_autoptr (FrayComments) comments = NULL;
    g_autofree char *encoded =
      g_convert (text + (i % 2 ? 3 : 0), -1, encodings[i / 2], "UTF-8", NULL, &length, NULL);
    g_autoptr (FrayValue) value = parse (encoded, length, &comments, NULL);
    assert_json (value, "{'a': [1, '决//']}");
    g_autofree char *written = fray_json_write_spread (value, NULL, comments);
    g_assert_cmpstr (written, ==, "{ // one\n  \"a\": [\n    1,\n    /* two\n*/\n    \"决//\"\n  ]\n}\n");
    g_assert_cmpuint (fray_value_line (fray_value_get (value, "a")), ==, 2);
    g_assert_cmpuint (fray_value_line (fray_value_at (fray_value_get (value, "a"), 1)), ==, 3);
  }
  FrayComments *none = NULL;
  g_autoptr (FrayValue) plain = parse ("\"//\"", 4, &none, NULL);
  g_assert_null (none);
}

static void
test_broken_utf16 (void)
{
  static const char lone_surrogate[] = "\xff\xfe[\0\n\0\"\0\x00\xd8\"\0]\0", cut_short[] = "\0[\0\n\0"
                                                                                           "1\0";
  g_autoptr (GError) error = NULL;

  g_assert_null (parse (lone_surrogate, sizeof lone_surrogate - 1, NULL, &error));
  assert_contains (error->message, "f:2:2: this is not UTF-8 or UTF-16");
  g_clear_error (&error);
  g_assert_null (parse (cut_short, sizeof cut_short - 1, NULL, &error));
  assert_contains (error->message, "f:2:2: this is not UTF-8 or UTF-16");
}

static void
test_scalars (void)
{
  static const double numbers[] = { -0.5, 1e5, 2e-3, 225, -100, 9007199254740992.0, 0, 1e30 };
  g_autoptr (FrayValue) list =
    json ("[-0.5, 1e5, 2E-3, 225.0, -1e+2, 9007199254740992, -0, 1000000000000000000000000000000.0]");
  g_autoptr (FrayValue) text = json ("'\\ud83d\\ude00\\u00e9\\/\\b\\f\\uffff'");
  g_autoptr (FrayValue) share = json ("'1.1%'");

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    g_assert_cmpfloat (fray_value_number (fray_value_at (list, i), -1), ==, numbers[i]);
  g_assert_cmpfloat (fray_value_number (share, 0), ==, 0.011);
  g_assert_cmpstr (fray_value_string (text), ==, "😀é/\b\f\xef\xbf\xbf");
}

static void
test_depth (void)
{
  static const guint depths[] = { FRAY_JSON_MAX_DEPTH, FRAY_JSON_MAX_DEPTH + 1, 100000 };
  for (guint i = 0; i < G_N_ELEMENTS (depths); i++) {
    g_autoptr (GError) error = NULL;
    g_autofree char *text = g_strnfill ((gsize) depths[i] * 2, ']');
    memset (text, '[', depths[i]);
    g_autoptr (FrayValue) value = fray_json_parse_text (text, &error);
    if (i == 0)
      g_assert_no_error (error);
    else
      g_assert_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT);
  }
}

static void
test_key_limit (void)
{
  g_autoptr (GString) text = g_string_new ("{");
  g_autoptr (GError) error = NULL;
  g_autofree char *place = g_strdup_printf ("%d:1: ", FRAY_JSON_MAX_KEYS + 1);

  for (guint i = 0; i <= FRAY_JSON_MAX_KEYS; i++)
    g_string_append_printf (text, "\"%u\":0,\n", i);
  g_assert_null (fray_json_parse_text (g_string_append (text, "}")->str, &error));
  g_assert_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT);
  assert_contains (error->message, place);
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GBytes) bytes = g_bytes_new_static ("[1]", 3);
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_null (fray_json_parse (bytes, "f", NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_writing (void)
{
  g_autoptr (FrayValue) value =
    json ("{'n': [0.1, 1e21, 225.0, '\\u001f'], 'rows': [{'a': {'b': []}}, {'id': 1, 'in': [{}]}]}");
  fray_value_append (fray_value_get (value, "n"), fray_value_new_number (NAN));
  g_autofree char *text = g_strdelimit (fray_json_write (value), "\"", '\'');
  g_assert_cmpstr (text, ==,
                   "{\n"
                   "  'n': [0.1, 1e+21, 225, '\\u001f', null],\n"
                   "  'rows': [\n"
                   "    { 'a': { 'b': [] } },\n"
                   "    { 'id': 1,\n"
                   "      'in': [\n"
                   "        {}\n"
                   "      ]\n"
                   "    }\n"
                   "  ]\n"
                   "}\n");
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  for (guint i = 0; i < 1000; i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) value = random_value (dice, 5);
    g_autofree char *text = i % 2 ? fray_json_write (value) : fray_json_write_line (value);
    g_autoptr (FrayValue) read = fray_json_parse_text (text, &error);
    g_assert_no_error (error);
    g_assert_true (fray_value_equal (value, read));
    g_autofree char *again = i % 2 ? fray_json_write (read) : fray_json_write_line (read);
    g_assert_cmpstr (again, ==, text);
  }
}

/* Damaged text is either read or refused with a place. */
static void
test_damage (void)
{
  static const char noise[] = "{}[]\",:\\/*-.e0u \n\xff";
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);
  g_autoptr (FrayValue) pack = small_pack ();
  g_autofree char *whole = fray_json_write (pack);

  for (guint i = 0; i < 2000; i++) {
    g_autoptr (GError) error = NULL;
    g_autofree char *text = g_strdup (whole);
    int length = (int) strlen (text), at = g_rand_int_range (dice, 0, length);
    text[at] = noise[g_rand_int_range (dice, 0, sizeof noise)];
    g_autoptr (FrayValue) value = parse (text, i % 4 ? length : at + 1, NULL, &error);
    g_assert_true (value ? !error : g_regex_match_simple ("^f:\\d+:\\d+: ", error->message, 0, 0));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/refusals", test_refusals);
  g_test_add_func ("/json/key-twice-in-large-map", test_key_twice_in_large_map);
  g_test_add_func ("/json/lenient-forms", test_lenient_forms);
  g_test_add_func ("/json/broken-utf16", test_broken_utf16);
  g_test_add_func ("/json/scalars", test_scalars);
  g_test_add_func ("/json/depth", test_depth);
  g_test_add_func ("/json/key-limit", test_key_limit);
  g_test_add_func ("/json/cancel", test_cancel);
  g_test_add_func ("/json/writing", test_writing);
  g_test_add_func ("/json/round-trip", test_round_trip);
  g_test_add_func ("/json/damage", test_damage);
  return g_test_run ();
}
