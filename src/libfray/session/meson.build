library_sources += files(
  'fray-combatant.c',
  'fray-live-battle.c',
  'fray-option.c',
  'fray-question.c',
  'fray-session-async.c',
  'fray-session.c',
)
