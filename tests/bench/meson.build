benchmark('documents', executable('bench-documents', 'bench-documents.c', dependencies: core_dep), timeout: 600)

bench_editor = executable('bench-editor', 'bench-editor.c', dependencies: app_dep)
foreach fighters : ['1000', '10000', '100000']
  benchmark('editor-' + fighters, headless, args: [bench_editor, fighters], timeout: 600)
endforeach
benchmark('editor-typing', headless, args: [bench_editor, 'typing'], timeout: 600)

benchmark('battles', executable('bench-battles', 'bench-battles.c', plain_duel, dependencies: core_dep), timeout: 600)
benchmark('audit', system_python, args: [files('bench_audit.py'), fray_cli], timeout: 1800)
benchmark('boards', executable('bench-boards', 'bench-boards.c', dependencies: core_dep), timeout: 600)
benchmark('campaigns', executable('bench-campaigns', 'bench-campaigns.c', dependencies: core_dep), timeout: 600)
benchmark('session', executable('bench-session', 'bench-session.c', dependencies: core_dep))
benchmark('pages', system_python, args: [files('bench_pages.py'), fray_cli], timeout: 600)
benchmark('replays', executable('bench-replays', 'bench-replays.c', dependencies: core_dep), timeout: 600)

bench_viewer = executable('bench-viewer', 'bench-viewer.c', dependencies: app_dep)
benchmark('viewer', headless, args: [bench_viewer], timeout: 600)
