/* A formula's statements as steps. Its value is that of the last statement that runs, and 0 if that has none
 * or is no number. */
#include "formats/rpgmaker/fray-rpg-terms.h"

#include "base/fray-json.h"
#include "syntax/fray-steps-text.h"

#define MOST_LOCALS 20

typedef struct {
  FrayRpgTranslator translator;
  GString *declarations, *steps;
} Writer;

/* clang-format off */
static const char helpers[] = "["
  "{ 'id': 'js_truncate', 'description': 'JavaScript’s Math.trunc', 'system': true,"
  "  'params': 'x: number', 'returns': 'number', 'value': 'if(x < 0, ceil(x), floor(x))' },"
  "{ 'id': 'js_remainder', 'description': 'JavaScript’s %, which has the sign of x', 'system': true,"
  "  'params': 'x: number, y: number', 'returns': 'number', 'value': 'if(x < 0, -mod(-x, abs(y)), mod(x, abs(y)))' },"
  "{ 'id': 'js_and', 'description': 'JavaScript’s &, on whole numbers of 32 bits', 'system': true,"
  "  'params': 'x: number, y: number', 'returns': 'number', 'steps': ["
  "    'let left = mod(js_truncate(x), 2 ^ 32)', 'let right = mod(js_truncate(y), 2 ^ 32)',"
  "    'let bit = 1', 'let bits = 0',"
  "    'while left > 0 and right > 0:',"
  "    '  set bits to bits + bit * mod(left, 2) * mod(right, 2)',"
  "    '  set left to floor(left / 2)', '  set right to floor(right / 2)', '  set bit to bit * 2',"
  "    'return if(bits < 2 ^ 31, bits, bits - 2 ^ 32)' ] },"
  "{ 'id': 'js_or', 'description': 'JavaScript’s |', 'system': true, 'params': 'x: number, y: number',"
  "  'returns': 'number', 'value': 'js_and(x, x) + js_and(y, y) - js_and(x, y)' },"
  "{ 'id': 'js_xor', 'description': 'JavaScript’s ^, which is exclusive-or and not a power', 'system': true,"
  "  'params': 'x: number, y: number', 'returns': 'number', 'value': 'js_or(x, y) - js_and(x, y)' } ]";
/* RPG Maker's own names, which a formula's variable would hide. */
static const char *const taken_names[] = { "a", "b", "v", "Math", "sign", "item", "true", "false", NULL };
/* clang-format on */

FrayValue *
fray_rpg_formula_list_helpers (void)
{
  g_autofree char *json = g_strdelimit (g_strdup (helpers), "'", '"');

  return fray_json_parse_text (json, NULL);
}

static void
add_line (Writer *writer, guint depth, const char *line)
{
  g_string_append_printf (writer->steps, "%*s%s\n", 2 * (int) depth, "", line);
}

#define PRINT(...) fray_rpg_print (&writer->translator, __VA_ARGS__)

static void
add_known_flag (Writer *writer, FrayRpgLocal *local, gboolean starts_known)
{
  if (local->known)
    return;
  local->known = PRINT ("known_%s", local->name);
  g_string_append_printf (writer->declarations, "let %s = %s\n", local->known, starts_known ? "yes" : "no");
}

/* A variable lasts beyond its block in JavaScript, so all are declared at the top. */
static FrayRpgLocal *
declare (Writer *writer, const char *name, gboolean is_surely_set)
{
  GHashTable *locals = writer->translator.locals;
  FrayRpgLocal *local = g_hash_table_lookup (locals, name);

  if (local)
    return local;
  if (g_strv_contains (taken_names, name) || *name == '$' || g_hash_table_size (locals) == MOST_LOCALS)
    fray_rpg_refuse (&writer->translator, name);
  local = g_new0 (FrayRpgLocal, 1);
  g_hash_table_insert (locals, (gpointer) name, local);
  gboolean is_plain = name[strspn (name, G_CSET_a_2_z)] == '\0';
  local->name = is_plain ? PRINT ("my_%s", name) : PRINT ("my_%u", g_hash_table_size (locals));
  g_string_append_printf (writer->declarations, "let %s = 0\n", local->name);
  if (!is_surely_set)
    add_known_flag (writer, local, FALSE);
  return local;
}

