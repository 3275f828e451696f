annotations = absolute_import = division = print_function = unicode_literals = None
generator_stop = generators = nested_scopes = with_statement = None
