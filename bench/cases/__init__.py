"""One file for each group of cases; it names them in CASES."""
