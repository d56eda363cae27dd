/* Where the built-in fields of a battle's objects lie. The checker turns `user.side` into one of these
 * positions, and the engine keeps them true. Position 0 of every object is the engine's header. */
#pragma once

enum { FRAY_LIST_COUNT = 1, FRAY_LIST_ITEMS };

/* A template is laid out as a fighter that is nowhere. Its stats follow, then its zones. */
enum {
  FRAY_FIGHTER_ROW = 1, /* Lies where a thing's does, so `is` works on both. */
  FRAY_FIGHTER_TEMPLATE,
  FRAY_FIGHTER_SIDE,
  FRAY_FIGHTER_SERIAL, /* Counts the battle's fighters from 1. */
  FRAY_FIGHTER_NUMBER, /* Counts its side's from 1: the 2 of "enemy.2". */
  FRAY_FIGHTER_SLOT,
  FRAY_FIGHTER_LEVEL,
  FRAY_FIGHTER_PLACE,
  FRAY_FIGHTER_STANDING,
  FRAY_FIGHTER_SKILLS,
  FRAY_FIGHTER_EQUIPMENT,
  FRAY_FIGHTER_EFFECTS,
  FRAY_FIGHTER_TRAIT,         /* The skill that has its own triggers, answers and modifiers; or none. */
  FRAY_FIGHTER_HOOKED,        /* All that it holds with a trigger, answer or modifier. */
  FRAY_FIGHTER_HOOK_MASK,     /* What those may hear. */
  FRAY_FIGHTER_MODIFIER_MASK, /* What they may modify. */
  FRAY_FIGHTER_REVEALED,      /* Its hidden stats that everyone knows. */
  FRAY_FIGHTER_SEEN_POOLS,    /* See vm/fray-masks.c. */
  FRAY_FIGHTER_CELL,
  FRAY_FIGHTER_GROUND, /* A list of the one terrain that it stands on, or none. */
  FRAY_FIGHTER_STATS,
};

/* A skill, item, card, effect or terrain. Each kind has one that nobody holds, which its name stands for. A
 * skill's, item's or card's stats and variables follow, or an effect's parameters and variables. */
enum {
  FRAY_THING_ROW = 1,
  FRAY_THING_KIND,
  FRAY_THING_HOLDER,
  FRAY_THING_SERIAL, /* Of an effect in the battle, or a card among its kind. */
  FRAY_THING_COUNT,  /* Of an item; an effect's stacks. */
  FRAY_THING_ZONE,   /* Of a card; an item's side. */
  FRAY_THING_SOURCE,
  FRAY_THING_ROUNDS,
  FRAY_THING_SINCE,
  FRAY_THING_STATS,
  FRAY_CARD_MEMORY = FRAY_THING_SINCE, /* See vm/fray-card-memory.h. */
  /* A mask of the sides whose secrets went into its parameters; see vm/fray-trail.h. */
  FRAY_EFFECT_SIDES_READ = FRAY_THING_ZONE,
};

enum {
  FRAY_SIDE_INDEX = 1,
  FRAY_SIDE_CREATED,
  FRAY_SIDE_QUESTIONS, /* How many it has been asked; kept for one that looks ahead. */
  FRAY_SIDE_FIGHTERS,  /* One list for each place, in the order of FrayFighterPlace. */
  FRAY_SIDE_BENCH,
  FRAY_SIDE_WAITING,
  FRAY_SIDE_FALLEN,
  FRAY_SIDE_GONE,
  FRAY_SIDE_MEMBERS,
  FRAY_SIDE_ENEMIES,
  FRAY_SIDE_ITEMS,
  FRAY_SIDE_STATS,
};

/* Its stats follow, then its zones, then the fighters that the encounter names. */
enum {
  FRAY_BATTLE_ROUND = 1,
  FRAY_BATTLE_SIDES,
  FRAY_BATTLE_FIGHTERS,
  FRAY_BATTLE_EVERYONE,
  FRAY_BATTLE_TEMPLATES,
  FRAY_BATTLE_CARDS,
  FRAY_BATTLE_LOST_CARDS, /* See vm/fray-card-memory.h. */
  FRAY_BATTLE_ACTOR,
  FRAY_BATTLE_CAUSE,
  FRAY_BATTLE_TRIGGERED,
  FRAY_BATTLE_FINISHED,
  FRAY_BATTLE_STATS,
};

enum { FRAY_ZONE_INDEX = 1, FRAY_ZONE_OWNER, FRAY_ZONE_CARDS, FRAY_ZONE_SIZE };

/* A record, an event, or the parameters of a query or a question. */
enum {
  FRAY_RECORD_TRACED = 1, /* 0, until a tracer numbers it. The engine never reads this. */
  FRAY_RECORD_CANCELLED,
  FRAY_RECORD_CAUSE,
  FRAY_RECORD_TRIGGERED,
  FRAY_RECORD_RESULT,
  FRAY_RECORD_SIDES_READ, /* As FRAY_EFFECT_SIDES_READ. */
  FRAY_RECORD_FIELDS,
};

/* The values of the built-in choice "place". */
typedef enum {
  FRAY_PLACE_FIELD = 1,
  FRAY_PLACE_BENCH,
  FRAY_PLACE_WAITING,
  FRAY_PLACE_FALLEN,
  FRAY_PLACE_GONE
} FrayFighterPlace;
