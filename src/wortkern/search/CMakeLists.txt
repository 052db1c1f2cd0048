pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
wortkern_module(search USES kernels LINKS PkgConfig::re2)
