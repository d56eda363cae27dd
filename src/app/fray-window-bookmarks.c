/* Before a file is opened or closed, the pages that would lose bookmarks by it ask about them, one by one. */
#include "app/fray-window-private.h"

typedef struct {
  FrayWindow *window;
  FrayFileKind dropped; /* The kinds of file that go, and are yet to be asked about. */
  gboolean drops_pack;
  FrayWindowNext next;
} Guard;

static void ask_next (gboolean allowed, gpointer data);

static void
ask_page (Guard *guard, FrayFileKind kind, const char *name)
{
  guard->dropped &= ~kind;
  fray_experiment_guard (fray_window_get_experiment (guard->window, name), ask_next, guard);
}

static void
ask_next (gboolean allowed, gpointer data)
{
  Guard *guard = data;

  allowed = allowed && !guard->window->closed;
  if (allowed && guard->dropped & FRAY_FILE_PACK) {
    ask_page (guard, FRAY_FILE_PACK, "battle");
    return;
  }
  if (allowed && guard->dropped & FRAY_FILE_REPLAY) {
    ask_page (guard, FRAY_FILE_REPLAY, "replay");
    return;
  }
  if (!allowed)
    g_clear_pointer (&guard->window->opened, fray_opened_free);
  else if (guard->drops_pack)
    fray_window_guard (guard->window, guard->next);
  else
    guard->next (guard->window);
  g_object_unref (guard->window);
  g_free (guard);
}

void
fray_window_guard_files (FrayWindow *self, FrayFileKind dropped, FrayWindowNext next)
{
  Guard *guard = g_new (Guard, 1);

  *guard = (Guard){ g_object_ref (self), dropped, (dropped & FRAY_FILE_PACK) != 0, next };
  ask_next (TRUE, guard);
}
