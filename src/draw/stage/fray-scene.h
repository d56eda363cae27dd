/* The stage at one beat, as pieces laid out in boxes. Drawing, tooltips, clicks and accessibility all read
 * the same pieces. */
#pragma once

#include "debug/fray-timeline.h"
#include "draw/paint/fray-paint.h"

#define FRAY_SCENE_MAX_BARS 3
#define FRAY_SCENE_HEAD 30       /* The height of the strip along the top. */
#define FRAY_SCENE_PLAIN_TEXT 10 /* The size of the smallest text in a plain scene. */

typedef enum {
  FRAY_PIECE_GROUND,  /* What a formation stands on. Its entity is one of its fighters. */
  FRAY_PIECE_PANEL,   /* What a seat at the table stands on. */
  FRAY_PIECE_FIGHTER, /* With its name, bars and chips, as far as they fit. */
  FRAY_PIECE_TOKEN,   /* A fighter on a bench, or in the turn order. */
  FRAY_PIECE_PAWN,    /* A fighter on a board. Its box is its cell's. */
  FRAY_PIECE_ICON,    /* A card as its emblem. */
  FRAY_PIECE_CARD,
  FRAY_PIECE_PILE,   /* A zone as its top card, with a count. */
  FRAY_PIECE_INTENT, /* What a fighter means to do. Its text is the id of the stat that holds that. */
  FRAY_PIECE_GAUGE,  /* A stat of a fighter, as a disc. Its text is the stat's id. */
  FRAY_PIECE_CAPTION,
  FRAY_PIECE_LINK,    /* One action of the pending chain. */
  FRAY_PIECE_OUTCOME, /* One line of it. */
} FrayPieceKind;

typedef struct {
  FrayPieceKind kind;
  FrayBox box;
  const FrayEntity *entity; /* The fighter, card or zone; for a link, its actor. May be NULL. */
  char *text;               /* All of a caption, link or outcome; where a token or card is. */
  double align;             /* Of a caption. For a fighter, 1 if it faces left. */
  gboolean strong;          /* The current turn of the order, the top of the chain, the winner's line. */
} FrayPiece;

typedef struct FraySceneBoard FraySceneBoard; /* See fray-scene-board.h. */

typedef struct {
  const FrayTimeline *timeline;
  const FrayBeat *beat;
  FrayState state;
  FrayBox box;
  gboolean is_table;
  gboolean is_plain;     /* Scenery gives way to words and figures, as for a projector or for print. */
  GArray *pieces;        /* Of FrayPiece, from the back to the front. */
  FraySceneBoard *board; /* NULL unless the battle has one. */
} FrayScene;

/* @near is the id of the side that sits at the near edge of a card table, or NULL for the first. */
FrayScene *fray_scene_new (const FrayTimeline *timeline, guint beat, FrayBox box, const char *near);
/* The same for a plain scene. Where the usual layout has no room for everyone's figures, it is a roster. */
FrayScene *fray_scene_new_plain (const FrayTimeline *timeline, guint beat, FrayBox box, const char *near);
void fray_scene_free (FrayScene *scene);

/* How much a stage of this size in pixels is magnified, so that all on it grows with the window. At least 1.
 */
double fray_scene_choose_scale (const FrayReplay *replay, FrayBox size);
/* The same for a plain scene on a projector: at least 2, which makes its text 20 pixels high. It is less only
 * if not even a roster then has room for all who are on the field at the start. */
double fray_scene_choose_large_scale (const FrayReplay *replay, FrayBox size);
/* The id of the side whose seat is nearest: the viewer's, or else the first that a person commands; or NULL.
 */
const char *fray_scene_find_near_side (const FrayReplay *replay);

/* Whether a replay is shown with its cards, around a table or as one hand, and not as formations or on a
 * board. */
gboolean fray_scene_shows_cards (const FrayReplay *replay);

/* The id of who is asked, or else who acts, or else whose phase it is; or NULL. */
const char *fray_scene_get_actor (const FrayScene *scene);
gboolean fray_scene_is_boss (const FrayScene *scene, const FrayEntity *fighter);
/* The piece that shows @fighter best, or NULL. */
const FrayPiece *fray_scene_find (const FrayScene *scene, const FrayEntity *fighter);
/* What a piece is called, and what else there is to say of it. */
char *fray_scene_name_piece (const FrayScene *scene, const FrayPiece *piece);
char *fray_scene_detail_piece (const FrayScene *scene, const FrayPiece *piece);

/* A small label on a fighter: a badge stat, or an effect. */
typedef struct {
  char *text;
  const char *color;  /* As the glossary gives it, or NULL. */
  const char *nature; /* An effect's: "good", "bad" or ""; NULL for a badge. */
  const char *id;     /* Of the stat or the effect. */
} FrayChip;

/* A new array of FrayChip: effects, then badges. */
GArray *fray_scene_list_chips (FrayState state, const FrayEntity *entity);
/* Fills @bars with the tracks that @fighter shows as bars, health first. Returns how many. */
guint fray_scene_list_bars (FrayState state, const FrayEntity *fighter,
                            const FrayTrack *bars[FRAY_SCENE_MAX_BARS]);
/* How full a bar is, from 0 to 1. */
double fray_scene_fill_of (FrayState state, const FrayEntity *fighter, const FrayTrack *bar);

/* For the layouts. @text is taken. */
FrayPiece *fray_scene_add (FrayScene *scene, FrayPieceKind kind, FrayBox box, const FrayEntity *entity,
                           char *text);
/* A side's or the battle's bars, badges and items, each after " · ". */
void fray_scene_append_holdings (const FrayScene *scene, GString *text, const FrayEntity *entity);
/* Whether a roster of @count fits @area. */
gboolean fray_scene_has_room_for_roster (guint count, FrayBox area);
/* Lays out only the fighters, in rows. Returns FALSE, with nothing done, if their figures would not fit. */
gboolean fray_scene_lay_roster (FrayScene *scene, FrayBox area);
void fray_scene_lay_formations (FrayScene *scene, FrayBox area);
void fray_scene_lay_table (FrayScene *scene, FrayBox area, const char *near);
