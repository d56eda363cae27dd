fuzz_args = ['-DTESTS_FOLDER="@0@"'.format(meson.project_source_root() / 'tests')]
fuzz_sources = files(
  'fuzz-javascript.c', 'fuzz-packs.c', 'fuzz-replays.c', 'fuzz-sheets.c', 'fuzz-steps.c', 'mutate.c', 'support.c',
)

test(
  'fuzz', executable('test-fuzz', 'test-fuzz.c', fuzz_sources, c_args: fuzz_args, dependencies: core_dep),
  env: test_env, protocol: 'tap', suite: 'unit', timeout: 300,
)

# Only `./dev fuzz` builds this, with Clang. Elsewhere the target is there for the linter to read.
executable(
  'fuzzer', 'libfuzzer.c', fuzz_sources,
  c_args: fuzz_args, link_args: '-fsanitize=fuzzer', dependencies: core_dep, build_by_default: false,
)
