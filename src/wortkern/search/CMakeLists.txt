wortkern_module(search USES kernels LINKS PkgConfig::re2)
