# For working on Fray; none is installed.
format_pack = executable('format-pack', 'format-pack.c', dependencies: core_dep)
write_pack_schema = executable('write-pack-schema', 'write-pack-schema.c', dependencies: core_dep)
write_keys_page = executable('write-keys-page', 'write-keys-page.c', dependencies: core_dep)

# The lessons are installed as replays too, to hand on or to export from.
write_lesson = executable('write-lesson', 'write-lesson.c', dependencies: core_dep)
foreach id : ['duel-turn', 'inheritance', 'events', 'barbarians-chain']
  custom_target(
    output: id + '.replay.json', command: [write_lesson, id], capture: true,
    install: true, install_dir: get_option('datadir') / 'fray/lessons',
  )
endforeach
