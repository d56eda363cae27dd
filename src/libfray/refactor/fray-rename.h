/* Renaming, with the engine to settle what the checker cannot: the words of a test's inputs. */
#pragma once

#include "base/fray-value.h"

/* As fray_uses_rename(). Where a word of a test's choices could mean two things, the test is played to see
 * which; and the message that a test must fail with follows too. It is for another thread. */
FrayValue *fray_rename (FrayValue *pack, const char *definition, const char *name, GError **error);
