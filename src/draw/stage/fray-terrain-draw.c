/* The drawings of terrain. Each is a few layers of path data, in a square of 100, as the glyphs are. */
#include "draw/stage/fray-terrain-draw.h"

#include "draw/paint/fray-glyph.h"

#define MAX_LAYERS 4
#define FILLED 0

typedef struct {
  guint32 color;
  double line_width; /* Or FILLED. */
  const char *path;
} Layer;

typedef enum { FEATURE, PLAIN, EDGED } Kind;

struct FrayTerrainLook {
  const char *name;
  const char *other_words; /* That give this look to terrain that has one in its id. */
  guint32 ground;
  Kind kind;
  Layer layers[MAX_LAYERS];
};

/* clang-format off */
static const FrayTerrainLook looks[] = {
  { "grass", "plain plains field meadow open", 0xb5d68c, PLAIN, {
    { 0x8bb763, 3.5, "M24 38L20 29M29 38L29 26M34 38L39 30M65 77L61 69M70 77L71 66M75 77L80 70" } } },
  { "road", "path dirt street track", 0xe0cca0, FEATURE, {
    { 0xbfa774, 5, "M24 30L31 30M64 42L73 42M34 70L42 70M72 76L74 76" } } },
  { "sand", "desert beach dune", 0xf0e2ac, FEATURE, {
    { 0xd3bd78, 3.5, "M18 40Q31 27 45 40M53 70Q67 57 82 70" } } },
  { "snow", "tundra", 0xf0f5f9, FEATURE, {
    { 0xaec4d6, 3, "M32 24L32 44M23 29L41 39M23 39L41 29M69 60L69 76M62 64L76 72M62 72L76 64" } } },
  { "ice", "frozen", 0xc9ebf2, FEATURE, {
    { 0xffffff, 5, "M22 52L50 24M38 72L76 34M66 74L78 62" } } },
  { "floor", "stone ground room hall", 0xd9d3c7, PLAIN, {
    { 0xb9b1a2, 3, "M20 32L32 26L39 35M60 75L70 68L80 74" } } },
  { "forest", "wood woods tree trees jungle", 0x8bbd72, FEATURE, {
    { 0x5c4228, FILLED, "M63 58L70 58 70 74 63 74ZM33 72L42 72 42 90 33 90Z" },
    { 0x2f7a48, FILLED, "M66 9L81 36 75 36 89 63 43 63 57 36 51 36Z" },
    { 0x1f6139, FILLED, "M37 18L55 49 48 49 64 78 10 78 26 49 19 49Z" },
    { 0x3f9457, FILLED, "M37 18L37 78 10 78 26 49 19 49Z" } } },
  { "bush", "brush thicket hedge scrub undergrowth", 0xa5cc7e, FEATURE, {
    { 0x4c8a42, FILLED, "M20 74C4 66 14 44 29 47C30 24 62 22 66 44C86 38 97 66 80 74Z" },
    { 0x86bf62, 4, "M37 46Q42 36 52 38M23 61Q25 55 32 56M62 57Q69 51 75 57" } } },
  { "hill", "hills slope ridge", 0xcdcf87, FEATURE, {
    { 0x99954f, FILLED, "M38 58Q64 2 92 58Z" },
    { 0xaea75a, FILLED, "M8 78Q38 6 72 78Z" },
    { 0x77733a, 3, "M8 78Q38 6 72 78M46 56L51 65M53 55L60 68" } } },
  { "mountain", "mountains peak cliff crag", 0xbdb5a4, FEATURE, {
    { 0x6f6a66, FILLED, "M48 78L72 32 94 78Z" },
    { 0x96908a, FILLED, "M6 84L42 12 78 84Z" },
    { 0x625d5b, FILLED, "M42 12L78 84 50 84 41 58 48 44Z" },
    { 0xffffff, FILLED, "M42 12L55 38 48 34 42 43 36 34 29 38Z" } } },
  { "water", "river lake sea stream ocean ford shallows pool", 0x7dbbe6, EDGED, {
    { 0xdff1fc, 4, "M18 36Q26 28 34 36Q42 44 50 36Q58 28 66 36M36 66Q44 58 52 66Q60 74 68 66Q76 58 84 66" } } },
  { "swamp", "marsh bog mud fen", 0x93ae8e, FEATURE, {
    { 0x5f8c8a, FILLED, "M14 70C14 56 62 56 62 70C62 82 14 82 14 70ZM56 44C56 35 88 35 88 44C88 52 56 52 56 44Z" },
    { 0x3f5f36, 3, "M30 68L25 34M38 69L39 24M46 68L53 42M72 44L74 22" },
    { 0x5c4228, 7, "M25 33L26 41M39 22L39 33" } } },
  { "bridge", "planks deck", 0xcda36c, EDGED, {
    { 0x8c6537, 3, "M14 26L86 26M14 50L86 50M14 74L86 74" },
    { 0x6b4a26, 4.5, "M22 38L22 38M78 38L78 38M22 62L22 62M78 62L78 62" } } },
  { "wall", "rock cliffs", 0x77737d, EDGED, {
    { 0x918d98, FILLED, "M12 17L48 17 48 36 12 36ZM53 17L88 17 88 36 53 36ZM8 41L27 41 27 60 8 60Z"
                        "M32 41L68 41 68 60 32 60ZM73 41L92 41 92 60 73 60ZM12 65L48 65 48 83 12 83Z"
                        "M53 65L88 65 88 83 53 83Z" } } },
  { "rubble", "rough rocks ruin ruins debris difficult scree", 0xcbc2b0, FEATURE, {
    { 0x857d72, FILLED, "M14 74L20 54 38 48 52 60 50 78ZM52 40L58 22 74 20 84 34 78 44ZM62 76L66 62 80 62 85 76Z"
                        "M22 36L27 26 37 28 38 37Z" },
    { 0xaaa296, FILLED, "M20 54L38 48 44 54 30 62ZM58 22L74 20 78 26 64 32Z" } } },
  { "pillar", "column statue", 0xd9d3c7, FEATURE, {
    { 0x8d8892, FILLED, "M33 24L67 24 67 78 33 78Z" },
    { 0x5f5b66, FILLED, "M23 12L77 12 72 26 28 26ZM28 76L72 76 77 89 23 89Z" },
    { 0xbdb9c2, 3.5, "M42 32L42 70M51 32L51 70" } } },
  { "door", "gate", 0xa9a4ab, FEATURE, {
    { 0x4d4953, FILLED, "M17 88L17 42C17 0 83 0 83 42L83 88Z" },
    { 0xa87339, FILLED, "M25 88L25 43C25 11 75 11 75 43L75 88Z" },
    { 0x6b4620, 3, "M41 23L41 86M58 23L58 86" },
    { 0xf5d76e, 7, "M66 58L66 58" } } },
  { "fort", "castle keep tower throne stronghold", 0xd8cfa8, FEATURE, {
    { 0x8a8490, FILLED, "M16 86L20 40 14 36 14 16 28 16 28 26 43 26 43 16 57 16 57 26 72 26 72 16 86 16 86 36 80 40 84 86Z" },
    { 0x6a6572, FILLED, "M14 34L86 34 80 43 20 43Z" },
    { 0x37333d, FILLED, "M39 86L39 66C39 50 61 50 61 66L61 86Z" } } },
  { "house", "village hut town inn", 0xc5d69a, FEATURE, {
    { 0xf6ead0, FILLED, "M22 48L78 48 78 84 22 84Z" },
    { 0xb5482f, FILLED, "M10 52L50 14 64 27 64 17 74 17 74 37 90 52Z" },
    { 0x6b4620, FILLED, "M32 84L32 61 47 61 47 84ZM56 61L69 61 69 73 56 73Z" } } },
  { "fire", "flames burning blaze", 0x9a7d68, FEATURE, {
    { 0xe8501e, FILLED, "M50 88C14 88 16 56 30 38Q32 50 40 52Q36 26 56 10Q56 32 70 44C88 62 80 88 50 88Z" },
    { 0xffd04a, FILLED, "M50 86C32 84 36 66 52 52C54 64 74 82 50 86Z" } } },
  { "lava", "magma", 0xd9532b, EDGED, {
    { 0x8f2b17, FILLED, "M14 30L34 18 46 30 28 42ZM56 74L68 58 86 64 78 82Z" },
    { 0xffd04a, 4, "M16 66L34 58 48 62 54 44 70 38 82 26M54 44L50 38" } } },
  { "pit", "hole chasm void abyss", 0xa39a8b, FEATURE, {
    { 0x5f574d, FILLED, "M10 50C10 8 90 8 90 50C90 92 10 92 10 50Z" },
    { 0x1c191d, FILLED, "M15 56C18 24 82 24 85 56C80 88 20 88 15 56Z" } } },
  { "trap", "spikes snare caltrops", 0xd6bfae, FEATURE, {
    { 0x5f5b66, FILLED, "M14 78L26 36 38 78ZM37 78L50 20 63 78ZM62 78L74 36 86 78Z" },
    { 0xc01c28, FILLED, "M22 50L26 36 30 50ZM46 38L50 20 54 38ZM70 50L74 36 78 50Z" },
    { 0x3d3a44, 4, "M13 79L87 79" } } },
};

