#include "formats/rpgmaker/fray-rpg-words.h"

#define MOST_QUOTED 80

static const char *const languages[] = { "en", "zh_CN" };
typedef const char *const Translations[G_N_ELEMENTS (languages)];

/* clang-format off */
static Translations sentences[] = {
  [FRAY_RPG_SAY_TEST_PARTY] = { "Test Party", "测试队伍" },
  [FRAY_RPG_SAY_STOCK_RULES] = { "Under stock rules", "按原版规则" },
  [FRAY_RPG_SAY_PLUGIN] = { "The plugin “{1}” is not followed.", "插件“{1}”未被采用。" },
  [FRAY_RPG_SAY_PLUGINS_UNREAD] = {
    "No plugin is followed, and js/plugins.js cannot be read to list them.",
    "所有插件均未被采用，且无法读取 js/plugins.js 来列出它们。" },
  [FRAY_RPG_SAY_ACTIVE_TIME] = {
    "In active time the enemies go on while the player chooses. Here every choice takes no time, which favours the party.",
    "即时制下，玩家选择指令时敌人仍会行动。这里每次选择都不花时间，因此对队伍有利。" },
  [FRAY_RPG_SAY_NOTE_TAGS] = { "Its note tags are not followed: {1}.", "它的备注标签未被采用：{1}。" },
  [FRAY_RPG_SAY_UNSET] = {
    "It reads the game’s variables or switches, which start out unset.",
    "它读取了游戏的变量或开关，而它们起初都未设置。" },
  [FRAY_RPG_SAY_FORMULA] = {
    "The formula “{1}” is not followed, and counts as 0: {2}.", "公式“{1}”未被采用，按 0 计算：{2}。" },
  [FRAY_RPG_SAY_PASSED_OVER] = { "{1}: {2} is not followed.", "{1}：{2}未被采用。" },
  [FRAY_RPG_SAY_SYNTAX_ERROR] = {
    "The formula “{1}” has a syntax error, so it gives 0 in RPG Maker too: {2}.",
    "公式“{1}”有语法错误，在 RPG Maker 中结果也是 0：{2}。" },
  [FRAY_RPG_SAY_XOR] = {
    "In a formula, ^ is exclusive-or. For a power, write ** or Math.pow().",
    "公式中的 ^ 是按位异或。乘方请写 ** 或 Math.pow()。" },
  [FRAY_RPG_SAY_STARTING_GEAR] = {
    "It starts with “{1}”, which it cannot wear in that slot, so it goes without.",
    "它的初始装备中有“{1}”，但它无法在该装备栏装备，因此不予装备。" },
  [FRAY_RPG_SAY_TEST_GEAR] = {
    "The test party gives it “{1}”, which it cannot wear in that slot, so it goes without.",
    "测试队伍给它配了“{1}”，但它无法在该装备栏装备，因此不予装备。" },
  [FRAY_RPG_SAY_MISSING_ROW] = {
    "It refers to row {1} of {2}, which does not exist; that part is left out.",
    "它引用了 {2} 的第 {1} 行，但该行不存在；这部分已略去。" },
  [FRAY_RPG_SAY_NEEDED_ROW] = {
    "RPG Maker needs this row, but it does not exist; a blank one stands in.",
    "RPG Maker 需要这一行，但它不存在；已用空白行代替。" },
  [FRAY_RPG_SAY_TOO_LONG] = { "it is too long", "它太长了" },
  [FRAY_RPG_SAY_UNKNOWN] = { "Fray cannot translate “{1}”", "Fray 无法转换“{1}”" },
  [FRAY_RPG_SAY_ENDS_EARLY] = { "it ends too soon", "它没有写完" },
  [FRAY_RPG_SAY_MISPLACED] = { "“{1}” cannot stand at character {2}", "“{1}”不能出现在第 {2} 个字符处" },
  [FRAY_RPG_SAY_PAGE] = { "Page {1}", "第 {1} 页" },
  [FRAY_RPG_SAY_COMMON_EVENT] = { "Common event", "公共事件" },
  [FRAY_RPG_SAY_PLUGIN_COMMAND] = { "the plugin command “{1}”", "插件指令“{1}”" },
  [FRAY_RPG_SAY_SCRIPT] = { "the script “{1}”", "脚本“{1}”" },
  [FRAY_RPG_SAY_CONDITION] = { "the condition of a branch", "一个分支的条件" },
  [FRAY_RPG_SAY_LOOP] = { "a loop", "一个循环" },
};

