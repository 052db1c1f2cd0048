wortkern_module(chain USES annotate)
