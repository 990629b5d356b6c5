# Sources that are generated for the exports: append them to lib_sources.
