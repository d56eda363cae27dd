/* The checked pack, as the engine reads it. All of it lives as long as the FrayRules. */
#pragma once

#include "check/fray-layout.h"
#include "check/fray-rules.h"
#include "check/fray-tree.h"
#include "schema/fray-place.h"

#define FRAY_MAX_STATS 256
#define FRAY_MAX_HIDDEN_STATS 48
#define FRAY_MAX_ROWS 200000 /* Of each table. */
#define FRAY_MAX_TYPES 16000 /* Rows of each table that defines types, which share a 16-bit index. */
#define FRAY_MAX_SIDES 64    /* And teams. */
#define FRAY_MAX_FIGHTERS 256
#define FRAY_MAX_CARDS 1024
#define FRAY_MAX_TERRAINS 1000
#define FRAY_MAX_ROUNDS 100000
#define FRAY_MAX_OPEN_ROUNDS 10000 /* Of a battle with no round limit, which may never end. */
#define FRAY_MAX_PLAYOUTS 10000
#define FRAY_MAX_PARAMS 32
#define FRAY_MAX_TABLE_KEYS 4

/* What every definition begins with. */
#define FRAY_DEFINITION                                                                                      \
  const char *id;                                                                                            \
  const char *path;                                                                                          \
  FrayValue *value;                                                                                          \
  guint index

typedef struct {
  FRAY_DEFINITION;
} FrayDefinition;
typedef struct FrayCurve FrayCurve; /* See fray-growth.h. */
typedef struct FrayFunction FrayFunction;
typedef struct FrayKind FrayKind;
typedef struct FrayStat FrayStat;

typedef struct {
  const char *name;
  FrayType type;
  FrayValue *fallback;    /* A literal for when a call leaves it out. */
  const char *definition; /* What its mentions go by, when they are gathered. */
} FrayParam;

typedef struct {
  FrayParam *params;
  guint count;
  FrayType result;
} FraySignature;

/* Something that can be called, or that stands for all the functions that a call might reach. */
struct FrayFunction {
  FRAY_DEFINITION;
  FraySignature signature; /* With `self` first, for one that belongs to a row. */
  const FrayKind *owner;
  gboolean has_self;
  FrayNode *body;
  GByteArray *assigned; /* For each local, whether it ever changes. */
  int lifeline;         /* A parameter, or one of FRAY_ON_*. */
  const char *lifeline_id;
  GPtrArray *callees;
  FrayPurity purity;
  guint size;
  /* The steps that a call takes from the budget. A small function that cannot recur costs 0 and may be
   * inlined, which is why a battle runs out at the same step with and without inlining. */
  guint cost;
  gboolean always_costs;
  guint8 mark;
};

enum { FRAY_ON_BATTLE = -1, FRAY_ON_CALLER = -2, FRAY_ON_NAMED = -3 };

/* The name of a rule that rows have, and may override. */
typedef struct {
  FrayFunction any;
  FrayFunction *fallback; /* For a row that has none; or NULL. */
} FraySelector;

typedef struct {
  FRAY_DEFINITION;
  FrayValue *values;
} FrayChoice;

typedef enum {
  FRAY_OWNER_FIGHTER,
  FRAY_OWNER_SIDE,
  FRAY_OWNER_BATTLE,
  FRAY_OWNER_SKILL,
  FRAY_OWNER_CARD,
  FRAY_OWNER_ITEM, /* Only of variables. */
  FRAY_OWNERS
} FrayOwner;
typedef enum { FRAY_ROUND_NOT, FRAY_ROUND_DOWN, FRAY_ROUND_UP, FRAY_ROUND_NEAREST } FrayRounding;

/* A parameter or a variable of rows. A name has one type throughout the pack. */
typedef struct {
  FRAY_DEFINITION;
  FrayType type;
  /* A variable of skills, cards or items is kept as a stat of theirs. NULL for the other owners. */
  const FrayStat *stats[FRAY_OWNERS];
} FrayMember;

