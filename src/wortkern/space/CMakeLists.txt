wortkern_module(space USES draw classify)
