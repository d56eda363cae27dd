/* Checks and lowers formulas and messages. Operators are handled here, names in fray-check-names.c, and calls
 * in fray-check-calls.c. */
#include "check/fray-stat-parts.h"

void
fray_focus (FrayChecker *c, const FrayAst *ast)
{
  c->start = ast->start;
  c->end = ast->end;
}

FrayNode *
fray_check_ast_as (FrayChecker *c, const FrayAst *ast, FrayType wanted)
{
  return fray_coerce (c, fray_check_ast (c, ast, wanted), wanted);
}

static FrayNode *
check_list (FrayChecker *c, const FrayAst *ast, FrayType hint)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  FrayType type = FRAY_T (NONE);

  for (guint i = 0; i < ast->args->len; i++) {
    /* Where no list is expected, the earlier members settle an ambiguous name. */
    FrayType member_hint = i > 0 && hint.depth == 0 ? type : fray_type_member (hint);
    FrayNode *member = fray_coerce (c, fray_check_ast (c, ast->args->pdata[i], member_hint), FRAY_ANY);
    FrayType joined = i == 0 ? member->type : fray_type_join (type, member->type);
    if (joined.base != FRAY_BASE_VOID)
      type = joined;
    g_ptr_array_add (members, member);
  }
  for (guint i = 0; i < members->len; i++) {
    fray_focus (c, ast->args->pdata[i]);
    members->pdata[i] = fray_coerce (c, members->pdata[i], type);
  }
  return fray_list_of (c, type, members->len, (FrayNode **) members->pdata);
}

gboolean
fray_check_class (FrayChecker *c, const FrayAst *ast, FrayClass *class_)
{
  static const char families[] = "skill item card effect";

  *class_ = (FrayClass){ 0 };
  fray_focus (c, ast);
  if (ast->kind == FRAY_AST_NAME && fray_is_probed (c, ast))
    c->probe->takes_class = TRUE;
  if (ast->kind == FRAY_AST_TAG) {
    const FraySymbol *tag = fray_rules_find (c->rules, ast->name, FRAY_SYMBOL_TAG);
    if (tag)
      fray_mention (c, tag->path, ast->name_start, ast->name);
    else
      fray_unknown (c, _ ("no row has the tag “%s”"), ast->name, FRAY_KINDS (TAG), NULL);
    class_->tag = tag ? tag->name : "";
    return TRUE;
  }
  if (ast->kind == FRAY_AST_NAME && fray_word_index (families, ast->name, -1) >= 0) {
    class_->base = FRAY_BASE_SKILL + fray_word_index (families, ast->name, 0);
    return TRUE;
  }
  return FALSE;
}

static FrayNode *
check_is (FrayChecker *c, const FrayAst *ast)
{
  FrayNode *subject = fray_check_ast (c, ast->left, FRAY_ANY);
  gboolean fighter = FRAY_IS (subject->type, FIGHTER) || FRAY_IS (subject->type, TEMPLATE);
  FrayClass class_;

  if (!fighter && !FRAY_IS_THING (subject->type))
    return fray_mismatch (c, _ ("a fighter, skill, item, card or effect"), subject->type);
  if (!fray_check_class (c, ast->right, &class_)) {
    FrayNode *row = fray_check_ast_as (c, ast->right, fighter ? FRAY_T (TEMPLATE) : subject->type);
    if (row->type.base == FRAY_BASE_ERROR)
      return row;
    if (row->kind != FRAY_NODE_ROW)
      return fray_error (
        c, _ ("“is” takes a row’s name, a #tag, or skill, item, card or effect; compare values with “=”"));
    class_.kind = row->data;
  }
  fray_focus (c, ast);
  FrayNode *test = fray_class_test (c, FRAY_OP_IS, FRAY_T (FLAG), subject, class_);
  return strcmp (ast->name, "is") == 0 ? test : FRAY_NODE (c, NOT, FRAY_T (FLAG), test);
}