struct FrayStat {
  FRAY_DEFINITION;
  FrayType type;
  FrayOwner owner;
  guint position; /* A pool's maximum is next. */
  gboolean pool, health;
  gboolean carries; /* From one stage of a campaign to the next. */
  int hidden;       /* Its bit in FRAY_FIGHTER_REVEALED, or -1. */
  double min, max;
  FrayRounding rounding;
  const char *max_id, *reset;
  FrayNode *fallback;
  FrayFunction *entry, *start, *formula;
  FrayCurve *growth;    /* For a fighter that has no curve of its own; or NULL. */
  GPtrArray *modifiers; /* The FrayFunction of each modifier of it, in any row. */
  /* A stat with "per" is only a name for its parts; see fray-stat-parts.h. */
  FrayType per;
  GPtrArray *parts;
  const FrayStat *whole;      /* Of a part. */
  guint part;                 /* The value of the choice that picks this part. */
  const FrayMember *variable; /* That it keeps. Only the rows that declare that have this stat. */
};

typedef struct {
  FRAY_DEFINITION;
  FrayNode *literal;
} FrayConstant;

typedef struct {
  const FrayMember *member;
  FrayNode *literal; /* NULL for a variable. */
} FrayMemberValue;

typedef enum { FRAY_RECORD_PLAIN, FRAY_RECORD_EVENT, FRAY_RECORD_QUERY, FRAY_RECORD_QUESTION } FrayRecordKind;

typedef struct {
  FRAY_DEFINITION;
  FrayRecordKind kind;
  FraySignature signature; /* Its result is a query's, or the type of a question's options. */
  FrayFunction listeners;  /* Stands for its triggers or answers. */
  FrayFunction *function;  /* Puts a query, or gathers a question's options. */
  FrayFunction *prompt;
  gboolean shows;
  double weight_range; /* 0 for none. */
} FrayRecord;

/* A trigger or an answer. */
typedef struct {
  const FrayRecord *record;
  FrayFunction *function; /* self, holder, record */
  int holder_at;          /* The position in the record that must be the holder, or 0. */
  double priority;
  gboolean anywhere;
} FrayHook;

/* In the order in which they apply. */
typedef enum {
  FRAY_MODIFY_ADD,
  FRAY_MODIFY_MULTIPLY,
  FRAY_MODIFY_OVERRIDE,
  FRAY_MODIFY_AT_LEAST,
  FRAY_MODIFY_AT_MOST,
} FrayModification;

typedef struct {
  const FrayStat *stat;
  FrayModification how;
  FrayFunction *function; /* self, holder: gives FRAY_NOT_APPLICABLE when its condition fails. */
  gboolean is_joint;
} FrayModifier;

#define FRAY_NOT_APPLICABLE (-G_MAXDOUBLE)

typedef enum {
  FRAY_STACK_REFRESH,
  FRAY_STACK_REPLACE,
  FRAY_STACK_STACK,
  FRAY_STACK_INDEPENDENT
} FrayStacking;

/* A row of skills, items, cards, effects, terrain or fighters. The arrays include what it inherits; a fighter
 * has none. */
struct FrayKind {
  FRAY_DEFINITION;
  FrayBase base;
  FrayKind *parent;
  GArray *members;        /* Of FrayMemberValue. */
  GPtrArray *own_methods; /* Only these are not inherited; may be NULL. */
  GArray *hooks;          /* Of FrayHook. */
  GArray *modifiers;      /* Of FrayModifier. */
  /* A fighter's own modifiers, triggers and answers are those of its trait: a skill that no formula can name,
   * and that is in no list of skills. */
  FrayKind *trait;
  gboolean is_trait;
  gboolean carries; /* An effect or a card, from one stage of a campaign to the next. */
  guint8 mark;
  GPtrArray *curves;  /* A fighter's own, of FrayCurve; or NULL. */
  FrayFunction *cost; /* A terrain's own; or NULL. */
};

/* What `is` and `has` test for: a kind and those that extend it, a tag, or a whole family. */
typedef struct {
  const FrayKind *kind;
  const char *tag;
  FrayBase base;
  const char *flag; /* An inherited key that must be true. */
} FrayClass;

