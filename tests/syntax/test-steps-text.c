/* What each form of a step means, and what a line that does not parse is told. */
#include "support/support.h"

#include "base/fray-json.h"
#include "schema/fray-path.h"
#include "syntax/fray-pattern.h"
#include "syntax/fray-steps-text.h"

static void
assert_parses_as (const char *text, const char *expected)
{
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text);
  g_autofree char *list = g_strdup_printf ("[%s]", expected);
  g_autoptr (FrayValue) steps = json (list);

  if (!fray_value_equal (parsed->tree, steps))
    g_error ("%s\ngave %s", text, fray_json_write_line (parsed->tree));
}

/* @text is also how those steps are printed. */
static void
assert_both_ways (const char *text, const char *expected)
{
  g_autofree char *list = g_strdup_printf ("[%s]", expected);
  g_autoptr (FrayValue) steps = json (list);
  g_autofree char *printed = fray_steps_print (steps, NULL);

  assert_parses_as (text, expected);
  g_assert_cmpstr (printed, ==, text);
}

static void
test_verbs_and_their_clauses (void)
{
  assert_both_ways ("let rest: list of card = []",
                    "{'do':'let','name':'rest','type':'list of card','value':'[]'}");
  assert_both_ways (
    "change foe.hp by -20 caused by hero noting critical as moved",
    "{'do':'change','what':'foe.hp','by':-20,'source':'hero','note':'critical','as':'moved'}");
  assert_both_ways ("apply burn to foe for 1 round adding 2 stacks with heat: 5, spreads: yes as fire",
                    "{'do':'apply','effect':'burn','to':'foe','rounds':1,'stacks':2,"
                    "'with':{'heat':5,'spreads':true},'as':'fire'}");
  assert_both_ways ("create wolf in hero.side in slot 2 at level 3",
                    "{'do':'create','what':'wolf','in':'hero.side','slot':2,'level':3}");
  assert_both_ways (
    "ask who for pick(limit: 2) from fighters optional at most 2 in order as pair target as aims",
    "{'do':'ask','who':'who','question':'pick','limit':2,'from':'fighters','optional':true,"
    "'max':2,'ordered':true,'as':'pair','target_as':'aims'}");
  assert_both_ways ("ask who for pick from fighters optional if round > 1",
                    "{'do':'ask','who':'who','question':'pick','from':'fighters','optional':'round > 1'}");
  assert_both_ways ("remove #bad from who", "{'do':'remove','what':'#bad','from':'who'}");
  assert_both_ways ("return\nreturn -1\nnext round",
                    "{'do':'return'},{'do':'return','value':-1},{'do':'round'}");
}

static void
test_clauses_in_any_order (void)
{
  assert_parses_as ("apply  burn to foe, with heat: 5, as fire, for 3 turns",
                    "{'do':'apply','effect':'burn','to':'foe','rounds':3,'with':{'heat':5},'as':'fire'}");
}

static void
test_calls (void)
{
  assert_both_ways ("strike(user, max(1, 2), power: 2) as dealt",
                    "{'do':'strike','1':'user','2':'max(1, 2)','power':2,'as':'dealt'}");
  assert_both_ways ("first(who.hand).hit(who)", "{'do':'hit','on':'first(who.hand)','1':'who'}");
  assert_both_ways ("tidy()", "{'do':'tidy'}");
  assert_parses_as ("tidy", "{'do':'tidy'}");
}

static void
test_no_word_is_reserved (void)
{
  assert_both_ways ("place to at fallen", "{'do':'place','who':'to','at':'fallen'}");
  assert_both_ways ("change by.by by by caused by caused as as",
                    "{'do':'change','what':'by.by','by':'by','source':'caused','as':'as'}");
  assert_both_ways ("count(down)\nfor(1)\nelse()\nnext()\nmove.hit()",
                    "{'do':'count','1':'down'},{'do':'for','1':1},{'do':'else'},{'do':'next'},"
                    "{'do':'hit','on':'move'}");
}

