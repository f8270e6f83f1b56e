"""The kernels behind the book, and the commands that host them."""
