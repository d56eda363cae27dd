sample_resources = gnome.compile_resources(
  'fray-samples', 'samples/samples.gresource.xml',
  source_dir: 'samples',
  c_name: 'fray_samples',
)