static void
assign (Writer *writer, guint depth, const char *name, FrayRpgTerm value)
{
  FrayRpgLocal *local = declare (writer, name, depth == 0);
  guint inner = value.known ? depth + 1 : depth;

  local->types |= fray_rpg_get_types (value);
  if (value.known) {
    add_known_flag (writer, local, TRUE);
    add_line (writer, depth, PRINT ("if %s:", value.known));
  }
  add_line (writer, inner, PRINT ("set %s to %s", local->name, value.text));
  if (local->known)
    add_line (writer, inner, PRINT ("set %s to yes", local->known));
  if (value.known) {
    add_line (writer, depth, "else:");
    add_line (writer, inner, PRINT ("set %s to no", local->known));
  }
}

static void
write_assignment (Writer *writer, const FrayJsNode *node, guint depth)
{
  FrayRpgTranslator *translator = &writer->translator;
  const FrayJsNode *name = FRAY_JS_CHILD (node, 0);
  FrayRpgTerm value = fray_rpg_translate_number (translator, FRAY_JS_CHILD (node, 1));

  if (name->kind != FRAY_JS_NAME) {
    fray_rpg_refuse (translator, node->text);
    return;
  }
  if (*node->text != '=')
    value = fray_rpg_calculate (translator, node->text, fray_rpg_translate_number (translator, name), value);
  assign (writer, depth, name->text, value);
}

/* Whether a statement sets the formula's value, even if only to `undefined`. */
static gboolean
has_value (const FrayJsNode *node)
{
  if (node->kind != FRAY_JS_BLOCK)
    return node->kind != FRAY_JS_DECLARE;
  for (guint i = 0; i < node->children->len; i++)
    if (has_value (FRAY_JS_CHILD (node, i)))
      return TRUE;
  return FALSE;
}

static void write_statement (Writer *writer, const FrayJsNode *node, guint depth, gboolean is_last);

static void
write_block (Writer *writer, const FrayJsNode *block, guint depth, gboolean is_last)
{
  guint count = block->children->len;

  /* Nothing can read what is declared after the value. */
  while (is_last && count > 0 && !has_value (FRAY_JS_CHILD (block, count - 1)))
    count--;
  for (guint i = 0; i < count; i++)
    write_statement (writer, FRAY_JS_CHILD (block, i), depth, is_last && i + 1 == count);
  if (is_last && count == 0)
    add_line (writer, depth, "return 0");
}

/* Writes @heading and the statement under it, or neither if that comes to no step. */
static gboolean
write_branch (Writer *writer, const char *heading, const FrayJsNode *node, guint depth, gboolean is_last)
{
  gsize before = writer->steps->len;

  add_line (writer, depth, heading);
  gsize headed = writer->steps->len;
  write_statement (writer, node, depth + 1, is_last);
  if (writer->steps->len == headed)
    g_string_truncate (writer->steps, before);
  return writer->steps->len > before;
}

static void
write_if (Writer *writer, const FrayJsNode *node, const FrayJsNode *test, guint depth, gboolean is_last)
{
  const char *condition = fray_rpg_translate_condition (&writer->translator, test);
  gboolean has_then =
    write_branch (writer, PRINT ("if %s:", condition), FRAY_JS_CHILD (node, 1), depth, is_last);

  if (node->children->len > 2)
    write_branch (writer, has_then ? "else:" : PRINT ("if not (%s):", condition), FRAY_JS_CHILD (node, 2),
                  depth, is_last);
  else if (is_last)
    add_line (writer, depth, "return 0");
}

static void
write_value (Writer *writer, const FrayJsNode *node, guint depth, gboolean is_last)
{
  const char *effect = fray_rpg_translate_effect (&writer->translator, node);
  FrayRpgTerm value = { "0" };

  if (effect)
    add_line (writer, depth, effect);
  else
    value = fray_rpg_translate_number (&writer->translator, node);
  if (!is_last)
    return;
  if (value.known)
    add_line (writer, depth, PRINT ("if not (%s): return 0", value.known));
  add_line (writer, depth, PRINT ("return %s", value.text));
}

