/* Matches each sighting to a member of its team.
 *
 * One sighting seldom settles it: a disguise may be given away many turns later, when the fighter that it
 * imitated comes on unhurt. So this is a beam search. It carries the likeliest readings of the log from one
 * sighting to the next, each with the state of the whole team, and a reading pays for whatever it must
 * assume. The cheapest at the end is the answer. */
#include "formats/showdown/fray-showdown-sightings.h"

#define MAX_READINGS 64
#define MAX_DISGUISERS 8
#define MOVES_KNOWN 4
#define NO_STEP G_MAXUINT

/* What a reading pays. Only their order and rough size matter. */
enum {
  /* Ordinary things. */
  COST_NEW_TRAIT = 1,
  COST_DISGUISE = 4,
  COST_REGENERATOR = 5, /* It healed a third on the bench, which the log does not tell. */
  COST_NEW_MEMBER = 6,
  /* Rare ones. */
  COST_OTHER_LEVEL_RULE = 8, /* Older simulators differ on which level a disguise shows. */
  COST_NAMESAKE = 10,
  COST_SILENT_CURE = 12,
  COST_EXTRA_MOVE = 12,
  COST_UNTOLD_FORM = 20,
  COST_ODD_ILLUSION = 25, /* On a species that does not usually have it. */
  /* What a sound log never needs. These have a price, so that a log that was edited or cut can be read. */
  COST_WRONG_DETAIL = 30,
  COST_CONTRADICTION = 50,
  COST_TOO_MANY = 70,
  /* A reading that is this far behind the best is given up. */
  COST_HOPELESS = 100,
  COST_IMPOSSIBLE = 10000,
};

/* One reading's answer to one sighting. */
typedef struct {
  guint previous; /* Its answer to the one before, as an index among the steps. */
  guint8 member;
  guint8 is_disguised;
} Step;

typedef struct {
  guint64 cost;
  guint step;
  guint count;
  Member members[];
} Reading;

/* A way to carry a reading on. */
typedef struct {
  const Reading *reading;
  guint64 cost;
  guint member;     /* The reading's count, for a new one. */
  const Look *look; /* Of a new one. */
  gboolean is_disguised;
} Choice;

typedef struct {
  const Team *team;
  const Look
    *disguisers[MAX_DISGUISERS]; /* Those that the log shows anywhere, who may have come on before. */
  guint disguiser_count;
  GPtrArray *readings; /* The cheapest first. */
  GArray *choices;
  GArray *steps;
} Search;

/* What it costs to take a sighting for one member. */

static gboolean
is_on_field (const Member *member)
{
  return member->on_field_until != 0;
}

static gboolean
has_fallen (const Member *member)
{
  return member->has_entered && member->condition.hp == 0 && !is_on_field (member);
}

static gboolean
hides_form (const Member *member)
{
  return g_str_has_suffix (member->look.species, "-*");
}

/* The level is left out, since a disguise need not copy it. */
static guint
cost_of_look (const Member *member, const Look *look)
{
  guint cost = 0;

  if (member->look.family != look->family || (member->look.name && member->look.name != look->name))
    return COST_IMPOSSIBLE;
  if (look->species != member->form && look->species != member->look.species && !hides_form (member))
    cost += COST_UNTOLD_FORM;
  /* A preview does not show who is shiny. */
  if (member->look.gender != look->gender || (member->look.name && member->look.shiny != look->shiny))
    cost += COST_WRONG_DETAIL;
  return cost;
}

static gboolean
may_have_level (const Member *member, guint level)
{
  return member->look.level == 0 || member->look.level == level;
}

static gboolean
gained_a_third (const Condition *before, const Condition *after)
{
  guint64 healed = MIN ((guint64) before->hp + before->max_hp / 3, before->max_hp);

  /* Percentages are rounded. */
  return after->hp > before->hp && after->hp + 1 >= healed && after->hp <= healed + 1;
}

static guint
cost_of_health (const Member *member, const Condition *now)
{
  const Condition *before = &member->condition;

  if (member->entry_max_hp != 0 && now->max_hp != member->entry_max_hp && now->max_hp != before->max_hp)
    return COST_CONTRADICTION;
  if (!member->has_entered)
    return now->hp == now->max_hp ? 0 : COST_CONTRADICTION;
  if (now->hp == before->hp) {
    gboolean should_have_healed = member->regenerates && now->hp < now->max_hp;
    return should_have_healed ? COST_WRONG_DETAIL : 0;
  }
  if (!gained_a_third (before, now))
    return COST_CONTRADICTION;
  if (member->never_regenerates)
    return COST_WRONG_DETAIL;
  return member->regenerates ? 0 : COST_REGENERATOR;
}

