# The options come from each program's --help, which a cross build may be unable to run. Windows has no man.
if meson.can_run_host_binaries() and host_machine.system() != 'windows'
  foreach name, program : {'fray': fray_app, 'fray-cli': fray_cli}
    custom_target(
      input: configure_file(input: name + '.1.in', output: name + '.1.in', configuration: identity),
      output: name + '.1',
      command: [find_program('python3'), files('../../tools/write-man-page.py'), program, '@INPUT@', '@OUTPUT@'],
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endforeach
endif
