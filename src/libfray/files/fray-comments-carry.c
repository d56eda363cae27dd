/* Moves comments along with an edit, in two walks over what it changed. The first follows each value that is
 * still in its list or map, and notes the rows and steps that have left. The second looks for those among
 * what is new, since they may have been moved or pasted. */
#include "files/fray-comments-carry.h"

#include "base/fray-comments-private.h"
#include "files/fray-pairing.h"

static void
append_lines (FrayValue *lines, FrayValue *more)
{
  FRAY_VALUE_EACH (line, more)
    fray_value_append (lines, fray_value_ref (line));
}

/* A copy that has @lines (may be NULL) above it, in place of those that it had. */
static FrayComments *
with_lines_before (const FrayComments *comments, FrayValue *lines)
{
  FrayComments *copy = NULL;

  for (guint place = 0; place < FRAY_COMMENTS_PLACES; place++)
    fray_comments_add (&copy, place,
                       place == FRAY_COMMENTS_BEFORE ? lines : fray_comments_at (comments, place));
  for (guint i = 0; comments && comments->children && i < comments->children->len; i++)
    fray_comments_set_child (&copy, i, fray_comments_ref (fray_comments_child (comments, i)));
  return copy;
}

/* A copy to build on, which shares the children. */
static FrayComments *
copy_comments (const FrayComments *comments)
{
  return with_lines_before (comments, fray_comments_at (comments, FRAY_COMMENTS_BEFORE));
}

/* Notes in @deleted that @item has left its list. Comments above a blank line, such as a heading, are not the
 * item's own, and go to @staying. */
static void
delete_item (const FrayComments *comments, FrayValue *item, FrayValue *staying, GHashTable *deleted)
{
  FrayValue *before = fray_comments_at (comments, FRAY_COMMENTS_BEFORE);
  g_autoptr (FrayValue) own = fray_value_new_list ();
  guint set_apart = 0;

  FRAY_VALUE_EACH (line, before)
    if (!*fray_value_string (line))
      set_apart = line_index + 1;
  FRAY_VALUE_EACH (line, before)
    fray_value_append (line_index < set_apart ? staying : own, fray_value_ref (line));

  /* A name or a number that turns up elsewhere need not be the same one. */
  FrayComments *taken = fray_value_length (item) > 0 ? with_lines_before (comments, own) : NULL;
  if (taken)
    g_hash_table_replace (deleted, fray_value_ref (item), taken);
}

static void delete_contents (const FrayComments *comments, FrayValue *value, FrayValue *staying,
                             GHashTable *deleted);

/* The child at @index has left @container. What stays of its comments is added to @staying. */
static void
delete_child (const FrayComments *comments, FrayValue *container, guint index, FrayValue *staying,
              GHashTable *deleted)
{
  const FrayComments *own = fray_comments_child (comments, index);
  FrayValue *child = fray_value_at (container, index);

  if (!own)
    return;
  if (fray_value_kind (container) == FRAY_VALUE_LIST) {
    delete_item (own, child, staying, deleted);
    return;
  }
  append_lines (staying, own->at[FRAY_COMMENTS_BEFORE]);
  delete_contents (own, child, staying, deleted);
  append_lines (staying, own->at[FRAY_COMMENTS_AFTER]);
}

static void
delete_contents (const FrayComments *comments, FrayValue *value, FrayValue *staying, GHashTable *deleted)
{
  append_lines (staying, comments->at[FRAY_COMMENTS_OPENING]);
  for (guint i = 0; i < fray_value_length (value); i++)
    delete_child (comments, value, i, staying, deleted);
  append_lines (staying, comments->at[FRAY_COMMENTS_CLOSING]);
}

static gboolean
are_the_same (const FrayComments *one, const FrayComments *other)
{
  if (!one || !other || !one->children != !other->children)
    return FALSE;
  for (guint place = 0; place < FRAY_COMMENTS_PLACES; place++)
    if (!fray_value_equal (one->at[place], other->at[place]))
      return FALSE;
  return !one->children ||
         (one->children->len == other->children->len &&
          memcmp (one->children->pdata, other->children->pdata, one->children->len * sizeof (gpointer)) == 0);
}

/* @key is the one under which the values stand, or NULL. */
static FrayComments *follow (FrayComments *comments, const char *key, FrayValue *old, FrayValue *edited,
                             GHashTable *deleted);

/* Gives *@result the comments of the children. Those that stay behind go above the next item of a list, or
 * else to the end. */
static void
follow_children (const FrayComments *comments, const char *key, FrayValue *old, FrayValue *edited,
                 GHashTable *deleted, FrayComments **result)
{
  g_auto (FrayPairing) pairing = fray_pairing_find (old, edited);
  g_autoptr (FrayValue) staying = fray_value_new_list ();

  for (guint i = 0; i < fray_value_length (old); i++) {
    guint index = pairing.edited_index[i];
    const FrayComments *own = fray_comments_child (comments, i);
    gboolean is_line = g_strcmp0 (key, "steps") == 0 && fray_value_string (fray_value_at (old, i));

    /* A line that is gone may only have been typed over, by someone who could not see its comments. */
    if (index == FRAY_UNPAIRED && is_line) {
      append_lines (staying, fray_comments_at (own, FRAY_COMMENTS_BEFORE));
      append_lines (staying, fray_comments_at (own, FRAY_COMMENTS_AFTER));
      continue;
    }
    if (index == FRAY_UNPAIRED) {
      delete_child (comments, old, i, staying, deleted);
      continue;
    }
    FrayComments *child = follow (fray_comments_child (comments, i), fray_value_key_at (old, i),
                                  fray_value_at (old, i), fray_value_at (edited, index), deleted);
    if (fray_value_length (staying) > 0 && fray_value_kind (edited) == FRAY_VALUE_LIST) {
      g_autoptr (FrayComments) followed = child;
      append_lines (staying, fray_comments_at (followed, FRAY_COMMENTS_BEFORE));
      child = with_lines_before (followed, staying);
      fray_value_unref (staying);
      staying = fray_value_new_list ();
    }
    fray_comments_set_child (result, index, child);
  }
  fray_comments_add (result, FRAY_COMMENTS_OPENING, comments->at[FRAY_COMMENTS_OPENING]);
  fray_comments_add (result, FRAY_COMMENTS_CLOSING, staying);
  fray_comments_add (result, FRAY_COMMENTS_CLOSING, comments->at[FRAY_COMMENTS_CLOSING]);
}

