/* A bookmark counts results first and rows only after that, so it stays near its place at another detail, or
 * when the replay no longer verifies. */
#include "debug/fray-bookmarks.h"

static const char *
name_detail (const FrayTimeline *timeline)
{
  return timeline->detail == FRAY_DETAIL_CALLS ? "calls" : "actions";
}

guint
fray_bookmark_find (const FrayTimeline *timeline, const FrayValue *bookmark)
{
  double seq = fray_value_get_number (bookmark, "seq", 0);
  double steps = fray_value_get_number (bookmark, name_detail (timeline), 0);
  guint index = fray_timeline_find_seq (timeline, (guint) CLAMP (seq, 0, G_MAXINT));

  for (guint step = 0; step < steps; step++) {
    guint next = fray_timeline_step (timeline, index, FRAY_STEP_CALL, TRUE);
    if (next == index || fray_timeline_beat (timeline, next)->seq > seq)
      break;
    index = next;
  }
  return index;
}

const char *
fray_bookmark_caption (const FrayValue *bookmark)
{
  const char *caption = fray_value_text (fray_value_get (bookmark, "caption"), NULL);
  return caption ? caption : "";
}

guint
fray_bookmarks_count_passed (const FrayTimeline *timeline, FrayValue *bookmarks, guint index)
{
  guint count = 0;

  while (count < MIN (fray_value_length (bookmarks), FRAY_MAX_BOOKMARKS) &&
         fray_bookmark_find (timeline, fray_value_at (bookmarks, count)) <= index)
    count++;
  return count;
}

FrayValue *
fray_bookmarks_set (const FrayTimeline *timeline, FrayValue *bookmarks, guint index, const char *caption)
{
  FrayValue *list =
    fray_value_kind (bookmarks) == FRAY_VALUE_LIST ? fray_value_copy (bookmarks) : fray_value_new_list ();
  FrayValue *bookmark = fray_value_new_map ();
  guint seq = fray_timeline_beat (timeline, index)->seq;
  guint steps = 0;

  for (guint at = fray_timeline_find_seq (timeline, seq); at < index; steps++)
    at = fray_timeline_step (timeline, at, FRAY_STEP_CALL, TRUE);
  fray_value_add_number (bookmark, "seq", seq);
  fray_value_add_number (bookmark, name_detail (timeline), steps);
  fray_value_add_string (bookmark, "caption", caption);

  index = fray_bookmark_find (timeline, bookmark);
  guint position = fray_bookmarks_count_passed (timeline, list, index);
  if (position > 0 && fray_bookmark_find (timeline, fray_value_at (list, position - 1)) == index)
    fray_value_remove_at (list, --position);
  if (caption)
    fray_value_insert_at (list, position, NULL, bookmark);
  else
    fray_value_unref (bookmark);
  return list;
}
