/* The first pass over a log: all that it says about who each fighter is. */
#include "formats/showdown/fray-showdown-sightings.h"

#include "base/fray-json.h"

#define NO_STAY G_MAXUINT

typedef struct {
  Lines *lines;
  Team *teams;
  guint stays[MAX_SIDES][MAX_SLOTS]; /* The latest in each slot, as an index among its team's sightings. */
  FrayValue *requests[MAX_SIDES];    /* The `side` of each player's first request. */
  Mention mover;                     /* Whose move it is; its name is NULL between moves. */
} Gatherer;

void
fray_sd_team_init (Team *team)
{
  *team =
    (Team){ g_array_new (FALSE, FALSE, sizeof (Member)), g_array_new (FALSE, FALSE, sizeof (Sighting)) };
}

void
fray_sd_team_clear (Team *team)
{
  g_array_unref (team->members);
  g_array_unref (team->sightings);
}

gboolean
fray_sd_has_trait (const Traits *traits, const char *name)
{
  for (guint i = 0; i < MAX_TRAITS && traits->names[i]; i++)
    if (traits->names[i] == name)
      return TRUE;
  return FALSE;
}

void
fray_sd_add_trait (Traits *traits, const char *name)
{
  for (guint i = 0; i < MAX_TRAITS && !fray_sd_has_trait (traits, name); i++)
    if (!traits->names[i])
      traits->names[i] = name;
}

Member
fray_sd_member_new (Look look)
{
  /* In most formats only these two species can have Illusion. */
  gboolean has_illusion = g_str_equal (look.family, "Zorua") || g_str_equal (look.family, "Zoroark");

  return (Member){ .look = look, .form = look.species, .has_illusion = has_illusion };
}

/* Spelt so that a line's "Hidden Power" and a request's "hiddenpowerfire60" are the same. */
static void
note_trait (Lines *lines, Traits *traits, const char *kind, const char *name)
{
  g_autoptr (GString) trait = g_string_new (kind);

  for (const char *at = name; at && *at && !g_str_equal (trait->str, "move:hiddenpower"); at++)
    if (g_ascii_isalpha (*at))
      g_string_append_c (trait, g_ascii_tolower (*at));
  if (trait->len > strlen (kind))
    fray_sd_add_trait (traits, fray_sd_intern (lines, trait->str));
}

/* The stay in the slot that @mention names, or NULL. */
static Sighting *
find_stay (Gatherer *gatherer, const Mention *mention)
{
  guint index = mention->slot < 0 ? NO_STAY : gatherer->stays[mention->side][mention->slot];

  if (index == NO_STAY)
    return NULL;
  return &g_array_index (gatherer->teams[mention->side].sightings, Sighting, index);
}

static void
add_sighting (Gatherer *gatherer, guint side, Sighting sighting)
{
  sighting.line = gatherer->lines->number;
  g_array_append_val (gatherer->teams[side].sightings, sighting);
}

static void
end_stay (Gatherer *gatherer, Sighting *stay)
{
  if (stay)
    stay->end_line = MIN (stay->end_line, gatherer->lines->number);
}

/* Teams as they are listed beforehand. */

static void
add_member (Lines *lines, Team *team, Member member)
{
  if (team->members->len == MAX_TEAM)
    REFUSE (lines, _ ("a side may have at most %d fighters"), MAX_TEAM);
  else
    g_array_append_val (team->members, member);
  team->is_listed = TRUE;
}

static void
read_preview (Gatherer *gatherer)
{
  Lines *lines = gatherer->lines;
  guint side = 0;

  if (fray_sd_need_field (lines, 2) && fray_sd_need_side (lines, fray_sd_field (lines, 1), &side))
    add_member (lines, &gatherer->teams[side],
                fray_sd_member_new (fray_sd_parse_look (lines, NULL, fray_sd_field (lines, 2), NULL)));
}