typedef enum { FRAY_VISIBLE_ALL, FRAY_VISIBLE_OWNER, FRAY_VISIBLE_NOBODY } FrayVisibility;

typedef struct {
  FRAY_DEFINITION;
  gboolean of_fighter, active;
  gboolean carries; /* Its cards, from one stage of a campaign to the next. */
  FrayVisibility visible;
  guint position, capacity;
} FrayZone;

/* One level of a table for each key. Entries are sorted by key. */
typedef struct FrayTableLevel FrayTableLevel;
struct FrayTableLevel {
  double key;
  guint result; /* After the last key: an index of the table's `results`. */
  FrayTableLevel *entries;
  guint count;
};

typedef struct {
  FRAY_DEFINITION;
  FraySignature signature;
  FrayTableLevel top;
  GPtrArray *results; /* Literals. The first is the default, or NULL. */
} FrayLookUpTable;

typedef struct {
  const FrayRecord *question;
  /* who, option, target, parameters, [locals, [weighing]]: a score, or FRAY_NOT_APPLICABLE. A line with a
   * weight has the last parameter, and gives that weight when it is true. */
  FrayFunction *function;
  gboolean pass, is_weighted;
} FrayPriority;

typedef struct FrayStrategy FrayStrategy;
struct FrayStrategy {
  FRAY_DEFINITION;
  const FrayStrategy *parent;
  GArray *priorities;   /* Of FrayPriority. */
  FrayFunction *locals; /* who: the values of its local names, in a list. NULL if it has none. */
};

typedef struct FrayCampaignRow FrayCampaignRow;

/* An encounter, a test, or a stage of a campaign (fray-campaign-rows.h). */
typedef struct FrayEncounterRow FrayEncounterRow;
struct FrayEncounterRow {
  FRAY_DEFINITION;
  FrayEncounterRow *parent;
  FrayValue *whole; /* With all that it inherits. */
  FrayFunction *main;
  FrayFunction *entry;             /* side: whether it may enter; or NULL. */
  FrayFunction *expect;            /* A test's; or NULL. */
  const FrayCampaignRow *campaign; /* That it is a stage of, or a test of; or NULL. */
  guint stage;                     /* Its position there, from 0. */
};

/* Shown text with formulas in it. */
typedef struct {
  FrayValue *text;
  GPtrArray *sources; /* The distinct formulas, in the order of the node's arguments. */
  gboolean saved;     /* It goes into the replay, so in every language. */
} FrayMessage;

typedef struct {
  const FrayRecord *question;
  gboolean several, ordered;
} FrayAsk;

typedef struct {
  const char *kind, *cue; /* Either may be NULL: the thing's own. */
  gboolean triggered, quiet;
  gboolean counted;            /* Of a kind that counts as an action of the battle. */
  gboolean is_use, is_passive; /* Its thing is used, or is triggered. What only follows a use is neither. */
} FrayActionHead;

typedef enum {
  FRAY_SYMBOL_NAMED,
  FRAY_SYMBOL_STAT,
  FRAY_SYMBOL_ZONE,
  FRAY_SYMBOL_CONSTANT,
  FRAY_SYMBOL_KIND,
  FRAY_SYMBOL_VALUE,
  FRAY_SYMBOL_MAXIMUM,
  FRAY_SYMBOL_CHOICE,
  FRAY_SYMBOL_RECORD,
  FRAY_SYMBOL_TABLE,
  FRAY_SYMBOL_RULE,
  FRAY_SYMBOL_MEMBER,
  FRAY_SYMBOL_SELECTOR,
  FRAY_SYMBOL_STRATEGY,
  FRAY_SYMBOL_ENCOUNTER,
  FRAY_SYMBOL_CAMPAIGN,
  FRAY_SYMBOL_TEST,
  FRAY_SYMBOL_MEASURE,
  FRAY_SYMBOL_TAG,
  FRAY_SYMBOL_PHASE,
  FRAY_SYMBOL_SET,
  FRAY_SYMBOL_LOCAL, /* A parameter, field or variable; defined only so that it can be renamed. */
} FraySymbolKind;

