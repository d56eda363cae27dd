/* A pack's record of itself as it was imported. It is as large as the pack and nobody edits it, so it is kept
 * compressed, as one string. */
#include "formats/rpgmaker/fray-rpg-import.h"

#include "base/fray-error.h"
#include "base/fray-json.h"
#include "files/fray-file.h"
#include "model/fray-list-edit.h"

#include <glib/gi18n.h>

#define PIECE 65536

/* Takes @converter. NULL if it fails, or gives more than a pack may hold. */
static GBytes *
convert (gpointer converter, const void *data, gsize length)
{
  g_autoptr (GConverter) taken = converter;
  g_autoptr (GInputStream) source = g_memory_input_stream_new_from_data (data, (gssize) length, NULL);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (source, taken);
  g_autoptr (GByteArray) result = g_byte_array_new ();
  g_autofree guint8 *piece = g_malloc (PIECE);

  while (result->len <= FRAY_PACK_MAX_BYTES) {
    gssize count = g_input_stream_read (stream, piece, PIECE, NULL, NULL);
    if (count <= 0)
      return count == 0 ? g_byte_array_free_to_bytes (g_steal_pointer (&result)) : NULL;
    g_byte_array_append (result, piece, count);
  }
  return NULL;
}

FrayValue *
fray_rpg_with_record (FrayValue *pack, FrayValue *imported)
{
  g_autofree char *json = fray_json_write_line (imported);
  g_autoptr (GBytes) packed =
    convert (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1), json, strlen (json));
  g_autofree char *text =
    packed ? g_base64_encode (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed)) : g_strdup ("");

  return fray_map_with (
    pack, FRAY_RPG_KEY,
    fray_map_with (fray_value_get (pack, FRAY_RPG_KEY), "imported", fray_value_new_string (text)));
}

gboolean
fray_rpg_is_imported (FrayValue *pack)
{
  return fray_value_get_string (fray_value_get (pack, FRAY_RPG_KEY), "imported") != NULL;
}

static FrayValue *
unpack (const char *text)
{
  gsize length;
  g_autofree guchar *packed = g_base64_decode (text, &length);
  g_autoptr (GBytes) json = convert (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB), packed, length);

  return json ? fray_json_parse (json, "", NULL, NULL, NULL) : NULL;
}

/* A game may be given a new title, but it does not then rename most of its battlers too. */
static gboolean
is_same_project (FrayValue *imported, FrayValue *fresh)
{
  FrayValue *fighters = fray_value_get (imported, "fighters");
  guint kept = 0;

  if (fray_value_equal (fray_value_get (imported, "name"), fray_value_get (fresh, "name")))
    return TRUE;
  FRAY_VALUE_EACH (fighter, fighters) {
    FrayValue *now =
      fray_value_find (fray_value_get (fresh, "fighters"), fray_value_get_string (fighter, "id"));
    kept += g_str_equal (fray_value_name (fighter), fray_value_name (now));
  }
  return 2 * kept > fray_value_length (fighters);
}

FrayValue *
fray_rpg_read_record (FrayValue *pack, FrayValue *fresh, GError **error)
{
  const char *text = fray_value_get_string (fray_value_get (pack, FRAY_RPG_KEY), "imported");
  g_autoptr (FrayValue) imported = text ? unpack (text) : NULL;

  if (!text)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("the pack was not imported from RPG Maker"));
  else if (fray_value_kind (imported) != FRAY_VALUE_MAP)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                 _ ("the pack’s record of its import, in “%s”, is damaged; import the project afresh"),
                 FRAY_RPG_KEY);
  else if (!is_same_project (imported, fresh))
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                 _ ("the pack was imported from “%s”, and this project is “%s”"), fray_value_name (imported),
                 fray_value_name (fresh));
  else
    return g_steal_pointer (&imported);
  return NULL;
}
