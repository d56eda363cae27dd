/* A bookmark counts results first and rows only after that, so it stays near its place at another detail, or
 * when the replay no longer verifies. */
#include "debug/fray-bookmarks.h"

#include "debug/fray-lesson-question.h"

static const char *
name_detail (const FrayTimeline *timeline)
{
  return timeline->detail == FRAY_DETAIL_CALLS ? "calls" : "actions";
}

static void
add_count (FrayValue *bookmark, const char *key, guint count)
{
  if (count > 0)
    fray_value_add_number (bookmark, key, count);
}

static guint
get_count (const FrayValue *bookmark, const char *key)
{
  double count = fray_value_get_number (bookmark, key, 0);

  return (guint) CLAMP (count, 0, G_MAXINT);
}

FrayValue *
fray_bookmark_new (const FrayTimeline *timeline, FrayPosition position)
{
  FrayValue *bookmark = fray_value_new_map ();
  guint row = position.beat, steps = 0;

  /* A step passes over the checks of a question's options, so those are counted from the row before them. */
  while (row > 0 && fray_timeline_beat (timeline, row)->offered)
    row--;
  guint seq = fray_timeline_beat (timeline, row)->seq;
  for (guint at = fray_timeline_find_seq (timeline, seq); at < row; steps++)
    at = fray_timeline_step (timeline, at, FRAY_STEP_CALL, TRUE);
  fray_value_add_number (bookmark, "seq", seq);
  fray_value_add_number (bookmark, name_detail (timeline), steps);
  add_count (bookmark, "checks", position.beat - row);
  add_count (bookmark, "lines", fray_position_count_lines (timeline, position));
  add_count (bookmark, "returns", fray_position_count_returns (timeline, position));
  return bookmark;
}

guint
fray_bookmark_find (const FrayTimeline *timeline, const FrayValue *bookmark)
{
  guint seq = get_count (bookmark, "seq"), steps = get_count (bookmark, name_detail (timeline));
  guint index = fray_timeline_find_seq (timeline, seq);

  for (guint step = 0; step < steps; step++) {
    guint next = fray_timeline_step (timeline, index, FRAY_STEP_CALL, TRUE);
    if (next == index || fray_timeline_beat (timeline, next)->seq > seq)
      break;
    index = next;
  }
  for (guint checks = get_count (bookmark, "checks");
       checks > 0 && index + 1 < timeline->beats->len && fray_timeline_beat (timeline, index + 1)->offered;
       checks--)
    index++;
  return index;
}

FrayPosition
fray_bookmark_locate (const FrayTimeline *timeline, const FrayValue *bookmark)
{
  FrayPosition line = fray_position_after_lines (timeline, fray_bookmark_find (timeline, bookmark),
                                                 get_count (bookmark, "lines"));

  return fray_position_after_returns (timeline, line, get_count (bookmark, "returns"));
}

FrayPosition
fray_bookmark_locate_end (const FrayTimeline *timeline, const FrayValue *bookmark)
{
  const FrayValue *reveal = fray_value_get (fray_bookmark_question (bookmark), "reveal");
  FrayPosition own = fray_bookmark_locate (timeline, bookmark);
  FrayPosition end = reveal ? fray_bookmark_locate (timeline, reveal) : own;

  return fray_position_compare (end, own) > 0 ? end : own;
}

const char *
fray_bookmark_caption (const FrayValue *bookmark)
{
  const char *caption = fray_value_text (fray_value_get (bookmark, "caption"), NULL);
  return caption ? caption : "";
}

const char *
fray_bookmarks_title (const FrayValue *bookmarks)
{
  return fray_value_text (fray_value_get (fray_value_at (bookmarks, 0), "title"), NULL);
}

guint
fray_bookmarks_count_passed (const FrayTimeline *timeline, FrayValue *bookmarks, FrayPosition position)
{
  guint count = 0;

  while (
    count < MIN (fray_value_length (bookmarks), FRAY_MAX_BOOKMARKS) &&
    fray_position_compare (fray_bookmark_locate (timeline, fray_value_at (bookmarks, count)), position) <= 0)
    count++;
  return count;
}

FrayValue *
fray_bookmarks_replace (const FrayTimeline *timeline, FrayValue *bookmarks, const FrayValue *old,
                        FrayValue *bookmark)
{
  FrayValue *list =
    fray_value_kind (bookmarks) == FRAY_VALUE_LIST ? fray_value_copy (bookmarks) : fray_value_new_list ();
  guint position = 0;

  while (position < fray_value_length (list) && fray_value_at (list, position) != old)
    position++;
  if (position < fray_value_length (list))
    fray_value_remove_at (list, position);
  else if (bookmark)
    position = fray_bookmarks_count_passed (timeline, list, fray_bookmark_locate (timeline, bookmark));
  if (bookmark)
    fray_value_insert_at (list, position, NULL, fray_value_ref (bookmark));
  return list;
}

/* The line breaks just inside three backticks are no part of the code. */
static char *
copy_code (const char *start, const char *end)
{
  if (start < end && *start == '\n')
    start++;
  if (start < end && end[-1] == '\n')
    end--;
  return g_strndup (start, end - start);
}

GStrv
fray_caption_split (const char *caption)
{
  GPtrArray *parts = g_ptr_array_new ();

  for (const char *open = strchr (caption, '`'); open; open = strchr (caption, '`')) {
    const char *fence = strncmp (open, "```", 3) == 0 ? "```" : "`";
    const char *close = strstr (open + strlen (fence), fence);

    if (!close)
      break;
    g_ptr_array_add (parts, g_strndup (caption, open - caption));
    g_ptr_array_add (parts, copy_code (open + strlen (fence), close));
    caption = close + strlen (fence);
  }
  g_ptr_array_add (parts, g_strdup (caption));
  g_ptr_array_add (parts, NULL);
  return (GStrv) g_ptr_array_free (parts, FALSE);
}
