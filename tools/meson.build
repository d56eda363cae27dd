# For working on Fray; none is installed.
format_pack = executable('format-pack', 'format-pack.c', dependencies: core_dep)