static void
read_team_size (Gatherer *gatherer)
{
  Lines *lines = gatherer->lines;
  guint side = 0;

  if (fray_sd_need_side (lines, fray_sd_field (lines, 1), &side))
    gatherer->teams[side].size = MIN (g_ascii_strtoull (fray_sd_field (lines, 2), NULL, 10), MAX_TEAM);
}

static void
read_rule (Gatherer *gatherer)
{
  if (g_str_has_prefix (fray_sd_field (gatherer->lines, 1), "Illusion Level Mod"))
    for (guint side = 0; side < MAX_SIDES; side++)
      gatherer->teams[side].hides_level = TRUE;
}

/* A player's own log has requests, which list that player's team in full. */
static void
read_request (Gatherer *gatherer)
{
  Lines *lines = gatherer->lines;
  g_autoptr (FrayValue) request =
    *fray_sd_field (lines, 1) ? fray_json_parse_text (lines->text + strlen ("|request|"), NULL) : NULL;
  FrayValue *side = fray_value_get (request, "side");
  const char *ident = fray_value_get_string (fray_value_at (fray_value_get (side, "pokemon"), 0), "ident");
  Mention mention;

  if (fray_sd_parse_mention (lines, ident, &mention) && !gatherer->requests[mention.side])
    gatherer->requests[mention.side] = fray_value_ref (side);
}

/* The member of the preview that a request's @look is, or NULL. */
static Member *
find_previewed (Team *team, const Look *look)
{
  Member *found = NULL;

  for (guint i = 0; i < team->members->len; i++) {
    Member *member = &g_array_index (team->members, Member, i);

    if (member->look.name || member->look.family != look->family || member->look.level != look->level ||
        member->look.gender != look->gender)
      continue;
    if (member->look.species == look->species)
      return member;
    if (!found)
      found = member;
  }
  return found;
}

static void
list_requested (Lines *lines, Team *team, const FrayValue *side)
{
  gboolean has_preview = team->is_listed;

  FRAY_VALUE_EACH (row, fray_value_get (side, "pokemon")) {
    const char *details = fray_value_get_string (row, "details");
    const char *condition = fray_value_get_string (row, "condition");
    const char *slash = condition ? strchr (condition, '/') : NULL;
    const char *ability = fray_value_get_string (row, "baseAbility");
    Mention mention;

    if (!details || !fray_sd_parse_mention (lines, fray_value_get_string (row, "ident"), &mention))
      continue;
    Member member = fray_sd_member_new (fray_sd_parse_look (lines, mention.name, details, NULL));
    if (slash)
      member.entry_max_hp = MIN (g_ascii_strtoull (slash + 1, NULL, 10), G_MAXINT);
    if (ability)
      member.has_illusion = g_str_equal (ability, "illusion");
    FRAY_VALUE_EACH (move, fray_value_get (row, "moves"))
      note_trait (lines, &member.traits, "move:", fray_value_string (move));
    note_trait (lines, &member.traits, "item:", fray_value_get_string (row, "item"));
    note_trait (lines, &member.traits, "ability:", ability);

    Member *previewed = find_previewed (team, &member.look);
    if (previewed)
      *previewed = member;
    else if (!has_preview)
      add_member (lines, team, member);
  }
}

/* Coming and going. */

static void
read_switch (Gatherer *gatherer)
{
  Lines *lines = gatherer->lines;
  Sighting stay = { SIGHTING_STAY, .end_line = G_MAXUINT };
  Mention mention;

  if (!fray_sd_need_field (lines, 3) || !fray_sd_need_field (lines, 2) ||
      !fray_sd_need_position (lines, fray_sd_field (lines, 1), &mention) ||
      !fray_sd_need_condition (lines, fray_sd_field (lines, 3), &stay.first))
    return;
  stay.shown = fray_sd_parse_look (lines, mention.name, fray_sd_field (lines, 2), &stay.first_tera);
  stay.last = stay.first;
  stay.last_tera = stay.first_tera;
  end_stay (gatherer, find_stay (gatherer, &mention));
  gatherer->stays[mention.side][mention.slot] = gatherer->teams[mention.side].sightings->len;
  add_sighting (gatherer, mention.side, stay);
}

