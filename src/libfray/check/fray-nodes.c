/* Making nodes, and the locals that they use. Nodes never change once made, so trees share them. */
#include "check/fray-checker-private.h"

FrayNode *
fray_node_new (FrayChecker *c, FrayNodeKind kind, FrayType type, guint count, FrayNode *const *args)
{
  FrayNode *node = FRAY_NEW (c, FrayNode, 1);
  *node = (FrayNode){
    .kind = kind, .type = type, .site = c->site, .start = c->start, .end = c->end, .count = count
  };
  if (count > 0)
    node->args = memcpy (FRAY_NEW (c, FrayNode *, count), args, count * sizeof (FrayNode *));
  return node;
}

FrayNode *
fray_op_new (FrayChecker *c, FrayOperation op, FrayType type, guint count, FrayNode *const *args)
{
  FrayNode *node = fray_node_new (c, FRAY_NODE_OP, type, count, args);
  node->op = op;
  return node;
}

FrayNode *
fray_with_index (FrayNode *node, int index)
{
  node->index = index;
  return node;
}

FrayNode *
fray_with_data (FrayNode *node, const void *data)
{
  node->data = data;
  return node;
}

FrayNode *
fray_node_copy (FrayChecker *c, const FrayNode *node)
{
  FrayNode *copy = FRAY_NEW (c, FrayNode, 1);
  *copy = *node;
  copy->site = c->site;
  copy->start = c->start;
  copy->end = c->end;
  return copy;
}

gboolean
fray_node_reads_modified (const FrayNode *node)
{
  const FrayStat *stat = node->data;
  return node->kind == FRAY_NODE_STAT && !node->op && stat->pool == node->index && stat->modifiers->len > 0;
}

FrayNode *
fray_number (FrayChecker *c, double number)
{
  FrayNode *node = FRAY_LEAF (c, NUMBER, FRAY_T (NUMBER));
  node->number = number;
  return node;
}

FrayNode *
fray_whole (FrayChecker *c, FrayType type, int value)
{
  return fray_with_index (FRAY_LEAF (c, WHOLE, type), value);
}

FrayNode *
fray_field (FrayChecker *c, FrayNode *object, int position, FrayType type)
{
  return fray_with_index (FRAY_NODE (c, FIELD, type, object), position);
}

FrayNode *
fray_battle_field (FrayChecker *c, int position, FrayType type)
{
  return fray_field (c, FRAY_LEAF (c, BATTLE, FRAY_T (BATTLE)), position, type);
}

FrayNode *
fray_store (FrayChecker *c, FrayNode *record, int position, FrayNode *value)
{
  return fray_with_index (FRAY_DO (c, STORE, record, value), position);
}

FrayNode *
fray_compare (FrayChecker *c, FrayComparison how, FrayNode *left, FrayNode *right)
{
  FrayNode *node = FRAY_NODE (c, COMPARE, FRAY_T (FLAG), left, right);
  node->op = how;
  return fray_with_index (node, FRAY_IS (left->type, NUMBER));
}

FrayNode *
fray_list_of (FrayChecker *c, FrayType member, guint count, FrayNode *const *members)
{
  FrayType type = fray_type_list (member);
  if (count == 0 || FRAY_IS (member, NONE))
    return fray_whole (c, type, 0);

  GPtrArray *block = g_ptr_array_new ();
  FrayNode *list = fray_let (c, block, FRAY_OP (c, LIST_NEW, type, fray_number (c, count)));
  /* None is left out, so that [target] is empty when there is no target. */
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (block, fray_with_index (FRAY_OP (c, LIST_PUSH, FRAY_T (VOID), list, members[i]),
                                             member.depth == 0 && member.base >= FRAY_BASE_CHOICE));
  g_ptr_array_add (block, FRAY_OP (c, LIST_END, type, list));
  return fray_block (c, block, type);
}

FrayNode *
fray_record_of (FrayChecker *c, const FrayRecord *record, FrayNode *const *fields)
{
  FrayType type = { FRAY_BASE_RECORD, 0, record->index };
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *made = fray_let (c, block, fray_with_data (FRAY_OP0 (c, RECORD_NEW, type), record));

  for (guint i = 0; i < record->signature.count; i++)
    g_ptr_array_add (block, fray_store (c, made, FRAY_RECORD_FIELDS + (int) i, fields[i]));
  g_ptr_array_add (block, made);
  return fray_block (c, block, type);
}

FrayNode *
fray_class_test (FrayChecker *c, FrayOperation op, FrayType type, FrayNode *subject, FrayClass class_)
{
  FrayClass *kept = FRAY_NEW (c, FrayClass, 1);
  *kept = class_;
  return fray_with_data (fray_op_new (c, op, type, 1, &subject), kept);
}

FrayNode *
fray_block (FrayChecker *c, GPtrArray *nodes, FrayType type)
{
  FrayNode *block = fray_node_new (c, FRAY_NODE_BLOCK, type, nodes->len, (FrayNode **) nodes->pdata);
  g_ptr_array_unref (nodes);
  return block;
}

FrayNode *
fray_local (FrayChecker *c, FrayType type)
{
  guint8 assigned = FALSE;
  g_byte_array_append (c->function->assigned, &assigned, 1);
  return fray_with_index (FRAY_LEAF (c, LOCAL, type), (int) c->function->assigned->len - 1);
}

FrayNode *
fray_let (FrayChecker *c, GPtrArray *block, FrayNode *value)
{
  FrayNode *local = fray_local (c, value->type);
  g_ptr_array_add (block, fray_with_index (FRAY_DO (c, LET, value), local->index));
  return local;
}

FrayNode *
fray_assign (FrayChecker *c, FrayNode *local, FrayNode *value)
{
  c->function->assigned->data[local->index] = TRUE;
  return fray_with_index (FRAY_DO (c, ASSIGN, value), local->index);
}

FrayNode *
fray_each (FrayChecker *c, FrayNode *local, FrayNode *list, FrayNode *body, guint steps)
{
  FrayNode *each = fray_with_index (FRAY_DO (c, EACH, list, body), local->index);
  each->number = steps + 1;
  return each;
}

void
fray_bind (FrayChecker *c, FrayName name)
{
  if (!name.name)
    return;
  g_array_append_val (c->scope, name);
  if (c->probe && c->probe->source == name.name) {
    c->probe->has_type = TRUE;
    c->probe->type = name.node->type;
  }
}

FrayName *
fray_look_up (FrayChecker *c, const char *name)
{
  for (guint i = c->scope->len; i-- > 0;)
    if (strcmp (g_array_index (c->scope, FrayName, i).name, name) == 0)
      return &g_array_index (c->scope, FrayName, i);
  return NULL;
}
