library_sources += files(
  'fray-arguments.c',
  'fray-combatant.c',
  'fray-event-stream.c',
  'fray-live-battle.c',
  'fray-match-setup.c',
  'fray-option.c',
  'fray-pack-rules.c',
  'fray-question.c',
  'fray-session-async.c',
  'fray-session-start.c',
  'fray-session.c',
)
