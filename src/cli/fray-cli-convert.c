/* The command that writes a replay, or another program's log, in another form: as a replay, a web page or a
 * handout, whole or in part; or as a picture of its stage. */
#include "base/fray-error.h"
#include "cli/fray-cli-timeline.h"
#include "cli/fray-cli.h"
#include "draw/handout/fray-handout.h"
#include "draw/stage/fray-stage-export.h"
#include "formats/rpgmaker/fray-rpg-project.h"
#include "formats/showdown/fray-showdown.h"
#include "formats/web/fray-web-page.h"
#include "replay/fray-cut.h"
#include "replay/fray-redact.h"

typedef enum { FORM_REPLAY, FORM_PAGE, FORM_HANDOUT, FORM_PNG, FORM_SVG } Form;

typedef struct {
  char *rounds, *view, *detail, *format;
  Form form;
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

static Form
choose_form (const char *format, const char *name)
{
  g_autofree char *lower = format ? g_strconcat (".", format, NULL) : g_ascii_strdown (name, -1);

  if (g_str_has_suffix (lower, ".html") || g_str_has_suffix (lower, ".htm"))
    return FORM_PAGE;
  if (g_str_has_suffix (lower, ".png"))
    return FORM_PNG;
  if (g_str_has_suffix (lower, ".svg"))
    return FORM_SVG;
  return g_str_has_suffix (lower, ".pdf") ? FORM_HANDOUT : FORM_REPLAY;
}

static gboolean
check_project_wishes (const FrayCli *cli, const Wishes *wishes, GError **error)
{
  if (wishes->rounds || wishes->view || wishes->detail || wishes->format || cli->no_pack ||
      choose_form (NULL, cli->output) != FORM_REPLAY)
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
  static const char *const formats[] = { "json", "html", "pdf", "png", "svg", NULL };
  gboolean wants_calls = g_strcmp0 (wishes->detail, "calls") == 0;

  if (wishes->format && !g_strv_contains (formats, wishes->format))
    return refuse (error, _ ("--format takes “json”, “html”, “pdf”, “png” or “svg”"));
  wishes->form = choose_form (wishes->format, cli->output);
  if (wishes->form == FORM_HANDOUT && wishes->view)
    return refuse (error, _ ("one side’s view has no bookmarks to make a handout from; leave out --view"));
  if (!fray_cli_check_detail (wishes->detail, error))
    return FALSE;
  if (wishes->detail && wishes->form != FORM_PAGE && wishes->form != FORM_HANDOUT)
    return refuse (error, _ ("--detail is for a web page or a handout, whose name ends in .html or .pdf"));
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

static GBytes *
make_handout (const FrayCli *cli, const Wishes *wishes, FrayValue *root, GError **error)
{
  g_autoptr (FrayTimeline) timeline =
    fray_cli_make_timeline (root, cli->no_pack ? "actions" : wishes->detail, error);

  if (!timeline)
    return NULL;
  return fray_handout_new (timeline, fray_value_get (timeline->replay->root, "bookmarks"),
                           wishes->first_round, wishes->last_round, NULL, error);
}

/* The stage as the one round that is asked for ends, or else as the set-up does. */
static GBytes *
make_picture (const Wishes *wishes, FrayValue *root, GError **error)
{
  if (wishes->rounds && wishes->last_round != wishes->first_round) {
    refuse (error, _ ("a picture shows the end of one round; give --round a single number"));
    return NULL;
  }
  g_autoptr (FrayTimeline) timeline = fray_cli_make_timeline (root, "actions", error);
  if (!timeline)
    return NULL;

  guint last = timeline->beats->len - 1, beat = last;
  while (beat > 0 && fray_timeline_beat (timeline, beat)->round > wishes->first_round)
    beat--;
  if (wishes->rounds && fray_timeline_beat (timeline, beat)->round != wishes->first_round) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no round %u; the battle’s last is %u"),
                 (guint) wishes->first_round, fray_timeline_beat (timeline, last)->round);
    return NULL;
  }
  return fray_stage_export (timeline, beat, wishes->form == FORM_PNG ? ".png" : ".svg", error);
}

/* The replay as far as it is to be known. A page or a handout picks its rounds itself, so that it can show
 * their calls. */
static FrayValue *
narrow_down (const Wishes *wishes, FrayValue *whole, GError **error)
{
  g_autoptr (FrayValue) root = fray_value_ref (whole);

  if (wishes->view) {
    g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, error);
    fray_value_unref (root);
    root = replay ? fray_replay_redact (replay, wishes->view, FALSE, error) : NULL;
  }
  if (root && wishes->rounds && wishes->form == FORM_REPLAY) {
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
    { "detail", 0, 0, G_OPTION_ARG_STRING, &wishes.detail, N_("Of a page or a handout; by default, calls only for a lesson"), "actions|calls" },
    { "format", 0, 0, G_OPTION_ARG_STRING, &wishes.format, N_("In place of the end of the output’s name"), "json|html|pdf|png|svg" },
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
  if (wishes.form != FORM_REPLAY || wishes.rounds)
    fray_cli_warn_of_replay (file);

  g_autoptr (FrayValue) root = narrow_down (&wishes, file->root, &error);
  if (root && wishes.form == FORM_REPLAY)
    return fray_cli_write_replay (cli, root);
  g_autoptr (GBytes) bytes = NULL;
  if (root && wishes.form == FORM_PAGE)
    bytes = make_page (cli, &wishes, root, &error);
  else if (root && wishes.form == FORM_HANDOUT)
    bytes = make_handout (cli, &wishes, root, &error);
  else if (root)
    bytes = make_picture (&wishes, root, &error);
  g_prefix_error (&error, "%s: ", file->name);
  return bytes ? fray_cli_write (cli, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
               : fray_cli_fail (error);
}
