sample_resources = gnome.compile_resources(
  'fray-samples', 'samples/samples.gresource.xml',
  source_dir: 'samples',
  c_name: 'fray_samples',
)

install_data('schemas/pack.schema.json', 'schemas/replay.schema.json', install_dir: get_option('datadir') / 'fray/schemas')

install_data(
  'completion/fray.bash', 'completion/fray-cli.bash',
  rename: ['fray', 'fray-cli'],
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

identity = {
  'APP_ID': app_id,
  'SITE': site,
  'VERSION': meson.project_version(),
  'DATADIR': get_option('prefix') / get_option('datadir'),
}
subdir('icons')
if host_machine.system() not in ['windows', 'darwin']
  subdir('desktop')
endif
subdir('settings')
