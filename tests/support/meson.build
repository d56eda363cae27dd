support_dep = declare_dependency(
  link_with: static_library('fray-test-support', 'support.c', include_directories: src_include, dependencies: base_deps),
  include_directories: include_directories('..'),
)

path_separator = build_machine.system() == 'windows' ? ';' : ':'
python_env = {
  'PYTHONPATH': meson.current_source_dir(), 'PYTHONDONTWRITEBYTECODE': '1', 'LC_ALL': 'C.UTF-8',
  'PYTHONUTF8': '1', 'MALLOC_PERTURB_': '0', 'FRAY_CLI': fray_cli.full_path(),
}
