model_support = files('support.c')

foreach name : ['file', 'json', 'pack', 'path']
  c_tests += {name: files('test-@0@.c'.format(name)) + model_support}
endforeach

# Debian's python3 is the one that has the packages which ./dev installs.
system_python = find_program('/usr/bin/python3', 'python3')
python_env = {
  'PYTHONPATH': meson.current_source_dir(), 'PYTHONDONTWRITEBYTECODE': '1', 'LC_ALL': 'C.UTF-8',
  'MALLOC_PERTURB_': '0',
}

test(
  'schemas', system_python, args: files('test_schemas.py'),
  env: python_env + {'WRITE_PACK_SCHEMA': write_pack_schema.full_path(), 'FRAY_CLI': fray_cli.full_path()},
  depends: [write_pack_schema, fray_cli], protocol: 'tap', suite: 'unit', timeout: 300,
)
