find_package(ICU REQUIRED COMPONENTS uc)
wortkern_module(taggers USES draw memory chain learn metrics LINKS ICU::uc)