static const FrayTerrainLook unknown_look = { "unknown", "", 0xf6b9c0, FEATURE, {
  { 0xc01c28, 8, "M30 30L70 70M70 30L30 70" } } };
/* clang-format on */

static const FrayTerrainLook *
find_look (const char *name)
{
  for (guint i = 0; name && i < G_N_ELEMENTS (looks); i++)
    if (g_str_equal (looks[i].name, name))
      return &looks[i];
  return NULL;
}

/* By the last word of @id that means anything: "stone_wall" is a wall. */
static const FrayTerrainLook *
guess_look (const char *id)
{
  g_auto (GStrv) words = g_strsplit_set (id ? id : "", "_- ", -1);

  for (guint word = g_strv_length (words); word > 0; word--)
    for (guint i = 0; i < G_N_ELEMENTS (looks); i++) {
      g_auto (GStrv) others = g_strsplit (looks[i].other_words, " ", -1);

      if (g_str_equal (looks[i].name, words[word - 1]) ||
          g_strv_contains ((const char *const *) others, words[word - 1]))
        return &looks[i];
    }
  return NULL;
}

FrayTerrainStyle
fray_terrain_style_of_look (const char *name)
{
  const FrayTerrainLook *look = find_look (name) ? find_look (name) : &unknown_look;

  return (FrayTerrainStyle){ look, fray_color_from_hex (look->ground) };
}

