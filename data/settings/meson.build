settings_schema = configure_file(
  input: 'fray.gschema.xml.in', output: app_id + '.gschema.xml',
  configuration: {'APP_ID': app_id, 'PATH': '/@0@/'.format(app_id.replace('.', '/'))},
  install_dir: get_option('datadir') / 'glib-2.0/schemas',
)

# For a program that runs from the build folder.
compiled_settings = custom_target(
  input: settings_schema, output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '@OUTDIR@'],
)

gnome.post_install(glib_compile_schemas: true)
