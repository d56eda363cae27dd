test(
  'locale-samples', system_python, args: files('test_samples.py'),
  env: python_env, protocol: 'tap', suite: 'unit', timeout: 300,
)
