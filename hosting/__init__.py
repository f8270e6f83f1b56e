"""Commands that put a kernel behind the built book."""
