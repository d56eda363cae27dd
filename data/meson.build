sample_resources = gnome.compile_resources(
  'fray-samples', 'samples/samples.gresource.xml',
  source_dir: 'samples',
  c_name: 'fray_samples',
)

install_data('schemas/pack.schema.json', 'schemas/replay.schema.json', install_dir: get_option('datadir') / 'fray/schemas')
