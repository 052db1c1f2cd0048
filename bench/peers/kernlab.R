# Rscript kernlab.R TEXTS TYPE MATRIX: one text a line in, doubles out. Prints the seconds.
arguments <- commandArgs(trailingOnly = TRUE)
texts <- as.list(readLines(arguments[1]))
kernel <- kernlab::stringdot(type = arguments[2], normalized = TRUE)
seconds <- system.time(gram <- kernlab::kernelMatrix(kernel, texts))[["elapsed"]]
writeBin(as.double(gram), arguments[3])
cat(seconds)
