/* The command that writes a replay, or another program's log, in another form: as a replay or a web page,
 * whole or in part. */
#include "cli/fray-cli-timeline.h"
#include "cli/fray-cli.h"
#include "formats/rpgmaker/fray-rpg-project.h"
#include "formats/showdown/fray-showdown.h"
#include "formats/web/fray-web-page.h"
#include "replay/fray-cut.h"
#include "replay/fray-redact.h"

typedef struct {
  char *rounds, *view, *detail, *format;
  gboolean as_page;
  guint64 first_round, last_round;
} Wishes;

static void
clear_wishes (Wishes *wishes)
{
  g_free (wishes->rounds);
  g_free (wishes->view);
  g_free (wishes->detail);
  g_free (wishes->format);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Wishes, clear_wishes)

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

static gboolean
is_page_name (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_str_has_suffix (lower, ".html") || g_str_has_suffix (lower, ".htm");
}

static gboolean
check_project_wishes (const FrayCli *cli, const Wishes *wishes, GError **error)
{
  if (wishes->rounds || wishes->view || wishes->detail || wishes->format || cli->no_pack ||
      is_page_name (cli->output))
    return refuse (error,
                   _ ("a project becomes a pack; give only --output, with a name that ends in .fray.json"));
  return TRUE;
}

/* The command may write a pack, but only from a project. */
static gboolean
check_replay_output (const FrayCli *cli, GError **error)
{
  FrayCommand command = *cli->command;
  FrayCli strict = *cli;

  command.takes &= ~FRAY_WRITES_PACK;
  strict.command = &command;
  return fray_cli_check_output (&strict, error);
}

static gboolean
read_wishes (const FrayCli *cli, Wishes *wishes, GError **error)
{
  gboolean wants_calls = g_strcmp0 (wishes->detail, "calls") == 0;

  wishes->as_page = wishes->format ? g_str_equal (wishes->format, "html") : is_page_name (cli->output);
  if (wishes->format && !wishes->as_page && !g_str_equal (wishes->format, "json"))
    return refuse (error, _ ("--format takes “json” or “html”"));
  if (!fray_cli_check_detail (wishes->detail, error))
    return FALSE;
  if (wishes->detail && !wishes->as_page)
    return refuse (error, _ ("--detail is for a web page, whose name ends in .html"));
  if (wants_calls && wishes->view)
    return refuse (error, _ ("calls would give away what is hidden; leave out --view or --detail calls"));
  if (wants_calls && cli->no_pack)
    return refuse (error, _ ("calls show the pack’s rules; leave out --no-pack or --detail calls"));
  return !wishes->rounds || fray_cli_span ("--round", wishes->rounds, 0, G_MAXINT, &wishes->first_round,
                                           &wishes->last_round, error);
}

/* Unless it is told, a page has calls if it is a lesson, and they can be shown and will fit. */
static GBytes *
make_page (const FrayCli *cli, const Wishes *wishes, FrayValue *root, GError **error)
{
  FrayWebRequest request = { NULL, fray_value_get (root, "bookmarks"), wishes->first_round,
                             wishes->last_round };
  gboolean is_lesson = fray_value_length (request.bookmarks) > 0 && !cli->no_pack;

  if (wishes->detail ? g_str_equal (wishes->detail, "calls") : is_lesson) {
    g_autoptr (FrayTimeline) calls = fray_cli_make_timeline (root, wishes->detail, error);

    request.timeline = calls;
    if (!calls)
      return NULL;
    if (wishes->detail || fray_web_page_count_steps (&request) <= FRAY_WEB_MAX_STEPS)
      return fray_web_page_new (&request, NULL, error);
    fray_cli_say (
      "%s",
      _ (
        "There are too many calls for one page, so it shows actions. For calls, pick some rounds with --round."));
  }

  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, error);
  g_autoptr (FrayTimeline) actions = replay ? fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS) : NULL;
  request.timeline = actions;
  return actions ? fray_web_page_new (&request, NULL, error) : NULL;
}

/* The replay as far as it is to be known. A page picks its rounds itself, so that it can show their calls. */
static FrayValue *
narrow_down (const Wishes *wishes, FrayValue *whole, GError **error)
{
  g_autoptr (FrayValue) root = fray_value_ref (whole);

  if (wishes->view) {
    g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, error);
    fray_value_unref (root);
    root = replay ? fray_replay_redact (replay, wishes->view, FALSE, error) : NULL;
  }
  if (root && wishes->rounds && !wishes->as_page) {
    g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, error);
    return replay ? fray_replay_cut (replay, wishes->first_round, wishes->last_round, error) : NULL;
  }
  return g_steal_pointer (&root);
}

FrayExit
fray_cli_convert (FrayCli *cli)
{
  g_auto (Wishes) wishes = { .last_round = G_MAXINT };
  /* clang-format off */
  const GOptionEntry options[] = {
    { "round", 0, 0, G_OPTION_ARG_STRING, &wishes.rounds, N_("Only this round, or these; 0 is the set-up"), "N[-M]" },
    { "view", 0, 0, G_OPTION_ARG_STRING, &wishes.view, N_("Only what the side with this id knows"), N_("SIDE") },
    { "detail", 0, 0, G_OPTION_ARG_STRING, &wishes.detail, N_("Of a page’s diagram; by default, calls only for a lesson"), "actions|calls" },
    { "format", 0, 0, G_OPTION_ARG_STRING, &wishes.format, N_("In place of the end of the output’s name"), "json|html" },
    FRAY_NO_PACK_OPTION (cli),
    { NULL },
  };
  /* clang-format on */
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  if (fray_rpg_is_project (cli->arguments[1]))
    return check_project_wishes (cli, &wishes, &error) ? fray_cli_import_project (cli)
                                                       : fray_cli_fail (error);
  if (!check_replay_output (cli, &error) || !read_wishes (cli, &wishes, &error))
    return fray_cli_fail (error);
  g_autoptr (FrayFile) file = fray_showdown_open (cli->arguments[1], FRAY_FILE_REPLAY, NULL, &error);
  if (!file)
    return fray_cli_fail (error);
  if (wishes.as_page || wishes.rounds)
    fray_cli_warn_of_replay (file);

  g_autoptr (FrayValue) root = narrow_down (&wishes, file->root, &error);
  if (root && !wishes.as_page)
    return fray_cli_write_replay (cli, root);
  g_autoptr (GBytes) page = root ? make_page (cli, &wishes, root, &error) : NULL;
  g_prefix_error (&error, "%s: ", file->name);
  return page ? fray_cli_write (cli, g_bytes_get_data (page, NULL), g_bytes_get_size (page))
              : fray_cli_fail (error);
}
