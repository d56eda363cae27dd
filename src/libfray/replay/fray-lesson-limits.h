/* The limits of a lesson, which both the checker and the debugger know. */
#pragma once

#define FRAY_MAX_BOOKMARKS 1000
#define FRAY_MAX_CHOICES 8 /* Of one question. */