static FrayNode *
check_equality (FrayChecker *c, const FrayAst *ast, FrayComparison how)
{
  FrayNode *left = fray_coerce (c, fray_check_ast (c, ast->left, FRAY_ANY), FRAY_ANY);
  FrayNode *right = fray_check_ast (c, ast->right, left->type);
  FrayType type = fray_type_join (left->type, right->type);

  if (type.base == FRAY_BASE_VOID)
    return fray_coerce (c, right, left->type);
  fray_focus (c, ast);
  if (type.depth > 0)
    return fray_error (c, _ ("lists cannot be compared; use count() or contains()"));
  FrayNode *same = NULL;
  if (FRAY_IS_THING (left->type) && FRAY_IS_THING (right->type))
    same = FRAY_OP (c, SAME_THING, FRAY_T (FLAG), left, right);
  else if (FRAY_IS (left->type, RECORD) && FRAY_IS (right->type, RECORD))
    same = FRAY_OP (c, SAME_RECORD, FRAY_T (FLAG), left, right);
  else
    return fray_compare (c, how, left, right);
  return how == FRAY_EQUAL ? same : FRAY_NODE (c, NOT, FRAY_T (FLAG), same);
}

static FrayNode *
check_list_arithmetic (FrayChecker *c, const FrayAst *ast, FrayNode *left)
{
  left = fray_coerce_list (c, left, FALSE);
  FrayNode *right = fray_check_ast (c, ast->right, left->type);
  if (FRAY_IS (right->type, ZONE) || FRAY_IS (right->type, NONE) || right->type.depth == 0)
    right = fray_coerce_list (c, right, TRUE);
  FrayType type = fray_type_join (left->type, right->type);
  if (type.base == FRAY_BASE_VOID)
    return fray_coerce (c, right, left->type);
  fray_focus (c, ast);
  if (*ast->name == '+')
    return FRAY_OP (c, LIST_JOIN, type, left, right);
  return fray_with_index (FRAY_OP (c, LIST_WITHOUT, left->type, left, right),
                          fray_type_sameness (fray_type_member (type)));
}

static FrayNode *
check_binary (FrayChecker *c, const FrayAst *ast, FrayType hint)
{
  static const FrayOperation arithmetic[] = { FRAY_OP_ADD, FRAY_OP_SUBTRACT, FRAY_OP_MULTIPLY, FRAY_OP_DIVIDE,
                                              FRAY_OP_POWER };
  int comparison = fray_word_index ("= <> < >= > <=", ast->name, -1); /* A FrayComparison. */
  int operation = fray_word_index ("+ - * / ^", ast->name, -1);       /* Into `arithmetic`. */
  gboolean adds_or_subtracts = fray_word_index ("+ -", ast->name, -1) >= 0;
  gboolean logical = fray_word_index ("and or", ast->name, -1) >= 0;
  FrayType operand = logical ? FRAY_T (FLAG) : FRAY_T (NUMBER);

  if (g_str_has_prefix (ast->name, "is"))
    return check_is (c, ast);
  if (comparison == FRAY_EQUAL || comparison == FRAY_UNEQUAL)
    return check_equality (c, ast, comparison);

  FrayNode *left = fray_check_ast (c, ast->left, hint.depth > 0 ? hint : operand);
  if (adds_or_subtracts && (left->type.depth > 0 || FRAY_IS (left->type, ZONE)))
    return check_list_arithmetic (c, ast, left);
  left = fray_coerce (c, left, operand);
  FrayNode *right =
    fray_check_ast_as (c, ast->right, left->type.base == FRAY_BASE_ERROR ? FRAY_ANY : operand);
  fray_focus (c, ast);
  if (left->type.base == FRAY_BASE_ERROR)
    return left;
  if (g_str_equal (ast->name, "and"))
    return FRAY_NODE (c, AND, operand, left, right);
  if (g_str_equal (ast->name, "or"))
    return FRAY_NODE (c, OR, operand, left, right);
  if (operation < 0)
    return fray_compare (c, comparison, left, right);
  return fray_op_new (c, arithmetic[operation], operand, FRAY_ARGS (left, right));
}

static FrayNode *
check_unary (FrayChecker *c, const FrayAst *ast)
{
  gboolean is_minus = g_str_equal (ast->name, "-");
  FrayNode *operand = fray_check_ast_as (c, ast->left, is_minus ? FRAY_T (NUMBER) : FRAY_T (FLAG));

  fray_focus (c, ast);
  if (is_minus)
    return FRAY_OP (c, NEGATE, FRAY_T (NUMBER), operand);
  return FRAY_NODE (c, NOT, FRAY_T (FLAG), operand);
}