static guint
cost_of_status (const Member *member, const char *status)
{
  if (member->condition.status == status)
    return 0;
  return status ? COST_CONTRADICTION : COST_SILENT_CURE;
}

static gboolean
is_move (const char *trait)
{
  return g_str_has_prefix (trait, "move:");
}

/* A fighter is likelier to repeat itself than to show something new, and it has only four moves. */
static guint
cost_of_traits (const Member *member, const Traits *shown)
{
  guint moves = 0;
  guint cost = 0;

  for (guint i = 0; i < MAX_TRAITS && member->traits.names[i]; i++)
    moves += is_move (member->traits.names[i]);
  for (guint i = 0; i < MAX_TRAITS && shown->names[i]; i++) {
    if (fray_sd_has_trait (&member->traits, shown->names[i]))
      continue;
    moves += is_move (shown->names[i]);
    gboolean is_extra_move = is_move (shown->names[i]) && moves > MOVES_KNOWN;
    cost += is_extra_move ? COST_EXTRA_MOVE : COST_NEW_TRAIT;
  }
  return cost;
}

/* The price of there being one more member than the @count of @reading so far, with this look. */
static guint
cost_of_new_member (const Team *team, const Reading *reading, guint count, const Look *look)
{
  if (count >= MAX_TEAM)
    return COST_IMPOSSIBLE;
  if (team->is_listed || (team->size > 0 && count >= team->size))
    return COST_TOO_MANY;
  for (guint i = 0; i < reading->count; i++)
    if (reading->members[i].look.name == look->name && reading->members[i].look.family == look->family)
      return COST_NEW_MEMBER + COST_NAMESAKE;
  return COST_NEW_MEMBER;
}

/* Whom @choice imitates: a team-mate that has not fallen, or else the reading's count, for a new one. */
static guint
find_imitated (const Team *team, const Choice *choice, const Look *shown, guint *cost)
{
  const Reading *reading = choice->reading;
  guint found = reading->count;

  *cost = cost_of_new_member (team, reading, MAX (reading->count, choice->member + 1), shown);
  for (guint i = 0; i < reading->count; i++) {
    const Member *member = &reading->members[i];
    guint its_cost = cost_of_look (member, shown);

    if (has_fallen (member))
      its_cost += COST_CONTRADICTION;
    if (team->hides_level && !may_have_level (member, shown->level))
      its_cost += COST_OTHER_LEVEL_RULE;
    /* Of two that fit, one that is known by that name assumes less. */
    gboolean is_better = its_cost < *cost || (its_cost == *cost && member->look.name);
    if (i != choice->member && is_better) {
      found = i;
      *cost = its_cost;
    }
  }
  return found;
}

static guint
cost_of_disguise (const Team *team, const Choice *choice, const Member *member, const Sighting *stay)
{
  guint cost = 0;
  guint imitated = find_imitated (team, choice, &stay->shown, &cost);

  if (stay->unmasked.species)
    return cost;
  cost += COST_DISGUISE;
  if (!member->has_illusion)
    cost += COST_ODD_ILLUSION;
  if (stay->was_hit)
    cost += COST_CONTRADICTION;
  if (team->hides_level || may_have_level (member, stay->shown.level))
    return cost;
  if (imitated == choice->reading->count ||
      may_have_level (&choice->reading->members[imitated], stay->shown.level))
    return cost + COST_OTHER_LEVEL_RULE;
  return cost + COST_CONTRADICTION;
}

/* Who the fighter is, where the log says so; NULL if @choice takes it for a disguise that was never lifted.
 */
static const Look *
true_look (const Choice *choice, const Sighting *stay)
{
  if (stay->unmasked.species)
    return &stay->unmasked;
  return choice->is_disguised ? NULL : &stay->shown;
}

static guint
count_entered (const Reading *reading)
{
  guint count = 0;

  for (guint i = 0; i < reading->count; i++)
    count += reading->members[i].has_entered;
  return count;
}

