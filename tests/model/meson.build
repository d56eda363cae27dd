foreach name : ['board-draft', 'comments', 'file', 'json', 'merge', 'new-row', 'pack', 'path', 'rows', 'schema']
  c_tests += {name: files('test-@0@.c'.format(name))}
endforeach

test(
  'schemas', system_python, args: files('test_schemas.py'),
  env: python_env + {'WRITE_PACK_SCHEMA': write_pack_schema.full_path()},
  depends: [write_pack_schema, fray_cli], protocol: 'tap', suite: ['unit', 'slow'], timeout: 300,
)
