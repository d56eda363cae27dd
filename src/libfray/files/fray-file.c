/* Reads a file or a sample, and tells whether it is a pack, a replay or something else. */
#include "files/fray-file.h"

#include "base/fray-error.h"
#include "base/fray-json.h"
#include "base/fray-problem-private.h"
#include "files/fray-homework.h"
#include "schema/fray-schema.h"

#include <glib/gi18n.h>

#define SAMPLES "/fray/samples/"
#define READ_SIZE (1 << 20)
#define START_SIZE 64 /* Enough for the first key and its value. */

static GBytes *
sample_bytes (const char *id)
{
  if (g_str_equal (id, FRAY_HOMEWORK_ID)) {
    g_autoptr (FrayValue) homework = fray_homework_new ();
    char *text = fray_file_pack_text (homework);
    return g_bytes_new_take (text, strlen (text));
  }

  g_autofree char *path = g_strconcat (SAMPLES, id, FRAY_PACK_SUFFIX, NULL);
  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

GStrv
fray_samples_list (void)
{
  g_autoptr (GBytes) index =
    g_resources_lookup_data (SAMPLES "index.txt", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  /* Resources end in a NUL. */
  g_auto (GStrv) ids = g_strsplit (g_bytes_get_data (index, NULL), "\n", -1);
  g_autoptr (GStrvBuilder) present = g_strv_builder_new ();

  for (char **id = ids; *id; id++) {
    g_autoptr (GBytes) bytes = sample_bytes (*id);
    if (bytes)
      g_strv_builder_add (present, *id);
  }
  return g_strv_builder_end (present);
}

FrayValue *
fray_samples_load (const char *id)
{
  g_autoptr (GBytes) bytes = sample_bytes (id);
  return bytes ? fray_json_parse (bytes, id, NULL, NULL, NULL) : NULL;
}

/* For a file that may be of any of these @kinds. */
static gsize
size_limit (FrayFileKind kinds)
{
  return kinds & FRAY_FILE_REPLAY ? FRAY_REPLAY_MAX_BYTES : FRAY_PACK_MAX_BYTES;
}

static gboolean
check_size (const char *name, guint64 size, gsize limit, GError **error)
{
  if (size > limit)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("%s: the file is larger than the limit of %u MB"),
                 name, (guint) (limit >> 20));
  return size <= limit;
}

GBytes *
fray_file_read (GFile *file, const char *name, gsize limit, char **etag, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  if (!stream)
    return NULL;
  g_autoptr (GFileInfo) info = g_file_input_stream_query_info (
    stream, G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_ETAG_VALUE, cancellable, NULL);
  if (info && !check_size (name, g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
                           limit, error))
    return NULL;

  /* A pipe has no size, so the limit also holds while reading. */
  g_autoptr (GByteArray) data = g_byte_array_new ();
  for (gsize got = READ_SIZE; got == READ_SIZE;) {
    guint start = data->len;
    g_byte_array_set_size (data, start + READ_SIZE);
    if (!g_input_stream_read_all (G_INPUT_STREAM (stream), data->data + start, READ_SIZE, &got, cancellable,
                                  error)) {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }
    g_byte_array_set_size (data, start + got);
    if (!check_size (name, data->len, limit, error))
      return NULL;
  }
  if (etag && info)
    *etag = g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE));
  return g_byte_array_free_to_bytes (g_steal_pointer (&data));
}

/* What a file that is not JSON seems to be, or NULL. */
static const char *
recognise (GBytes *bytes, const char *name)
{
  static const struct {
    const char *start, *suffix, *what;
  } kinds[] = {
    { "PK\3\4", ".xlsx", N_ ("a spreadsheet") },
    { "PK\3\4", ".ods", N_ ("a spreadsheet") },
    { "PK\3\4", "", N_ ("a ZIP archive") },
    { "\x1f\x8b", "", N_ ("a compressed file") },
    { "\x89PNG", "", N_ ("an image") },
    { "\xff\xd8\xff", "", N_ ("an image") },
    { "%PDF", "", N_ ("a PDF document") },
    { "<", "", N_ ("an XML or HTML document") },
    { "|", "", N_ ("a battle log, which needs converting first") },
    { "", ".csv", N_ ("a spreadsheet") },
    { "", ".tsv", N_ ("a spreadsheet") },
    { "", ".xls", N_ ("a spreadsheet") },
  };
  gsize length = 0;
  const char *data = g_bytes_get_data (bytes, &length);
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (length > strlen (kinds[i].start) && memcmp (data, kinds[i].start, strlen (kinds[i].start)) == 0 &&
        g_str_has_suffix (lower, kinds[i].suffix))
      return _ (kinds[i].what);
  return NULL;
}

