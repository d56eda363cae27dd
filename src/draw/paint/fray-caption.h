/* A lesson's caption for Pango, with its code in a fixed-width font. No markup is ever parsed. */
#pragma once

#include <pango/pango.h>

/* The text of @caption without its backticks. @attributes gets a new list that sets its code apart. */
char *fray_caption_format (const char *caption, PangoAttrList **attributes);
