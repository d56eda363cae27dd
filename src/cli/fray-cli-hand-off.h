/* What `export` shares with the commands for another engine. */
#pragma once

#include "cli/fray-cli.h"

#define FRAY_TOP_LEVEL_OPTION(text)                                                                          \
  {                                                                                                          \
    "top-level", 0, 0, G_OPTION_ARG_STRING, text,                                                            \
      N_ ("Work fighters out up to this level; 99 when left out"), "N"                                       \
  }

/* @text is the value of that option, or NULL. */
gboolean fray_cli_read_top_level (const char *text, guint *top_level, GError **error);
/* Says each of @notes as a warning. */
void fray_cli_say_notes (const GPtrArray *notes);