static guint
cost_of_stay (const Team *team, const Choice *choice, const Member *member, const Sighting *stay)
{
  const Look *look = true_look (choice, stay);
  guint cost = look ? cost_of_look (member, look) : 0;

  if (cost >= COST_IMPOSSIBLE || is_on_field (member))
    return COST_IMPOSSIBLE;
  if (look && !may_have_level (member, look->level))
    cost += COST_WRONG_DETAIL;
  if (choice->is_disguised)
    cost += cost_of_disguise (team, choice, member, stay);
  if (!member->has_entered && team->size > 0 && count_entered (choice->reading) >= team->size)
    cost += COST_TOO_MANY;
  if (has_fallen (member))
    cost += COST_CONTRADICTION;
  if (member->tera != stay->first_tera)
    cost += COST_WRONG_DETAIL;
  return cost + cost_of_health (member, &stay->first) + cost_of_status (member, stay->first.status) +
         cost_of_traits (member, &stay->traits);
}

static guint
cost_off_field (const Member *member, const Sighting *sighting)
{
  guint cost = 0;

  /* One that fell in disguise is revived under its own name, which the log may not have given before. */
  if (member->look.name != sighting->shown.name && member->shown_name != sighting->shown.name) {
    if (sighting->kind != SIGHTING_HEALTH || !has_fallen (member))
      return COST_IMPOSSIBLE;
    cost += member->look.name ? COST_CONTRADICTION : COST_NEW_TRAIT;
  }
  if (is_on_field (member) || !member->has_entered)
    cost += COST_CONTRADICTION;
  if (sighting->kind == SIGHTING_STATUS)
    return cost + (member->condition.status == sighting->first.status ? 0 : COST_CONTRADICTION);
  /* Only a revival reaches the bench. */
  if (!has_fallen (member))
    cost += COST_CONTRADICTION;
  if (sighting->last.max_hp != member->entry_max_hp && sighting->last.max_hp != member->condition.max_hp)
    cost += COST_WRONG_DETAIL;
  return cost;
}

/* Listing the choices. */

static void
offer (Search *search, Choice choice, guint cost)
{
  choice.cost = choice.reading->cost + cost;
  if (cost < COST_IMPOSSIBLE)
    g_array_append_val (search->choices, choice);
}

static void
offer_new_member (Search *search, const Reading *reading, const Sighting *stay, const Look *look)
{
  Choice choice = { reading, .member = reading->count, .look = look, .is_disguised = look != &stay->shown };
  Member member = fray_sd_member_new (*look);

  member.has_illusion |= choice.is_disguised;
  offer (search, choice,
         cost_of_new_member (search->team, reading, reading->count, look) +
           cost_of_stay (search->team, &choice, &member, stay));
}

/* Of members that nothing tells apart, only the first need be tried. */
static gboolean
repeats_a_member (const Reading *reading, guint index)
{
  for (guint i = 0; i < index; i++)
    if (reading->members[i].form == reading->members[index].form &&
        memcmp (&reading->members[i], &reading->members[index], sizeof (Member)) == 0)
      return TRUE;
  return FALSE;
}

static void
offer_stay (Search *search, const Reading *reading, const Sighting *stay)
{
  gboolean was_unmasked = stay->unmasked.species != NULL;

  for (guint i = 0; i < reading->count; i++) {
    const Member *member = &reading->members[i];
    Choice itself = { reading, .member = i };
    Choice disguised = { reading, .member = i, .is_disguised = TRUE };

    if (repeats_a_member (reading, i))
      continue;
    if (!was_unmasked)
      offer (search, itself, cost_of_stay (search->team, &itself, member, stay));
    offer (search, disguised, cost_of_stay (search->team, &disguised, member, stay));
  }
  offer_new_member (search, reading, stay, was_unmasked ? &stay->unmasked : &stay->shown);
  for (guint i = 0; !was_unmasked && i < search->disguiser_count; i++)
    if (search->disguisers[i] != &stay->shown)
      offer_new_member (search, reading, stay, search->disguisers[i]);
}