static FrayNode *check_any_ast (FrayChecker *c, const FrayAst *ast, FrayType hint);

static FrayNode *
check_index (FrayChecker *c, const FrayAst *ast)
{
  FrayNode *left = check_any_ast (c, ast->left, FRAY_ANY);

  if (fray_node_lacks_part (left)) {
    FrayNode *choice = fray_check_ast_as (c, ast->right, ((const FrayStat *) left->data)->per);
    fray_focus (c, ast);
    return fray_read_part (c, left, choice);
  }
  FrayNode *list = fray_coerce_list (c, left, FALSE);
  FrayNode *position = fray_check_ast (c, ast->right, FRAY_T (NUMBER));
  /* A list with a member for each cell of the board. */
  if (FRAY_IS (position->type, CELL))
    position = FRAY_OP (c, CELL_POSITION, FRAY_T (NUMBER), position);
  position = fray_coerce (c, position, FRAY_T (NUMBER));
  fray_focus (c, ast);
  return fray_with_index (FRAY_OP (c, LIST_AT, fray_type_member (list->type), list, position), TRUE);
}

static FrayNode *
lower_ast (FrayChecker *c, const FrayAst *ast, FrayType hint)
{
  switch (ast->kind) {
  case FRAY_AST_NUMBER:
    return fray_number (c, ast->number);
  case FRAY_AST_NAME:
    return fray_check_name (c, ast, hint);
  case FRAY_AST_LIST:
    return check_list (c, ast, hint);
  case FRAY_AST_FIELD:
    return fray_check_field (c, ast);
  case FRAY_AST_CALL:
    return fray_check_call (c, ast, hint);
  case FRAY_AST_INDEX:
    return check_index (c, ast);
  case FRAY_AST_UNARY:
    return check_unary (c, ast);
  case FRAY_AST_BINARY:
    return check_binary (c, ast, hint);
  case FRAY_AST_TAG:
    return fray_error (c, _ ("a tag is not a value; test for it with “foe is #tag” or “has(foe, #tag)”"));
  default:
    return fray_error (c,
                       _ ("“%s in …” belongs at the start of a list function, as in any(x in fighters, "
                          "x.standing); to ask whether a list has a member, write contains(list, member)"),
                       ast->name);
  }
}

/* @ast may also be a stat with parts, of which the caller then picks one. */
static FrayNode *
check_any_ast (FrayChecker *c, const FrayAst *ast, FrayType hint)
{
  fray_focus (c, ast);
  FrayNode *node = lower_ast (c, ast, hint);
  fray_focus (c, ast);
  /* A copy, because the node of a name is shared by all its uses. */
  node = fray_node_copy (c, node);
  gboolean named = ast->kind == FRAY_AST_NAME || ast->kind == FRAY_AST_FIELD || ast->kind == FRAY_AST_CALL ||
                   ast->kind == FRAY_AST_INDEX;
  gboolean is_literal = node->kind == FRAY_NODE_WHOLE || node->kind == FRAY_NODE_ROW;
  /* A trace shows the value of each part that cannot be read off the formula's text. */
  gboolean is_shown = named && !is_literal && node->type.base != FRAY_BASE_VOID;
  node->watch = is_shown ? FRAY_WATCH_PART : 0;
  if (fray_is_probed (c, ast))
    fray_probe_note (c, node, hint);
  return node;
}

FrayNode *
fray_check_ast (FrayChecker *c, const FrayAst *ast, FrayType hint)
{
  FrayNode *node = check_any_ast (c, ast, hint);
  return fray_node_lacks_part (node) ? fray_report_missing_part (c, node) : node;
}

static FrayNode *
check_text (FrayChecker *c, guint start, guint end, FrayType hint)
{
  FrayParseError error;
  g_autoptr (FrayAst) ast = fray_parse (c->site->source, start, end, &error);
  if (ast)
    return fray_check_ast (c, ast, hint);
  c->start = error.start;
  c->end = error.end;
  return fray_report (c, error.message);
}

