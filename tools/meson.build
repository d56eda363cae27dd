# For working on Fray; none is installed.
format_pack = executable('format-pack', 'format-pack.c', dependencies: core_dep)
write_pack_schema = executable('write-pack-schema', 'write-pack-schema.c', dependencies: core_dep)
