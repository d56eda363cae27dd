/* Bytes are read right, or the encoding is asked for: never read wrong. */
#include "formats/text/fray-encoding.h"
#include "support/support.h"

static GBytes *
encode (const char *text, const char *encoding)
{
  gsize length = 0;
  char *encoded = g_convert (text, -1, encoding, "UTF-8", NULL, &length, NULL);

  g_assert_nonnull (encoded);
  return g_bytes_new_take (encoded, length);
}

/* A header, @count rows of @filler, and a last row called @name. */
static char *
make_sheet (guint count, const char *filler, const char *name)
{
  GString *text = g_string_new ("id,name\n");

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%u,%s\n", i, filler);
  g_string_append_printf (text, "last,%s\n", name);
  return g_string_free (text, FALSE);
}

#define ENGLISH "He is the one that stands at the gate and strikes the first of them to come in"

static void
assert_read (const char *text, const char *encoding)
{
  g_autoptr (GBytes) bytes = encode (text, encoding);
  g_autoptr (GError) error = NULL;
  g_autofree char *read = fray_encoding_decode (bytes, NULL, NULL, &error);

  g_test_message ("%s", encoding);
  g_assert_no_error (error);
  g_assert_cmpstr (read, ==, text);
}

static void
test_unicode_is_read_in_every_form (void)
{
  static const char *const encodings[] = { "UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32" };
  g_autofree char *one_accent = make_sheet (500, ENGLISH, "Jäger");
  const char *texts[] = { "id,hp\na,1\n", "id,name\na,Jäger\n", "名字,生命\n骑士,1\n", one_accent };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    for (guint j = 0; j < G_N_ELEMENTS (encodings); j++)
      assert_read (texts[i], encodings[j]);
  assert_read ("", "UTF-8");
}

static void
test_long_east_asian_text (void)
{
  /* The last of each is a character that only Windows' form of the encoding has, where there is one. */
  static const char *const cases[][3] = {
    { "GB18030", "他是一个在大门前的人，有时会为了我们而出来", "骑士" },
    { "BIG5", "他是一個在大門前的人，有時會為了我們而出來", "騎士" },
    { "CP932", "かれはもんのまえにたっていて、てきをたおすのがしごとです", "①\\" },
    { "CP949", "그는 문 앞에 서서 들어오는 적을 가장 먼저 공격하는 기사이다", "똠" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = make_sheet (20, cases[i][1], cases[i][2]);
    assert_read (text, cases[i][0]);
  }
}

static void
test_doubt_is_a_question (void)
{
  static const char *const cases[][2] = {
    { "CP932", "騎士" },          { "BIG5", "騎士" },         { "GB18030", "骑士" },     { "CP949", "기사" },
    { "WINDOWS-1251", "Рыцарь" }, { "WINDOWS-1252", "Ação" }, { "WINDOWS-1250", "Wąż" },
  };

  /* Alone, and after so much English that the detector is sure of that. */
  for (guint rows = 0; rows <= 1000; rows += 1000)
    for (guint i = 0; i<G_N_ELEMENTS (cases); i += rows> 0 ? 4 : 1) {
      g_autofree char *text = make_sheet (rows, ENGLISH, cases[i][1]);
      g_autofree char *line = g_strdup_printf ("line %u ", rows + 2);
      g_autoptr (GBytes) bytes = encode (text, cases[i][0]);
      g_autoptr (GError) error = NULL;
      g_assert_null (fray_encoding_decode (bytes, NULL, NULL, &error));
      g_assert_error (error, FRAY_ENCODING_ERROR, FRAY_ENCODING_ERROR_AMBIGUOUS);
      assert_contains (error->message, line);

      g_autoptr (GPtrArray) readings = fray_encoding_list_readings (bytes);
      g_autofree char *answered = NULL;
      for (guint j = 0; j < readings->len && !answered; j++) {
        const FrayReading *reading = readings->pdata[j];
        if (g_str_equal (reading->sample, cases[i][1]))
          answered = fray_encoding_decode (bytes, reading->encoding, NULL, NULL);
      }
      g_assert_true (g_strcmp0 (answered, text) == 0);
    }
}

static void
test_binary_files_and_wrong_encodings_are_refused (void)
{
  static const struct {
    const char *encoding;
    int code;
  } cases[] = { { NULL, FRAY_ENCODING_ERROR_NOT_TEXT },
                { "UTF-8", FRAY_ENCODING_ERROR_INVALID },
                { "Klingon", FRAY_ENCODING_ERROR_UNKNOWN } };
  static const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1";
  g_autoptr (GBytes) bytes = g_bytes_new_static (png, sizeof png);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (fray_encoding_decode (bytes, cases[i].encoding, NULL, &error));
    g_assert_error (error, FRAY_ENCODING_ERROR, cases[i].code);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/encoding/unicode-is-read-in-every-form", test_unicode_is_read_in_every_form);
  g_test_add_func ("/encoding/long-east-asian-text", test_long_east_asian_text);
  g_test_add_func ("/encoding/doubt-is-a-question", test_doubt_is_a_question);
  g_test_add_func ("/encoding/binary-files-and-wrong-encodings-are-refused",
                   test_binary_files_and_wrong_encodings_are_refused);
  return g_test_run ();
}
