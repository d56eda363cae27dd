support_dep = declare_dependency(
  link_with: static_library('fray-test-support', 'support.c', include_directories: src_include, dependencies: base_deps),
  include_directories: include_directories('..'),
)

# Debian's python3 is the one that has the packages which ./dev installs.
system_python = find_program('/usr/bin/python3', 'python3')
python_env = {
  'PYTHONPATH': meson.current_source_dir(), 'PYTHONDONTWRITEBYTECODE': '1', 'LC_ALL': 'C.UTF-8',
  'MALLOC_PERTURB_': '0', 'FRAY_CLI': fray_cli.full_path(),
}