static void
read_swap (Gatherer *gatherer)
{
  Mention mention;
  guint to = 0;

  if (!fray_sd_need_swap (gatherer->lines, &mention, &to))
    return;
  guint *stays = gatherer->stays[mention.side];
  guint other = stays[to];
  stays[to] = stays[mention.slot];
  stays[mention.slot] = other;
}

/* Health and status, on the field or off. */

static void
note_condition (Gatherer *gatherer, const Mention *mention, const char *text)
{
  Sighting *stay = find_stay (gatherer, mention);
  Condition condition;

  if (!fray_sd_need_condition (gatherer->lines, text, &condition))
    return;
  if (mention->slot < 0)
    add_sighting (gatherer, mention->side,
                  (Sighting){ SIGHTING_HEALTH, .shown.name = mention->name, .last = condition });
  if (!stay)
    return;
  if (condition.max_hp == 0)
    condition.max_hp = stay->last.max_hp;
  stay->last = condition;
}

static void
read_health (Gatherer *gatherer, const Mention *mention)
{
  Lines *lines = gatherer->lines;
  const Mention *mover = &gatherer->mover;
  Sighting *stay = find_stay (gatherer, mention);
  gboolean is_anothers_move = mover->name && (mover->side != mention->side || mover->slot != mention->slot);
  Mention second;

  if (!fray_sd_need_field (lines, 2))
    return;
  if (stay && fray_sd_is_kind (lines, "-damage") && is_anothers_move && !*fray_sd_field (lines, 3))
    stay->was_hit = TRUE;
  note_condition (gatherer, mention, fray_sd_field (lines, 2));
  /* Older logs set two fighters' health on one line. */
  if (fray_sd_is_kind (lines, "-sethp") && fray_sd_parse_mention (lines, fray_sd_field (lines, 3), &second))
    note_condition (gatherer, &second, fray_sd_field (lines, 4));
}

static void
read_status (Gatherer *gatherer, const Mention *mention)
{
  Lines *lines = gatherer->lines;
  const char *status = fray_sd_intern (lines, fray_sd_field (lines, 2));
  Sighting *stay = find_stay (gatherer, mention);
  Sighting change = { SIGHTING_STATUS, .shown.name = mention->name };

  if (fray_sd_is_kind (lines, "-status"))
    change.last.status = status;
  else
    change.first.status = status;
  if (stay)
    stay->last.status = change.last.status;
  else if (mention->slot < 0)
    add_sighting (gatherer, mention->side, change);
}

static void
read_team_cure (Gatherer *gatherer)
{
  Mention mention = { 0 };

  if (!fray_sd_need_side (gatherer->lines, fray_sd_field (gatherer->lines, 1), &mention.side))
    return;
  for (mention.slot = 0; mention.slot < MAX_SLOTS; mention.slot++) {
    Sighting *stay = find_stay (gatherer, &mention);
    if (stay)
      stay->last.status = NULL;
  }
  add_sighting (gatherer, mention.side, (Sighting){ SIGHTING_TEAM_CURED });
}

/* What a fighter on the field gives away. */

static gboolean
is_own_move (const Lines *lines, const Sighting *stay)
{
  const char *move = fray_sd_field (lines, 2);

  if (stay->is_copying || fray_sd_tag (lines, "[from]") || fray_sd_tag (lines, "[zeffect]"))
    return FALSE;

  gboolean is_max_move = g_str_has_prefix (move, "Max ") || g_str_has_prefix (move, "G-Max ");
  return !is_max_move && !g_str_equal (move, "Struggle");
}

