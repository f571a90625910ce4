asm_library = static_library('asm',
  'advice.c', 'asm.c', 'blocks.c', 'bounds.c', 'control.c', 'data.c', 'definitions.c', 'diagnostic.c', 'evaluate.c',
  'expression.c', 'files.c', 'flags.c', 'instructions.c', 'layout.c', 'linker.c', 'listing.c',
  'macro_call.c', 'macro_definition.c', 'macro_expansion.c', 'names.c', 'offsets.c', 'operations.c',
  'page_zero.c', 'pager.c', 'plain.c', 'pool.c', 'presentation.c', 'reader.c', 'references.c', 'source.c',
  'statement.c', 'strings.c', 'symbols.c', 'term.c',
  c_args: get_option('fuzzers') ? '-DFUZZING' : [], dependencies: [glib, os8fs], include_directories: root)
asm = declare_dependency(link_with: asm_library, dependencies: [glib, os8fs], include_directories: root)
