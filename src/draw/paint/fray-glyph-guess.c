/* Picks a glyph for a fighter that names none. */
#include "draw/paint/fray-glyph.h"

#include "schema/fray-looks.h"

/* Other words for what a glyph shows. Its own name counts as well. */
static const struct {
  const char *glyph, *words;
} synonyms[] = {
  { "sword", "hero fighter swordsman soldier squire samurai" },
  { "axe", "warrior barbarian berserker dwarf viking" },
  { "helmet", "knight paladin guard" },
  { "bow", "archer ranger hunter elf" },
  { "staff", "cleric priest priestess healer druid shaman" },
  { "hat", "mage wizard witch sorcerer sorceress warlock" },
  { "hood", "rogue thief assassin bandit ninja cultist" },
  { "fist", "monk brawler" },
  { "crown", "king queen prince princess emperor lord boss" },
  { "person", "player villager human" },
  { "wolf", "dog hound fox werewolf" },
  { "cat", "lion tiger lynx panther" },
  { "claw", "bear beast monster" },
  { "hare", "rabbit" },
  { "bull", "minotaur boar ox goat" },
  { "bird", "eagle hawk crow raven harpy phoenix" },
  { "bat", "vampire" },
  { "rat", "mouse" },
  { "snake", "serpent viper cobra naga worm" },
  { "frog", "toad" },
  { "fish", "shark" },
  { "dragon", "drake wyrm wyvern lizard" },
  { "demon", "goblin orc imp devil troll ogre kobold gargoyle" },
  { "slime", "ooze blob jelly" },
  { "golem", "robot giant" },
  { "ghost", "spirit wraith wisp phantom" },
  { "skull", "skeleton lich zombie ghoul undead" },
  { "ship", "boat frigate galleon" },
};

/* They suggest no kind of creature or calling, and so suit anyone. */
static const char *const signs[] = { "star",   "moon",    "sun",  "leaf", "gem",  "flame", "bolt",
                                     "drop",   "feather", "eye",  "wind", "claw", "bell",  "snowflake",
                                     "flower", "shield",  "ring", "key",  "tower" };

static gboolean
has_word (const char *words, const char *word)
{
  gsize length = strlen (word);

  for (const char *at = strstr (words, word); at; at = strstr (at + 1, word))
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
      return TRUE;
  return FALSE;
}

static const char *
match_word (const char *word)
{
  if (has_word (FRAY_EMBLEMS, word))
    return g_intern_string (word);
  for (guint i = 0; i < G_N_ELEMENTS (synonyms); i++)
    if (has_word (synonyms[i].words, word))
      return synonyms[i].glyph;
  return NULL;
}

/* The last word that matches wins, since a "flame dragon" is a dragon. */
static const char *
match_text (const char *text)
{
  g_autofree char *lower = g_ascii_strdown (text ? text : "", -1);
  g_auto (GStrv) words = g_strsplit (g_strcanon (lower, G_CSET_a_2_z, ' '), " ", -1);
  const char *glyph = NULL;

  for (guint i = g_strv_length (words); i > 0 && !glyph; i--)
    glyph = *words[i - 1] ? match_word (words[i - 1]) : NULL;
  return glyph;
}

const char *
fray_glyph_guess (const char *id, const char *name)
{
  const char *glyph = match_text (name);
  const char *key = id ? id : name;

  if (!glyph)
    glyph = match_text (id);
  if (!glyph)
    glyph = key ? signs[g_str_hash (key) % G_N_ELEMENTS (signs)] : "person";
  return glyph;
}
