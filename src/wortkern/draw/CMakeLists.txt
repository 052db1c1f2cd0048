wortkern_module(draw USES base corpus)
