# Rscript kernlab_methods.R MATRIX METHOD K RESULT: doubles in, doubles out. Prints the seconds.
arguments <- commandArgs(trailingOnly = TRUE)
size <- sqrt(file.size(arguments[1]) / 8)
gram <- kernlab::as.kernelMatrix(matrix(readBin(arguments[1], "double", size^2), size))
k <- as.integer(arguments[3])
set.seed(1)
seconds <- system.time(result <- switch(arguments[2],
  kmeans = kernlab::kkmeans(gram, centers = k)@.Data,
  spectral = kernlab::specc(gram, centers = k)@.Data,
  pca = t(kernlab::pcv(kernlab::kpca(gram, features = k)))
))[["elapsed"]]
writeBin(as.double(result), arguments[4])
cat(seconds)