FrayNode *
fray_check_formula (FrayChecker *c, FraySpot spot, FrayType hint)
{
  fray_go (c, spot);
  if (fray_value_kind (spot.value) == FRAY_VALUE_NUMBER)
    return fray_number (c, fray_value_number (spot.value, 0));
  if (fray_value_kind (spot.value) == FRAY_VALUE_BOOL)
    return fray_whole (c, FRAY_T (FLAG), fray_value_bool (spot.value));
  /* The shape check reports a formula that is missing, or no string. */
  if (!c->site->source)
    return fray_whole (c, FRAY_T (ERROR), 0);
  FrayNode *node = check_text (c, 0, strlen (c->site->source), hint);
  if (node->kind != FRAY_NODE_NUMBER && node->kind != FRAY_NODE_WHOLE && node->kind != FRAY_NODE_ROW)
    node->watch = FRAY_WATCH_WHOLE;
  return node;
}

FrayNode *
fray_check_formula_as (FrayChecker *c, FraySpot spot, FrayType wanted)
{
  return fray_coerce (c, fray_check_formula (c, spot, wanted), wanted);
}

FrayNode *
fray_check_pure (FrayChecker *c, FraySpot spot, FrayType wanted)
{
  return fray_demand (c, fray_check_formula_as (c, spot, wanted), FRAY_PURE);
}

gboolean
fray_message_next (const char *text, guint from, guint *start, guint *end)
{
  const char *open = strchr (text + from, '{');
  while (open && open[1] == '{')
    open = strchr (open + 2, '{');
  const char *close = open ? strchr (open, '}') : NULL;
  if (!close)
    return FALSE;
  *start = open + 1 - text;
  *end = close - text;
  return TRUE;
}

static void
check_placeholders (FrayChecker *c, FraySpot spot, FrayMessage *message, GPtrArray *args)
{
  const char *text = fray_value_string (spot.value);

  for (guint start = 0, end = 0; text && fray_message_next (text, end, &start, &end);) {
    const char *source = fray_string (c, "%.*s", (int) (end - start), text + start);
    fray_go (c, spot);
    FrayNode *value =
      fray_demand (c, fray_coerce (c, check_text (c, start, end, FRAY_ANY), FRAY_ANY), FRAY_PURE);
    if (g_ptr_array_find_with_equal_func (message->sources, source, g_str_equal, NULL))
      continue;
    g_ptr_array_add (message->sources, (gpointer) source);
    g_ptr_array_add (args, value);
  }
}

/* The node's arguments are the values of @parts, and then the owner of each part that is a stat. The owners
 * tell the recorder whose secrets the text gives away. */
FrayNode *
fray_text_node (FrayChecker *c, const FrayMessage *message, guint count, FrayNode *const *parts)
{
  g_autoptr (GPtrArray) args = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (args, parts[i]);
  for (guint i = 0; i < count; i++) {
    if (parts[i]->kind != FRAY_NODE_STAT)
      continue;
    FrayNode *owner = FRAY_NEW (c, FrayNode, 1);
    *owner = *parts[i]->args[0];
    owner->watch = 0;
    g_ptr_array_add (args, owner);
  }
  return fray_with_data (
    fray_node_new (c, FRAY_NODE_TEXT, FRAY_T (TEXT), args->len, (FrayNode **) args->pdata), message);
}

FrayNode *
fray_check_message (FrayChecker *c, FraySpot spot, gboolean saved)
{
  g_autoptr (GPtrArray) args = g_ptr_array_new ();
  FrayMessage *message = FRAY_NEW (c, FrayMessage, 1);

  *message = (FrayMessage){ spot.value, fray_kept_pointers (c), saved };
  check_placeholders (c, spot, message, args);
  for (guint i = 0; fray_value_key_at (spot.value, i); i++)
    check_placeholders (c, fray_spot_at (c, spot, i), message, args);
  fray_go (c, spot);
  return fray_text_node (c, message, args->len, (FrayNode **) args->pdata);
}

FrayNode *
fray_plain_text (FrayChecker *c, const char *text)
{
  FrayMessage *message = FRAY_NEW (c, FrayMessage, 1);
  message->text = fray_keep (c, fray_value_new_string (text), (GDestroyNotify) fray_value_unref);
  return fray_with_data (FRAY_LEAF (c, TEXT, FRAY_T (TEXT)), message);
}