/* Whether a branch of @node, a `?:`, changes the battle or a variable, and so must be a step. */
static gboolean
is_step (Writer *writer, const FrayJsNode *node)
{
  if (node->kind == FRAY_JS_CHOICE)
    return is_step (writer, FRAY_JS_CHILD (node, 1)) || is_step (writer, FRAY_JS_CHILD (node, 2));
  return node->kind == FRAY_JS_BLOCK || node->kind == FRAY_JS_ASSIGN ||
         fray_rpg_translate_effect (&writer->translator, node);
}

static void
write_statement (Writer *writer, const FrayJsNode *node, guint depth, gboolean is_last)
{
  if (node->kind == FRAY_JS_BLOCK) {
    write_block (writer, node, depth, is_last);
  } else if (node->kind == FRAY_JS_IF || (node->kind == FRAY_JS_CHOICE && is_step (writer, node))) {
    write_if (writer, node, FRAY_JS_CHILD (node, 0), depth, is_last);
  } else if (node->kind == FRAY_JS_DECLARE && node->children->len == 0) {
    declare (writer, node->text, FALSE);
  } else if (node->kind == FRAY_JS_DECLARE) {
    assign (writer, depth, node->text,
            fray_rpg_translate_number (&writer->translator, FRAY_JS_CHILD (node, 0)));
  } else if (node->kind == FRAY_JS_ASSIGN) {
    write_assignment (writer, node, depth);
    write_value (writer, FRAY_JS_CHILD (node, 0), depth, is_last);
  } else {
    write_value (writer, node, depth, is_last);
  }
}

/* Puts each literal's digits in the place of its mark, and notes where they went. */
static char *
fill_in_literals (const char *marked, const GPtrArray *nodes, GArray *literals)
{
  g_auto (GStrv) pieces = g_strsplit (marked, FRAY_RPG_LITERAL_MARK, -1);
  GString *text = g_string_new (NULL);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; pieces[i]; i++) {
    if (i % 2 == 0) {
      g_string_append (text, pieces[i]);
      continue;
    }
    const FrayJsNode *node = nodes->pdata[g_ascii_strtoull (pieces[i], NULL, 10)];
    FrayRpgLiteral literal = { text->len, node->start, strlen (node->text) };
    g_array_append_val (literals, literal);
    g_string_append (text, fray_number_format (node->number, digits));
  }
  return g_string_free (text, FALSE);
}

static FrayRpgFormula *
finish (Writer *writer)
{
  FrayRpgFormula *formula = g_new0 (FrayRpgFormula, 1);
  g_autofree char *steps = g_strchomp (g_strconcat (writer->declarations->str, writer->steps->str, NULL));

  formula->is_steps = strchr (steps, '\n') != NULL;
  formula->literals = g_array_new (FALSE, FALSE, sizeof (FrayRpgLiteral));
  formula->text = fill_in_literals (formula->is_steps ? steps : steps + strlen ("return "),
                                    writer->translator.literals, formula->literals);
  formula->uses_xor = writer->translator.uses_xor;
  return formula;
}

FrayRpgFormula *
fray_rpg_formula_new (const char *source, FrayRpgStateNamer name_state, gpointer data, FrayJsFault *fault)
{
  g_autoptr (FrayJsNode) program = fray_js_parse (source, fault);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  g_autoptr (GPtrArray) literals = g_ptr_array_new ();
  g_autoptr (GHashTable) locals = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GString) declarations = g_string_new (NULL);
  g_autoptr (GString) steps = g_string_new (NULL);
  Writer writer = { { name_state, data, texts, literals, locals }, declarations, steps };

  if (!program)
    return NULL;
  write_block (&writer, program, 0, TRUE);
  fault->reason = writer.translator.refusal;
  return fault->reason ? NULL : finish (&writer);
}

void
fray_rpg_formula_free (FrayRpgFormula *formula)
{
  g_free (formula->text);
  g_array_unref (formula->literals);
  g_free (formula);
}

FrayValue *
fray_rpg_formula_to_rule (const FrayRpgFormula *formula)
{
  FrayValue *rule = fray_value_new_map ();

  fray_value_add_string (rule, "id", "formula");
  if (formula->is_steps)
    fray_value_add (rule, "steps", fray_lines_from_text (formula->text));
  else
    fray_value_add_string (rule, "value", formula->text);
  return rule;
}