static Translations named_command = { "the command “{1}”", "指令“{1}”" };
static Translations other_command = { "the command of code {1}", "代码为 {1} 的指令" };
static const struct { int code; Translations name; } commands[] = {
  { 102, { "Show Choices", "显示选项" } },
  { 103, { "Input Number", "数值输入处理" } },
  { 104, { "Select Item", "物品选择处理" } },
  { 119, { "Jump to Label", "转至标签" } },
  { 122, { "Control Variables", "变量操作" } },
  { 124, { "Control Timer", "计时器操作" } },
  { 126, { "Change Items", "增减物品" } },
  { 127, { "Change Weapons", "增减武器" } },
  { 128, { "Change Armors", "增减防具" } },
  { 129, { "Change Party Member", "队伍管理" } },
  { 311, { "Change HP", "增减 HP" } },
  { 312, { "Change MP", "增减 MP" } },
  { 313, { "Change State", "更改状态" } },
  { 314, { "Recover All", "完全恢复" } },
  { 315, { "Change EXP", "增减经验值" } },
  { 316, { "Change Level", "增减等级" } },
  { 317, { "Change Parameter", "增减能力值" } },
  { 318, { "Change Skill", "增减技能" } },
  { 319, { "Change Equipment", "更改装备" } },
  { 321, { "Change Class", "更改职业" } },
  { 326, { "Change TP", "增减 TP" } },
  { 339, { "Force Action", "强制战斗行动" } },
};
/* clang-format on */

/* Takes @first and @second. It works in one pass, so that braces in those stay as they are. */
static FrayValue *
fill_in (Translations patterns, FrayValue *first, FrayValue *second)
{
  FrayValue *texts = fray_value_new_map ();

  for (guint i = 0; i < G_N_ELEMENTS (languages); i++) {
    g_autoptr (GString) text = g_string_new (NULL);
    for (const char *at = patterns[i]; *at; at++) {
      if (*at != '{') {
        g_string_append_c (text, *at);
        continue;
      }
      g_string_append (text, fray_value_text (at[1] == '1' ? first : second, languages[i]));
      at += strlen ("1}");
    }
    fray_value_add_string (texts, languages[i], text->str);
  }
  fray_value_unref (first);
  fray_value_unref (second);
  return texts;
}

FrayValue *
fray_rpg_say (FrayRpgWords words, FrayValue *first, FrayValue *second)
{
  return fill_in (sentences[words], first, second);
}

FrayValue *
fray_rpg_say_command (int code)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (commands[i].code == code)
      return fill_in (named_command, fill_in (commands[i].name, NULL, NULL), NULL);
  return fill_in (other_command, fray_rpg_say_number (code), NULL);
}

FrayValue *
fray_rpg_say_number (double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  return fray_value_new_string (fray_number_format (number, digits));
}

FrayValue *
fray_rpg_quote (const char *text)
{
  g_autoptr (GString) line = g_string_new (NULL);
  const char *at = text ? text : "";

  for (guint i = 0; *at && i < MOST_QUOTED; i++, at = g_utf8_next_char (at))
    g_string_append_unichar (line, g_unichar_iscntrl (g_utf8_get_char (at)) ? ' ' : g_utf8_get_char (at));
  if (*at)
    g_string_append (line, "…");
  return fray_value_new_string (line->str);
}

void
fray_rpg_add_caveat (FrayValue *row, FrayValue *text)
{
  g_autoptr (FrayValue) taken = text;
  FrayValue *caveats = fray_value_get (row, "caveats");

  FRAY_VALUE_EACH (other, caveats)
    if (fray_value_equal (other, taken))
      return;
  if (!caveats)
    caveats = fray_value_add (row, "caveats", fray_value_new_list ());
  fray_value_append (caveats, g_steal_pointer (&taken));
}
