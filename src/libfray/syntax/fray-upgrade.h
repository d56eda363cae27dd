/* Brings a pack to the current version of the format. */
#pragma once

#include "base/fray-comments.h"

/* @pack with its steps and its lists of parameters as text. It plays the same, and a pack that is current is
 * given back as it is. *@comments, unless that is NULL, is replaced by the comments of the result: those that
 * stood among steps are now lines of their text. */
FrayValue *fray_pack_upgrade (FrayValue *pack, FrayComments **comments);

/* Whether two packs differ at most in their version, and in the layout and the comments of their steps. This
 * reads all the text of both. */
gboolean fray_packs_mean_the_same (FrayValue *one, FrayValue *other);