/* The first walk. */
static FrayComments *
follow (FrayComments *comments, const char *key, FrayValue *old, FrayValue *edited, GHashTable *deleted)
{
  if (old == edited || !fray_comments_any_inside (comments))
    return fray_comments_ref (comments);

  g_autoptr (FrayComments) result = NULL;
  fray_comments_add (&result, FRAY_COMMENTS_BEFORE, comments->at[FRAY_COMMENTS_BEFORE]);
  fray_comments_add (&result, FRAY_COMMENTS_AFTER, comments->at[FRAY_COMMENTS_AFTER]);
  fray_comments_add (&result, FRAY_COMMENTS_BELOW, comments->at[FRAY_COMMENTS_BELOW]);
  if (fray_value_kind (edited) >= FRAY_VALUE_LIST) {
    follow_children (comments, key, old, edited, deleted, &result);
  } else {
    /* There are no brackets left to stand between. */
    g_autoptr (FrayValue) staying = fray_value_new_list ();
    delete_contents (comments, old, staying, deleted);
    fray_comments_add (&result, FRAY_COMMENTS_BEFORE, staying);
  }
  /* The undo history then holds a long table's comments once. */
  return are_the_same (result, comments) ? fray_comments_ref (comments) : g_steal_pointer (&result);
}

/* Removes an item that equals @item from @deleted, and gives its comments. NULL if there is none. */
static FrayComments *
take_deleted (GHashTable *deleted, FrayValue *item)
{
  gpointer key = NULL, value = NULL;

  g_hash_table_steal_extended (deleted, item, &key, &value);
  g_autoptr (FrayValue) original = key;
  g_autoptr (FrayComments) comments = value;
  /* Its keys may be in another order now. */
  return follow (comments, NULL, original, item, deleted);
}

/* The comments for an item that has come back, where @present (may be NULL) are already. */
static FrayComments *
join (const FrayComments *present, const FrayComments *returning)
{
  g_autoptr (FrayValue) before = fray_value_new_list ();

  for (guint place = 0; place < FRAY_COMMENTS_PLACES; place++)
    append_lines (before, fray_comments_at (present, place));
  append_lines (before, returning->at[FRAY_COMMENTS_BEFORE]);
  return with_lines_before (returning, before);
}

/* The second walk. @comments are already those of @edited. What it finds, it removes from @deleted. */
static FrayComments *
find_deleted (FrayComments *comments, FrayValue *old, FrayValue *edited, GHashTable *deleted)
{
  if (old == edited || fray_value_length (edited) == 0 || g_hash_table_size (deleted) == 0)
    return fray_comments_ref (comments);

  g_auto (FrayPairing) pairing = fray_pairing_find (old, edited);
  FrayComments *changed = NULL;
  FRAY_VALUE_EACH (child, edited) {
    FrayValue *earlier = fray_value_at (old, pairing.old_index[child_index]);
    FrayComments *present = fray_comments_child (comments, child_index);
    if (fray_value_equal (earlier, child))
      continue;

    gboolean is_item = fray_value_kind (edited) == FRAY_VALUE_LIST;
    g_autoptr (FrayComments) returning = is_item ? take_deleted (deleted, child) : NULL;
    g_autoptr (FrayComments) found =
      returning ? join (present, returning) : find_deleted (present, earlier, child, deleted);
    if (found == present)
      continue;
    if (!changed)
      changed = copy_comments (comments);
    fray_comments_set_child (&changed, child_index, g_steal_pointer (&found));
  }
  return changed ? changed : fray_comments_ref (comments);
}

FrayComments *
fray_comments_carry (FrayComments *comments, FrayValue *old, FrayValue *edited)
{
  if (!comments)
    return NULL;

  g_autoptr (GHashTable) deleted =
    g_hash_table_new_full (fray_pairing_hash, fray_pairing_equal, (GDestroyNotify) fray_value_unref,
                           (GDestroyNotify) fray_comments_unref);
  g_autoptr (FrayComments) followed = follow (comments, NULL, old, edited, deleted);

  /* Like a clipboard, it holds what was last deleted. */
  if (g_hash_table_size (deleted) == 0 && comments->deleted) {
    GHashTableIter each;
    gpointer item, taken;
    g_hash_table_iter_init (&each, comments->deleted);
    while (g_hash_table_iter_next (&each, &item, &taken))
      g_hash_table_insert (deleted, fray_value_ref (item), fray_comments_ref (taken));
  }

  g_autoptr (FrayComments) found = find_deleted (followed, old, edited, deleted);
  FrayComments *result = copy_comments (found);
  if (g_hash_table_size (deleted) > 0)
    fray_comments_ensure (&result)->deleted = g_steal_pointer (&deleted);
  return result;
}
