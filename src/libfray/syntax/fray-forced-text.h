/* A forced roll or shuffle, as a test, a replay or the command line writes it:
 *
 *   17   yes   attack: 17   hit: yes   deck: ace+king   ann.hand: gem:red
 */
#pragma once

#include <glib.h>

typedef struct {
  char *purpose; /* What it is for; of a shuffle, the zone. NULL for whichever roll comes next. */
  double value;  /* Of a chance, 1 for yes. */
  GStrv cards;   /* Of a shuffle, the names of those that it puts on top. Otherwise NULL. */
} FrayForcedText;

/* Each fills in @forced, or fails with FRAY_ERROR_INPUT. The second reads a shuffle too. */
gboolean fray_forced_text_read_chance (const char *text, FrayForcedText *forced, GError **error);
gboolean fray_forced_text_read_roll (const char *text, FrayForcedText *forced, GError **error);
gboolean fray_forced_text_read_shuffle (const char *text, FrayForcedText *forced, GError **error);

void fray_forced_text_clear (FrayForcedText *forced);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayForcedText, fray_forced_text_clear)
