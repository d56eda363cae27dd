/* Splits a Showdown log into lines and fields, and reads the fields that many kinds of line have. */
#include "formats/showdown/fray-showdown-lines.h"

#define MAX_FIELDS 16

/* Takes the next line of the text, whichever way it ends. */
static void
take_line (Lines *lines)
{
  const char *start = lines->rest;
  const char *end = start;

  while (*end && *end != '\n' && *end != '\r')
    end++;
  g_free (lines->text);
  lines->text = g_strstrip (g_strndup (start, end - start));
  lines->number++;
  if (end[0] == '\r' && end[1] == '\n')
    end++;
  gboolean is_last = !end[0] || !end[1];
  lines->rest = is_last ? NULL : end + 1;
}

/* Whether the line only says how to read those that follow. If so, notes which of them to pass over. */
static gboolean
read_framing (Lines *lines)
{
  /* A split line comes in several views, of which the exact one is the first of two or the last of four. */
  if (g_str_has_prefix (lines->text, "|split|"))
    lines->skips = 0x2;
  else if (g_str_equal (lines->text, "|split"))
    lines->skips = 0x7;
  /* The simulator's own output heads each message. A side's id follows the one, and a summary the other. */
  else if (g_str_equal (lines->text, "sideupdate") || g_str_equal (lines->text, "end"))
    lines->skips = 0x1;
  else
    return g_str_equal (lines->text, "update");
  return TRUE;
}

gboolean
fray_sd_next_line (Lines *lines)
{
  while (lines->rest && !lines->error &&
         !g_cancellable_set_error_if_cancelled (lines->cancellable, &lines->error)) {
    gboolean is_skipped = lines->skips & 1;

    lines->skips >>= 1;
    take_line (lines);
    if (read_framing (lines) || is_skipped || !*lines->text)
      continue;
    g_strfreev (lines->fields);
    lines->fields = g_strsplit (*lines->text == '|' ? lines->text + 1 : "", "|", MAX_FIELDS);
    return TRUE;
  }
  return FALSE;
}

gboolean
fray_sd_finish_lines (Lines *lines, GError **error)
{
  g_clear_pointer (&lines->text, g_free);
  g_clear_pointer (&lines->fields, g_strfreev);
  if (!lines->error)
    return TRUE;
  g_propagate_prefixed_error (error, g_steal_pointer (&lines->error), _ ("line %u: "), lines->number);
  return FALSE;
}

const char *
fray_sd_intern (Lines *lines, const char *text)
{
  return g_string_chunk_insert_const (lines->strings, text);
}

const char *
fray_sd_field (const Lines *lines, guint index)
{
  return index < g_strv_length (lines->fields) ? lines->fields[index] : "";
}

gboolean
fray_sd_is_kind (const Lines *lines, const char *kind)
{
  return g_str_equal (fray_sd_field (lines, 0), kind);
}

gboolean
fray_sd_need_field (Lines *lines, guint index)
{
  if (*fray_sd_field (lines, index))
    return TRUE;
  REFUSE (lines, _ ("this “%s” line is cut short"), fray_sd_field (lines, 0));
  return FALSE;
}

const char *
fray_sd_tag (const Lines *lines, const char *name)
{
  for (GStrv at = lines->fields; *at; at++)
    if (g_str_has_prefix (*at, name))
      return *at + strlen (name) + strspn (*at + strlen (name), " ");
  return NULL;
}

const char *
fray_sd_bare (const char *text)
{
  const char *colon = text ? strstr (text, ": ") : NULL;
  return colon ? colon + 2 : text;
}

static gboolean
begins_with_side (const char *text)
{
  return text && text[0] == 'p' && text[1] >= '1' && text[1] < '1' + MAX_SIDES;
}