static const char *
describe_kind (FrayFileKind kind)
{
  if (kind == FRAY_FILE_PACK)
    return _ ("a Fray pack");
  return kind == FRAY_FILE_REPLAY ? _ ("a Fray replay") : _ ("a Fray pack or replay");
}

static gboolean
refuse_kind (const char *name, const char *found, FrayFileKind wanted, GError **error)
{
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("%s: expected %s, but this is %s"), name,
               describe_kind (wanted), found);
  return FALSE;
}

static gboolean
identify (FrayFile *file, FrayFileKind wanted, GError **error)
{
  const char *format = fray_value_get_string (file->root, "format");
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (g_strcmp0 (format, FRAY_PACK_FORMAT) == 0) {
    file->kind = FRAY_FILE_PACK;
  } else if (g_strcmp0 (format, FRAY_REPLAY_FORMAT) == 0) {
    file->kind = FRAY_FILE_REPLAY;
  } else {
    g_autofree char *found = format ? g_strdup_printf (_ ("JSON of the format “%s”"), format)
                                    : g_strdup (_ ("JSON with no “format” key"));
    return refuse_kind (file->name, found, wanted, error);
  }
  if (!(file->kind & wanted))
    return refuse_kind (file->name, describe_kind (file->kind), wanted, error);

  int newest = file->kind == FRAY_FILE_PACK ? FRAY_PACK_VERSION : 0;
  if (file->kind == FRAY_FILE_REPLAY)
    newest = FRAY_REPLAY_VERSION;
  double version = fray_value_get_number (file->root, "version", newest);
  if (version > newest)
    g_set_error (
      error, FRAY_ERROR, FRAY_ERROR_FORMAT,
      _ ("%s: this is version %s of the format “%s”, and this Fray reads up to version %d; update Fray"),
      file->name, fray_number_format (version, buffer), format, newest);
  return version <= newest;
}

static void
refuse_missing (const char *name, FrayFileKind wanted, GError **error)
{
  if (!(wanted & FRAY_FILE_PACK) || strpbrk (name, "./")) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s: there is no such file"), name);
    return;
  }
  g_auto (GStrv) samples = fray_samples_list ();
  g_autofree char *all = g_strjoinv (", ", samples);
  FraySuggestion suggestion = { name };
  for (char **sample = samples; *sample; sample++)
    fray_suggestion_offer (&suggestion, *sample);
  g_autofree char *message = fray_suggestion_finish (
    &suggestion, g_strdup_printf (_ ("%s: there is no such file, and no such sample (%s)"), name, all));
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, message);
}

gboolean
fray_file_begins_as (GBytes *bytes, const char *format)
{
  gsize length = 0;
  const char *data = g_bytes_get_data (bytes, &length);
  g_autofree char *start = g_strndup (data, MIN (length, START_SIZE));
  g_autofree char *pattern = g_strdup_printf ("^[^{]*\\{\\s*\"format\"\\s*:\\s*\"%s\"", format);

  return start && g_regex_match_simple (pattern, start, G_REGEX_RAW, 0);
}

/* A pack that is too large is then refused before it is read. */
static gboolean
begins_as_pack (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, NULL);
  g_autoptr (GBytes) start =
    stream ? g_input_stream_read_bytes (G_INPUT_STREAM (stream), START_SIZE, cancellable, NULL) : NULL;

  return start && fray_file_begins_as (start, FRAY_PACK_FORMAT);
}

