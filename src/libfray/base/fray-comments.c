/* Builds and reads the tree of comments. */
#include "base/fray-comments-private.h"

static void
clear_comments (gpointer data)
{
  FrayComments *comments = data;

  for (guint place = 0; place < FRAY_COMMENTS_PLACES; place++)
    fray_value_unref (comments->at[place]);
  g_clear_pointer (&comments->children, g_ptr_array_unref);
  g_clear_pointer (&comments->deleted, g_hash_table_unref);
}

FrayComments *
fray_comments_ref (FrayComments *comments)
{
  return comments ? g_atomic_rc_box_acquire (comments) : NULL;
}

void
fray_comments_unref (FrayComments *comments)
{
  if (comments)
    g_atomic_rc_box_release_full (comments, clear_comments);
}

FrayValue *
fray_comments_at (const FrayComments *comments, FrayCommentsPlace place)
{
  return comments ? comments->at[place] : NULL;
}

FrayComments *
fray_comments_child (const FrayComments *comments, guint index)
{
  if (!comments || !comments->children || index >= comments->children->len)
    return NULL;
  return comments->children->pdata[index];
}

gboolean
fray_comments_any_inside (const FrayComments *comments)
{
  return comments &&
         (comments->children || comments->at[FRAY_COMMENTS_OPENING] || comments->at[FRAY_COMMENTS_CLOSING]);
}

FrayComments *
fray_comments_ensure (FrayComments **comments)
{
  if (!*comments)
    *comments = g_atomic_rc_box_new0 (FrayComments);
  return *comments;
}

void
fray_comments_add (FrayComments **comments, FrayCommentsPlace place, FrayValue *lines)
{
  FRAY_VALUE_EACH (line, lines) {
    FrayComments *own = fray_comments_ensure (comments);
    if (!own->at[place])
      own->at[place] = fray_value_new_list ();
    fray_value_append (own->at[place], fray_value_ref (line));
  }
}

void
fray_comments_set_child (FrayComments **comments, guint index, FrayComments *child)
{
  if (!child)
    return;
  FrayComments *own = fray_comments_ensure (comments);
  if (!own->children)
    own->children = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_comments_unref);
  if (index >= own->children->len)
    g_ptr_array_set_size (own->children, (int) index + 1);
  fray_comments_unref (own->children->pdata[index]);
  own->children->pdata[index] = child;
}
