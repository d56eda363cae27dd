/* Asks what to do with bookmarks that no file holds, before their battle is dropped. */
#include "app/play/fray-fork-private.h"

#include "app/widgets/fray-dialogs.h"

#include <glib/gi18n.h>

typedef struct {
  FrayPanes *panes;
  FrayReplay *replay;
  FrayValue *bookmarks;
  FrayGuarded answered;
  gpointer data;
} Question;

static void
finish (gboolean allowed, gpointer data)
{
  Question *question = data;

  question->answered (allowed, question->data);
  g_object_unref (question->panes);
  fray_replay_unref (question->replay);
  fray_value_unref (question->bookmarks);
  g_free (question);
}

static void
on_answered (GtkWidget *parent, const char *response, gpointer data)
{
  Question *question = data;

  if (g_str_equal (response, "export"))
    fray_panes_export (question->panes, question->replay, question->bookmarks, finish, question);
  else
    finish (g_str_equal (response, "discard"), question);
}

void
fray_unsaved_dialog_show (FrayPanes *panes, const FrayBranch *branch, FrayValue *bookmarks,
                          gboolean names_timeline, FrayGuarded answered, gpointer data)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                     { "export", _ ("_Export…"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  const char *battle = fray_value_text (fray_value_get (branch->replay->root, "name"), NULL);
  g_autoptr (GString) name = g_string_new (battle ? battle : _ ("Battle"));
  Question *question = g_new (Question, 1);

  if (names_timeline)
    g_string_append_printf (name, " · %s", branch->name);
  g_autofree char *body = g_strdup_printf (
    _ ("“%s” has bookmarks and captions that will be lost unless it is exported as a replay."), name->str);

  *question = (Question){ g_object_ref (panes), fray_replay_ref (branch->replay), fray_value_ref (bookmarks),
                          answered, data };
  fray_dialogs_ask (GTK_WIDGET (panes), _ ("Export Bookmarks?"), body, NULL, responses, on_answered,
                    question);
}