static void
test_blocks (void)
{
  assert_both_ways ("if a:\n  one()\nelse if b:\n  for each x in xs:\n    two()\nelse:\n  three()\nfour()",
                    "{'do':'if','test':'a','then':[{'do':'one'}],'else':[{'do':'if','test':'b',"
                    "'then':[{'do':'each','name':'x','in':'xs','steps':[{'do':'two'}]}],"
                    "'else':[{'do':'three'}]}]},{'do':'four'}");
  assert_both_ways ("if a: let b = 1", "{'do':'let','if':'a','name':'b','value':1}");
  assert_both_ways ("phase upkeep:", "{'do':'phase','id':'upkeep','steps':[]}");
  assert_parses_as ("if a: one()\nelse: two()",
                    "{'do':'if','test':'a','then':[{'do':'one'}],'else':[{'do':'two'}]}");
}

static void
test_any_indentation_and_line_ends (void)
{
  static const char *const texts[] = {
    "if a:\n\tone()\n    two()",
    "  if a:\r\n     one()\r\n     two()\r\n",
    "if a:\n　one()\n  two()",
    "if a:\n\u00a0one()\n\n# Why.\n two()",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_parses_as (texts[i], "{'do':'if','test':'a','then':[{'do':'one'},{'do':'two'}]}");
}

static void
test_comments_and_tags (void)
{
  assert_parses_as ("#note\nif a is #fire: # Why.\n  remove #bad #soon\n  # The end.",
                    "{'do':'if','test':'a is #fire','then':[{'do':'remove','what':'#bad'}]}");
  assert_parses_as ("say \"No. #1\" # Why.", "{'do':'say','text':'No. #1'}");
}

static void
test_a_step_goes_on_after_a_comma (void)
{
  assert_parses_as ("strike(user,\n  2)\nlet a = b and\n c",
                    "{'do':'strike','1':'user','2':2},{'do':'let','name':'a','value':'b and  c'}");
}

static void
test_messages (void)
{
  assert_both_ways ("say \"Hi\" zh_CN \"你好\" about who",
                    "{'do':'say','text':{'en':'Hi','zh_CN':'你好'},'about':'who'}");
  assert_both_ways ("finish because fr \"Fin\"", "{'do':'finish','reason':{'fr':'Fin'}}");
  assert_both_ways ("say one of \"A\",\n    \"B\\n\\\\\"", "{'do':'say','one_of':['A','B\\n\\\\']}");
  assert_parses_as ("say “Hi”\nsay 'Hi'", "{'do':'say','text':'Hi'},{'do':'say','text':'Hi'}");
}

static void
test_own_keys (void)
{
  assert_both_ways ("@x-author \"Sam\"\n@\"x-to do\" [1, 2]\nbreak",
                    "{'do':'break','x-author':'Sam','x-to do':[1,2]}");
}

static void
test_what_has_no_text_form_is_json (void)
{
  assert_both_ways ("{ \"do\": \"change\", \"what\": \"foe.hp\" }", "{'do':'change','what':'foe.hp'}");
}

static void
test_every_example_parses (void)
{
  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++) {
    g_autoptr (FrayParsed) parsed = fray_steps_parse (verb->example);
    g_assert_cmpstr (fray_value_get_string (fray_value_at (parsed->tree, 0), "do"), ==, verb->name);
  }
}

static void
test_every_key_has_a_text_form (void)
{
  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++)
    for (const FrayField *field = verb->fields; field->key; field++) {
      gboolean has_form =
        field->kind == FRAY_FIELD_STEPS || g_str_equal (field->key, "do") || g_str_equal (field->key, "if");
      for (const FrayPart *part = fray_pattern_of (verb); part->kind != FRAY_PART_END; part++)
        has_form = has_form || part->field == field;
      if (!has_form)
        g_error ("the pattern of %s lacks %s", verb->name, field->key);
    }
}