static void
read_about_stay (Gatherer *gatherer, const Mention *mention, Sighting *stay)
{
  Lines *lines = gatherer->lines;
  const char *what = fray_sd_field (lines, 2);
  const char *from = fray_sd_tag (lines, "[from]");

  if (fray_sd_is_kind (lines, "move")) {
    gatherer->mover = *mention;
    if (is_own_move (lines, stay))
      note_trait (lines, &stay->traits, "move:", what);
  } else if (fray_sd_is_kind (lines, "faint")) {
    stay->last.hp = 0;
    stay->last.status = NULL;
    stay->last_tera = NULL;
    end_stay (gatherer, stay);
  } else if (fray_sd_is_kind (lines, "replace") && fray_sd_need_field (lines, 2)) {
    stay->unmasked = fray_sd_parse_look (lines, mention->name, what, NULL);
    stay->last_form = NULL;
    if (*fray_sd_field (lines, 3))
      note_condition (gatherer, mention, fray_sd_field (lines, 3));
  } else if (fray_sd_is_kind (lines, "detailschange")) {
    stay->last_form = fray_sd_parse_look (lines, NULL, what, NULL).species;
  } else if (fray_sd_is_kind (lines, "-terastallize")) {
    stay->last_tera = fray_sd_intern (lines, what);
  } else if (fray_sd_is_kind (lines, "-transform") || g_str_has_suffix (what, "Mimic")) {
    stay->is_copying = TRUE;
  } else if (fray_sd_is_kind (lines, "-ability") && !from && !stay->is_copying) {
    note_trait (lines, &stay->traits, "ability:", what);
  } else if (from && g_str_has_prefix (from, "item: ") && !fray_sd_tag (lines, "[of]")) {
    note_trait (lines, &stay->traits, "item:", fray_sd_bare (from));
  }
}

/* A line whose first argument is a fighter. */
static void
read_about_fighter (Gatherer *gatherer, const Mention *mention)
{
  Lines *lines = gatherer->lines;

  if (fray_sd_is_kind (lines, "-damage") || fray_sd_is_kind (lines, "-heal") ||
      fray_sd_is_kind (lines, "-sethp"))
    read_health (gatherer, mention);
  else if (fray_sd_is_kind (lines, "-status") || fray_sd_is_kind (lines, "-curestatus"))
    read_status (gatherer, mention);

  Sighting *stay = find_stay (gatherer, mention);
  if (stay)
    read_about_stay (gatherer, mention, stay);
}

static void
read_break (Gatherer *gatherer)
{
  gatherer->mover.name = NULL;
}

static void
read_line (Gatherer *gatherer)
{
  static const struct {
    const char *kind;
    void (*read) (Gatherer *gatherer);
  } kinds[] = {
    { "", read_break },          { "turn", read_break },          { "cant", read_break },
    { "poke", read_preview },    { "teamsize", read_team_size },  { "rule", read_rule },
    { "request", read_request }, { "switch", read_switch },       { "drag", read_switch },
    { "swap", read_swap },       { "-cureteam", read_team_cure },
  };
  Mention mention;

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (fray_sd_is_kind (gatherer->lines, kinds[i].kind)) {
      kinds[i].read (gatherer);
      return;
    }
  if (fray_sd_parse_mention (gatherer->lines, fray_sd_field (gatherer->lines, 1), &mention))
    read_about_fighter (gatherer, &mention);
}

void
fray_sd_gather_sightings (Lines *lines, Team teams[MAX_SIDES])
{
  Gatherer gatherer = { lines, teams };

  for (guint side = 0; side < MAX_SIDES; side++)
    for (guint slot = 0; slot < MAX_SLOTS; slot++)
      gatherer.stays[side][slot] = NO_STAY;
  while (fray_sd_next_line (lines))
    read_line (&gatherer);
  for (guint side = 0; side < MAX_SIDES; side++) {
    list_requested (lines, &teams[side], gatherer.requests[side]);
    fray_value_unref (gatherer.requests[side]);
  }
}
