wortkern_module(corpus USES base)
