"""Other programs, each doing the same work as wortkern."""
