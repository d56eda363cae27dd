c_tests += {'campaign': files('test-campaign.c')}

test(
  'campaigns', system_python, args: files('test_campaigns.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', timeout: 300, suite: 'cli',
)
