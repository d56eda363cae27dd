/* Turns the bytes of a sheet or a log into text. Packs and replays are JSON, and so Unicode: they do not come
 * here, and what a game links does not need ICU. All is safe on any thread. */
#pragma once

#include <glib.h>

#define FRAY_ENCODING_ERROR (fray_encoding_error_quark ())

typedef enum {
  FRAY_ENCODING_ERROR_NOT_TEXT,  /* A binary file. */
  FRAY_ENCODING_ERROR_AMBIGUOUS, /* Only the user can tell the encoding. */
  FRAY_ENCODING_ERROR_INVALID,   /* The bytes are not in the encoding that was named. */
  FRAY_ENCODING_ERROR_UNKNOWN,   /* No encoding has that name. */
} FrayEncodingError;

GQuark fray_encoding_error_quark (void);

/* @bytes as UTF-8, with no byte-order mark and no NUL. @encoding is any name that iconv knows, or NULL to
 * detect it. @used, when given, is set to the encoding's name on success. */
char *fray_encoding_decode (GBytes *bytes, const char *encoding, char **used, GError **error);

/* How a file reads in one encoding. */
typedef struct {
  char *encoding;
  const char *script; /* Translated, such as "Cyrillic"; may be NULL. */
  char *sample;       /* The first few words that are not ASCII, on one line. */
} FrayReading;

/* The choices for a user who is asked for the encoding: an array that owns a FrayReading for each different
 * way that @bytes can be read, the likeliest first. */
GPtrArray *fray_encoding_list_readings (GBytes *bytes);