static void
test_faults_have_a_place_and_advice (void)
{
  /* "^" marks where the fault is. */
  static const char *const cases[][3] = {
    { "^chnage foe.hp by 1", "0", "did you mean “change”?" },
    { "change foe.hp ^with 1", "0", "expected “by”, but found “with”; write the step like this: change " },
    { "change foe.hp by^", "0", "the line ends where a formula should follow" },
    { "apply burn to foe for 2 ^ronds", "0", "did you mean “rounds”?" },
    { "if foe.hp = 0^\n  break", "0", "the line ends where “:” should follow" },
    { "if foe.hp = 0^：\n  break", "0", "“：” is a full-width sign, so type “:”" },
    { "change max(a, b ^by 1", "0", "expected “,” or “)”, but found “by”" },
    { "^foe.hp = 3", "0", "write “set foe.hp to …”" },
    { "^const a = 3", "0", "did you mean “let”?" },
    { "^// Why.", "0", "a comment begins with “#”" },
    { "if foe ^in fighters:", "0", "write “contains(list, member)”" },
    { "^foe.hp -= 3", "0", "write “change foe.hp by …”" },
    { "^strike user, target", "0", "to call a rule, write “strike(…)”" },
    { "strike(a: 1, ^2)", "0", "the value before has a name" },
    { "strike(a: 1, ^a: 2)", "0", "“a” is given twice" },
    { "say ^\"Hello", "0", "no closing quote" },
    { "if a: ^: b", "0", "a verb or the name of a rule" },
    { "say ^Hello", "0", "expected text in quotes" },
    { "if a:\n  break\n^elif b:\n  break", "1", "did you mean “else if”?" },
    { "break\n^else:\n  break", "1", "has no “if”" },
    { "break\n  ^break", "1", "indented too far" },
    { "if a:\n    break\n  ^break", "0.then.1", "indented less" },
    { "@^author 1\nbreak", "0", "begins with “x-”" },
    { "^@x-author 1", "0", "needs a step below it" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) text = g_string_new (cases[i][0]);
    gsize at = strcspn (text->str, "^");
    g_autoptr (FrayParsed) parsed = fray_steps_parse (g_string_erase (text, (gssize) at, 1)->str);

    assert_contains (fray_value_get_string (fray_path_get (parsed->tree, cases[i][1]), FRAY_KEY_ERROR),
                     cases[i][2]);
    g_assert_cmpuint (fray_parsed_find (parsed, cases[i][1])->value.start, ==, at);
  }
}

static void
test_a_fault_spoils_only_its_own_step (void)
{
  g_autoptr (FrayParsed) parsed = fray_steps_parse ("one()\nif a\n  two()\nelse:\n  three()\nfour()");

  g_assert_cmpuint (fray_value_length (parsed->tree), ==, 3);
  assert_json (fray_value_at (parsed->tree, 0), "{'do':'one'}");
  assert_json (fray_value_at (parsed->tree, 2), "{'do':'four'}");
}

static gboolean
nests_without_fault (guint depth)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < depth; i++)
    g_string_append_printf (text, "%*swhile a:\n", (int) i, "");
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text->str);
  FrayValue *step = fray_value_at (parsed->tree, 0);
  while (fray_value_length (fray_value_get (step, "steps")) > 0)
    step = fray_value_at (fray_value_get (step, "steps"), 0);
  return !fray_value_get (step, FRAY_KEY_ERROR);
}

static void
test_the_lines_of_a_step (void)
{
  const char *text = "if a:  # Why.\n  hit(a,\n    b)\n#else:";
  FrayStepLines head = fray_text_find_step_lines (text, 2);
  FrayStepLines call = fray_text_find_step_lines (text, strstr (text, "b)") - text);

  g_assert_true (head.opens_block);
  g_assert_cmpuint (call.span.start, ==, strstr (text, "  hit") - text);
  g_assert_cmpuint (call.span.end, ==, strstr (text, "\n#else") - text);
  g_assert_false (call.opens_block);
  g_assert_false (fray_text_find_step_lines (text, strlen (text)).opens_block);
}