gboolean
fray_sd_parse_mention (Lines *lines, const char *text, Mention *mention)
{
  if (!begins_with_side (text))
    return FALSE;
  gboolean has_slot = text[2] >= 'a' && text[2] < 'a' + MAX_SLOTS;
  const char *rest = text + (has_slot ? 3 : 2);
  /* A list of targets gives positions alone. */
  gboolean is_position_alone = has_slot && !*rest;
  if (*rest != ':' && !is_position_alone)
    return FALSE;

  mention->side = text[1] - '1';
  mention->slot = has_slot ? text[2] - 'a' : -1;
  mention->name = fray_sd_intern (lines, fray_sd_bare (text));
  /* The third and fourth players stand beside the first two, so their one position is called b. */
  if (mention->side >= 2 && mention->slot > 0)
    mention->slot--;
  return TRUE;
}

gboolean
fray_sd_need_side (Lines *lines, const char *text, guint *side)
{
  if (!begins_with_side (text) || g_ascii_isdigit (text[2])) {
    REFUSE (lines, _ ("expected a side from p1 to p4, not “%s”"), text);
    return FALSE;
  }
  *side = text[1] - '1';
  return TRUE;
}

gboolean
fray_sd_need_position (Lines *lines, const char *text, Mention *mention)
{
  if (fray_sd_parse_mention (lines, text, mention) && mention->slot >= 0 && text[3] == ':')
    return TRUE;
  REFUSE (lines, _ ("expected a position and a name, such as “p1a: Name”, not “%s”"), text);
  return FALSE;
}

gboolean
fray_sd_need_swap (Lines *lines, Mention *mention, guint *to)
{
  guint64 slot = 0;

  if (!fray_sd_need_field (lines, 2) || !fray_sd_need_position (lines, fray_sd_field (lines, 1), mention))
    return FALSE;
  if (!g_ascii_string_to_unsigned (fray_sd_field (lines, 2), 10, 0, MAX_SLOTS - 1, &slot, NULL)) {
    REFUSE (lines, _ ("expected a position from 0 to %d, not “%s”"), MAX_SLOTS - 1, fray_sd_field (lines, 2));
    return FALSE;
  }
  *to = slot;
  return TRUE;
}

gboolean
fray_sd_need_condition (Lines *lines, const char *text, Condition *condition)
{
  char *end = NULL;
  guint64 hp = g_ascii_strtoull (text, &end, 10);
  gboolean has_maximum = *end == '/';
  guint64 max_hp = has_maximum ? g_ascii_strtoull (end + 1, &end, 10) : 0;

  end += strspn (end, "gyr"); /* The colour of the bar. */
  gboolean is_well_formed = g_ascii_isdigit (*text) && (!*end || *end == ' ');
  gboolean is_in_range = hp <= max_hp && max_hp <= G_MAXINT && (max_hp > 0 || !has_maximum);
  if (!is_well_formed || !is_in_range) {
    REFUSE (lines, _ ("expected health such as “61/100” or “0 fnt”, not “%s”"), text);
    return FALSE;
  }
  end += strspn (end, " ");
  *condition = (Condition){ hp, max_hp };
  if (hp > 0 && *end)
    condition->status = fray_sd_intern (lines, end);
  return TRUE;
}

Look
fray_sd_parse_look (Lines *lines, const char *name, const char *details, const char **tera)
{
  g_auto (GStrv) parts = g_strsplit (details, ",", MAX_FIELDS);
  const char *species = *parts ? *parts : "";
  g_autofree char *family = g_strndup (species, strcspn (species, "-"));
  Look look = { name, fray_sd_intern (lines, species), fray_sd_intern (lines, family), .level = 100 };

  for (guint i = 1; *parts && parts[i]; i++) {
    const char *part = g_strstrip (parts[i]);

    if (part[0] == 'L' && g_ascii_isdigit (part[1]))
      look.level = CLAMP (g_ascii_strtoull (part + 1, NULL, 10), 1, G_MAXINT);
    else if (g_str_equal (part, "M") || g_str_equal (part, "F"))
      look.gender = fray_sd_intern (lines, part);
    else if (g_str_equal (part, "shiny"))
      look.shiny = TRUE;
    else if (tera && g_str_has_prefix (part, "tera:"))
      *tera = fray_sd_intern (lines, part + strlen ("tera:"));
  }
  return look;
}