static GBytes *
read_named (FrayFile *file, const char *name, FrayFileKind wanted, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) location = g_file_new_for_path (name);
  GFileType type =
    *name ? g_file_query_file_type (location, G_FILE_QUERY_INFO_NONE, cancellable) : G_FILE_TYPE_UNKNOWN;
  gboolean is_no_file = type == G_FILE_TYPE_UNKNOWN || type == G_FILE_TYPE_DIRECTORY;
  GBytes *bytes = is_no_file ? sample_bytes (name) : NULL;
  g_autoptr (GError) failure = NULL;

  if (bytes)
    return bytes;
  if (type == G_FILE_TYPE_DIRECTORY) {
    refuse_kind (file->name, _ ("a folder"), wanted, error);
    return NULL;
  }
  gboolean is_pack =
    !(wanted & FRAY_FILE_REPLAY) || (type == G_FILE_TYPE_REGULAR && begins_as_pack (location, cancellable));
  gsize limit = is_pack ? FRAY_PACK_MAX_BYTES : FRAY_REPLAY_MAX_BYTES;
  bytes = fray_file_read (location, file->name, limit, &file->etag, cancellable, &failure);
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    refuse_missing (file->name, wanted, error);
  else if (g_error_matches (failure, FRAY_ERROR, FRAY_ERROR_LIMIT) && !is_pack && (wanted & FRAY_FILE_PACK))
    g_set_error (
      error, FRAY_ERROR, FRAY_ERROR_LIMIT,
      _ ("%s: the file is larger than the limit of %u MB for a pack, and the limit of %u MB for a replay"),
      file->name, (guint) (FRAY_PACK_MAX_BYTES >> 20), (guint) (FRAY_REPLAY_MAX_BYTES >> 20));
  else if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  file->file = g_steal_pointer (&location);
  return bytes;
}

static FrayFile *
new_file (const char *name)
{
  FrayFile *file = g_new0 (FrayFile, 1);

  file->name = g_utf8_make_valid (name, -1);
  return file;
}

/* Fills in the root, the comments and the kind of @file. */
static gboolean
parse_file (FrayFile *file, GBytes *bytes, FrayFileKind wanted, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;

  file->root = fray_json_parse (bytes, file->name, &file->comments, cancellable, &failure);
  if (!file->root) {
    const char *found = failure->domain == FRAY_ERROR ? recognise (bytes, file->name) : NULL;
    if (found)
      return refuse_kind (file->name, found, wanted, error);
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  if (!identify (file, wanted, error))
    return FALSE;
  return check_size (file->name, g_bytes_get_size (bytes), size_limit (file->kind), error);
}

FrayFile *
fray_file_open (const char *name, FrayFileKind wanted, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayFile) file = new_file (name);
  g_autoptr (GBytes) bytes = read_named (file, name, wanted, cancellable, error);

  if (!bytes || !parse_file (file, bytes, wanted, cancellable, error))
    return NULL;
  return g_steal_pointer (&file);
}

FrayFile *
fray_file_open_bytes (GBytes *bytes, const char *name, FrayFileKind wanted, GError **error)
{
  g_autoptr (FrayFile) file = new_file (name);

  return parse_file (file, bytes, wanted, NULL, error) ? g_steal_pointer (&file) : NULL;
}

FrayFile *
fray_file_open_location (GFile *location, FrayFileKind wanted, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (location);
  g_autoptr (FrayFile) file = new_file (name);
  g_autoptr (GBytes) bytes = fray_file_read (location, name, size_limit (wanted), &file->etag, NULL, error);

  if (!bytes || !parse_file (file, bytes, wanted, NULL, error))
    return NULL;
  file->file = g_object_ref (location);
  return g_steal_pointer (&file);
}

FrayFile *
fray_file_open_sample (const char *id, GError **error)
{
  g_autoptr (GBytes) bytes = sample_bytes (id);

  if (bytes)
    return fray_file_open_bytes (bytes, id, FRAY_FILE_PACK, error);
  g_autofree char *name = g_utf8_make_valid (id, -1);
  g_auto (GStrv) samples = fray_samples_list ();
  g_autofree char *all = g_strjoinv (", ", samples);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no sample “%s”; the samples are: %s"),
               name, all);
  return NULL;
}

FrayFile *
fray_file_copy (const FrayFile *file)
{
  FrayFile *copy = g_new0 (FrayFile, 1);

  copy->kind = file->kind;
  copy->root = fray_value_ref (file->root);
  copy->name = g_strdup (file->name);
  g_set_object (&copy->file, file->file);
  copy->etag = g_strdup (file->etag);
  copy->comments = fray_comments_ref (file->comments);
  return copy;
}

void
fray_file_free (FrayFile *file)
{
  if (!file)
    return;
  fray_value_unref (file->root);
  fray_comments_unref (file->comments);
  g_clear_object (&file->file);
  g_free (file->name);
  g_free (file->etag);
  g_free (file);
}