static void
offer_choices (Search *search, Reading *reading, const Sighting *sighting)
{
  /* One that leaves on this very line cannot be the one that comes on. */
  for (guint i = 0; i < reading->count; i++)
    if (reading->members[i].on_field_until < sighting->line)
      reading->members[i].on_field_until = 0;

  if (sighting->kind == SIGHTING_STAY)
    offer_stay (search, reading, sighting);
  else if (sighting->kind == SIGHTING_TEAM_CURED)
    offer (search, (Choice){ reading }, 0);
  else
    for (guint i = 0; i < reading->count; i++)
      offer (search, (Choice){ reading, .member = i }, cost_off_field (&reading->members[i], sighting));
}

/* Taking a choice. */

static void
learn_look (Member *member, const Look *look)
{
  if (hides_form (member))
    member->look.species = look->species;
  member->form = look->species;
  member->look.name = look->name;
  member->look.shiny = look->shiny;
}

/* Whether a disguise could as well be of another member than the one at @index, who is not just like it. */
static gboolean
could_imitate_another (const Choice *choice, guint index, const Look *shown)
{
  const Member *members = choice->reading->members;

  for (guint i = 0; i < choice->reading->count; i++)
    if (i != choice->member && cost_of_look (&members[i], shown) == 0 &&
        memcmp (&members[i], &members[index], sizeof (Member)) != 0)
      return TRUE;
  return FALSE;
}

static void
learn_imitated (const Team *team, const Choice *choice, const Look *shown, Reading *next)
{
  guint cost = 0;
  guint imitated = find_imitated (team, choice, shown, &cost);

  if (imitated == choice->reading->count) {
    Member *member = &next->members[next->count++];
    *member = fray_sd_member_new (*shown);
    member->look.level = team->hides_level ? shown->level : 0;
  } else if (!next->members[imitated].look.name && !could_imitate_another (choice, imitated, shown)) {
    learn_look (&next->members[imitated], shown);
  }
}

static void
learn_stay (const Team *team, const Choice *choice, const Sighting *stay, Reading *next)
{
  const Look *look = true_look (choice, stay);

  if (choice->member == next->count)
    next->members[next->count++] = fray_sd_member_new (*choice->look);
  if (choice->is_disguised)
    learn_imitated (team, choice, &stay->shown, next);

  Member *member = &next->members[choice->member];
  if (look) {
    learn_look (member, look);
    member->look.level = look->level;
    if (stay->last_form)
      member->form = stay->last_form;
  }
  if (member->has_entered && member->condition.hp < member->condition.max_hp) {
    member->regenerates = gained_a_third (&member->condition, &stay->first);
    member->never_regenerates = !member->regenerates;
  }
  for (guint i = 0; i < MAX_TRAITS && stay->traits.names[i]; i++)
    fray_sd_add_trait (&member->traits, stay->traits.names[i]);
  gboolean left_in_disguise = !look && stay->last.hp > 0;
  member->shown_name = left_in_disguise ? stay->shown.name : member->look.name;
  member->has_illusion |= choice->is_disguised;
  member->has_entered = TRUE;
  member->entry_max_hp = stay->first.max_hp;
  /* It is no candidate until it has left, so it can have its last state at once. */
  member->on_field_until = stay->end_line;
  member->condition = stay->last;
  member->tera = stay->last_tera;
}

static void
learn_off_field (const Sighting *sighting, Member *member)
{
  if (is_on_field (member))
    return;
  member->condition.status = sighting->last.status;
  if (sighting->kind == SIGHTING_HEALTH) {
    member->condition = sighting->last;
    member->has_entered = TRUE;
    if (!member->look.name)
      member->look.name = sighting->shown.name;
  }
}

/* With room for two more members: one that comes on, and one that it imitates. */
static Reading *
new_reading (const Member *members, guint count)
{
  Reading *reading = g_malloc (sizeof (Reading) + (count + 2) * sizeof (Member));

  *reading = (Reading){ .step = NO_STEP, .count = count };
  for (guint i = 0; i < count; i++)
    reading->members[i] = members[i];
  return reading;
}

static Reading *
take_choice (const Team *team, const Choice *choice, const Sighting *sighting)
{
  Reading *next = new_reading (choice->reading->members, choice->reading->count);

  next->cost = choice->cost;
  if (sighting->kind == SIGHTING_STAY)
    learn_stay (team, choice, sighting, next);
  else if (sighting->kind == SIGHTING_TEAM_CURED)
    for (guint i = 0; i < next->count; i++)
      learn_off_field (sighting, &next->members[i]);
  else
    learn_off_field (sighting, &next->members[choice->member]);
  return next;
}

