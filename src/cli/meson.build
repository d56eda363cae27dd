fray_cli = executable(
  'fray-cli',
  files(
    'fray-cli-battle.c',
    'fray-cli-convert.c',
    'fray-cli-diagram.c',
    'fray-cli-diff.c',
    'fray-cli-fork.c',
    'fray-cli-lab.c',
    'fray-cli-pack.c',
    'fray-cli-sheets.c',
    'fray-cli-simulate.c',
    'fray-cli-test.c',
    'fray-cli.c',
    'main.c',
  ),
  dependencies: core_dep,
  install: true,
)
