wortkern_module(metrics USES base)
