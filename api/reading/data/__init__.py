"""What the data files of a project hold, as plain values for the stubs. Nothing here infers a shape."""
