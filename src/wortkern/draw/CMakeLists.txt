wortkern_module(draw USES formats)
