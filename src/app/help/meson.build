app_sources += files('fray-help-page.c', 'fray-help-window.c', 'fray-manual.c')

manual = custom_target(
  output: 'manual.json', depfile: 'manual.d',
  input: meson.project_source_root() / 'tools/write-manual.py',
  command: [system_python, '@INPUT@', meson.project_source_root(), '@OUTPUT@', '@DEPFILE@'],
)
app_sources += gnome.compile_resources('fray-help', 'help.gresource.xml', dependencies: manual, c_name: 'fray_help')