/* The search. */

static int
compare_choices (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const Choice *) a)->cost;
  guint64 second = ((const Choice *) b)->cost;

  return (first > second) - (first < second);
}

static gboolean
same_state (gconstpointer a, gconstpointer b)
{
  const Reading *first = a;
  const Reading *second = b;

  return first->count == second->count &&
         memcmp (first->members, second->members, first->count * sizeof (Member)) == 0;
}

/* Carries the readings past @sighting. FALSE if none can explain it. */
static gboolean
advance (Search *search, const Sighting *sighting)
{
  GPtrArray *kept = g_ptr_array_new_with_free_func (g_free);

  g_array_set_size (search->choices, 0);
  for (guint i = 0; i < search->readings->len; i++)
    offer_choices (search, search->readings->pdata[i], sighting);
  g_array_sort (search->choices, compare_choices);

  for (guint i = 0; i < search->choices->len && kept->len < MAX_READINGS; i++) {
    const Choice *choice = &g_array_index (search->choices, Choice, i);
    if (choice->cost > g_array_index (search->choices, Choice, 0).cost + COST_HOPELESS)
      break;
    g_autofree Reading *next = take_choice (search->team, choice, sighting);
    /* Two readings that reach the same state have the same future, so the dearer can never win. */
    if (g_ptr_array_find_with_equal_func (kept, next, same_state, NULL))
      continue;
    Step step = { choice->reading->step, choice->member, choice->is_disguised };
    next->step = search->steps->len;
    g_array_append_val (search->steps, step);
    g_ptr_array_add (kept, g_steal_pointer (&next));
  }
  g_ptr_array_unref (search->readings);
  search->readings = kept;
  return kept->len > 0;
}

static void
add_disguiser (Search *search, const Look *look)
{
  for (guint i = 0; i < search->disguiser_count; i++)
    if (memcmp (search->disguisers[i], look, sizeof (Look)) == 0)
      return;
  if (search->disguiser_count < MAX_DISGUISERS)
    search->disguisers[search->disguiser_count++] = look;
}

/* Without a list of the team, a disguise may be one that the log names only later. */
static void
find_disguisers (Search *search)
{
  const Team *team = search->team;

  for (guint i = 0; !team->is_listed && i < team->sightings->len; i++) {
    const Sighting *stay = &g_array_index (team->sightings, Sighting, i);

    if (stay->unmasked.species)
      add_disguiser (search, &stay->unmasked);
    if (stay->kind == SIGHTING_STAY && fray_sd_member_new (stay->shown).has_illusion)
      add_disguiser (search, &stay->shown);
  }
}

static void
write_answers (const Search *search, Team *team)
{
  const Reading *best = search->readings->pdata[0];
  guint index = best->step;

  for (guint i = team->sightings->len; i > 0; i--) {
    Sighting *sighting = &g_array_index (team->sightings, Sighting, i - 1);
    const Step *step = &g_array_index (search->steps, Step, index);

    sighting->member = step->member;
    sighting->is_disguised = step->is_disguised;
    index = step->previous;
  }
  g_array_set_size (team->members, 0);
  g_array_append_vals (team->members, best->members, best->count);
}

static void
refuse_sighting (const Sighting *sighting, GError **error)
{
  if (sighting->kind == SIGHTING_STAY)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("a side may have at most %d fighters"), MAX_TEAM);
  else
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                 _ ("“%s” is not a fighter that has entered the battle"), sighting->shown.name);
  g_prefix_error (error, _ ("line %u: "), sighting->line);
}

gboolean
fray_sd_identify (Team *team, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  Search search = { team, .readings = g_ptr_array_new_with_free_func (g_free), choices, steps };
  guint done = 0;

  find_disguisers (&search);
  g_ptr_array_add (search.readings, new_reading ((const Member *) team->members->data, team->members->len));
  for (; done < team->sightings->len && !g_cancellable_set_error_if_cancelled (cancellable, error); done++) {
    const Sighting *sighting = &g_array_index (team->sightings, Sighting, done);
    if (!advance (&search, sighting)) {
      refuse_sighting (sighting, error);
      break;
    }
  }
  if (done == team->sightings->len)
    write_answers (&search, team);
  g_ptr_array_unref (search.readings);
  return done == team->sightings->len;
}