/* One meaning of a name. */
typedef struct FraySymbol FraySymbol;
struct FraySymbol {
  FraySymbolKind kind;
  const char *name;
  const char *path; /* Of its definition. */
  void *definition;
  FrayType type;
  guint index;      /* Of a choice's value. */
  const void *only; /* The test that alone sees it. */
  FraySymbol *next;
};

/* A name in a formula or another string, and what it stands for. */
typedef struct {
  const char *definition; /* A path. */
  const char *path;
  guint start, end;
} FrayMention;

struct FrayRules {
  FrayValue *written; /* The pack as it was given. */
  FrayValue *pack;    /* Its tree. */
  GPtrArray *problems;
  GHashTable *symbols;   /* From a name to its first FraySymbol. */
  GHashTable *lifelines; /* From the id of a lifeline of the pack's own to its shown text. */
  GPtrArray *choices, *stats, *constants, *zones, *records, *kinds, *functions, *strategies, *encounters,
    *tests;
  GPtrArray *measures;           /* Of FrayMeasure. */
  GPtrArray *owned[FRAY_OWNERS]; /* The stats again, by owner. */
  guint sizes[FRAY_OWNERS];      /* Of each owner's objects. */
  const FrayStat *team, *health;
  gboolean has_default_growth; /* A stat has a curve. */
  gboolean binary;             /* Arithmetic is that of plain doubles. */
  FraySelector *use, *targets, *requirements, *badge, *description;
  FrayFunction *can_pass, *threat; /* Either may be NULL. */
  FrayFunction movement;           /* Stands for `can_pass` and the cost of every terrain. */
  GArray *mentions;                /* Of FrayMention; NULL unless they are being gathered. */

  GStringChunk *strings;
  GPtrArray *blocks;
  char *free_bytes;
  gsize free_count;
  GArray *keepsakes;
};

/* The first meaning of @name of this kind, or NULL. */
FraySymbol *fray_rules_find (const FrayRules *rules, const char *name, FraySymbolKind kind);
void *fray_rules_find_definition (const FrayRules *rules, const char *name, FraySymbolKind kind);
FrayKind *fray_rules_find_kind (const FrayRules *rules, const char *name, FrayBase base);

/* Reads a literal as a value of type @wanted (FRAY_BASE_ERROR: whatever it is) into a NUMBER, WHOLE, ROW or
 * LIST node. Gives NULL, or a message for the caller to free. */
char *fray_rules_read_literal (const FrayRules *rules, FrayValue *value, FrayType wanted, FrayNode *literal,
                               const FraySymbol **symbol);

/* @key of @kind's row, or of the nearest ancestor that has it. */
FrayValue *fray_kind_get (const FrayKind *kind, const char *key);
gboolean fray_kind_is (const FrayKind *kind, const FrayClass *class_);
const FrayFunction *fray_kind_method (const FrayKind *kind, const FraySelector *selector);
/* The index of @member among @kind's, or -1. */
int fray_kind_member (const FrayKind *kind, const FrayMember *member);

/* What @node itself does, apart from its arguments and what it calls. */
FrayPurity fray_node_purity (const FrayNode *node);
/* Whether @node reads a stat that has modifiers, and not its base. */
gboolean fray_node_reads_modified (const FrayNode *node);
/* Whether @node looks for a way across the board. */
gboolean fray_node_runs_costs (const FrayNode *node);
/* The function that @node calls, which may stand for several; or NULL. */
FrayFunction *fray_node_callee (const FrayNode *node);

/* The id of a row that may be written as just that. */
const char *fray_short_id (FrayValue *row, const char *key);
/* The position of @word among @words, which are set apart by spaces; or @fallback. */
int fray_word_index (const char *words, const char *word, int fallback);

FraySameness fray_type_sameness (FrayType type);
/* Such as "list of fighter". */
char *fray_type_name (const FrayRules *rules, FrayType type);

/* The next {formula} in @text from byte @from on, as the bytes inside the braces. "{{" is a plain brace. */
gboolean fray_message_next (const char *text, guint from, guint *start, guint *end);
