lib_sources += files(
  'aarch64.c', 'expression.c', 'guess.c', 'row.c', 'rule.c', 'rule_table.c', 'walk.c', 'x86_64.c',
)