FrayTerrainStyle
fray_terrain_style_of_row (const FrayValue *row)
{
  const FrayTerrainLook *look = find_look (fray_value_get_string (row, "look"));

  if (!row)
    return fray_terrain_style_of_look (NULL);
  if (!look)
    look = guess_look (fray_value_get_string (row, "id"));
  if (!look)
    look = find_look (fray_value_get_bool (row, "blocks") ? "wall" : "grass");
  return (FrayTerrainStyle){ look, fray_color_parse (fray_value_get_string (row, "color"),
                                                     fray_color_from_hex (look->ground)) };
}

const char *
fray_terrain_style_get_look_name (FrayTerrainStyle style)
{
  return style.look->name;
}

/* In a dark theme it is dusk. */
static FrayColor
shade (FrayColor color, const FrayPalette *palette)
{
  return palette->dark ? fray_color_mix (color, fray_color_from_hex (0x0e1420), 0.45) : color;
}

FrayColor
fray_terrain_style_ground (FrayTerrainStyle style, const FrayPalette *palette)
{
  return shade (style.color, palette);
}

gboolean
fray_terrain_style_has_edge (FrayTerrainStyle style)
{
  return style.look->kind == EDGED;
}

gboolean
fray_terrain_style_is_plain (FrayTerrainStyle style)
{
  return style.look->kind == PLAIN;
}

void
fray_terrain_style_draw_picture (cairo_t *cr, const FrayPalette *palette, FrayTerrainStyle style, double side)
{
  /* A scale of 0 would put @cr in a state of error for good. */
  if (side < 1)
    return;
  cairo_save (cr);
  cairo_scale (cr, side / FRAY_GLYPH_SIDE, side / FRAY_GLYPH_SIDE);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (const Layer *layer = style.look->layers; layer < style.look->layers + MAX_LAYERS && layer->path;
       layer++) {
    cairo_new_path (cr);
    fray_glyph_trace_path (cr, layer->path);
    fray_paint_color (cr, shade (fray_color_from_hex (layer->color), palette));
    cairo_set_line_width (cr, layer->line_width);
    if (layer->line_width == FILLED)
      cairo_fill (cr);
    else
      cairo_stroke (cr);
  }
  cairo_restore (cr);
}

void
fray_terrain_style_draw_swatch (cairo_t *cr, const FrayPalette *palette, FrayTerrainStyle style, FrayBox box)
{
  double side = MIN (box.width, box.height);
  FrayBox square = { box.x + (box.width - side) / 2, box.y + (box.height - side) / 2, side, side };

  fray_paint_fill (cr, square, side / 8, fray_terrain_style_ground (style, palette));
  cairo_save (cr);
  cairo_translate (cr, square.x, square.y);
  fray_terrain_style_draw_picture (cr, palette, style, side);
  cairo_restore (cr);
}
