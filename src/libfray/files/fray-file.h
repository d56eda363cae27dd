/* Packs and replays on disk, and the samples built into the programs. All is safe on any thread. */
#pragma once

#include "files/fray-comments-carry.h"
#include "files/fray-save.h"

#include <gio/gio.h>

#define FRAY_PACK_SUFFIX ".fray.json"
#define FRAY_REPLAY_FORMAT "fray-replay"
#define FRAY_REPLAY_VERSION 1

#define FRAY_PACK_MAX_BYTES ((gsize) 64 << 20)
#define FRAY_REPLAY_MAX_BYTES ((gsize) 256 << 20)

typedef enum {
  FRAY_FILE_PACK = 1 << 0,
  FRAY_FILE_REPLAY = 1 << 1,
} FrayFileKind;

typedef struct {
  FrayFileKind kind;
  FrayValue *root;
  char *name;  /* For messages: the path as given, or the sample's name. */
  GFile *file; /* NULL for a sample. */
  char *etag;
  FrayComments *comments; /* Of the root as it was read. */
} FrayFile;

/* Reads the file at @name or, when there is none, the sample of that name. Refuses what is not one of the
 * @wanted kinds (saying what it is instead), what is past the size limit, and a newer version. A pack with
 * problems in its rows still opens. */
FrayFile *fray_file_open (const char *name, FrayFileKind wanted, GCancellable *cancellable, GError **error);
/* The same for just a file, just a sample, or text that messages call @name. */
FrayFile *fray_file_open_location (GFile *location, FrayFileKind wanted, GError **error);
FrayFile *fray_file_open_sample (const char *id, GError **error);
FrayFile *fray_file_open_bytes (GBytes *bytes, const char *name, FrayFileKind wanted, GError **error);
FrayFile *fray_file_copy (const FrayFile *file);
void fray_file_free (FrayFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayFile, fray_file_free)

/* All of @file, which messages call @name. More than @limit bytes is FRAY_ERROR_LIMIT. @etag may be NULL. */
GBytes *fray_file_read (GFile *file, const char *name, gsize limit, char **etag, GCancellable *cancellable,
                        GError **error);

/* Whether @bytes begin as Fray writes a file of this @format. */
gboolean fray_file_begins_as (GBytes *bytes, const char *format);

/* A pack's canonical text, as it is saved. @comments are those of @pack. */
char *fray_file_pack_text_with_comments (FrayValue *pack, FrayComments *comments);
/* The same with no comments, as for a checksum. */
char *fray_file_pack_text (FrayValue *pack);

/* The ids of the built-in samples, simplest first. */
GStrv fray_samples_list (void);
/* The built-in sample of this id, or NULL. */
FrayValue *fray_samples_load (const char *id);
