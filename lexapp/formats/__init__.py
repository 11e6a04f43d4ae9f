"""Dictionary files, a module a format. Each declares itself as a `Format`, and `registry` has them all."""