static void
test_limit_of_nesting (void)
{
  g_assert_true (nests_without_fault (FRAY_MAX_BLOCK_DEPTH));
  g_assert_false (nests_without_fault (FRAY_MAX_BLOCK_DEPTH + 1));
}

static void
assert_updated (const char *text, const char *path, const char *value, const char *expected)
{
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text);
  g_autoptr (FrayValue) edited = fray_path_set (parsed->tree, path, value ? json (value) : NULL, NULL);
  g_autofree char *updated = fray_steps_update (text, edited);

  g_assert_cmpstr (updated, ==, expected);
}

static void
test_an_edit_changes_only_its_own_text (void)
{
  const char *text = "# Why.\nif  a:\n    apply burn to foe, for 2 turns  # Short.\n\noops oops\nsay “Hi”";

  assert_updated (text, "0.then.0.rounds", "'n + 1'",
                  "# Why.\nif  a:\n    apply burn to foe, for n + 1 turns  # Short.\n\noops oops\nsay “Hi”");
  assert_updated (
    text, "0.then.0.stacks", "3",
    "# Why.\nif  a:\n    apply burn to foe for 2 rounds adding 3 stacks  # Short.\n\noops oops\n"
    "say “Hi”");
  assert_updated (text, "2.text", "{'en':'Hi','fr':'Salut'}",
                  "# Why.\nif  a:\n    apply burn to foe, for 2 turns  # Short.\n\noops oops\n"
                  "say \"Hi\" fr \"Salut\"");
  assert_updated (
    text, "3", "{'do':'break'}",
    "# Why.\nif a:\n  # Short.\n  apply burn to foe for 2 rounds\noops oops\nsay \"Hi\"\nbreak");
  /* Only JSON can say this step, and the line in it that does not parse stays as it was typed. */
  assert_updated ("while a:\n  oops oops", "0.test", "[]",
                  "{ \"do\": \"while\", \"test\": [], \"steps\": [\"oops oops\"] }");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steps-text/verbs-and-their-clauses", test_verbs_and_their_clauses);
  g_test_add_func ("/steps-text/clauses-in-any-order", test_clauses_in_any_order);
  g_test_add_func ("/steps-text/calls", test_calls);
  g_test_add_func ("/steps-text/no-word-is-reserved", test_no_word_is_reserved);
  g_test_add_func ("/steps-text/blocks", test_blocks);
  g_test_add_func ("/steps-text/any-indentation-and-line-ends", test_any_indentation_and_line_ends);
  g_test_add_func ("/steps-text/comments-and-tags", test_comments_and_tags);
  g_test_add_func ("/steps-text/a-step-goes-on-after-a-comma", test_a_step_goes_on_after_a_comma);
  g_test_add_func ("/steps-text/messages", test_messages);
  g_test_add_func ("/steps-text/own-keys", test_own_keys);
  g_test_add_func ("/steps-text/what-has-no-text-form-is-json", test_what_has_no_text_form_is_json);
  g_test_add_func ("/steps-text/every-example-parses", test_every_example_parses);
  g_test_add_func ("/steps-text/every-key-has-a-text-form", test_every_key_has_a_text_form);
  g_test_add_func ("/steps-text/faults-have-a-place-and-advice", test_faults_have_a_place_and_advice);
  g_test_add_func ("/steps-text/a-fault-spoils-only-its-own-step", test_a_fault_spoils_only_its_own_step);
  g_test_add_func ("/steps-text/the-lines-of-a-step", test_the_lines_of_a_step);
  g_test_add_func ("/steps-text/limit-of-nesting", test_limit_of_nesting);
  g_test_add_func ("/steps-text/an-edit-changes-only-its-own-text", test_an_edit_changes_only_its_own_text);
  return g_test_run ();
}
