/* Proposes the names of the arguments that a step, or a call in a formula, has not given yet. */
#include "assist/fray-assist-private.h"
#include "check/fray-functions.h"

void
fray_propose_members (FrayProposals *proposals, const FrayRules *rules, FrayValue *step, FrayValue *given)
{
  const FrayKind *effect =
    fray_rules_find_kind (rules, fray_value_get_string (step, "effect"), FRAY_BASE_EFFECT);
  g_autoptr (GPtrArray) members = fray_list_symbols (rules, FRAY_KINDS (MEMBER));

  for (guint i = 0; i < members->len; i++) {
    const FraySymbol *member = members->pdata[i];
    if (!fray_value_get (given, member->name) &&
        (!effect || fray_kind_member (effect, member->definition) >= 0))
      fray_propose_symbol (proposals, rules, FRAY_PROPOSAL_ARGUMENT, member, ": ");
  }
}

static void
propose_parameter (FrayProposals *proposals, const FrayRules *rules, const FraySymbol *callee,
                   const FrayParam *param)
{
  g_autofree char *call = fray_symbol_usage (rules, callee);
  fray_propose (proposals, FRAY_PROPOSAL_ARGUMENT, param->name, ": ",
                fray_name_usage (rules, param->name, param->type), call);
}

void
fray_propose_step_arguments (FrayProposals *proposals, const FrayRules *rules, FrayValue *step,
                             const FrayKind *row)
{
  const FraySymbol *callee = fray_step_callee (rules, step, row);
  FraySignature signature = callee ? fray_symbol_signature (callee) : (FraySignature){ 0 };

  for (guint i = 0; i < signature.count; i++) {
    g_autofree char *position = g_strdup_printf ("%u", i + 1);
    if (!fray_value_get (step, signature.params[i].name) && !fray_value_get (step, position))
      propose_parameter (proposals, rules, callee, &signature.params[i]);
  }
}

/* The call in @ast that has an argument whose name begins at byte @at, or NULL. */
static const FrayAst *
find_call (const FrayAst *ast, guint at)
{
  if (!ast)
    return NULL;

  const GPtrArray *lists[] = { ast->args, ast->named };
  for (guint k = 0; k < G_N_ELEMENTS (lists); k++)
    for (guint i = 0; lists[k] && i < lists[k]->len; i++) {
      const FrayAst *argument = lists[k]->pdata[i];
      if (argument->kind == FRAY_AST_NAMED && argument->name_start == at)
        return ast;
      if (argument->start <= at && at < argument->end)
        return find_call (argument, at);
    }
  return find_call (ast->right && at >= ast->right->start ? ast->right : ast->left, at);
}

static const FraySymbol *
find_callee (const FrayRules *rules, const FrayAst *call, const FrayKind *row)
{
  const FraySymbol *selector = fray_rules_find (rules, call->name, FRAY_SYMBOL_SELECTOR);
  const FraySymbol *rule = fray_rules_find (rules, call->name, FRAY_SYMBOL_RULE);

  if (call->left || (selector && row && fray_kind_method (row, selector->definition)))
    return selector;
  return rule ? rule : fray_rules_find (rules, call->name, FRAY_SYMBOL_RECORD);
}

/* A built-in function takes by name what its usage shows by name. */
static void
propose_builtin_arguments (FrayProposals *proposals, const FrayAst *call)
{
  const char *name = NULL, *usage = NULL, *help = NULL;

  for (guint i = 0; fray_function_describe (i, &name, &usage, &help); i++) {
    if (!g_str_equal (name, call->name))
      continue;
    for (const char *colon = strchr (usage, ':'); colon; colon = strchr (colon + 1, ':')) {
      g_autofree char *key = fray_span_copy (usage, fray_word_at (usage, colon - usage));
      if (!fray_ast_find_named (call, key))
        fray_propose (proposals, FRAY_PROPOSAL_ARGUMENT, key, ": ", g_strdup (usage), _ (help));
    }
  }
}

gboolean
fray_propose_call_arguments (FrayProposals *proposals, const FrayRules *rules, const FrayProbe *probe)
{
  g_autoptr (GString) text = g_string_insert (g_string_new (probe->source), probe->end, ": 0");
  /* In a message, the formula is the last. */
  const char *brace = strrchr (text->str, '{');
  FraySpan span = { brace ? brace + 1 - text->str : 0, brace ? text->len - 1 : text->len };
  FrayParseError error = { 0 };
  g_autoptr (FrayAst) ast =
    span.start <= probe->start ? fray_parse (text->str, span.start, span.end, &error) : NULL;
  const FrayAst *call = find_call (ast, probe->start);

  g_free (error.message);
  if (!call)
    return FALSE;

  const FraySymbol *callee = find_callee (rules, call, probe->row);
  FraySignature signature = callee ? fray_symbol_signature (callee) : (FraySignature){ 0 };
  for (guint i = call->args->len; i < signature.count; i++)
    if (!fray_ast_find_named (call, signature.params[i].name))
      propose_parameter (proposals, rules, callee, &signature.params[i]);
  if (!callee)
    propose_builtin_arguments (proposals, call);
  return call->named->len > 1 || proposals->follower == ':';
}
