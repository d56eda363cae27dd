/* Who is who in a Showdown log.
 *
 * A log gives no ids. Team-mates may share a name and a species, and one with Illusion comes on as another.
 * So a first pass gathers every sighting of a fighter, and then each is matched to a member of its team. */
#pragma once

#include "formats/showdown/fray-showdown-lines.h"

#define MAX_TEAM 64
#define MAX_TRAITS 10

/* The moves, items and abilities that a fighter has shown, interned, such as "move:tackle". */
typedef struct {
  const char *names[MAX_TRAITS]; /* NULL after the last, unless it is full. */
} Traits;

typedef enum {
  SIGHTING_STAY,       /* From a fighter's coming on until it leaves the field. */
  SIGHTING_HEALTH,     /* The health of one that is off the field changes, as in a revival. */
  SIGHTING_STATUS,     /* Its status changes. */
  SIGHTING_TEAM_CURED, /* Everyone's status ends. */
} SightingKind;

typedef struct {
  SightingKind kind;
  guint line;
  Look shown;            /* Off the field, only a name. */
  Condition first, last; /* As it came on and as it left; or before and after the change, where told. */

  /* Of a stay. */
  guint end_line;
  Look unmasked;         /* Who was behind a disguise that was lifted; otherwise its species is NULL. */
  const char *last_form; /* The species that it changed to for good, or NULL. */
  const char *first_tera, *last_tera;
  gboolean was_hit;    /* By a move, which would have lifted a disguise. */
  gboolean is_copying; /* It has taken on moves that are not its own. */
  Traits traits;

  /* The answer. */
  guint member;
  gboolean is_disguised;
} Sighting;

/* What is known of a member of a team. There is no padding, so two can be compared as bytes. */
typedef struct {
  Look look;              /* Its level is 0 while unknown. */
  const char *form;       /* Its species now. */
  const char *shown_name; /* What it last came on as. Lines about the bench go on using that. */
  const char *tera;
  Condition condition;
  Traits traits;
  guint entry_max_hp; /* As it last came on, which a passing boost may have changed since. 0 while unknown. */
  guint on_field_until; /* The line at which it leaves, or 0 if it is off the field. */
  gboolean has_entered;
  gboolean has_illusion;
  gboolean regenerates, never_regenerates; /* Whether it has come back from the bench healed, or hurt. */
} Member;

typedef struct {
  GArray *members;      /* Of Member: those listed beforehand, and in the end all. */
  GArray *sightings;    /* Of Sighting, in the order of their lines. */
  gboolean is_listed;   /* By a preview or a request, so there should be no others. */
  guint size;           /* How many may enter, or 0 if the log does not say. */
  gboolean hides_level; /* A disguise has the level of the one that it imitates. */
} Team;

void fray_sd_team_init (Team *team);
void fray_sd_team_clear (Team *team);
gboolean fray_sd_has_trait (const Traits *traits, const char *name);
/* Does nothing if it is there, or there is no room. */
void fray_sd_add_trait (Traits *traits, const char *name);
Member fray_sd_member_new (Look look);

/* Reads all of @lines into @teams. */
void fray_sd_gather_sightings (Lines *lines, Team teams[MAX_SIDES]);
/* Answers each of the team's sightings, and completes its members. An error begins "line N: ". */
gboolean fray_sd_identify (Team *team, GCancellable *cancellable, GError **error);
