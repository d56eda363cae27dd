/* What the tests of typing share. */
#pragma once

#include "assist/fray-assist.h"

/* A small pack with something of each kind. It lives as long as the program. */
FrayValue *typing_pack (void);

/* @text without its "|", as typed at @path of that pack; *@at gets where that stood. The path's last key
 * tells the syntax. The text lives as long as the program. */
FrayTypedText typing (const char *path, const char *text, guint *at);
